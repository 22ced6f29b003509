"""What the tests of powers share. As in the arena, everyone is Good (10), with 40 Health."""

import msgspec
import pytest
from msgspec.structs import replace

from rules.areas import Grid
from rules.catalogs import LIMITATIONS, POWERS
from rules.combat.actions import Settle
from rules.combat.events import Attacked
from rules.errors import RuleError
from rules.harm.toggles import Flip
from rules.odds.snapshot import snapshot_of
from tests.factories import make_build
from tests.rules.combat.arena import WHITE, blow, columns


def power(name, number=30, *, limit="", **fields):
    limitations = (LIMITATIONS[limit].item(),) if limit else ()
    return POWERS[name].item(number=number, limitations=limitations, **fields)


def naming(name, number=30, **named):
    """A power whose owner has filled in its one mechanic."""
    return power(name, number, mechanics=(replace(POWERS[name].mechanics[0], **named),))


def built(*powers, nature="living", weaknesses=(), quirks=(), **sheet):
    build = make_build(**sheet)
    fields = {"nature": type(build.nature)(nature), "weaknesses": weaknesses, "quirks": quirks}
    return replace(build, powers=(*powers, *build.powers), **fields)


def switch(arena, name, *, on=True, who="hero", **dice):
    return arena.treat(who, Flip(name, on), **dice)


def states(fighter):
    return [mark.name for mark in fighter.marks]


def shift_on(arena, actor="foe", target="hero", move="punch"):
    """The columns by which an attack is shifted."""
    return columns(arena.do(blow(move, actor, target), attack=WHITE).the(Attacked).roll)


def on_map(arena, **areas):
    """Puts these fighters in those areas of a map 12 wide and 4 deep."""
    fight = arena.fight
    fight.grid = Grid(12, 4)
    fight.spots = fight.spots | {key: fight.grid.named(at).middle() for key, at in areas.items()}
    return arena.do(Settle())


def refused(arena, action, reason, **how):
    """It is explained, and changes nothing."""
    before = state_of(arena.fight)
    with pytest.raises(RuleError, match=reason):
        arena.do(action, **how)
    assert state_of(arena.fight) == before


def state_of(fight):
    return msgspec.json.encode((snapshot_of(fight), fight.zones, fight.spots, fight.props))
