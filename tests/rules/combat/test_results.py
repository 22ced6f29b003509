"""Each cell of the table of results by color."""

import pytest

from rules.attack_forms import AttackForm
from rules.combat.events import Attacked
from rules.combat.state import Hold
from rules.harm.events import Checked
from rules.ranks import Rank
from tests.rules.combat.arena import COLORS, GREEN, RED, WHITE, YELLOW, Arena, blow, foe, hero

ROWS = {
    "BA": ("miss", "hit", "slam", "stun"),
    "EA": ("miss", "hit", "stun", "kill"),
    "Sh": ("miss", "hit", "bullseye", "kill"),
    "En": ("miss", "hit", "bullseye", "kill"),
    "ET": ("miss", "hit", "stun", "kill"),
    "BT": ("miss", "hit", "hit", "stun"),
    "Fo": ("miss", "hit", "bullseye", "stun"),
    "Ch": ("miss", "hit", "slam", "stun"),
}


def cells(rows):
    return [(key, *cell) for key, row in rows.items() for cell in zip(COLORS, row, strict=True)]


@pytest.mark.parametrize(("form", "die", "effect"), cells(ROWS))
def test_each_color_of_a_damaging_attack_has_its_result_and_its_check(form, die, effect):
    checks = [effect] if effect in ("slam", "stun", "kill") else []
    action = blow(form=AttackForm(form), damage=7, areas=0)
    arena = Arena().do(action, attack=die, dice={"check": RED} if checks else {})
    assert arena.the(Attacked).effect == effect
    assert [event.check for event in arena.all(Checked)] == checks
    assert arena.foe.health == (40 if effect == "miss" else 33)


@pytest.mark.parametrize(
    ("forms", "column"),
    [("BA EA Ch", Rank.EXCELLENT), ("Sh En ET BT Fo", Rank.REMARKABLE), ("Gp Gb", Rank.AMAZING)],
)
def test_each_attack_is_rolled_on_its_own_ability(forms, column):
    for form in forms.split():
        arena = Arena(hero(off=20, dex=30, strength=50, upr=75), foe())
        arena.do(blow(form=AttackForm(form), damage=5), attack=WHITE)
        assert arena.the(Attacked).roll.feat.column is column


@pytest.mark.parametrize(
    ("die", "held"), [(WHITE, set()), (GREEN, set()), (YELLOW, {"partial_hold"}), (RED, {"held"})]
)
def test_a_grapple_holds_on_yellow_and_red_and_does_no_damage(die, held):
    arena = Arena().do(blow("grapple"), attack=die)
    assert (arena.conditions("foe"), arena.foe.health) == (held, 40)


@pytest.mark.parametrize(
    ("move", "die", "effect"), cells({"grab": ("miss", "take", "grab", "break")})
)
def test_a_grab_misses_takes_grabs_or_breaks(move, die, effect):
    event = Arena().do(blow(move), attack=die).the(Attacked)
    assert (event.effect, event.futile) == (effect, False)


def test_a_take_fails_against_someone_stronger():
    assert Arena(hero(), foe(strength=20)).do(blow("grab"), attack=GREEN).the(Attacked).futile


@pytest.mark.parametrize(
    ("die", "mine", "theirs"),
    [
        (WHITE, {"held"}, set()),
        (GREEN, {"held"}, set()),
        (YELLOW, set(), set()),
        (RED, set(), {"partial_hold"}),
    ],
)
def test_an_escape_frees_on_yellow_and_reverses_on_red(die, mine, theirs):
    arena = Arena()
    arena.hero.hold = Hold("foe", full=True)
    arena.do(blow("escape"), attack=die)
    assert (arena.conditions("hero"), arena.conditions("foe")) == (mine, theirs)


@pytest.mark.parametrize(
    ("dice", "turns"),
    [
        ({"check": WHITE, "duration": 4}, 4),
        ({"check": GREEN}, 1),
        ({"check": YELLOW}, 0),
        ({"check": RED}, 0),
    ],
)
def test_a_stun_covers_the_rest_of_the_turn_and_its_own_turns(dice, turns):
    arena = Arena().new_turn().do(blow(), attack=RED, **dice)
    assert ("stunned" in arena.new_turn(turns).conditions("foe")) == (turns > 0)
    assert arena.new_turn().conditions("foe") == set()


def test_a_stun_before_the_first_turn_lasts_no_longer_than_any_other():
    arena = Arena().do(blow(), attack=RED, check=GREEN)
    assert arena.new_turn().conditions("foe") == {"stunned"}
    assert arena.new_turn().conditions("foe") == set()


@pytest.mark.parametrize(
    ("die", "damage", "outcome", "areas"),
    [
        (WHITE, 39, "grand_slammed", 3),
        (WHITE, 6, "grand_slammed", 1),
        (GREEN, 39, "slammed", 1),
        (YELLOW, 39, "staggered", None),
        (RED, 39, "unaffected", None),
    ],
)
def test_a_slam_throws_by_the_damage_before_protection(die, damage, outcome, areas):
    arena = Arena(hero(), foe(powers={"Body Armor": 6}))
    event = arena.do(blow(damage=damage), attack=YELLOW, check=die).the(Checked)
    assert (event.outcome, event.amount) == (outcome, areas)


@pytest.mark.parametrize(
    ("form", "die", "dying"),
    cells(dict.fromkeys(("EA", "Sh"), (True, True, False, False)))
    + cells(dict.fromkeys(("En", "ET"), (True, False, False, False))),
)
def test_a_kill_check_fails_on_white_and_on_green_against_blades_and_bullets(form, die, dying):
    arena = Arena().do(blow(form=AttackForm(form), damage=5), attack=RED, check=die)
    assert arena.conditions("foe") == ({"dying", "unconscious"} if dying else set())


@pytest.mark.parametrize(
    ("through", "dice", "dying"),
    [
        (6, {"check": GREEN}, False),
        (10, {"check": GREEN}, True),
        (10, {"check": YELLOW}, False),
        (20, {"check": YELLOW}, True),
        (20, {"check": RED}, False),
        (30, {}, True),
        (0, {}, False),
    ],
)
def test_the_other_kill_method_takes_what_got_through_as_the_intensity(through, dice, dying):
    arena = Arena(hero(), foe(powers={"Body Armor": 20}), kill_by_intensity=True)
    arena.do(blow(form=AttackForm.EDGED, damage=20 + through), attack=RED, **dice)
    assert ("dying" in arena.conditions("foe")) == dying


@pytest.mark.parametrize(("damage", "dice"), [(9, {}), (10, {"check": GREEN})])
def test_a_check_needs_damage_at_least_equal_to_protection(damage, dice):
    arena = Arena(hero(), foe(powers={"Body Armor": 10})).do(
        blow(damage=damage), attack=RED, **dice
    )
    assert (arena.foe.health, arena.conditions("foe")) == (40, {"stunned"} if dice else set())


def test_checks_are_rolled_on_resistance():
    arena = Arena(hero(), foe(res=30, sta=4)).do(blow(), attack=RED, check=RED)
    assert arena.the(Checked).roll.feat.column is Rank.REMARKABLE
