"""The panel asks for the dice that an action rolls, and what is typed is used."""

import re
from random import Random

import pytest
from msgspec.structs import replace

from combat.play.dice import Attempt, dice_for
from rules.build import Nature
from rules.catalogs import POWERS
from rules.combat.actions import Act
from rules.combat.engine import run
from rules.combat.moves import common_moves, pressing_moves, sheet_moves
from rules.combat.play import by_default
from rules.combat.state import Fight, Fighter, Hold, Side
from rules.dice import Dice
from rules.events import Who
from rules.harm.vitals import State, Vitals
from rules.mechanics import Affliction, Strike
from rules.profile import compile_profile
from tests.factories import make_build

POWERS_THAT_STRIKE = [
    entry.name
    for entry in POWERS
    if any(isinstance(mechanic, Strike | Affliction) for mechanic in entry.mechanics)
]


class Extremes(Random):
    """Low and high dice in equal parts, so that every branch is soon reached."""

    def randint(self, low, high):
        return self.choice([low, high * 6 // 10, high * 9 // 10, high])


def duel(profile, move_id="", nature=Nature.LIVING):
    """The target drops at any wound. Holds and dying are set up for the moves that need them."""
    frail = compile_profile(replace(make_build(), nature=nature))
    actor = Fighter(Who("a", "Actor"), profile, Vitals(), Side.HEROES)
    target = Fighter(Who("t", "Target"), frail, Vitals(damage=frail.health - 1), Side.FOES)
    if move_id in ("escape", ""):
        actor.hold = Hold("t", full=False)
    if move_id in ("squeeze", ""):
        target.hold = Hold("a", full=True)
    if move_id in ("aid", ""):
        target.vitals.state = State.DYING
    return Fight(fighters={"a": actor, "t": target})


@pytest.mark.system
@pytest.mark.parametrize("power", [None, *POWERS_THAT_STRIKE])
def test_each_move_offers_just_the_dice_that_the_engine_rolls_for_it(power):
    profile = compile_profile(make_build(powers={power: 10} if power else {}))
    fight, random = duel(profile), Extremes(1)
    actor = fight.fighters["a"]
    moves = [move for move in sheet_moves(actor) if not power or move.is_power]
    moves += [] if power else [*pressing_moves(fight, actor), *common_moves(actor)]
    for move in moves:
        act = Act(
            actors=("a",), targets=("t",), move=move.id, trait="strength", tactics=("ambush",)
        )
        rolled, nature = (
            set(),
            Nature.ROBOT if move.use and move.use.rule.only_on else Nature.LIVING,
        )
        for _ in range(150):
            dice = Dice(random)
            run(duel(profile, move.id, nature), act, dice, policy=by_default)
            # A trigger's die, or a second of one name, has a suffix.
            rolled |= {re.split("[.#]", name)[0] for name in dice.so_far()}
        offered = dice_for(Attempt(actor, act, move), by_judge=True)
        assert {die.name for die in offered} == rolled, move.name


@pytest.fixture
def bout(bout):
    powers = [{"name": "Mind Control", "number": 10}]
    bout.mesmer = bout.add("Mesmer", by=bout.player, side="heroes", kind="hero", powers=powers)
    bout.control = next(m for m in bout.row(bout.mesmer)["moves"] if m["name"] == "Mind Control")
    return bout


def asked_for(client, bout, **chosen):
    query = {"actors": bout.mesmer, "target": bout.thug, "panel": "act"} | chosen
    page = client.get(f"/{bout.route}/act/odds/", query).text
    return dict(re.findall(r'<span>([^<]+)</span><input type="text" name="(\w+)"', page))


@pytest.mark.parametrize(("die", "conditions"), [(100, 0), (1, 1)])
def test_the_die_that_the_panel_asks_for_decides_a_resisted_power(
    bout, judge, web, die, conditions
):
    fields = asked_for(web(judge), bout, move=bout.control["id"])
    assert list(fields) == ["Target resists"]
    assert list(fields.values()) == bout.control["dice"]
    form = {"actors": bout.mesmer, "target": bout.thug, "move": bout.control["id"]}
    form |= {fields["Target resists"]: die}
    assert web(judge, htmx=True).post(f"/{bout.route}/act/", form).status_code == 204
    assert len(bout.conditions(bout.thug)) == conditions


def test_a_player_is_asked_only_for_their_own_dice(bout, player, web):
    assert asked_for(web(player), bout, move="punch") == {"Attack": "attack"}
    assert asked_for(web(player), bout, move=bout.control["id"]) == {}


def test_a_die_that_would_be_ignored_is_refused(bout):
    use = {"attacker": bout.mesmer, "target": bout.thug, "move": bout.control["id"]}
    refusal = bout.post("attacks", expect=400, dice={"attack": 95}, **use)
    assert "Mind Control rolls no “attack” die" in refusal["dice"][0]
    bout.post("attacks", dice={"attack": 95, bout.control["dice"][0]: 100}, **use)


@pytest.mark.parametrize("stance", ["evade", "block"])
def test_a_player_takes_a_stance_on_their_turn_through_the_api(bout, stance):
    bout.start(first=bout.rivet)
    bout.post("initiative", combatant=bout.mesmer, die=1)
    moves = {move["id"]: move["dice"] for move in bout.row(bout.rivet, by=bout.player)["moves"]}
    assert moves[stance] == []
    bout.post("attacks", by=bout.player, attacker=bout.rivet, move=stance)
    assert not bout.row(bout.rivet)["up"]
    for _ in range(2):
        bout.attack_rivet(dice={"defense": 100, "attack": 60})
    assert bout.health(bout.rivet) == 40
