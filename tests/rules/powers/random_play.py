"""Random sheets and actions, and what must stay true whatever they do."""

from random import Random

from msgspec.structs import replace

from rules.catalogs import GEAR, LIMITATIONS, POWERS, WEAKNESSES
from rules.combat import actions
from rules.combat.moves import common_moves, pressing_moves, sheet_moves
from rules.combat.restraints import choices_for
from rules.combat.state import Defense, InitiativeMode, Recruit
from rules.combat.upkeep import is_supported, kept_up_by
from rules.editions import CORE
from rules.events import Who
from rules.harm.toggles import Flip
from rules.harm.treatments import Damage, Heal, Lift
from rules.mechanics import Flag, Tag, Ward
from rules.profile import compile_profile
from rules.stats import ABILITIES
from tests.rules.combat.arena import Arena, foe, hero
from tests.rules.powers.staging import built, on_map

POWERS_EACH = 4
AREAS = ("A1", "B1", "C1")
SHUFFLED = Random(0).sample(list(POWERS), len(POWERS))


def random_power(random, entry):
    named = (replace(m, tags=(Tag.FIRE,)) if isinstance(m, Ward) else m for m in entry.mechanics)
    limits = (random.choice(list(LIMITATIONS)).item(),) if random.random() < 0.2 else ()
    number = random.choice((6, 20, 30, 75))
    return entry.item(
        number=number, mechanics=tuple(named), stunts=entry.usual_stunts, limitations=limits
    )


def random_build(random, turn):
    """Each turn takes the next few powers, so that a run of seeds leaves none out."""
    entries = (SHUFFLED[(turn * POWERS_EACH + n) % len(SHUFFLED)] for n in range(POWERS_EACH))
    return built(
        *(random_power(random, entry) for entry in entries),
        nature=random.choice(("living",) * 4 + ("robot", "undead")),
        gear=[entry.name for entry in random.sample([e for e in GEAR if e.mechanics], 2)],
        weaknesses=(random.choice(list(WEAKNESSES)).item(),) * (random.random() < 0.2),
        **{stat.value: random.choice((10, 20, 40)) for stat in ABILITIES},
    )


def random_act(random, fight, actor):
    moves = [*pressing_moves(fight, actor) * 3, *sheet_moves(actor) * 3, *common_moves(actor)]
    move, everyone = random.choice(moves), list(fight.fighters)
    return actions.Act(
        actors=(actor.id,),
        targets=tuple(random.choices(everyone, k=random.choice((0, 1, 1, 1, 1, 2)))),
        move=move.id,
        trait="psyche",
        choice=random.choice([*choices_for(fight, actor, move)] or ["wolf", ""]),
        places=(random.choice(AREAS),) if fight.grid and random.random() < 0.3 else (),
        karma=random.random() < 0.1,
        risky=random.random() < 0.1,
    )


def line_up(random, seed, edition=CORE):
    def member(n):
        habits = {"defense": random.choice(list(Defense)), "ask_defense": True, "ask_karma": True}
        build = random_build(random, seed * 6 + n)
        habits["always_dodges"] = n == 1
        details = {"build": build, "karma": 200, "habits": habits, "edition": edition}
        return (hero, foe)[n % 2](f"f{n}", npc=n % 2, **details)

    mode = {"initiative": random.choice(list(InitiativeMode))}
    arena = Arena(*map(member, range(6)), procedure=mode, count_ammunition=bool(seed % 2))
    wolf = compile_profile(built(), edition=edition)
    arena.fight.bench = {"wolf": Recruit(Who("wolf", "Wolf"), wolf)}
    if seed % 3:
        on_map(arena, **{key: random.choice(AREAS) for key in arena.fight.fighters})
    return arena.fight


def random_action(random, fight):
    anyone = random.choice(list(fight.fighters.values()))
    if random.random() < 0.65:
        return random_act(random, fight, anyone)
    if anyone.id in fight.spots and random.random() < 0.2:
        fight.spots = fight.spots | {anyone.id: fight.grid.named(random.choice(AREAS)).middle()}
        return actions.Settle()
    kit = anyone.profile.kit
    treatments = [
        Damage(20),
        Heal(60),
        *(Lift(c.kind, c.name) for c in fight.conditions_of(anyone)),
    ]
    treatments += [Flip(toggle.id, toggle.id not in kit.switched_on) for toggle in kit.toggles] * 3
    choices = [actions.NewTurn(), *[actions.Treat((anyone.id,), random.choice(treatments))] * 2]
    choices += [actions.Release(anyone.id, power) for power in kept_up_by(fight, anyone)]
    return random.choice(choices)


def check_nothing_is_orphaned(fight):
    for zone in fight.zones:
        assert is_supported(fight, zone.mark)
    for fighter in fight.fighters.values():
        assert fighter.purse.balance >= 0
        assert fighter.health or not fighter.conscious
        assert fighter.hold is None or fight.fighters[fighter.hold.by].standing
        assert not fighter.has(Flag.CONJURED) or fighter.conscious
        here = {zone.mark.name for zone in fight.zones if zone.area == fight.area_of(fighter)}
        for mark in fighter.marks:
            assert is_supported(fight, mark), mark.name
            assert not mark.area or mark.name in here
            assert mark.until is None or mark.until > fight.now
