"""The campaign of seasoned.py, as 0.1.0 stored it, means what it meant and can be played on."""

import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.bodies import build_of
from characters.models import Character
from combat.play.services import perform
from rules.catalogs import POWERS
from rules.combat.actions import Finish, NewTurn
from tests.combat.fights import post
from tests.karma.downtime import Books
from tests.releases.opening import stored_tables

RELEASE = Path(__file__).parent / "0.1.0-seasoned"
STORED = {row["name"]: row for row in stored_tables(RELEASE)["characters.character"]}


def named(name):
    return Character.objects.get(name=name)


def sheet_of(client, name):
    return client.get(f"/api/v1/characters/{named(name).pk}/").json()


def labels(sheet_or_combatant):
    return [each["name"] or each["kind"] for each in sheet_or_combatant["conditions"]]


def surge_of(client):
    (line,) = sheet_of(client, "Fury")["hyper"]
    return line["rank"]


def test_the_books_are_as_they_were_and_what_was_waiting_can_be_settled(seat, api):
    client = api(seat)
    rivet, petrel, bastion, tinker, mesmer = (
        Books(client, named(name)) for name in ("Rivet", "Petrel", "Bastion", "Tinker", "Mesmer")
    )
    # Rivet's 3,000 paid for a gift of 200, 13 tries at 100, and 400 set aside, of which Reason
    # took 100. The pool has Petrel's 40 too, and 50 for Leadership.
    assert (rivet.karma, petrel.karma) == ((1100, 290, 300), (60, 290, 0))
    assert (bastion.karma, bastion.get("standing")["drawable"]) == ((80, 120, 0), 30)
    assert mesmer.get("standing")["villain"]
    filed = sheet_of(client, "Rivet")
    assert (filed["team"], filed["tags"]) == ("Night Shift", ["flier", "leader"])

    assert tinker.send("patch", "pool/draw", approve=True)["drawable"] == 25

    (request,) = rivet.get("advancements")["results"]
    rivet.send("patch", f"advancements/{request['id']}", approve=True)
    assert [rivet.build["abilities"][name] for name in ("reason", "strength")] == [11, 11]
    assert rivet.karma == (1100, 290, 200)

    stunts = {stunt["name"]: f"stunts/{stunt['id']}" for stunt in rivet.get("stunts")["results"]}
    assert "mastered" in rivet.refused(f"{stunts['Whirlwind']}/attempts")
    assert "yet to allow" in rivet.refused(f"{stunts['Skywriting']}/attempts")
    assert rivet.post(f"{stunts['Power dive']}/attempts", die=50)["needed"] == "green"

    # Three months have passed, and one was paid.
    (loan,) = rivet.get("resources")["loans"]
    assert rivet.post(f"loans/{loan['id']}/payments", die=60)["success"]
    assert named("Rivet").loans.get().payments == [True, False, True]

    petrel.send("delete", "pool")
    assert petrel.karma == (60 + 240 // 2, None, 0)


def test_its_fights_fill_the_gallery_and_a_first_front_page(seat, api):
    home = f"/api/v1/campaigns/{seat.campaign.pk}/"
    rogues = {rogue["name"]: rogue for rogue in api(seat).get(f"{home}rogues/").json()["results"]}
    met = [(meeting["name"], meeting["ending"]) for meeting in rogues["Trawler"]["meetings"]]
    assert met == [("Pier 9", "The fight is not over"), ("The fish market", "Got away")]
    assert "Trawler" in api(seat).post(f"{home}issues/").json()["headline"]


def test_the_fight_is_as_it_was_and_plays_on_to_its_end(seat, api):
    client, encounter = api(seat), seat.campaign.encounters.get(name="Pier 9")
    route = f"encounters/{encounter.pk}"

    def look():
        fight = client.get(f"/api/v1/{route}/").json()
        return fight, {row["name"].split()[0]: row for row in fight["combatants"]}

    fight, rows = look()
    assert {name: labels(row) for name, row in rows.items() if row["conditions"]} == {
        "Tinker": ["Controlled"],
        "Bastion": ["Ensnared", "field_down"],
        "Fury": ["surging"],
    }
    # A surge begins at Unearthly, and climbs a column a turn.
    assert surge_of(client) == "Shift X"
    assert (rows["Dynamo"]["health"]["current"], rows["Dynamo"]["health"]["max"]) == (40, 140)

    # The Thug's stored 60 hits Rivet for Good damage.
    post(client, f"{route}/answer", question=fight["question"]["id"], choice="none")
    fight, rows = look()
    assert (fight["question"], rows["Rivet"]["health"]["current"]) == (None, 30)

    at_mesmer = {"target": rows["Mesmer"]["id"], "dice": {"defense": 1, "attack": 60}}
    evader = post(client, f"{route}/attacks", 400, attacker=rows["Petrel"]["id"], **at_mesmer)
    assert "evade" in str(evader)

    perform(seat=seat, encounter_id=encounter.pk, action=NewTurn(), unasked=True)
    assert look()[0]["turn"] == 3
    assert surge_of(client) == "Shift Y"

    perform(seat=seat, encounter_id=encounter.pk, action=Finish(), unasked=True)
    assert look()[0]["status"] == "finished"


def test_the_sheets_keep_their_powers_and_labels(seat, api):
    assert [power.name for power in build_of(named("Omnibus")).powers] == [
        power["name"] for power in STORED["Omnibus"]["build"]["powers"]
    ]
    assert_powers_are_the_catalogs_but_for_tinkers_blast()
    assert labels(sheet_of(api(seat), "Wren")) == ["Ensnared"]


def assert_powers_are_the_catalogs_but_for_tinkers_blast():
    blast, armor = build_of(named("Tinker")).powers
    assert [mechanic.damage for mechanic in blast.mechanics] == [33]
    for power in (armor, *build_of(named("Omnibus")).powers):
        assert power.mechanics == POWERS.find(power.name).mechanics, power.name


@pytest.mark.parametrize("extension", ["json", "txt", "md", "csv", "xlsx"])
def test_exported_characters_come_back(api, judge, extension):
    path = RELEASE / f"characters.{extension}"
    upload = {"file": SimpleUploadedFile(path.name, path.read_bytes())}
    reply = api(judge).post(reverse("api-import", args=[judge.campaign.pk]), upload, "multipart")
    assert reply.status_code == 201, reply.content

    found = {c.name: (c.kind, outline(c.build)) for c in Character.objects.all()}
    assert found == {name: (row["kind"], outline(row["build"])) for name, row in STORED.items()}
    assert_powers_are_the_catalogs_but_for_tinkers_blast()
    assert named("Rivet").karma.balance == 1100
    assert named("Dynamo").dossier.civilian_name == "Ada Quill"


def outline(build):
    """Without ids, which an import makes anew, or mechanics, which follow the catalog."""

    def pared(fields):
        added = ("id", "mechanics", "version", "nature")
        return {key: v for key, v in fields.items() if v and key not in added}

    return json.loads(json.dumps(build), object_hook=pared)
