"""What Karma was put into survives an export, a copy and a move."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from campaigns.journal.undo import undo
from campaigns.models import Role
from characters.bodies import build_of
from characters.copying import copy_character
from characters.exporting.files import WRITERS
from characters.exporting.sheets import Sheet, sheet_for
from characters.importing.files import read_file
from characters.importing.progress import StuntRecord
from characters.karma.accounts import standing_of
from characters.karma.services import set_aside, set_villain
from characters.models import Character
from characters.services import create_character, set_visibility
from characters.stunts.models import Stunt
from characters.stunts.selectors import stunts_of
from tests.factories import make_build, make_character, make_seat
from tests.importing.sheets import names, one, warns

PROGRESS = (370, 100, [("Loop", 30, 10, True), ("Dive", 50, 3, True), ("Hover", 30, 0, False)])
AWKWARD = st.sampled_from(["a (b)", "x: mastered", '{"a', "=1", "**x**", "two  spaces", "Loop"])


@pytest.fixture
def rivet(player):
    """Has two powers of one name, and a stunt at each stage."""
    build = make_build(powers={"Flight": 30})
    slow, fast = build.powers[0], replace(build.powers[0], id="abcd", number=50)
    build = replace(build, powers=(slow, fast))
    rivet = create_character(seat=player, name="Rivet", build=build, karma=470)
    set_aside(seat=player, character_id=rivet.pk, amount=100)
    for name, power, more in [
        ("Loop", slow, {"attempts": 10, "allowed": True}),
        ("Dive", fast, {"attempts": 3, "allowed": True}),
        ("Hover", slow, {}),
        ("Stall", slow, {"dropped": True}),
    ]:
        Stunt.objects.create(
            character=rivet, power_id=power.id, power_name="Wings", name=name, **more
        )
    return Character.objects.get(pk=rivet.pk)


@pytest.fixture
def bring_in(api):
    def bring_in(seat, data):
        file = SimpleUploadedFile("heroes", data)
        reply = api(seat).post(
            reverse("api-import", args=[seat.campaign.pk]), {"file": file}, "multipart"
        )
        assert reply.status_code == 201, reply.content
        return Character.objects.get(pk=reply.json()["created"][0]["id"])

    return bring_in


def progress(character):
    ranks = {power.id: power.number for power in build_of(character).powers}
    stunts = [(s.name, ranks[s.power_id], s.attempts, s.allowed) for s in stunts_of(character)]
    return character.karma.balance, standing_of(character).savings.balance, stunts


@pytest.mark.parametrize("extension", WRITERS)
def test_every_format_keeps_the_advancement_pool_and_stunts(rivet, judge, bring_in, extension):
    set_villain(seat=judge, character_id=rivet.pk, villain=True)
    elsewhere = make_seat(role=Role.JUDGE)
    arrived = bring_in(elsewhere, WRITERS[extension]([sheet_for(judge, rivet)]))
    assert (progress(arrived), standing_of(arrived).villain) == (PROGRESS, True)
    undo(seat=elsewhere)
    assert progress(Character.objects.get(pk=arrived.pk)) == (0, 0, [])


def test_a_previews_reply_keeps_them_too(rivet, judge, bring_in):
    preview = one(WRITERS["txt"]([sheet_for(judge, rivet)]))
    assert progress(bring_in(judge, json.dumps(preview).encode())) == PROGRESS


def test_a_players_file_cannot_allow_a_stunt_or_make_a_villain(rivet, judge, player, bring_in):
    set_villain(seat=judge, character_id=rivet.pk, villain=True)
    arrived = bring_in(player, WRITERS["json"]([sheet_for(player, rivet)]))
    stunts = [("Loop", 30, 10, True), ("Dive", 50, 3, False), ("Hover", 30, 0, False)]
    assert (progress(arrived), standing_of(arrived).villain) == ((370, 100, stunts), False)


def test_replacing_a_sheet_adds_no_karma_and_no_tries(rivet, api, player):
    text = WRITERS["txt"]([sheet_for(player, rivet)]).decode()
    text = text.replace("pool: 100", "pool: 900").replace("3 tries", "mastered")
    url = reverse("api-import", args=[player.campaign.pk])
    assert api(player).post(url, {"text": text, "existing": "replace"}).json()["replaced"]
    karma, savings, stunts = progress(Character.objects.get(pk=rivet.pk))
    assert (karma, savings, [tries for _, _, tries, _ in stunts]) == (370, 100, [10, 3, 0])


def test_a_player_exports_nothing_of_an_npcs_standing(judge, player):
    foe = {"seat": judge, "character_id": (npc := make_character(judge, kind="npc")).pk}
    set_aside(amount=20, **foe)
    set_villain(villain=True, **foe)
    set_visibility(visibility="shown", **foe)
    sheet = sheet_for(player, Character.objects.get(pk=npc.pk))
    assert (sheet.advancement_pool, "villain" in sheet.facts) == (0, False)


def test_a_move_takes_everything_and_a_duplicate_starts_with_new_karma(rivet, player):
    copying = {"seat": player, "character_id": rivet.pk}
    assert progress(copy_character(into=make_seat(user=player.user), **copying)) == PROGRESS
    assert progress(copy_character(**copying)) == (30, 0, PROGRESS[2])


@pytest.mark.parametrize("extension", WRITERS)
@settings(max_examples=12)
@given(name=AWKWARD, power=AWKWARD, attempts=st.integers(0, 10), allowed=st.booleans())
def test_any_stunt_is_read_back_the_same(extension, name, power, attempts, allowed):
    stunts = [StuntRecord(name=name, power=power, attempts=attempts, allowed=allowed)]
    data = WRITERS[extension]([Sheet("Moth", make_build(), 30, {}, 0, stunts)])
    assert read_file(data).readings[0].stunts == stunts


@pytest.mark.parametrize("spoil", [("3 tries", "30 tries"), ("(uhweb stat block, version 1)", "")])
def test_a_stunt_that_cannot_be_read_is_kept_in_the_notes(spoil):
    stunts = [StuntRecord(name="Dive", power="Flight", attempts=3)]
    sheet = Sheet("Moth", make_build(powers={"Flight": 30}), 30, {}, 100, stunts)
    moth = one(WRITERS["txt"]([sheet]).decode().replace(*spoil))
    assert (names(moth["powers"]), moth["karma"], moth["stunts"]) == (["Flight"], 30, [])
    assert "Dive (Flight)" in moth["private_notes"]
    assert warns(moth, "not understood")
