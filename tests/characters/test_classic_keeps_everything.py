"""A hero made in core, played in classic, and brought back."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from campaigns.models import Role
from characters.advancement.selectors import bill_for, plan_from
from characters.advancement.services import advance
from characters.bodies import body_of, build_of
from characters.copying import copy_character
from characters.health.services import treat_character
from characters.models import Character, Vitals
from characters.ownership import end_loan, hand_over
from characters.popularity.services import Verdict, change_popularity
from rules.build import Conditional
from rules.growth import Raise
from rules.harm.treatments import Damage
from rules.stats import Stat
from tests.characters.editions import LADEN, switch
from tests.characters.editor_page import EditorPage
from tests.characters.sheets import ABILITIES, create, patch, read
from tests.factories import make_seat

SENT_BACK = ("abilities", "secondaries", "popularity", "hyperkinetic", "powers", "quirks", "forms")


@pytest.fixture
def hero(api, judge, player):
    made = create(api(player), player, LADEN, karma=20_000)
    switch("classic", judge, player)
    return made


def stored(character):
    return build_of(Character.objects.get(pk=character.pk))


def set_aside(build):
    """Without ids, which an import makes anew."""
    return (
        build.secondaries,
        build.hyperkinetic,
        [replace(quirk, id="") for quirk in build.quirks],
        [form.secondaries for form in build.forms],
        [(p.conditional, p.stimulus, {x.name for x in p.limitations}) for p in build.all_powers()],
    )


def bring_in(client, seat, data, **order):
    url = reverse("api-import", args=[seat.campaign.pk])
    reply = client.post(
        url, {"file": SimpleUploadedFile("file", data), **order}, format="multipart"
    )
    assert reply.status_code == 201, reply.data
    return Character.objects.get(pk=(reply.data["created"] + reply.data["replaced"])[0]["id"])


def test_the_api_gives_the_numbers_that_are_played(api, player, hero):
    sheet = read(api(player), hero)

    assert sheet["health"]["max"] == 20 + 30 + 40 + 40
    assert sheet["negative_health"] == sheet["mental_health"] == {"current": 0, "max": 0}
    assert [sheet["secondaries"][code] for code in ("off", "def", "pri", "sec")] == [20, 20, 10, -5]
    assert (sheet["quirks"], sheet["hyperkinetic"], sheet["hyper"]) == ([], {}, [])
    assert {power["conditional"] for power in sheet["powers"]} == {None}
    assert sheet["forms"][0]["secondaries"] == {}


def test_paper_has_a_forms_power_without_its_conditional(web, player, hero):
    paper = web(player).get(reverse("print-sheet", args=[hero.pk])).text
    assert "Flight" in paper.partition("As Dreadnought")[2]


def test_saving_the_editor_untouched_changes_nothing(web, player, hero):
    entries = player.campaign.entries.count()
    assert "HX-Redirect" in EditorPage(web(player, htmx=True), player, hero).save()
    assert (stored(hero), player.campaign.entries.count()) == (build_of(hero), entries)


def test_editing_every_section_keeps_what_is_set_aside(web, player, hero):
    before, page = build_of(hero), EditorPage(web(player, htmx=True), player, hero)
    form, growth = before.forms[0], before.powers[2]
    typed = {
        f"powers-{growth.id}-number": "30",
        f"forms-{form.id}-note": "Grey",
        f"forms-{form.id}-powers-{form.powers[0].id}-number": "20",
    }
    page.add("talents", "Law")
    assert "HX-Redirect" in page.save(typed, reason="30")

    after = stored(hero)
    assert (after.score(Stat.REASON), after.powers[2].number) == (30, 30)
    assert after.forms[0].powers[0].number == 20
    assert after.powers[3] == before.powers[3]
    assert set_aside(after) == set_aside(before)


def test_unseen_halves_follow_their_ability(web, player, hero):
    strength = f"forms-{build_of(hero).forms[0].id}-strength"
    page = EditorPage(web(player, htmx=True), player, hero)
    page.save({strength: "50"}, fighting="30", popularity="12", sec="-3")

    after = stored(hero)
    assert [after.score(Stat(code)) for code in ("off", "def", "pri", "sec")] == [40, 20, 17, -3]
    assert after.forms[0].secondaries == {Stat.UPPER: 75, Stat.LOWER: 40}


def test_an_editor_left_open_over_a_change_back_erases_nothing(web, judge, player, hero):
    page = EditorPage(web(player, htmx=True), player, hero)
    switch("core", judge, player)

    assert page.save(reason="30").status_code == 409
    assert "HX-Redirect" in page.save(name="Weld")
    assert stored(hero) == build_of(hero)


def test_a_reply_sent_back_with_changes_keeps_it(api, player, hero):
    sheet = read(api(player), hero)
    sheet["abilities"]["reason"] = sheet["powers"][2]["number"] = 30
    sheet["forms"][0]["note"] = "Grey"

    assert patch(api(player), hero, **{key: sheet[key] for key in SENT_BACK}).status_code == 200
    assert stored(hero).powers[2].number == 30
    assert set_aside(stored(hero)) == set_aside(build_of(hero))


@pytest.mark.parametrize(
    "change",
    [
        {"quirks": [{"name": "Whistles"}]},
        {"secondaries": {"dex": 50}},
        {"hyperkinetic": {"agility": "Fear"}},
        {"powers": [{"name": "Flight", "number": 10, "conditional": "hyperkinetic"}]},
    ],
)
def test_an_edit_of_what_is_lacking_is_refused(api, player, hero, change):
    reply = patch(api(player), hero, **change)

    assert (reply.status_code, list(reply.json())) == (400, list(change))
    assert stored(hero) == build_of(hero)


def test_advancement_goes_by_what_is_played_and_keeps_the_rest(judge, player, hero):
    law = plan_from(player, "talent", {"name": "Law"})
    assert bill_for(Character.objects.get(), law).quote.price == 1000
    for plan in (law, Raise("reason"), Raise("Growth")):
        advance(seat=judge, character_id=hero.pk, plan=plan)
    assert set_aside(stored(hero)) == set_aside(build_of(hero))

    advance(seat=judge, character_id=hero.pk, plan=Raise("popularity"))
    change_popularity(seat=judge, verdict=Verdict(characters=[hero.pk], amount=2))
    after = stored(hero)
    assert (after.popularity, after.score(Stat.PRIMARY_IDENTITY)) == (13, 18)
    assert after.quirks == build_of(hero).quirks


def test_copies_and_loans_have_it_all(judge, player, hero):
    friend = make_seat(campaign=judge.campaign)
    hand_over(seat=player, character_id=hero.pk, player=friend.user.username, lend=True)
    end_loan(seat=player, character_id=hero.pk)
    copy = copy_character(seat=player, character_id=hero.pk)
    moved = copy_character(seat=player, character_id=hero.pk, into=make_seat(user=player.user))

    assert stored(hero) == stored(copy) == stored(moved) == build_of(hero)
    assert copy.karma.balance == 20 + 6 + 10


def test_negative_damage_waits_for_the_change_back(api, judge, player, hero):
    Vitals.objects.update(negative_damage=5, mental_damage=6)
    treat_character(seat=player, character_id=hero.pk, treatment=Damage(3))
    patch(api(player), hero, name="Weld")
    switch("core", judge, player)

    sheet = read(api(player), hero)
    pools = (sheet[key] for key in ("health", "negative_health", "mental_health"))
    assert [pool["max"] - pool["current"] for pool in pools] == [3, 5, 6]


@pytest.mark.parametrize("extension", ["json", "csv", "xlsx"])
def test_a_backup_comes_back_whole(api, judge, hero, extension):
    url = reverse("api-export-roster", args=[judge.campaign.pk])
    again = bring_in(api(judge), judge, api(judge).get(url, {"as": extension}).content)

    assert set_aside(build_of(again)) == set_aside(build_of(hero))
    assert body_of(again).profile.health == 130


@pytest.mark.parametrize("extension", ["txt", "md"])
def test_a_stat_block_is_as_played_and_replacing_with_it_erases_nothing(
    api, judge, hero, extension
):
    block = api(judge).get(reverse("api-export-character", args=[hero.pk]), {"as": extension}).text
    assert not any(word in block for word in ("Hums", "offense", "yperkinetic", "137"))

    edited = block.replace("Typical (6)", "Good (10)").encode()
    again = bring_in(api(judge), judge, edited, existing="replace")
    assert (again.pk, stored(hero).score(Stat.INTUITION)) == (hero.pk, 10)
    assert set_aside(stored(hero)) == set_aside(build_of(hero))


def test_the_import_preview_says_what_is_kept_unused(api, web, judge, hero):
    file = api(judge).get(reverse("api-export-character", args=[hero.pk])).text
    campaign = [judge.campaign.pk]
    web(judge).post(reverse("import", args=campaign), {"text": file})
    page = web(judge).get(reverse("import-preview", args=campaign)).text
    reply = api(judge).post(reverse("api-import-preview", args=campaign), {"text": file}).json()

    note = (
        "Its halves, quirks and rank conditionals are kept, but Classic FASERIP does not use them"
    )
    assert f"{note}, so Health is 130." in page
    assert "<b>Quirks:" not in page
    assert f"{note}, so Health is 130." in reply["characters"][0]["warnings"]
    again = bring_in(api(judge), judge, json.dumps(reply).encode())
    assert set_aside(build_of(again)) == set_aside(build_of(hero))


def test_a_printed_health_counts_and_can_be_removed(db, api, web):
    judge = make_seat(role=Role.JUDGE, campaign__edition_key="classic")
    lines = [f"{name}: {score}" for name, score in ABILITIES.items()]
    npc = bring_in(api(judge), judge, "\n".join(["Name: Anvil", *lines, "Health: 150"]).encode())
    patch(api(judge), npc, abilities={"reason": 30})
    (printed,) = read(api(judge), npc)["talents"]

    assert read(api(judge), npc)["health"]["max"] == 150
    assert (stored(npc).talents, stored(npc).quirks) == ((), build_of(npc).quirks)
    EditorPage(web(judge, htmx=True), judge, npc).save({f"talents-{printed['id']}-removed": "on"})
    assert read(api(judge), npc)["health"]["max"] == 130


def test_a_new_sheet_keeps_what_it_is_sent(api, player, hero):
    again = create(api(player), player, LADEN)
    assert build_of(again).powers[2].conditional is Conditional.HYPERKINETIC
    assert set_aside(build_of(again)) == set_aside(build_of(hero))
