import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.importing.reading import UnreadableError
from tests.importing.sheets import (
    LABELS,
    NAMES,
    SCORES,
    abilities,
    names,
    one,
    ranks,
    read,
    scores,
    warns,
)

PLAIN = dict(zip(LABELS, NAMES, strict=True))


def saved(name):
    return one((Path(__file__).parent / "actors" / f"{name}.json").read_bytes())


def actor(system, *items):
    items = [{"_id": "x", "name": name, "type": kind, "system": more} for kind, name, more in items]
    return one(json.dumps({"name": "Moth", "img": "moth.png", "system": system, "items": items}))


def effects(character, name, kind):
    (entry,) = (e for e in character["powers"] + character["gear"] if e["name"] == name)
    groups = (m["state"]["gives"] if m["kind"] == "toggle" else [m] for m in entry["mechanics"])
    return [effect for group in groups for effect in group if effect["kind"] == kind]


def test_an_items_flags_make_a_force_field_and_an_attack():
    deacon = saved("foundry-flags")
    assert ranks(deacon) == {"Halo": 40, "Thorn Volley": 30, "Body Armor": 6}
    assert [shield["layer"] for shield in effects(deacon, "Halo", "protection")] == ["field"]
    assert [attack["form"] for attack in effects(deacon, "Thorn Volley", "attack")] == ["Sh"]
    assert (deacon["unread"], warns(deacon, "unknown")) == ([], False)


def test_an_unknown_system_is_read_as_far_as_its_keys_are_plain():
    ghost = saved("foundry-unknown-system")
    assert scores(ghost) == [10, 20, 30, 30, 6, 10, 10]
    assert (ghost["karma"], ghost["resources"], ghost["popularity"]) == (14, 20, 30)
    assert ranks(ghost) == {"Flight": 30, "Body Armor": 20}
    lists = [names(ghost[key]) for key in ("talents", "contacts", "weaknesses")]
    assert lists == [["Acrobatics"], ["Night nurse"], ["Salt"]]
    assert (ghost["civilian_name"], ghost["biography"]) == ("Ida Voss", "A drowned pilot.")
    assert warns(ghost, "system is unknown")


def test_another_tools_json_is_read_with_a_warning():
    jane = saved("other-tool")
    assert (jane["name"], scores(jane)) == ("Anvil Jane", [20, 10, 50, 40, 6, 10, 10])
    assert ranks(jane) == {"Body Armor": 30}
    assert warns(jane, "another program’s")


@pytest.mark.parametrize(
    "document",
    [
        {"version": "2.4", "format": "herolab", "npcs": [{"name": "Moth", "stats": PLAIN}]},
        {"Moth": PLAIN},
        {"villains": {"Moth": PLAIN}},
        {"character": {"Name": "Moth"} | dict(zip("FASERIP", SCORES, strict=True))},
        [{"codeName": "Moth", "abilities": abilities(lambda rank, n: {"rank": rank, "value": n})}],
    ],
)
def test_a_character_is_found_wherever_a_tool_keeps_it(document):
    assert [(c["name"], scores(c)) for c in read(json.dumps(document))] == [("Moth", SCORES)]


def test_what_is_not_understood_reaches_the_notes_and_secrets_stay_secret():
    more = {
        "sidekick": {"name": "Gnat", "fighting": 2},
        "hairColor": "gray",
        "gmSecrets": "A double agent.",
        "biography": '<p>Born at sea.</p><section class="secret">In debt.</section>',
        "powers": {"Flight": {"rank": "Good", "source": "wings"}, "Leaping": 20},
    }
    moth = one(json.dumps({"name": "Moth", "abilities": PLAIN} | more))
    assert (scores(moth), ranks(moth)) == (SCORES, {"Flight": 10, "Leaping": 20})
    assert moth["unread"] == [
        "Flight, source: wings",
        "Sidekick name: Gnat",
        "Sidekick fighting: 2",
        "Hair color: gray",
    ]
    assert ("In debt." in moth["private_notes"], "biography" in moth) == (True, False)
    assert moth["judge_notes"] == "Gm secrets: A double agent."


def test_a_key_added_to_our_own_json_reaches_the_notes():
    moth = one(json.dumps({"name": "Moth", "abilities": PLAIN, "secondaries": {}, "lair": "Loft"}))
    assert moth["unread"] == ["Lair: Loft"]


def test_msh_faserip_gives_funds_resistances_identity_and_equipment():
    system = {
        "abilities": abilities(lambda rank, n: {"value": n, "rank": rank}),
        "attributes": {"health": {"value": 96, "max": 96}},
        "karma": {"advancement": 120},
        "resistances": [{"type": "fire", "rank": "Amazing", "value": 50}],
        "identity": "Inés Roca",
    }
    gun = {"category": "weapon", "damage": "20", "damageType": "S", "range": "7"}
    moth = actor(
        system, ("equipment", "Spike Thrower", gun), ("Equipment", "Tabard", {"protection": "Good"})
    )
    assert (moth["advancement_pool"], moth["civilian_name"]) == (120, "Inés Roca")
    assert ranks(moth) == {"Resistance to Fire": 50}
    (shot,) = effects(moth, "Spike Thrower", "attack")
    assert (shot["form"], shot["damage"], shot["range"]) == ("Sh", 20, 7)
    assert effects(moth, "Tabard", "protection")[0]["amount"] == 10


def test_kazem666_gives_armor_story_and_funds_and_its_stored_health_means_nothing():
    system = {
        "abilities": abilities(lambda rank, n: {"number": n, "rank": rank.lower()}),
        "health": {"value": 24, "max": 24},
        "defense": {"bodyArmor": 20},
        "identity": {"realName": "Inés Roca", "secret": False},
        "story": "<p>Born at sea.</p>",
        "karmaBank": 75,
    }
    flight = {
        "rank": "good",
        "definition": "<p>On gray wings.</p>",
        "limitation": "Only at night",
        "stunts": [{"name": "Power dive"}],
    }
    moth = actor(system, ("power", "Flight", flight))
    assert (moth["health"]["max"], warns(moth, "Health"), moth["unread"]) == (96, False, [])
    assert ranks(moth) == {"Flight": 10, "Body Armor": 20}
    assert moth["powers"][0]["note"].split("\n") == [
        "On gray wings.",
        "Limitation: Only at night",
        "Stunts: Power dive",
    ]
    facts = ("civilian_name", "secret_identity", "biography", "advancement_pool")
    assert [moth[fact] for fact in facts] == ["Inés Roca", False, "Born at sea.", 75]


def test_daedalus11069_gives_armors_weapons_and_public_notes():
    moth = actor(
        {
            "forms": [{"id": "u", "attributes": abilities(lambda rank, n: {"value": n})}],
            "resources": {"health": {"value": 96}, "karma": {"value": 31}},
            "popularity": -5,
            "armors": [{"name": "Tabard", "rank": "excellent", "value": 20}],
            "weapons": [{"name": "Sword", "damageRank": "remarkable", "damage": "+1CS"}],
            "publicNotes": "<p>Born at sea.</p>",
        }
    )
    assert (moth["karma"], moth["popularity"], moth["biography"]) == (31, -5, "Born at sea.")
    assert effects(moth, "Tabard", "protection")[0]["amount"] == 20
    assert effects(moth, "Sword", "attack")[0]["damage"] == 30
    assert moth["unread"] == ["Sword, damage: +1CS"]


@pytest.mark.parametrize(("count", "reason"), [(60_001, "60,000 entries"), (600_001, "values")])
def test_a_flood_of_entries_is_refused(count, reason):
    with pytest.raises(UnreadableError, match=reason):
        read(json.dumps(PLAIN | {"powers": ["a"] * count}))


KEYS = """name type rank value max number description damage range protection isBodyArmor armorType
isAttackPower armorEnergy stunts limitation hero secret system fighting attributes bodyArmor"""
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["Good", "Sh", "power", "", "<p>"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
    max_leaves=10,
)
PLACES = """powers talents gear armors resistances identity biography health karma popularity
karmaBank defense forms items resources"""


@settings(max_examples=50)
@given(st.dictionaries(st.sampled_from(PLACES.split()), ANYTHING, max_size=4), st.booleans())
def test_a_value_of_any_shape_under_a_known_key_is_read_or_kept(more, foundry):
    document = {"system": PLAIN | more, "items": more.get("items")} if foundry else PLAIN | more
    assert one(json.dumps({"name": "Moth"} | document))["name"] == "Moth"


def test_dmg_is_damage_and_no_secret_of_the_dm():
    sling = {"name": "Sling", "dmgBonus": "+1CS", "dmGuidance": "It is cursed"}
    moth = one(json.dumps({"name": "Moth", **PLAIN, "gear": [sling]}))
    assert moth["unread"] == ["Sling, dmg bonus: +1CS"]
    assert moth["judge_notes"] == "Sling, dm guidance: It is cursed"


def test_a_secret_section_of_an_item_stays_off_the_sheet():
    text = '<p>A plain sling.</p><section class="secret"><p>It is cursed.</p></section>'
    sling = {"name": "Sling", "description": {"value": text}}
    moth = one(json.dumps({"name": "Moth", **PLAIN, "gear": [sling]}))
    assert moth["gear"][0]["note"] == "A plain sling."
    assert moth["private_notes"] == "Sling: It is cursed."
