"""What a sensible player would do: the move and the targets that the panel opens on.

Attacks are weighed as the fight odds weigh them. For a player the foe is an ordinary stand-in,
since the real sheet would give away its armor. Attacks that the players have seen do nothing are
then left out (`witnessed.py`).
"""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, cached_property
from typing import NamedTuple

from msgspec.structs import replace

from combat.play.approach import Mover, reach_of
from combat.table import Table
from combat.tracker.scene_offers import UP_FRONT
from combat.tracker.witnessed import Witnessed
from rules.build import Build
from rules.combat.actions import Act
from rules.combat.aiming import aimed, range_of
from rules.combat.allowing import hindrance, is_one_too_many
from rules.combat.blow import WIDE, Blow
from rules.combat.moves import (
    AID,
    BREAK_FREE,
    ESCAPE,
    FEAT,
    FLEE,
    GRAPPLE,
    RELOAD,
    RESISTED,
    SCENE_MOVES,
    SQUEEZE,
    Move,
    SceneMove,
)
from rules.combat.order import Unit, in_view
from rules.combat.props import Countdown
from rules.combat.restraints import check_powers, karma_price
from rules.combat.scene.chases import fleeing_in
from rules.combat.state import Fighter, Side
from rules.editions import Edition
from rules.errors import RuleError
from rules.harm.vitals import Vitals
from rules.mechanics import Flag, Spread
from rules.odds.worth import option_for, times_left
from rules.profile import Profile, compile_profile
from rules.stats import ABILITIES

_STRANGER = Build(abilities=dict(zip(ABILITIES, (30, 30, 30, 30, 10, 10, 10), strict=True)))
"""Stands in for a foe whose sheet the reader may not see, or the default would tell of it."""
_HINDERING = 0.25
"""Its weight beside harm: a hold or a spell is the default only where a blow does little."""
_GRENADE = 0.2
"""Nothing counts them, so they are kept for when little else hurts."""
_WORTH_KARMA = 4
"""An attack that costs Karma must be worth this many of the best free one."""
_CLOSE_BEHIND = 1
_LAST_TURNS = 2
"""Of a countdown that decides the fight. In these, stopping it comes before any blow."""


@cache
def _stranger(edition: Edition) -> Profile:
    return compile_profile(_STRANGER, edition=edition)


def _stand_in_for(foe: Fighter) -> Fighter:
    stranger = Fighter(foe.who, _stranger(foe.edition), Vitals(), foe.side)
    stranger.turn.dodging = foe.dodging
    return stranger


class Nearness(IntEnum):
    TOO_FAR = 0
    AFTER_MOVING = 1
    IN_REACH = 2


class Prospect(NamedTuple):
    """What a move would come to against one foe. The greater is the better."""

    works: bool
    nearness: Nearness
    worth: float

    @property
    def open(self) -> bool:
        return self.works and self.nearness is not Nearness.TOO_FAR


_HOPELESS = Prospect(False, Nearness.TOO_FAR, 0)
_IDEAL = Prospect(True, Nearness.IN_REACH, 1)


@dataclass(frozen=True)
class Defaults:
    table: Table
    unit: Unit
    foes: list[Fighter]
    pressing: list[Move]
    own: list[Move]
    common: list[Move]
    public: bool
    scene: list[Move] = field(default_factory=list)
    witnessed: Witnessed | None = None
    _prospects: dict[tuple[str, str], Prospect] = field(default_factory=dict)

    @property
    def actor(self) -> Fighter:
        return self.unit[0]

    @cached_property
    def _mover(self) -> Mover:
        return Mover(self.table, self.actor)

    @cached_property
    def _moves(self) -> dict[str, Move]:
        return {move.id: move for move in (*self.pressing, *self.own, *self.common, *self.scene)}

    def _usable(self, move: Move) -> bool:
        actor = self.actor
        return not (hindrance(self.table.fight, actor, move) or is_one_too_many(actor, move))

    @cached_property
    def _attacks(self) -> list[Move]:
        """Those that cost no Karma, hardest first."""
        free = (move for move in self.own if move.is_attack and not karma_price(self.actor, move))
        return list(filter(self._usable, free))

    @cached_property
    def _paid_attacks(self) -> list[Move]:
        """Those that the hero can afford. Trying a new stunt is never the default."""
        actor = self.actor
        known = (move for move in self.own if move.is_attack and not move.learning)
        paid = (move for move in known if 0 < karma_price(actor, move) <= actor.purse.balance)
        return [] if actor.has(Flag.CONTROLLED) else list(filter(self._usable, paid))

    def _prospect(self, move: Move, foe: Fighter) -> Prospect:
        key = (move.id, foe.id)
        if key not in self._prospects:
            nearness = self._nearness(move, foe)
            worth = self._worth(move, foe, nearness)
            self._prospects[key] = Prospect(worth > 0, nearness, worth)
        return self._prospects[key]

    def _nearness(self, move: Move, foe: Fighter) -> Nearness:
        fight, wide = self.table.fight, move.spread in WIDE
        areas = fight.range_between(self.actor, foe)
        reach = range_of(move) if wide else reach_of(self.actor, move)
        if areas is None or reach is None or areas <= reach:
            return Nearness.IN_REACH
        spot = None if wide else self._mover.toward(foe.id, reach)
        grid = fight.grid
        arrives = spot and grid and grid.range_between(spot, fight.spots[foe.id]) <= reach
        return Nearness.AFTER_MOVING if arrives else Nearness.TOO_FAR

    def _worth(self, move: Move, foe: Fighter, nearness: Nearness) -> float:
        fight, actor = self.table.fight, self.actor
        act = Act(actors=(actor.id,), targets=(foe.id,), move=move.id)
        if move.spread in WIDE and (nearness is Nearness.TOO_FAR or self._endangers(act)):
            return 0
        act = replace(act, areas=0)
        try:
            check_powers(fight, act, actor, move, [foe], by_judge=not self.public)
        except RuleError:
            return 0
        if nearness is Nearness.IN_REACH:
            act = replace(act, areas=fight.range_between(actor, foe))
        secret = self.public and foe.who.veiled
        if secret and self.witnessed and self.witnessed.in_vain(actor, move, foe):
            return 0
        known = _stand_in_for(foe) if secret else foe
        option = option_for(Blow(fight, act, actor, known, move))
        if option is None:
            return 0
        hindered = not foe.able or any(mark.hostile for mark in foe.marks)
        worth = option.harm * times_left(actor, move)
        worth += 0 if hindered else option.hindrance * _HINDERING
        return worth * (_GRENADE if move.spread is Spread.AREA and not move.is_power else 1)

    def _endangers(self, act: Act) -> bool:
        """Whether an area takes in anyone but foes."""
        fight = self.table.fight
        caught = map(fight.fighter, aimed(fight, act, public=self.public).targets)
        return any(each not in self.foes and each.conscious for each in caught)

    def _best_attack(self, foe: Fighter) -> Move | None:
        def prospect(move: Move | None) -> Prospect:
            return self._prospect(move, foe) if move else _HOPELESS

        free = max(self._attacks, key=prospect, default=None)
        paid = max(self._paid_attacks, key=prospect, default=None)
        to_beat = prospect(free).worth * _WORTH_KARMA if prospect(free).open else 0
        return paid if prospect(paid).open and prospect(paid).worth > to_beat else free

    def _best(self, foe: Fighter) -> Prospect:
        move = self._best_attack(foe)
        return self._prospect(move, foe) if move else _HOPELESS

    @cached_property
    def _earlier(self) -> list[Fighter]:
        """The declared targets, or else the last."""
        actor, fighters = self.actor, self.table.fight.fighters
        remembered = (actor.turn.declared if not actor.turn.acted else None) or actor.last
        keys = remembered.target.split(",") if remembered else ()
        return [fighters[key] for key in keys if key in fighters and not fighters[key].who.hidden]

    @cached_property
    def _target(self) -> Fighter | None:
        """The same one as before, while that is any use. Then the next of their group."""
        actor, fight = self.actor, self.table.fight
        declared = actor.turn.declared and not actor.turn.acted
        for foe in self._earlier:
            holding = foe.hold and foe.hold.by == actor.id
            worthwhile = foe in self.foes and not fight.hostage_of(foe) and self._best(foe).open
            if foe in self.foes and (declared or holding or worthwhile):
                return foe
        groups = {foe.group for foe in self._earlier if foe.group}

        # NPCs share the heroes out, or they would all fall on the first.
        others = in_view(fight, public=True) if actor.is_npc else ()
        beset = Counter(each.last.target for each in others if each.last and each.standing)

        def appeal(foe: Fighter, best: Prospect) -> tuple[object, ...]:
            areas = fight.range_between(actor, foe) or 0
            # A teammate who has been turned is the last resort.
            loyal, shielded = foe.side is not actor.side, fight.hostage_of(foe) is not None
            habit = foe in self._earlier, foe.group in groups
            crowded = beset[foe.id] if best.open else 0
            return loyal, best.works, not shielded, best.nearness, habit, -crowded, -areas

        # Weighing every attack on every foe is slow, and the likeliest is usually within reach.
        likeliest = max(self.foes, key=lambda foe: appeal(foe, _IDEAL), default=None)
        if likeliest is None or self._best(likeliest)[:2] == _IDEAL[:2]:
            return likeliest
        return max(self.foes, key=lambda foe: appeal(foe, self._best(foe)))

    @cached_property
    def move(self) -> Move:
        """What was declared; or the way out of trouble; or the best attack on the target."""
        actor, moves = self.actor, self._moves
        declared = actor.turn.declared if not actor.turn.acted else None
        if declared and declared.move in moves:
            return moves[declared.move]
        errands = (SCENE_MOVES[key] for key in UP_FRONT)
        urgent = [SCENE_MOVES[SceneMove.TASK]] if self._time_is_short() else []
        tidying_up = [AID, ESCAPE, BREAK_FREE, *urgent, *errands, FEAT]
        wanted = self._getting_away() if self.foes else tidying_up
        # A hero's own player would sooner be free than fight for the other side.
        if actor.fully_held or (actor.has(Flag.CONTROLLED) and self.public):
            wanted += (ESCAPE, BREAK_FREE)
        if actor.last and actor.last.move in (GRAPPLE.id, SQUEEZE.id):
            wanted.append(SQUEEZE)
        wanted += (*urgent, *self._attack(), *self._attacks, FLEE, BREAK_FREE)
        # With nothing open, the hardest attack's warning says what stands in the way.
        return next((m for m in wanted if m.id in moves and self._usable(m)), self.own[0])

    def _time_is_short(self) -> bool:
        fight = self.table.fight
        clocks = (each for each in fight.in_play(Countdown) if each.decisive and each.task)
        urgent = any(each.left <= _LAST_TURNS for each in clocks)
        return urgent and fight.side_of(self.actor) is Side.HEROES

    def _getting_away(self) -> list[Move]:
        """The quarry of a chase keeps driving, and swerves when the pursuit is close."""
        fight = self.table.fight
        chase = fleeing_in(fight, self.actor) if fight.props else None
        if chase is None:
            return []
        swerve, drive = SCENE_MOVES[SceneMove.SWERVE], SCENE_MOVES[SceneMove.DRIVE]
        if fight.vehicle_of(self.actor.id):
            return [swerve] if chase.gap <= _CLOSE_BEHIND else [drive, swerve]
        return [] if self._target and self._best(self._target).open else [swerve]

    @property
    def out_of_reach(self) -> bool:
        """The move is an attack that cannot get to its target this turn."""
        foe = self._target if self.move in self._attacks else None
        return foe is not None and self._prospect(self.move, foe).nearness is Nearness.TOO_FAR

    def _attack(self) -> list[Move]:
        foe = self._target
        best = self._best_attack(foe) if foe else None
        if foe is None or best is None:
            return []
        prospect = self._prospect(best, foe)
        key = self.actor.last.move if self.actor.last else ""
        last = None if key in SCENE_MOVES else self._moves.get(key)
        if last and last.weapon and last.is_attack and not (last.use or last.stunt):
            again = self._prospect(last, foe)
            apt = last is not ESCAPE and (again.works or last.binds or not prospect.works)
            if apt and again.nearness >= prospect.nearness:
                return [last, best]
        if last and last.threat and last is not RESISTED and self._prospect(last, foe).open:
            return [best] if last.use or last.stunt else [last, best]
        return [best] if prospect.works else [RELOAD, best]

    @cached_property
    def targets(self) -> list[Fighter]:
        """A group spreads over all whom its attack can hurt, and is as near to as any."""
        foe = self._target
        if foe is None or len(self.unit) == 1 or self._earlier == [foe]:
            return [foe] if foe else []
        if self.move not in self._attacks or not (first := self._prospect(self.move, foe)).works:
            return self.foes
        alike = [each for each in self.foes if self._prospect(self.move, each)[:2] == first[:2]]
        return alike if first.open else [foe]
