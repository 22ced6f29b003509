import pytest

from rules.attack_forms import DamageClass
from rules.combat.actions import Imperil, Peril, Release
from rules.combat.events import Attacked, Deed, Did, Resisted
from rules.combat.wards import MAX_BOUNCES
from rules.harm.conditions import Kind
from rules.harm.healing import pass_time
from rules.harm.scene import Scene
from rules.harm.treatments import Damage, Impose
from rules.harm.vitals import State
from rules.loans import DAY, WEEK
from rules.mechanics import Tag
from rules.options import Options
from rules.ranks import Rank
from rules.stats import Stat
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, Script, blow, foe, hero
from tests.rules.powers.staging import built, naming, on_map, power, refused, states, switch


def shielding(blast, **ally):
    field = built(power("Force Field", stunts=("Force bolt", "Trap", "Cushion a fall")), psyche=40)
    others = (hero("ally", **ally), hero("other"), foe(powers={"Force Blast": blast}))
    return Arena(hero(build=field), *others)


def shielded(blast, **ally):
    return shielding(blast, **ally).do(blow("Shield friends", target="ally other"))


def shot(arena, target="ally", **dice):
    return arena.do(blow("Force Blast", "foe", target), attack=GREEN, **dice)


@pytest.mark.parametrize(("armor", "health"), [({}, 30), ({"Body Armor": 6}, 36)])
def test_a_field_over_a_friend_adds_to_armor(armor, health):
    assert shot(shielded(30, powers=armor)).ally.health == health


@pytest.mark.parametrize(
    ("dice", "stunned"),
    [({"check.hero": YELLOW}, False), ({"check.hero": GREEN, "duration.hero": 3}, True)],
)
def test_a_harder_hit_breaks_the_field_harms_nobody_and_shakes_its_maker(dice, stunned):
    arena = shot(shielded(40), dice=dice)
    assert (arena.ally.health, states(arena.ally), states(arena.other)) == (40, [], [])
    assert ("stunned" in arena.conditions("hero")) is stunned


@pytest.mark.parametrize("fate", [Kind.STUNNED, Kind.UNCONSCIOUS, Kind.FLED, Kind.POWERLESS])
def test_what_is_kept_up_ends_with_its_keeper(fate):
    assert states(shielded(30).treat("hero", Impose(fate)).ally) == []


def test_a_keeper_may_let_go():
    arena = shielded(30)
    assert states(arena.do(Release("hero", arena.hero.usual.build.powers[0].id)).ally) == []


@pytest.mark.parametrize(("places", "health"), [(("B1",), 40), (("B1", "C1"), 30)])
def test_a_dome_loses_a_rank_for_each_further_area(places, health):
    arena = on_map(shielding(20), hero="A1", ally="B1", foe="D1")
    assert shot(arena.do(blow("Dome", target="", places=places))).ally.health == health
    assert states(on_map(arena, ally="A1").ally) == []


def test_a_dome_does_not_double_its_makers_own_field():
    arena = on_map(shielding(30), hero="A1").do(blow("Dome", target="", places=("A1",)))
    assert shot(arena, "hero").hero.health == 30


def test_a_field_has_a_bolt_a_trap_and_a_cushion_as_stunts():
    arena = shielding(30)
    assert arena.do(blow("Force bolt"), attack=GREEN).foe.health == 20
    assert arena.do(blow("Trap"), attack=GREEN).foe.fully_held
    arena.do(Imperil("ally", Peril.FALL, 30)).do(blow("Cushion a fall", target="ally"))
    assert arena.ally.turn.fall is None


def burned(ward, move="Fire Generation", number=30, *, wounds=0, **dice):
    arena = Arena(hero(build=built(ward)), foe(powers={move: number}))
    arena.hero.vitals.damage = wounds
    return arena.do(blow(move, "foe", "hero"), attack=GREEN, **dice)


@pytest.mark.parametrize(
    ("ward", "health"),
    [
        (naming("Resistance", 20, tags=(Tag.FIRE,)), 30),
        (naming("Resistance", 20, against=(DamageClass.ENERGY,)), 30),
        (naming("Resistance", 20, tags=(Tag.COLD,)), 10),
        (naming("Invulnerability", 2, tags=(Tag.COLD, Tag.FIRE)), 40),
    ],
)
def test_resistance_counts_against_what_its_owner_names(ward, health):
    assert burned(ward).hero.health == health


def test_invulnerability_to_toxins_needs_no_roll():
    arena = burned(naming("Invulnerability", tags=(Tag.TOXIN,)), "Venom", 100)
    assert arena.the(Resisted).success


def test_a_rolled_invulnerability_is_to_what_was_chosen():
    assert burned(power("Invulnerability", note="sound"), "Sound Generation").hero.health == 40


ABSORBS_FIRE = naming("Absorption", 20, tags=(Tag.FIRE,))


@pytest.mark.parametrize(
    ("number", "wounds", "health"), [(20, 30, 30), (20, 5, 55), (10, 0, 50), (30, 30, 20)]
)
def test_absorption_heals_by_up_to_its_number(number, wounds, health):
    assert burned(ABSORBS_FIRE, number=number, wounds=wounds).hero.health == health


def test_a_surplus_is_capped_is_lost_first_and_fades_in_ten_turns():
    arena = burned(ABSORBS_FIRE, number=20).do(blow("Fire Generation", "foe", "hero"), attack=GREEN)
    assert arena.hero.health == 60
    assert (arena.treat("hero", Damage(5)).hero.health, arena.hero.vitals.damage) == (55, 0)
    assert (arena.new_turn(10).hero.health, arena.new_turn().hero.health) == (55, 40)


REFLECTS_FIRE = naming("Energy Reflection", tags=(Tag.FIRE,))


@pytest.mark.parametrize(("number", "left", "returned"), [(30, 40, 30), (120, 20, 100)])
def test_reflection_stops_up_to_100_and_sends_it_back(number, left, returned):
    arena = burned(REFLECTS_FIRE, number=number, dice={"attack.reflected": WHITE})
    assert arena.hero.health == left
    arena = Arena(
        hero(build=built(REFLECTS_FIRE)), foe(powers={"Fire Generation": number}, strength=100)
    )
    arena.do(blow("Fire Generation", "foe", "hero"), attack=GREEN, dice={"attack.reflected": GREEN})
    assert arena.foe.vitals.damage == returned


def test_two_reflectors_stop_after_three_bounces():
    mirror = built(REFLECTS_FIRE, power("Fire Generation"))
    dice = {"attack" + ".reflected" * n: GREEN for n in range(MAX_BOUNCES + 1)}
    arena = Arena(hero(build=mirror), foe(build=mirror)).do(blow("Fire Generation"), dice=dice)
    assert (len(arena.all(Attacked)), arena.all(Did)[-1].deed) == (4, Deed.CHAIN_STOPPED)
    assert (arena.hero.health, arena.foe.health) == (40, 40)


@pytest.mark.parametrize("name", ["Absorption", "Energy Reflection"])
def test_with_no_kind_named_they_only_resist_energy(name):
    assert burned(power(name, 20), wounds=10).hero.health == 20


def infirmary(wounds=30):
    return Arena(hero(powers={"Healing": 20}), hero("ally")).treat("ally", Damage(wounds))


HEAL = blow("Healing", target="ally")


def test_healing_gives_a_patient_its_number_a_day_and_nothing_on_white():
    arena = infirmary()
    assert arena.do(HEAL, power=WHITE).ally.health == 10
    assert arena.do(HEAL, power=GREEN).ally.health == 30
    refused(arena, HEAL, "no more for Ally today")
    arena.fight.now += DAY
    assert arena.new_turn().do(HEAL, power=GREEN).ally.health == 40
    refused(arena, HEAL, "nothing to heal")


def test_healing_is_for_someone_else_and_by_touch():
    arena = infirmary().treat("hero", Damage(5))
    refused(arena, blow("Healing", target="hero"), "someone else")
    refused(on_map(arena, hero="A1", ally="B1"), HEAL, "needs a touch")


def test_healing_saves_the_dying_and_gives_back_a_rank():
    arena = infirmary().treat("ally", Impose(Kind.DYING)).new_turn(3)
    vitals = arena.do(HEAL, power=GREEN, hours=2).ally.vitals
    assert (vitals.state, vitals.endurance_lost) == (State.OUT, 1)


@pytest.mark.parametrize(("check", "healths"), [(GREEN, (30, 20)), (RED, (10, 40))])
def test_damage_transfer_moves_wounds_onto_a_foe_who_fails_to_resist(check, healths):
    arena = Arena(hero(powers={"Damage Transfer": 20}), hero("ally"), foe())
    arena.treat("ally", Damage(30)).do(blow("Damage Transfer", choice="ally"), check=check)
    assert (arena.ally.health, arena.foe.health) == healths


def test_a_friend_does_not_resist_a_transfer():
    arena = Arena(hero(powers={"Damage Transfer": 20}), hero("ally")).treat("ally", Damage(15))
    arena.do(blow("Take on wounds", target="ally"))
    assert (arena.ally.health, arena.hero.health) == (40, 25)


def later(body, seconds, **dice):
    pass_time(Scene(Script(dice), Options()), body, seconds)
    return body


def test_solar_regeneration_gives_its_number_for_ten_minutes_of_sun():
    shade, sun = (Arena(hero(powers={"Solar Regeneration": 20})) for _ in range(2))
    switch(sun, "Solar Regeneration")
    healths = [later(a.treat("hero", Damage(30)).hero, 600).health for a in (shade, sun)]
    assert healths == [10, 30]


@pytest.mark.parametrize(("dice", "lost"), [((GREEN, GREEN), 1), ((WHITE, GREEN), 2)])
def test_recovery_rolls_for_a_rank_of_endurance_each_day(dice, lost):
    body = hero(powers={"Recovery": 10})
    body.vitals.endurance_lost = 3
    rolls = {f"recovery.{day}": die for day, die in enumerate(dice)}
    assert later(body, 2 * DAY, **rolls).vitals.endurance_lost == lost


def test_an_immortal_stops_at_shift_0_and_is_helpless_until_feeble():
    arena = Arena(hero(powers={"Immortality": 1}), foe()).treat("hero", Impose(Kind.DYING))
    body = arena.new_turn(8).hero
    assert (body.rank(Stat.ENDURANCE), body.vitals.death_due, body.able) == (
        Rank.SHIFT_0,
        False,
        False,
    )
    pass_time(Scene(Script({}), Options(), arena.fight.now), body, arena.fight.now + WEEK)
    assert (body.rank(Stat.ENDURANCE), body.able) == (Rank.FEEBLE, True)


@pytest.mark.parametrize("name", ["Water Breathing", "Life Support", "Self-Sustenance"])
def test_some_never_drown_and_need_no_rank(name):
    arena = Arena(hero(powers={name: 1}))
    refused(arena, Imperil("hero", Peril.BREATH), "no need")
    assert arena.hero.usual.build.powers[0].rankless


def test_gas_does_nothing_to_life_support():
    arena = Arena(hero(powers={"Life Support": 1}), foe(gear=["Knockout Gas"]))
    assert states(arena.do(blow("Knockout Gas Grenade", "foe", "hero"), duration=3).hero) == []


def test_flight_stops_a_fall():
    arena = Arena(hero(powers={"Flight": 10})).do(Imperil("hero", Peril.FALL, 30, at_once=True))
    assert (arena.hero.health, arena.hero.turn.fall) == (40, None)


def test_a_psi_screen_covers_others_on_a_roll_for_each():
    friends = (hero("ally"), hero("other"))
    arena = Arena(hero(powers={"Psi-Screen": 40}), *friends, foe(powers={"Psionic Attack": 30}))
    arena.do(blow("Screen friends", target="ally other"), power=GREEN, power_2=WHITE)
    assert (states(arena.ally), states(arena.other)) == (["Screened"], [])
    assert arena.do(blow("Psionic Attack", "foe", "ally"), check=GREEN).the(Resisted).success
