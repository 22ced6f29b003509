import pytest
from msgspec.structs import replace

from rules.combat.actions import Finish, NewTurn, Release, Treat
from rules.combat.bringing import MAX_CONJURED
from rules.combat.events import Attacked
from rules.combat.power_events import PowerRolled
from rules.combat.state import Recruit, Side
from rules.events import Who
from rules.feats import Need
from rules.harm.conditions import Kind
from rules.harm.toggles import Flip
from rules.harm.treatments import Damage, Impose
from rules.harm.vitals import State
from rules.mechanics import Layer, Mode, Protection, Tag
from rules.profile import compile_profile
from rules.ranks import Rank
from rules.stats import Stat
from tests.rules.combat.arena import GREEN, RED, WHITE, Arena, blow, columns, foe, hero
from tests.rules.powers.staging import built, power, refused, shift_on, states, switch


def with_power(name, number=30, other=None, **sheet):
    return Arena(hero(powers={name: number}, **sheet), other or foe())


@pytest.mark.parametrize(("number", "shift"), [(2, 1), (20, 1), (30, 2), (50, 2), (75, 3)])
def test_a_giant_is_easier_to_hit(number, shift):
    arena = with_power("Growth", number)
    assert shift_on(arena) == 0
    assert shift_on(switch(arena, "Growth")) == shift


def test_growth_is_strength_in_rolls_and_damage_but_not_in_health():
    arena = switch(with_power("Growth"), "Growth").do(blow("punch"), attack=GREEN)
    assert (arena.foe.health, arena.hero.health) == (10, 40)
    assert arena.hero.rank(Stat.STRENGTH) is Rank.REMARKABLE
    assert switch(arena, "Growth", on=False).hero.rank(Stat.STRENGTH) is Rank.GOOD


def test_a_switch_takes_no_action_and_is_thrown_once_a_turn():
    arena = with_power("Growth").new_turn()
    arena.do(Treat(("hero",), Flip("Growth", True)), by_judge=False)
    assert arena.hero.turn.acted == 0
    refused(arena, Treat(("hero",), Flip("Growth", False)), "once a turn", by_judge=False)


@pytest.mark.parametrize(("number", "shift"), [(20, 1), (30, 2), (50, 2), (75, 3)])
def test_the_tiny_are_hard_to_hit_and_hit_easily_with_their_own_strength(number, shift):
    arena = switch(with_power("Shrinking", number), "Shrinking")
    assert (shift_on(arena), shift_on(arena, "hero", "foe")) == (-shift, shift)
    assert arena.hero.rank(Stat.STRENGTH) is Rank.GOOD


@pytest.mark.parametrize(("endurance", "shift"), [(20, -1), (30, 0)])
def test_density_is_armor_and_a_charge_and_clumsy_above_endurance(endurance, shift):
    arena = with_power("Density", other=foe(strength=40), endurance=endurance, strength=30)
    assert arena.do(blow("punch", "foe", "hero"), attack=GREEN).the(Attacked).dealt == 10
    assert shift_on(arena, "hero", "foe") == shift
    assert arena.do(blow("charge"), attack=60).the(Attacked).damage == 30 + 2
    switch(arena, "Dense", on=False)
    assert arena.do(blow("punch", "foe", "hero"), attack=GREEN).the(Attacked).dealt == 40


def phased(other):
    build = built(power("Phasing", stunts=("Bring someone along", "Disrupt a machine")))
    return switch(Arena(hero(build=build), other, hero("ally")).new_turn(), "Phasing")


@pytest.mark.parametrize("move", ["Shotgun", "Fire Generation", "Ensnaring Missile", "grapple"])
def test_nothing_physical_touches_the_phased(move):
    armed = foe(gear=["Shotgun"], powers={"Fire Generation": 30, "Ensnaring Missile": 30})
    arena = phased(armed).do(blow(move, "foe", "hero"), attack=RED)
    assert (arena.hero.health, arena.conditions("hero")) == (40, set())


def test_mind_and_magic_reach_the_phased_who_cannot_strike():
    arena = phased(foe(powers={"Mystic Bolt": 20, "Psionic Attack": 30}))
    refused(arena, blow("punch"), "cannot do that")
    assert arena.do(blow("Mystic Bolt", "foe", "hero"), attack=GREEN).hero.health == 20
    arena.do(blow("Psionic Attack", "foe", "hero"), duration=1)
    assert "stunned" in arena.conditions("hero")


def test_phasing_lasts_as_long_as_a_held_breath():
    arena = phased(foe())
    assert arena.new_turn(10).hero.profile.kit.switched_on
    assert not arena.new_turn().hero.profile.kit.switched_on


def test_the_phased_can_bring_a_friend_along_and_wreck_a_machine():
    arena = phased(foe(build=built(nature="robot")))
    assert arena.do(blow("Disrupt a machine")).foe.health == 10
    arena.do(blow("Bring someone along", target="ally"))
    assert arena.do(blow("punch", "foe", "ally"), attack=GREEN).ally.health == 40


@pytest.mark.parametrize(("name", "shift"), [("Invisibility", -4), ("Blending", -2)])
def test_the_unseen_are_hard_to_hit_and_blindside_each_foe_once(name, shift):
    arena = switch(with_power(name), name)
    assert shift_on(arena) == shift
    assert [shift_on(arena, "hero", "foe") for _ in range(2)] == [2, 0]


def test_sonar_finds_the_invisible():
    arena = switch(with_power("Invisibility", other=foe(powers={"Sonar": 10})), "Invisibility")
    assert (shift_on(arena), shift_on(arena, "hero", "foe")) == (0, 0)


@pytest.mark.parametrize(("number", "areas"), [(40, 1), (50, 2), (75, 2), (100, 3), (150, 5)])
def test_elongation_reaches_by_its_rank(number, areas):
    stretchy = hero(powers={"Elongation": number, "Healing": 10})
    arena = Arena(stretchy, hero("ally")).treat("ally", Damage(20))
    refused(arena, blow("Healing", target="ally", areas=areas + 1), "needs a touch")
    assert arena.do(blow("Healing", target="ally", areas=areas), power=GREEN).ally.health == 30


@pytest.mark.parametrize(("material", "dealt"), [(None, 10), (20, 20), (50, 10)])
def test_a_transformed_body_is_armor_up_to_its_material(material, dealt):
    (toggle,) = power("Body Transformation").mechanics
    state = replace(toggle.state, gives=(Protection(Layer.ARMOR, most=material),))
    body = power("Body Transformation", mechanics=(replace(toggle, state=state),))
    arena = Arena(hero(build=built(body)), foe(strength=40))
    assert arena.do(blow("punch", "foe", "hero"), attack=GREEN).the(Attacked).dealt == dealt


@pytest.mark.parametrize(("name", "need"), [("Shape-Shifting", "red"), ("Imitation", "green")])
def test_a_disguise_is_rolled_against_the_viewers_mind(name, need):
    arena = with_power(name, other=foe(intuition=40)).do(blow(name), power=RED)
    assert arena.the(PowerRolled).roll.feat.need is Need(need)
    refused(arena, blow("punch", "foe", "hero"), "will not attack")


def test_whoever_is_fooled_sees_through_it_when_attacked():
    arena = with_power("Imitation").do(blow("Imitation"), power=GREEN)
    assert states(arena.do(blow("punch"), attack=WHITE).foe) == []


@pytest.mark.parametrize("name", ["Alter Ego", "Animal Transformation"])
def test_some_powers_change_form(name):
    assert [form.source for form in with_power(name).hero.profile.kit.forms] == [name]


@pytest.mark.parametrize(("strength", "boosted"), [(10, 30), (30, 40)])
def test_a_boost_gives_the_rank_or_one_more_column_with_health_to_match(strength, boosted):
    arena = with_power("Ability Boost", strength=strength).new_turn()
    arena.do(blow("Ability Boost", target="", choice="strength"), duration=2)
    assert (arena.hero.number(Stat.STRENGTH), arena.hero.health) == (boosted, 30 + boosted)
    assert arena.new_turn(3).hero.number(Stat.STRENGTH) == strength


def test_each_boost_within_the_hour_is_a_column_weaker():
    arena, scores = Arena(hero(powers={"Amplification": 40}), hero("ally")), []
    for _ in range(3):
        arena.do(blow("Amplification", target="ally", choice="fighting"), duration=1)
        scores.append(arena.ally.number(Stat.FIGHTING))
    assert scores == [40, 30, 20]


def test_a_boost_that_ends_below_zero_is_a_kill_result():
    arena = with_power("Ability Boost").new_turn()
    arena.do(blow("Ability Boost", target="", choice="strength"), duration=1)
    arena.treat("hero", Damage(50)).new_turn()
    assert arena.do(NewTurn(), zero_health=WHITE).hero.vitals.state is State.DYING


def test_a_berserker_trades_mind_for_muscle_until_the_fight_ends():
    arena = switch(with_power("Berserker", reason=20, psyche=30).new_turn(), "Berserker")
    stats = (Stat.REASON, Stat.PSYCHE, Stat.FIGHTING, Stat.STRENGTH)
    assert [arena.hero.number(stat) for stat in stats] == [2, 2, 33, 33]
    arena.do(Finish())
    assert [arena.hero.number(stat) for stat in stats] == [20, 30, 10, 10]


def newcomers(arena):
    return [f for f in arena.fight.fighters.values() if f.master]


def duplicate(arena, who="hero"):
    return arena.new_turn().do(blow("Duplication", who, ""))


@pytest.mark.parametrize(("number", "most"), [(20, 1), (50, 2), (100, 5), (150, 10)])
def test_duplication_makes_a_copy_a_turn_up_to_its_limit(number, most):
    arena = duplicate(with_power("Duplication", number))
    refused(arena, blow("Duplication", target=""), "once a turn|at most")
    for _ in range(most - 1):
        duplicate(arena)
    assert len(newcomers(arena)) == most
    refused(arena.new_turn(), blow("Duplication", target=""), "at most")


def test_a_copy_is_a_column_down_cannot_copy_and_vanishes_when_it_drops():
    arena = duplicate(with_power("Duplication"))
    (copy,) = newcomers(arena)
    assert shift_on(arena, copy.id, "foe") == -1
    refused(arena, blow("Duplication", copy.id, ""), "no such attack")
    assert newcomers(arena.treat(copy.id, Damage(40, lethal=True))) == []


def test_copies_go_when_their_maker_drops():
    arena = duplicate(with_power("Duplication"))
    assert newcomers(arena.treat("hero", Impose(Kind.UNCONSCIOUS))) == []


def test_a_fight_holds_only_so_many_copies():
    arena = Arena(*(hero(f"h{n}", powers={"Duplication": 150}) for n in range(4)))
    for count in range(MAX_CONJURED):
        duplicate(arena, f"h{count % 4}")
    refused(arena.new_turn(), blow("Duplication", "h3", ""), "holds 30 copies")


@pytest.mark.parametrize("name", ["Summoning", "Animal Control", "Animate Drawings"])
@pytest.mark.parametrize(("psyche", "need"), [(2, "green"), (30, "yellow"), (100, "red")])
def test_a_summons_needs_a_color_set_by_its_psyche(name, psyche, need):
    arena = with_power(name).new_turn()
    arena.fight.bench = {
        "wolf": Recruit(Who("wolf", "Wolf"), compile_profile(built(psyche=psyche)))
    }
    call = blow(name, target="", choice="wolf")
    assert newcomers(arena.do(call, power=WHITE)) == []
    assert arena.the(PowerRolled).roll.feat.need is Need(need)
    (wolf,) = newcomers(arena.new_turn().do(call, power=RED))
    assert (wolf.who.name, arena.fight.side_of(wolf)) == ("Wolf", Side.HEROES)
    assert arena.new_turn().do(blow("punch", wolf.id), attack=GREEN).foe.health == 30
    assert newcomers(arena.do(Release("hero", arena.hero.usual.build.powers[0].id))) == []


def test_extra_parts_give_attacks_speed_flight_and_a_harder_blow():
    parts = {"Extra Body Parts": 30, "Extra Legs": 30, "Wings": 30, "Tail": 2}
    arena = Arena(hero(powers=parts, strength=20), foe())
    extra = arena.hero.feat(Stat.FIGHTING, frozenset({Tag.EXTRA_ATTACKS}))
    assert extra.column is Rank.EXCELLENT
    speeds = {each.rule.mode: each.number for each in arena.hero.profile.kit.movements}
    assert speeds == {Mode.RUN: 30, Mode.FLY: 40}
    assert arena.do(blow("Tail"), attack=GREEN).foe.health == 10


def test_a_rolled_tail_is_a_tail():
    arena = Arena(hero(build=built(power("Extra Body Parts", note="a tail"))), foe())
    assert arena.do(blow("Extra Body Parts"), attack=GREEN).foe.health == 20


def test_combat_sense_is_intuition_for_initiative_and_is_never_blindsided():
    arena = with_power("Danger Sense", 50)
    assert arena.hero.profile.initiative == 5
    arena.do(blow("punch", "foe", "hero", tactics=("blindside",)), attack=WHITE)
    assert columns(arena.the(Attacked).roll) == 0


def test_quills_prick_bare_hands_only():
    arena = with_power("Quills", other=foe(gear=["Club"]))
    assert arena.do(blow("Club", "foe", "hero"), attack=GREEN).foe.health == 40
    assert arena.do(blow("punch", "foe", "hero"), attack=GREEN).foe.health == 20
