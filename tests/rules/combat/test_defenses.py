import pytest

from rules.attack_forms import AttackForm
from rules.build import Gear
from rules.combat.events import Attacked, Rebounded
from rules.combat.state import Defense, Hold
from rules.errors import RuleError
from rules.harm.conditions import Kind
from rules.harm.treatments import Impose
from rules.mechanics import Strike
from rules.ranks import Rank
from tests.rules.builds import build_with
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, columns, foe, hero


def met_with(defense, form="BA", **details):
    return blow(form=AttackForm(form), defense=Defense(defense), **{"damage": 10} | details)


@pytest.mark.parametrize(("form", "stat"), [("Sh", "bal"), ("BA", "def"), ("Ch", "def")])
@pytest.mark.parametrize(("die", "shift"), [(WHITE, 0), (GREEN, -2), (YELLOW, -4), (RED, -6)])
def test_a_dodge_fits_the_attack_and_shifts_it(form, stat, die, shift):
    event = Arena().do(met_with("dodge", form), defense=die, attack=WHITE).the(Attacked)
    assert (event.guard.stat, columns(event.roll)) == (stat, shift)


@pytest.mark.parametrize(("die", "shift"), [(GREEN, -2), (YELLOW, -4), (RED, -6)])
def test_a_wrestling_dodge_shifts_a_grapple(die, shift):
    event = Arena().do(met_with("dodge", "Gp"), defense=die, attack=WHITE).the(Attacked)
    assert (event.guard.stat, columns(event.roll)) == ("def", shift)


@pytest.mark.parametrize(
    ("form", "effect", "held"), [("Gp", "hold", {"held"}), ("Gb", "grab", set())]
)
def test_a_white_wrestling_dodge_walks_into_it_with_no_attack_roll(form, effect, held):
    arena = Arena().do(met_with("dodge", form), defense=WHITE)
    assert (arena.the(Attacked).effect, arena.conditions("foe")) == (effect, held)


@pytest.mark.parametrize(("skill", "free"), [(20, 1), (30, 2), (50, 3), (100, 4), (200, 5)])
def test_each_dodge_past_the_free_ones_costs_another_column_until_the_next_turn(skill, free):
    arena = Arena(hero(), foe(def_=skill)).new_turn()

    def dodge():
        arena.do(met_with("dodge", "Sh"), defense=WHITE, attack=WHITE)
        return columns(arena.the(Attacked).guard.roll)

    assert [dodge() for _ in range(free + 2)] == [0] * free + [-1, -2]
    arena.new_turn()
    assert dodge() == 0


def test_a_failed_evasion_makes_white_count_as_green():
    arena = Arena().do(met_with("evade"), defense=WHITE, attack=WHITE)
    assert (arena.the(Attacked).effect, arena.foe.health) == ("hit", 30)


@pytest.mark.parametrize(("die", "bonus"), [(GREEN, 0), (YELLOW, 1), (RED, 2)])
def test_an_evasion_avoids_the_blow_and_gives_a_bonus_next_turn_against_that_foe(die, bonus):
    arena = Arena(hero(), hero("other"), foe()).new_turn().do(met_with("evade"), defense=die)
    assert arena.foe.health == 40

    def answer(target):
        return columns(arena.do(blow("", "foe", target), attack=WHITE).the(Attacked).roll)

    arena.new_turn()
    assert (answer("hero"), answer("other")) == (bonus, 0)
    arena.new_turn()
    assert answer("hero") == 0


def test_only_a_foes_last_attack_gives_the_evasion_bonus():
    arena = Arena().new_turn().do(met_with("evade"), defense=RED)
    arena.do(met_with("evade"), defense=YELLOW).new_turn().do(blow("", "foe", "hero"), attack=WHITE)
    assert columns(arena.the(Attacked).roll) == 1


@pytest.mark.parametrize(("die", "armor"), [(WHITE, 4), (30, 10), (60, 30), (RED, 75)])
def test_a_block_is_armor_from_the_better_half_of_strength(die, armor):
    arena = Arena(hero(), foe(strength=40, upr=30, lwr=50))
    event = arena.do(met_with("block", damage=60), defense=die, attack=GREEN).the(Attacked)
    assert (event.protection, event.dealt) == (armor, max(60 - armor, 0))


@pytest.mark.parametrize(("armor", "stopped"), [(10, 20), (30, 30)])
def test_the_better_of_block_and_armor_counts(armor, stopped):
    arena = Arena(hero(), foe(powers={"Body Armor": armor}))
    assert (
        arena.do(met_with("block"), defense=RED, attack=GREEN).the(Attacked).protection == stopped
    )


def test_armor_piercing_does_not_lower_a_block():
    spike = Gear(name="Spike", mechanics=(Strike(AttackForm.EDGED, 25, piercing=True),))
    arena = Arena(hero(build=build_with(gear=(spike,))), foe())
    arena.do(blow("Spike", defense=Defense.BLOCK), defense=RED, attack=GREEN)
    assert arena.the(Attacked).protection == 20


@pytest.mark.parametrize("form", ["BA", "BT", "EA", "ET", "Fo"])
def test_blows_throws_and_force_can_be_blocked(form):
    assert Arena().do(met_with("block", form), defense=RED, attack=GREEN).foe.health == 40


@pytest.mark.parametrize(
    ("defense", "forms"),
    [("block", "Sh En Ch Gp"), ("evade", "Sh BT Ch"), ("catch", "En Fo BA"), ("lure", "BA Sh")],
)
def test_a_defense_that_does_not_fit_is_refused(defense, forms):
    for form in forms.split():
        with pytest.raises(RuleError, match="Only"):
            Arena(hero(), foe(agility=100)).do(met_with(defense, form))


@pytest.mark.parametrize(("defense", "dice"), [("evade", {}), ("block", {"attack": WHITE})])
def test_evading_and_blocking_are_instead_of_attacking(defense, dice):
    arena = Arena().new_turn().do(met_with(defense), defense=RED, **dice)
    with pytest.raises(RuleError, match="gave up"):
        arena.do(blow("", "foe", "hero"))
    arena.new_turn().do(blow("", "foe", "hero"), attack=WHITE)
    with pytest.raises(RuleError, match="has attacked"):
        arena.do(met_with(defense))


@pytest.mark.parametrize(
    ("die", "caught"), [(WHITE, False), (GREEN, False), (YELLOW, True), (RED, True)]
)
def test_a_catch_is_at_three_columns_down_and_needs_yellow(die, caught):
    arena = Arena(hero(), foe(dex=40))
    arena.do(met_with("catch", "BT"), defense=die, dice={} if caught else {"attack": WHITE})
    assert arena.the(Attacked).guard.roll.feat.column is Rank.GOOD
    assert arena.foe.health == (40 if caught else 30)


@pytest.mark.parametrize(
    ("weapon", "too_low", "enough"), [("Boomerang", 20, 30), ("Bow", 40, 50), ("Handgun", 75, 100)]
)
def test_faster_things_take_more_agility_to_catch(weapon, too_low, enough):
    shot = blow(weapon, defense=Defense.CATCH)
    with pytest.raises(RuleError, match="Agility"):
        Arena(hero(gear=[weapon]), foe(dex=too_low)).do(shot)
    assert Arena(hero(gear=[weapon]), foe(dex=enough)).do(shot, defense=RED).foe.health == 40


def test_a_lured_charger_gains_two_columns_and_a_miss_meets_the_wall():
    arena = Arena(hero(powers={"Body Armor": 4}), foe())
    arena.do(blow("charge", areas=5, defense=Defense.LURE, behind=15), defense=YELLOW, attack=WHITE)
    assert columns(arena.the(Attacked).roll) == 2 - 4
    assert (arena.the(Rebounded).lured, arena.hero.health) == (True, 40 - (15 - 4))


@pytest.mark.parametrize("state", ["stunned", "unconscious", "held", "blindsided"])
def test_the_helpless_do_not_defend(state):
    arena = Arena(hero(), foe(habits={"defense": Defense.DODGE}))
    if state == "held":
        arena.foe.hold = Hold("hero", full=True)
    elif state != "blindsided":
        arena.treat("foe", Impose(Kind(state)))
    arena.do(blow(tactics=("blindside",) if state == "blindsided" else ()), attack=WHITE)
    assert arena.the(Attacked).guard is None


def test_a_standing_defense_that_does_not_fit_becomes_a_dodge():
    arena = Arena(hero(gear=["Handgun"]), foe(habits={"defense": Defense.BLOCK}))
    arena.do(blow("Handgun"), defense=WHITE, attack=WHITE)
    assert arena.the(Attacked).guard.defense is Defense.DODGE


def test_one_evasion_commits_to_evading_every_melee_attack_that_turn():
    arena = Arena(hero(habits={"defense": Defense.DODGE}), foe(), foe("other")).new_turn()
    arena.do(blow(actor="foe", target="hero", defense=Defense.EVADE), defense=GREEN)
    arena.do(blow(actor="other", target="hero"), defense=RED)
    assert (arena.the(Attacked).guard.defense, arena.the(Attacked).roll) == (Defense.EVADE, None)
    arena.new_turn().do(blow(actor="foe", target="hero"), defense=WHITE, attack=WHITE)
    assert arena.the(Attacked).guard.defense is Defense.DODGE
    assert arena.hero.turn.openings == {"other": 2}


@pytest.mark.parametrize(
    ("stance", "dice"),
    [("evade", {"defense": GREEN}), ("block", {"defense": RED, "attack": GREEN})],
)
def test_a_stance_taken_as_the_action_meets_each_attack(stance, dice):
    arena = Arena().new_turn().do(blow(stance, target=""))
    for _ in range(2):
        arena.do(blow(actor="foe", target="hero"), **dice)
        assert arena.the(Attacked).guard.defense == stance
    assert arena.hero.health == 40
    with pytest.raises(RuleError, match="gave up"):
        arena.do(blow())


def test_an_evader_meets_a_shot_with_the_usual_defense_and_cannot_block_as_well():
    arena = Arena(hero(habits={"defense": Defense.BLOCK}), foe(powers={"Force Blast": 10}))
    arena.new_turn().do(blow("evade", target=""))
    arena.do(blow("Force Blast", "foe", "hero"), defense=WHITE, attack=WHITE)
    assert arena.the(Attacked).guard.defense is Defense.DODGE


def test_someone_who_has_attacked_cannot_take_a_stance():
    arena = Arena().new_turn().do(blow(), attack=WHITE)
    with pytest.raises(RuleError, match="has attacked this turn"):
        arena.do(blow("block", target=""))
