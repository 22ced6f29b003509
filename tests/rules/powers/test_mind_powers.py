import pytest

from rules.catalogs import QUIRKS
from rules.combat.actions import Finish, Imperil, Peril
from rules.combat.events import Attacked
from rules.combat.power_events import Inquired, PowerRolled
from rules.combat.state import Side
from rules.harm.conditions import Kind
from rules.harm.treatments import Impose
from rules.harm.vitals import HOUR
from rules.mechanics import Mode
from rules.ranks import Rank
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, columns, foe, hero
from tests.rules.powers.staging import built, on_map, power, refused, shift_on, states, switch

BREAK_FREE = blow("break_free", "foe", "")


def swayed(name="Mind Control", move="", karma=100):
    arena = Arena(hero(powers={name: 10}, karma=karma), foe(), foe("other")).new_turn()
    return arena.do(blow(move or name), check=GREEN)


@pytest.mark.parametrize("name", ["Mind Control", "Possession", "Transferral"])
def test_the_controlled_change_sides_and_a_hero_pays_10_karma(name):
    arena = swayed(name)
    assert arena.fight.side_of(arena.foe) is Side.HEROES
    assert (arena.fight.commander_of(arena.foe), arena.hero.purse.balance) == (arena.hero, 90)


def test_control_is_resisted_with_psyche_and_needs_the_karma():
    arena = Arena(hero(powers={"Mind Control": 10}, karma=10), foe())
    assert states(arena.do(blow("Mind Control"), check=YELLOW).foe) == []
    refused(arena, blow("Mind Control"), "costs 10 Karma")


def test_the_controlled_may_try_to_break_free_once_a_turn():
    arena = swayed().do(BREAK_FREE, attack=GREEN)
    refused(arena, BREAK_FREE, "tried that this turn")
    assert arena.new_turn().do(BREAK_FREE, attack=YELLOW).fight.side_of(arena.foe) is Side.FOES


@pytest.mark.parametrize(
    ("dice", "health"), [({"resist": YELLOW}, 40), ({"resist": GREEN, "attack": GREEN}, 30)]
)
def test_the_controlled_resist_again_before_risking_death(dice, health):
    assert swayed().do(blow("punch", "foe", "other", risky=True), **dice).other.health == health


def test_control_ends_with_its_source_and_with_the_fight():
    assert states(swayed().treat("hero", Impose(Kind.STUNNED)).foe) == []
    assert states(swayed().do(Finish()).foe) == []


@pytest.mark.parametrize("move", ["Mind Control", "Fear", "Image Generation", "Telepathy"])
def test_a_robot_has_no_mind_to_reach(move):
    powers = dict.fromkeys(("Mind Control", "Emotion Control", "Illusion", "Telepathy"), 100)
    arena = Arena(hero(powers=powers, npc=True), foe(build=built(nature="robot"))).do(blow(move))
    assert (states(arena.foe), arena.all(Inquired)) == ([], [])


def test_the_afraid_do_not_attack_and_may_flee():
    arena = swayed("Emotion Control", "Fear")
    refused(arena, blow("punch", "foe", "hero"), "while afraid")
    assert arena.do(blow("flee", "foe", "")).foe.withdrawn is Kind.FLED


def test_the_enraged_attack_the_nearest():
    arena = on_map(swayed("Emotion Control", "Rage"), hero="A1", foe="C1", other="C1")
    refused(arena, blow("throw", "foe", "hero"), "nearest")
    refused(arena, blow("evade", "foe", ""), "while enraged")
    assert arena.do(blow("punch", "foe", "other"), attack=GREEN).other.health == 30


def test_the_charmed_spare_the_user_and_the_doubting_lose_two_columns():
    refused(swayed("Emotion Control", "Love or loyalty"), blow("", "foe", "hero"), "not attack")
    assert shift_on(swayed("Emotion Control", "Doubt")) == -2


@pytest.mark.parametrize(
    ("name", "move", "strong"),
    [("Emotion Control", "Doubt", "intuition"), ("Pheromones", "Alluring scent", "psyche")],
)
def test_emotions_are_resisted_with_intuition_and_pheromones_with_psyche(name, move, strong):
    arena = Arena(hero(powers={name: 10}), foe(**{strong: 50}))
    assert states(arena.do(blow(move)).foe) == []


@pytest.mark.parametrize(
    ("mind", "dice", "read"),
    [
        (foe(psyche=20), {}, True),
        (foe(psyche=30), {"power": GREEN}, False),
        (foe(psyche=30), {"power": YELLOW}, True),
        (foe(psyche=40), {}, False),
        (hero("foe", psyche=100), {}, True),
        (foe(powers={"Psi-Screen": 20}), {"power": YELLOW}, False),
        (foe(powers={"Psi-Screen": 20}), {"power": RED}, True),
    ],
)
def test_telepathy_needs_what_the_other_mind_sets(mind, dice, read):
    arena = Arena(hero(powers={"Telepathy": 30}), mind).do(blow("Telepathy"), **dice)
    assert bool(arena.all(Inquired)) is read


def test_a_probe_earns_a_private_answer_and_one_resisted_waits_a_day():
    arena = Arena(hero(powers={"Mental Probe": 10}), foe())
    asked = arena.do(blow("Mental Probe", note="Who paid?"), check=GREEN).the(Inquired)
    assert (asked.question, asked.for_players().question) == ("Who paid?", "")
    assert arena.do(blow("Mental Probe"), check=YELLOW).all(Inquired) == []
    refused(arena, blow("Mental Probe"), "for a day")
    refused(arena, blow("Mental Probe", target=""), "Choose a target")


def test_an_illusion_hinders_each_who_fails_to_resist_while_it_is_kept_up():
    arena = Arena(hero(powers={"Illusion": 10}), foe(), foe("other"))
    arena.do(blow("Image Generation", target="foe other"), check=GREEN, check_2=YELLOW)
    assert (shift_on(arena), shift_on(arena, "other")) == (-2, 0)
    assert states(arena.treat("hero", Impose(Kind.STUNNED)).foe) == []


MOVERS = ["Telekinesis", "Magnetic Control", "Metal Shaping"]
MOVERS += [f"{stuff} Control" for stuff in ("Earth", "Plant", "Air", "Water")]


@pytest.mark.parametrize("name", MOVERS)
def test_a_mover_holds_and_squeezes_with_its_rank_as_strength(name):
    arena = Arena(hero(powers={name: 30}), foe()).do(blow(f"{name} (grapple)"), attack=RED)
    assert arena.the(Attacked).roll.feat.base is Rank.REMARKABLE
    assert arena.do(blow("squeeze"), attack=GREEN, defense=WHITE).foe.health == 10
    assert shift_on(arena, "foe", "", "escape") == -2
    assert arena.treat("hero", Impose(Kind.POWERLESS)).foe.hold is None


def test_telekinesis_snatches_a_weapon_and_catches_a_faller():
    arena = Arena(hero(powers={"Telekinesis": 30}), hero("ally"), foe(gear=["Rifle"]))
    arena.do(blow("Telekinesis (grab)"), attack=YELLOW)
    refused(arena, blow("Rifle", "foe", "hero"), "no such attack")
    arena.do(Imperil("ally", Peril.FALL, 30)).do(blow("Catch a faller", target="ally"))
    assert arena.ally.turn.fall is None


def test_telekinesis_flies_at_one_rank_less_and_shields_at_two():
    mind = built(power("Telekinesis", 50, stunts=("Lift oneself", "Telekinetic field")))
    arena = Arena(hero(build=mind), foe(strength=30))
    (flight,) = arena.do(blow("Lift oneself", target="")).hero.profile.kit.movements
    assert (flight.rule.mode, flight.number) == (Mode.FLY, 40)
    arena.do(blow("Telekinetic field", target=""))
    assert arena.do(blow("punch", "foe", "hero"), attack=GREEN).hero.health == 30


@pytest.mark.parametrize(("strength", "walls"), [(30, ["Behind a wall"]), (40, [])])
def test_a_wall_stops_its_rank_and_falls_to_more(strength, walls):
    arena = Arena(hero(powers={"Earth Control": 30}), hero("ally"), foe(strength=strength))
    arena.do(blow("Wall of earth", target="hero ally")).do(blow("", "foe", "ally"), attack=GREEN)
    assert (arena.ally.health, states(arena.hero)) == (40, walls)


def test_a_wall_takes_the_action_even_for_oneself():
    arena = Arena(hero(powers={"Earth Control": 30}), foe()).new_turn()
    assert arena.do(blow("Wall of earth", target="")).hero.turn.acted == 1


def test_good_luck_reads_the_higher_die_as_tens_and_bad_luck_the_attackers_lower():
    arena = Arena(hero(powers={"Probability Control": 10}), foe())
    assert arena.do(blow(), attack=16).the(Attacked).roll.total == 61
    switch(arena, "Bad luck for attackers").do(blow("", "foe", "hero"), attack=61)
    assert arena.the(Attacked).roll.total == 16


@pytest.mark.parametrize(("quirk", "die", "read"), [("Lucky", 13, 31), ("Unlucky", 31, 13)])
def test_a_luck_quirk_falls_on_every_tenth_roll(quirk, die, read):
    arena = Arena(hero(build=built(quirks=(QUIRKS[quirk].item(),))), foe())
    totals = [arena.do(blow(), attack=die).the(Attacked).roll.total for _ in range(11)]
    assert totals == [*[die] * 9, read, die]


@pytest.mark.parametrize("name", ["Magic Detection", "Precognition", "Tracking Sense"])
@pytest.mark.parametrize(("die", "answers"), [(WHITE, 0), (GREEN, 1)])
def test_a_sense_rolls_and_then_asks_the_judge(name, die, answers):
    arena = Arena(hero(powers={name: 10}), foe()).do(blow(name, target=""), power=die)
    assert (arena.the(PowerRolled).roll.feat.base, len(arena.all(Inquired))) == (Rank.GOOD, answers)


@pytest.mark.parametrize(("name", "shift"), [("Infravision", 0), ("Sonar", 0), ("Flight", -2)])
def test_some_senses_cancel_darkness(name, shift):
    arena = Arena(hero(powers={name: 10}), foe()).do(blow(tactics=("darkness",)), attack=WHITE)
    assert columns(arena.the(Attacked).roll) == shift


def test_an_astral_traveler_is_helpless_for_up_to_the_number_in_hours():
    arena = switch(Arena(hero(powers={"Astral Projection": 6}), foe()), "Astral Projection")
    refused(arena, blow(), "cannot act")
    arena.fight.now = 6 * HOUR - 60
    assert not arena.new_turn().hero.able
    arena.fight.now = 6 * HOUR
    assert arena.new_turn().hero.able
