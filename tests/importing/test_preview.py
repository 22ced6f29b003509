"""The preview says what each entry will do, and takes corrections."""

import json
import zlib

import pytest
from django.urls import reverse

from characters.bodies import build_of
from characters.importing.copies import names_a_type
from characters.importing.models import PendingImport
from characters.importing.pending import correcting, pending_of
from characters.models import Character
from characters.services import create_character
from rules.attack_forms import AttackForm
from rules.build import Build
from rules.errors import RuleError
from rules.mechanics import Strike
from rules.stats import ABILITIES as STATS
from tests.importing.desk import url
from tests.importing.sheets import GANG, LABELS, SCORES, VILLAIN, one, sheet
from uhweb.cli import importing
from uhweb.cli.arguments import parse


def effects(character):
    return {effect["name"]: effect for effect in character["effects"]}


def test_each_entry_has_its_sentence_and_a_guess_says_that_it_is_one(desk):
    text = sheet("Ash", "Body Armor: Remarkable", "Plasma Beam: Good", "Zorp: Good", "Flight")
    found = effects(one(text))
    assert found["Body Armor"]["sentences"] == [
        "Armor 30 against physical attacks, 10 against energy."
    ]
    assert "10 energy damage" in found["Plasma Beam"]["sentences"][0]
    assert [(e["fights"], e["guess"]) for e in found.values()] == [
        (True, False),
        (True, True),
        (False, False),
        (False, False),
    ]
    desk.paste(text)
    page = desk.page.text
    assert "Armor 30 against physical attacks" in page
    assert (page.count("A guess: works as"), page.count("Does nothing in a fight")) == (1, 1)
    assert page.count("Does nothing without a rank") == 1


def test_one_choice_mends_a_name_on_every_sheet_and_each_keeps_its_own_rank(desk):
    desk.paste(GANG)
    assert desk.to_check == [("Zorp", 3), ("Quibble", 1)]
    assert desk.correct("0-powers-1&all", works_as="Force Blast", rank="Poor").status_code == 204
    assert [text.split(".")[0] for text in desk.says("zorp")] == [
        f"Force attack: {damage} force damage" for damage in (30, 50, 4)
    ]
    desk.correct("0-powers-0&all", works_as="-")
    assert desk.to_check == []
    desk.type("save")
    zorp = build_of(Character.objects.get(name="Birch")).powers[0]
    assert (zorp.name, zorp.number, zorp.mechanics[0].form) == ("Zorp", 50, AttackForm.FORCE)


def test_a_correction_can_be_for_one_sheet_and_trying_one_keeps_nothing(desk):
    desk.paste(GANG)
    shot = {"attack": "shooting", "damage": "Ex", "range": 5, "reach": "one"}
    said = "Shooting attack: 20 shooting damage, range 5 areas."
    assert said in desk.correct("1-powers-0&try", **shot).text
    assert desk.says("zorp") == ["", "", ""]
    desk.correct("1-powers-0", **shot)
    assert desk.says("zorp") == ["", said, ""]


def test_one_figure_of_armor_or_a_weapon_changes_and_the_others_stay(desk):
    desk.paste(GANG)
    desk.correct("1-powers-1", stops_energy=25)
    (armor,) = desk.says("body armor")
    assert ("Armor 30 against blunt" in armor, "Armor 25 against energy" in armor) == (True, True)
    (before,) = desk.says("rifle")
    desk.correct("2-gear-0", damage=35)
    assert desk.says("rifle") == [before.replace(": 10 shooting", ": 35 shooting")] != [before]


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"works_as": "Nothing Known"}, "works_as"),
        ({"damage": "lots"}, "damage"),
        ({"range": -1}, "range"),
        ({"range": 3}, "attack"),
    ],
)
def test_a_bad_correction_is_refused_beside_its_field(desk, values, field):
    desk.paste(GANG)
    assert list(desk.correct("0-powers-1", **values).json()["errors"]) == [field]
    assert desk.says("zorp") == ["", "", ""]


def test_the_drawer_searches_and_is_only_for_the_import_that_it_was_opened_on(desk, player, web):
    desk.paste(GANG)
    address = desk.drawer("0-powers-1")
    assert 'value="Force Blast"' in desk.client.get(f"{address}&q=force+bl").text
    assert 'value="Sniper Rifle"' in desk.client.get(f"{address}&q=sniper").text
    for entry in ("9-powers-0", "0-powers-9", "0-talents-0", "x"):
        assert desk.client.get(desk.drawer(entry)).status_code == 404
    assert web(player, htmx=True).post(address, {"works_as": "Claws"}).status_code == 409
    desk.paste(GANG)
    assert desk.client.post(address, {"works_as": "Claws"}).status_code == 409


def test_a_guess_that_is_confirmed_is_no_longer_one(desk):
    desk.paste(VILLAIN)
    assert "A guess" in desk.page.text
    desk.correct("0-powers-1")
    assert ("A guess" in desk.page.text, "Works as" in desk.page.text) == (False, True)


def test_a_warning_goes_once_its_value_is_corrected(desk):
    text = sheet("Ash", "Claws: Good (30)").replace("Ty (6)", "???").replace("Ex (20)", "Ex (6)")
    desk.paste(text)
    doubts = ("Strength is “???”", "Fighting is given as Excellent", "disagree", "Still needed")
    assert [doubt in desk.page.text for doubt in doubts] == [True] * 4
    assert desk.type(r0_strength="Typical").status_code == 204
    assert [doubt in desk.page.text for doubt in doubts] == [False, True, True, True]
    desk.type(r0_fighting="20", r0_power0="Good")
    assert [doubt in desk.page.text for doubt in doubts] == [False] * 4
    assert desk.says("claws") == ["Edged attack: 10 edged damage."]


def test_a_sum_is_not_said_to_add_up_once_it_does_not(desk):
    desk.paste(VILLAIN.replace("Ex (20)", "Ex (6)"))
    assert "Health adds up with 20" in desk.page.text
    desk.type(r0_agility="40", r0_health="96")
    page = desk.page.text
    assert ("adds up with" in page, "abilities add up to 106" in page) == (False, True)


def test_one_mistyped_box_does_not_lose_the_others(desk):
    desk.paste(GANG)
    assert list(desk.type(r0_name="Elm", r1_psyche="Grand").json()["errors"]) == ["r1-psyche"]
    assert pending_of(desk.seat).rows[0].reading.name == "Elm"


@pytest.mark.parametrize(
    "name",
    [
        "Thug",
        "Dock thug 2",
        "Thugs",
        "Henchmen",
        "Giant Spider",
        "Agent of RUST",
        "Doctor",
        "Typical Martian",
        "Police Officer (veteran)",
        "Guard Dog",
        "Thug B",
    ],
)
def test_a_type_fights_as_copies(name):
    assert names_a_type(name)


@pytest.mark.parametrize(
    "name", ["Slagheap", "Doctor Lullaby", "Iron Wolf", "The Enforcer", "Agent Nine", "Giant", ""]
)
def test_a_proper_name_is_one_of_a_kind(name):
    assert not names_a_type(name)


def test_whether_it_is_one_of_a_kind_follows_a_corrected_name(desk):
    desk.paste(sheet("Thug") + sheet("Ash"))
    desk.type(r0_name="Knuckles Malone", r1_name="Goon")
    desk.type("save")
    assert dict(Character.objects.values_list("name", "unique")) == {
        "Knuckles Malone": True,
        "Goon": False,
    }


@pytest.mark.parametrize("extension", ["json", "csv", "txt", "md"])
def test_karma_earned_in_play_is_no_error_in_our_own_export(desk, judge, api, extension):
    build = Build(abilities=dict(zip(STATS, SCORES, strict=True)))
    rivet = create_character(seat=judge, name="Rivet", build=build, karma=470)
    address = reverse("api-export-character", args=[rivet.pk])
    address = url("api-export-roster", judge) if extension == "csv" else address
    export = api(judge).get(address, {"as": extension}).content.decode()
    assert (one(export)["karma"], one(export)["warnings"]) == (470, [])
    desk.paste(export)
    assert ("After play" in desk.page.text, 'class="error"' in desk.page.text) == (True, False)


def test_a_custom_effect_from_our_own_file_keeps_all_but_the_corrected_figure(desk):
    gun = {"kind": "attack", "form": "Sh", "piercing": True}
    power = {"name": "Rivet Gun", "number": 30, "mechanics": [gun]}
    abilities = dict(zip(map(str.lower, LABELS), SCORES, strict=True))
    desk.paste(json.dumps({"name": "Rivet", "abilities": abilities, "powers": [power]}))
    desk.correct("0-powers-0", range=4)
    desk.type("save")
    (saved,) = build_of(Character.objects.get()).powers
    assert saved.mechanics == (Strike(AttackForm.SHOOTING, range=4, piercing=True),)


def test_an_import_left_pending_by_the_first_release_opens_and_is_corrected(desk, judge):
    power = {"name": "Zorp", "note": "", "mechanics": [], "catalog_name": "", "number": None}
    power |= {"ranged": False, "limitations": [], "stunts": [], "conditional": None}
    power |= {"stimulus": "", "rankless": False}
    reading = {
        "name": "Ash",
        "scores": dict(zip(map(str.lower, LABELS), SCORES, strict=True)),
        "items": {"powers": [power]},
        "warnings": ["The text of Zorp names several ranks: Good, Poor."],
    }
    rows = [{"reading": reading, "kind": "npc", "ticked": True, "existing": "keep_both"}]
    packed = zlib.compress(json.dumps(rows).encode())
    PendingImport.objects.create(
        campaign=judge.campaign, user=judge.user, format="text", rows=packed
    )
    assert "several ranks" in desk.page.text
    desk.correct("0-powers-0", works_as="Claws", rank="Good")
    assert "several ranks" not in desk.page.text
    assert desk.says("zorp") == ["Edged attack: 10 edged damage."]


CORRECTIONS = [
    {"name": "zorp", "works_as": "Claws", "rank": "Poor"},
    {"name": "Zorp", "position": 0, "rank": 6},
]


def test_the_api_previews_and_saves_with_corrections(judge, api):
    def post(route, **more):
        return api(judge).post(url(route, judge), {"text": GANG} | more, format="json")

    assert post("api-import-preview").data["to_check"] == [
        {"name": "Zorp", "count": 3, "guess": False, "works_as": None},
        {"name": "Quibble", "count": 1, "guess": False, "works_as": None},
    ]
    reply = post("api-import-preview", corrections=CORRECTIONS).json()
    assert effects(reply["characters"][1])["Zorp"] == {
        "list": "powers",
        "name": "Zorp",
        "sentences": ["Edged attack: 50 edged damage."],
        "fights": True,
        "works_as": "Claws",
        "guess": False,
    }
    for wrong in ({"name": "Nobody"}, {"name": "Zorp", "works_as": "Nothing Known"}):
        assert list(post("api-import", corrections=[wrong]).data) == ["corrections"]
    assert post("api-import", corrections=CORRECTIONS).status_code == 201
    assert post("api-import", text=json.dumps(reply)).status_code == 201
    for name, number in (("Ash", 6), ("Birch", 50), ("Cedar", 4)):
        for villain in Character.objects.filter(name__in=[name, f"{name} (2)"]):
            (zorp,) = (p for p in build_of(villain).powers if p.name.lower() == "zorp")
            assert (zorp.number, zorp.mechanics[0].form) == (number, AttackForm.EDGED)
            assert villain.dossier.private_notes == ""


def test_the_command_takes_the_same_corrections(db, tmp_path, capsys):
    gang, fixes = tmp_path / "gang.txt", tmp_path / "fixes.json"
    gang.write_text(GANG)
    fixes.write_text(json.dumps(CORRECTIONS))
    command = ["import", str(gang), "--dry-run", "--corrections", str(fixes)]
    importing.run(parse([*command, "--json"]))
    printed = json.loads(capsys.readouterr().out)
    assert effects(printed["characters"][0])["Zorp"]["sentences"] == [
        "Edged attack: 6 edged damage."
    ]
    assert [doubt["name"] for doubt in printed["to_check"]] == ["Quibble"]
    importing.run(parse(command))
    assert "  Quibble: Does nothing in a fight.\n" in capsys.readouterr().out
    for wrong in ("{", '[{"rank": 5}]'):
        fixes.write_text(wrong)
        with pytest.raises(RuleError, match="is not"):
            importing.run(parse(command))


def test_a_correction_made_while_another_waits_for_the_lock_is_kept(desk, judge, monkeypatch):
    desk.paste(GANG)
    before = pending_of(judge)
    desk.type(r0_name="Elm")
    reads = [pending_of(judge), before]
    monkeypatch.setattr("characters.importing.pending.pending_of", lambda seat: reads.pop())
    with correcting(seat=judge, import_id=str(before.id)) as pending:
        pending.rows[1].reading.name = "Fir"
    assert [row.reading.name for row in pending_of(judge).rows[:2]] == ["Elm", "Fir"]
