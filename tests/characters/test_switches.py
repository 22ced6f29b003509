"""Switching powers from a sheet, and what a condition's chip says."""

import pytest
from django.template.loader import render_to_string
from django.urls import reverse
from msgspec.structs import replace

from campaigns.journal.undo import undo
from characters.bodies import body_of, plain
from characters.selectors import card_of
from rules.build import Power
from rules.events import Who
from rules.harm.marks import Mark
from rules.mechanics import Flag, Has, Limit, Rerank, Restriction, State, Toggle, WayOut
from rules.stats import Stat
from tests.factories import CharacterFactory, make_build, make_character

GIANT = Toggle(State("Giant", (Rerank((Stat.STRENGTH,)),)))
WEB = State("Ensnared", (Has(Flag.HELD),), kept_up=True, way_out=WayOut.ESCAPE)


def giant(seat, *limits):
    power = Power(id="0a1b2c3d", name="Towering", number=40, mechanics=(GIANT, *limits))
    return CharacterFactory(seat=seat, build=replace(make_build(), powers=(power,)))


def fresh(character):
    return type(character).objects.get(pk=character.pk)


def strength(character):
    return body_of(fresh(character)).number(Stat.STRENGTH)


def marked(character, mark):
    character.vitals.marks = plain((mark,))
    character.vitals.save()
    return fresh(character)


def test_a_second_tap_does_not_switch_it_back_and_undo_does(player, web):
    hero = giant(player)
    url, tap = reverse("character-health", args=[hero.pk]), {"do": "flip", "on": "true"}
    tap["power"] = "0a1b2c3d.toggle0"
    assert web(player, htmx=True).post(url, tap).status_code == 204
    assert "already on" in web(player, htmx=True).post(url, tap).json()["errors"]["on"][0]
    assert strength(hero) == 40
    undo(seat=player)
    assert strength(hero) == 10


def test_the_api_switches_a_power_by_its_name(player, api):
    hero = giant(player)
    url = f"/api/v1/characters/{hero.pk}/switch/"
    api(player).post(url, {"power": "towering", "on": True}, format="json")
    assert strength(hero) == 40
    assert "power" in api(player).post(url, {"power": "Flight", "on": True}, format="json").json()
    api(player).post(url, {"power": "Towering", "on": False}, format="json")
    assert strength(hero) == 10


@pytest.mark.parametrize(
    ("limits", "drawn"),
    [
        ((), 'aria-checked="false" name="on" value="true">'),
        ((Limit(Restriction.ALWAYS_ON),), 'aria-checked="true" name="on" value="false" disabled>'),
        ((Limit(Restriction.CHARGES, 3),), "3 uses left"),
    ],
)
def test_a_switch_asks_for_the_other_position(player, limits, drawn):
    hero = giant(player, *limits)
    context = {"route": "character-health", "subject": hero.pk, "body": body_of(hero)}
    assert drawn in render_to_string("characters/parts.html#switches", context)


def test_a_chip_names_the_state_its_source_its_end_and_the_way_out(player):
    web = Mark("Ensnared", state=WEB, source=Who("1", "Petrel"), hostile=True)
    (chip,) = card_of(player, marked(make_character(player), web)).numbers.conditions
    assert chip.label == "Ensnared"
    assert chip.detail == "From Petrel · While kept up · Escape, or an ally can break it"


@pytest.mark.parametrize("secret", [{"hidden": True}, {"veiled": True, "alias": "A shape"}])
def test_only_the_judge_learns_of_a_secret_source(judge, player, api, secret):
    source = Who("1", "Madame Fathom", **secret)
    hero = marked(make_character(player), Mark("Ensnared", state=WEB, source=source, hostile=True))
    told = {
        seat.is_judge: api(seat).get(f"/api/v1/characters/{hero.pk}/") for seat in (judge, player)
    }
    assert "Madame Fathom" in told[True].json()["conditions"][0]["detail"]
    assert told[False].json()["conditions"][0]["detail"] == "Escape, or an ally can break it"
    assert "Fathom" not in told[False].content.decode()


def test_a_player_is_not_offered_the_end_of_a_foes_state(judge, player, web):
    hero = marked(make_character(player), Mark("Ensnared", state=WEB, hostile=True))
    url = reverse("character-health", args=[hero.pk])
    lift = {"do": "lift", "kind": "held", "state": "Ensnared"}
    assert 'value="lift"' not in web(player).get(url).text
    assert web(player).post(url, lift).status_code == 403
    web(judge).post(url, lift)
    assert fresh(hero).vitals.marks == []


def test_a_label_left_by_the_release_can_be_lifted_however_long(player, web):
    label = "Controlled by a voice that only speaks at high tide"
    hero = marked(make_character(player), Mark(label))
    url = reverse("character-health", args=[hero.pk])
    assert f'name="state" value="{label}"' in web(player).get(url).text
    web(player).post(url, {"do": "lift", "kind": "custom", "state": label})
    assert fresh(hero).vitals.marks == []
