"""One fighter's use of a turn on the scene, and what all such uses share."""

from collections.abc import Iterator
from functools import cache
from typing import TypeVar

import msgspec

from rules.areas import Spot
from rules.build import Build
from rules.combat.actions import Act
from rules.combat.blow import burdens_on
from rules.combat.play import Play
from rules.combat.props import BaseProp, Task, Thing
from rules.combat.scene.events import Broke
from rules.combat.state import Fight, Fighter, Side
from rules.edges import strongest
from rules.editions import Edition
from rules.errors import RuleError
from rules.feats import Feat, Need, Override, Roll, Shift
from rules.harm.vitals import Vitals
from rules.profile import Profile, compile_profile
from rules.ranks import Rank
from rules.stats import ABILITIES, Stat

P = TypeVar("P", bound=BaseProp)


@cache
def _inert(edition: Edition) -> Profile:
    return compile_profile(Build(abilities=dict.fromkeys(ABILITIES, 0)), edition=edition)


class Doing(msgspec.Struct, frozen=True):
    fight: Fight
    act: Act
    actor: Fighter
    people: list[Fighter]
    changed: bool = False

    def prop(self, kind: type[P]) -> P:
        return self.fight.prop(self.act.prop, kind)

    def feat(self, stat: Stat | None, against: Rank | None, rank: Rank | None = None) -> Feat:
        """With the talents that the player says apply."""
        edges = (e for e in self.actor.profile.edges if e.id in self.act.edges and not e.always)
        return self.actor.feat(
            stat,
            frozenset(),
            *strongest(edge.shift for edge in edges if stat and edge.fits(stat)),
            *burdens_on(self.actor, changed=self.changed),
            Shift(self.act.shift),
            intensity=against,
            override=Override() if self.act.long_shot else None,
            edition=self.fight.edition,
            rank_instead=rank,
        )

    def task_feat(self, task: Task) -> Feat:
        return self.feat(task.stat, task.intensity)

    def roll(self, play: Play, feat: Feat) -> tuple[Roll | None, bool]:
        """No die is thrown for the automatic or the impossible."""
        if feat.need.color is None:
            return None, feat.need is Need.AUTOMATIC
        roll = play.roll_for(self.actor, "attack", feat, declared=self.act.karma)
        return roll, roll.success

    def require_within(self, key: str, name: str, reach: int | None = 0) -> None:
        if not (self.act.force or within(self.fight, self.actor, key, reach)):
            raise RuleError(f"{name} is out of reach. Move closer first.", field="target")


def within(fight: Fight, actor: Fighter, key: str, reach: int | None = 0) -> bool:
    """Whatever the map cannot tell is taken to be near."""
    areas = fight.areas_between(actor.id, key)
    return areas is None or reach is None or areas <= max(reach, actor.profile.kit.reach)


def stand_in_for(thing: Thing, edition: Edition) -> Fighter:
    """A thing in the place of an attacker or a target, for the rules that need one."""
    return Fighter(thing.who, _inert(edition), Vitals(), Side.BYSTANDERS, is_npc=True)


def break_thing(play: Play, thing: Thing, by: Fighter | None) -> None:
    """Whoever controls the breaker is to blame."""
    if thing.broken:
        return
    thing.broken = True
    if vehicle := thing.vehicle:
        vehicle.out_of_control = vehicle.medium.flies and vehicle.stories > 0
        vehicle.pace = vehicle.pace if vehicle.out_of_control else 0
    fight, spot = play.fight, play.fight.spots.get(thing.id)
    culprit = fight.commander_of(by).who if by and by.id in fight.fighters else None
    play.events.append(Broke(thing.who, culprit, spot.cell.name if spot else ""))


def path(
    fight: Fight, start: Spot, heading: tuple[float, float], areas: int
) -> Iterator[tuple[Spot, list[Thing]]]:
    """Each area along a straight line, as far as the map goes, with the whole things in it."""
    assert fight.grid is not None
    last = start
    for step in range(1, areas + 1):
        spot = fight.grid.thrown(start, heading, step)
        if spot == last:
            return
        yield spot, things_at(fight, spot) if spot.cell != last.cell else []
        last = spot


def things_at(fight: Fight, spot: Spot) -> list[Thing]:
    assert fight.grid is not None
    placed = ((thing, fight.spots.get(thing.id)) for thing in fight.in_play(Thing))
    return [
        thing
        for thing, there in placed
        if there and not fight.grid.range_between(_middle(there), _middle(spot))
    ]


def _middle(spot: Spot) -> Spot:
    return spot.cell.middle(spot.height)
