"""The talents and quirks that a roll from the sheet offers, and what they add."""

import pytest

from characters.bodies import body_of
from characters.rolls.forms import edge_choices
from rules.tries import trait_of
from tests.factories import make_character


def offers(hero, trait):
    return edge_choices(trait_of(body_of(hero), trait))


@pytest.mark.parametrize(
    ("talent", "trait", "label"),
    [
        ("Acrobatics", "fighting", "+1 CS Acrobatics, to dodge or to evade"),
        ("Acrobatics", "strength", "+1 CS Acrobatics, to escape a hold"),
        ("Aerial Combat", "fighting", "+1 CS Aerial Combat, in the air"),
        (
            "Martial Arts C",
            "strength",
            "+1 CS Martial Arts C, to grapple or to squeeze or to escape a hold",
        ),
    ],
)
def test_a_talent_is_offered_once_with_its_conditions(player, talent, trait, label):
    hero = make_character(player, talents=[talent])
    assert [text for _, text in offers(hero, trait)] == [label]


@pytest.mark.parametrize(
    ("talents", "column"),
    [(["Acrobatics"], "Excellent"), (["Acrobatics", "Aerial Combat"], "Remarkable")],
)
def test_one_talent_counts_once_and_two_talents_twice(api, player, talents, column):
    hero = make_character(player, fighting=10, talents=talents)
    every_line = [edge.id for edge in trait_of(body_of(hero), "fighting").edges]
    body = {"trait": "fighting", "edges": every_line}
    reply = api(player).post(f"/api/v1/characters/{hero.pk}/rolls/", body, format="json")
    assert reply.json()["column"] == column
