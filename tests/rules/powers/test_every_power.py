"""Each mechanic in the catalogs is put to work, and the fight must come out differently for it."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules.attack_forms import AttackForm, DamageClass
from rules.build import Power
from rules.catalogs import GEAR, POWERS
from rules.combat.actions import Act, Imperil, NewTurn, Peril, Treat
from rules.combat.engine import run
from rules.combat.moves import sheet_moves
from rules.combat.play import by_default
from rules.combat.power_events import Inquired
from rules.combat.restraints import choices_for
from rules.combat.state import Fall, Habits, Recruit
from rules.dice import Dice
from rules.errors import RuleError
from rules.events import Who
from rules.harm.conditions import Kind
from rules.harm.marks import Mark
from rules.harm.toggles import Flip
from rules.harm.treatments import Impose
from rules.harm.vitals import Vitals
from rules.mechanics import HAZARDS, Affliction, Outcome, State, Strike, Tag, Ward
from rules.profile import compile_profile
from rules.ranks import Rank
from rules.stats import Stat
from tests.rules.combat.arena import Arena, blow, foe, hero
from tests.rules.powers.staging import built, state_of


class Loaded(Dice):
    """Whoever acts rolls red, and whoever resists rolls white."""

    def roll(self, sides, name):
        acting = name.startswith(("attack", "power", "stunt"))
        return 5 if sides == 10 else 99 if acting else 30


def owner(entry):
    if entry in GEAR:
        return built(gear=[entry.name, *["Rifle"] * ("Rounds" in entry.name)])
    mechanics = (
        replace(m, against=(DamageClass.ENERGY,)) if isinstance(m, Ward) else m
        for m in entry.mechanics
    )
    fields = {"mechanics": tuple(mechanics), "stunts": entry.usual_stunts}
    return built(entry.item(id="power", number=50, **fields))


def in_trouble(build):
    """Everyone is hurt, falling and afflicted, so that each use has something to work on."""
    robot = foe("robot", build=built(nature="robot", gear=["Rifle"]))
    armed = foe(powers={"Claws": 10}, gear=["Rifle"], endurance=4, psyche=4, intuition=4, agility=4)
    arena = Arena(hero(build=build, karma=100), hero("ally"), armed, robot).new_turn()
    arena.fight.bench = {"wolf": Recruit(Who("wolf", "Wolf"), compile_profile(built()))}
    for friend in (arena.hero, arena.ally):
        friend.vitals.damage, friend.vitals.endurance_lost = 20, 1
        friend.turn.fall = Fall(90, Rank.GOOD)
        friend.marks = (Mark("Afflicted", state=State("Afflicted"), tags=HAZARDS),)
    return arena


def bodies(fight):
    """What a move must change, which leaves out the action and the Karma that it cost."""
    parts = [(f.id, f.vitals, f.hold, f.turn.fall) for f in fight.fighters.values()]
    return msgspec.json.encode([(replace(v, tallies=()), *rest) for _, v, *rest in parts])


def does_something(build, move, target):
    arena = in_trouble(build)
    fight, before = arena.fight, state_of(arena.fight)
    was = bodies(fight)
    choice = next(iter(choices_for(fight, arena.hero, move)), "wolf" * (not move.weapon))
    try:
        done = run(fight, blow(move.id, target=target, choice=choice), Loaded(Random(0)))
    except RuleError:
        assert state_of(fight) == before
        return False
    return bodies(fight) != was or any(isinstance(event, Inquired) for event in done.events)


def moves_of(build):
    return [m for m in sheet_moves(hero(build=build)) if m.id != "punch" and not m.is_flourish]


BUILDS = {entry.name: owner(entry) for entry in (*POWERS, *GEAR) if entry.mechanics}
ACTIVE = [name for name, build in BUILDS.items() if moves_of(build)]
PASSIVE = [name for name, build in BUILDS.items() if all(m.stunt for m in moves_of(build))]


def test_no_more_than_five_powers_lack_mechanics():
    assert sum(not entry.mechanics for entry in POWERS) <= 5


@pytest.mark.parametrize("name", ACTIVE)
def test_every_attack_use_and_stunt_changes_the_fight(name):
    build = BUILDS[name]
    for move in moves_of(build):
        targets = ("foe", "robot", "ally", "")
        assert any(does_something(build, move, target) for target in targets), move.name


BLASTS = tuple(Strike(AttackForm.ENERGY, tags=(tag,)) for tag in HAZARDS)
POISONS = tuple(
    Affliction(stat, Outcome.DAMAGE, 10, tags=(tag,))
    for tag, stat in [
        *((tag, Stat.RESISTANCE) for tag in (Tag.TOXIN, Tag.GAS, Tag.DISEASE, Tag.SENSORY)),
        (Tag.MENTAL, Stat.WILLPOWER),
        (Tag.EMOTION, Stat.AWARENESS),
    ]
)
TORMENTOR = foe(build=built(Power(name="Harm", number=20, mechanics=(*BLASTS, *POISONS))))


def trials(fight):
    """The hero meets each kind of harm, hits back in the dark, and is left to die."""
    yield from (blow(move.id, "foe", "hero") for move in sheet_moves(TORMENTOR))
    yield blow("punch", "foe", "hero", tactics=("blindside",))
    yield blow("punch", tactics=("darkness",))
    yield Imperil("hero", Peril.BREATH)
    fight.fighters["hero"].vitals.damage = 30
    fight.turn = 20
    fight.fighters["hero"].habits = Habits(attacks=2)
    yield NewTurn()
    yield Treat(("hero",), Impose(Kind.DYING))
    yield from [NewTurn()] * 6


def ordeal(build):
    """All that comes of those trials, with every switch on."""
    arena = Arena(hero(build=build), foe(build=TORMENTOR.usual.build)).new_turn()
    kit, dice = arena.hero.profile.kit, Loaded(Random(0))
    for toggle in (toggle for toggle in kit.toggles if not toggle.rule.starts_on):
        run(arena.fight, Treat(("hero",), Flip(toggle.id, True)), dice)
    # The map and the sheet act on these, outside the engine.
    story = [kit.movements, kit.reach, kit.forms]
    for trial in trials(arena.fight):
        if isinstance(trial, Act):
            arena.hero.vitals = Vitals(settings=arena.hero.settings)
        try:
            story += run(arena.fight, trial, dice, policy=by_default).events
        except RuleError as refusal:
            story.append(str(refusal))
    return story


@pytest.mark.parametrize("name", PASSIVE)
def test_whatever_needs_no_action_changes_the_fight(name):
    assert ordeal(BUILDS[name]) != ordeal(built())


def test_the_ordeal_repeats_itself():
    assert ordeal(built(POWERS["Slowed Aging"].item(number=50))) == ordeal(built())
