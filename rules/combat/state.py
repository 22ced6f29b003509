"""A fight's state. The engine changes it in place, so each request or simulation has its own."""

from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING

import msgspec

from rules.areas import STORIES_IN_AN_AREA
from rules.combat.conduct import STANCES as STANCES
from rules.combat.conduct import Declaration as Declaration
from rules.combat.conduct import Defense as Defense
from rules.combat.conduct import Fall as Fall
from rules.combat.conduct import Habits as Habits
from rules.combat.conduct import Turn as Turn
from rules.combat.props import Task
from rules.combat.scenery import Scenery
from rules.editions import CORE, Edition
from rules.errors import RuleError
from rules.events import Who
from rules.feats import Shift
from rules.harm.conditions import Condition, Kind, conditions_of
from rules.harm.marks import Mark
from rules.harm.vitals import Body, Vitals
from rules.mechanics import Flag, Layer
from rules.options import Options
from rules.profile import Profile
from rules.protection import Cover
from rules.stats import Stat
from rules.stunts import ATTEMPTS_TO_MASTER


class Side(StrEnum):
    HEROES = "heroes"
    FOES = "foes"
    BYSTANDERS = "bystanders"
    """They roll no initiative, take no turn and are nobody's opponents."""


FIGHTING_SIDES = (Side.HEROES, Side.FOES)


class Phase(StrEnum):
    READY = "ready"
    DECLARE = "declare"
    ACT = "act"
    OVER = "over"


class InitiativeMode(StrEnum):
    EACH = "each"
    SIDES = "sides"
    SIMULTANEOUS = "simultaneous"


DODGING = Shift(-2, "dodging")
_HELD = Flag.HELD
_SERVING = (Flag.CONTROLLED, Flag.CONJURED)


class Procedure(msgspec.Struct, frozen=True, kw_only=True):
    """How the Judge runs this fight. The first two take effect with the next turn."""

    initiative: InitiativeMode = InitiativeMode.EACH
    declaring: bool = False
    approval: bool = False
    """Players' attacks wait for the Judge."""


class Hold(msgspec.Struct, frozen=True, omit_defaults=True):
    by: str
    full: bool
    power: str = ""
    """The id of the power that has the hold, if it is not the holder's arms."""
    strength: int | None = None
    """That power's number."""
    shield: bool = False
    """The one held is a hostage."""


class KnownStunt(msgspec.Struct, frozen=True):
    """A stunt that the Judge has allowed."""

    power: str
    name: str
    attempts: int = ATTEMPTS_TO_MASTER

    @property
    def mastered(self) -> bool:
        return self.attempts >= ATTEMPTS_TO_MASTER


class Zone(msgspec.Struct, frozen=True):
    """An area of the map that a power has filled. Whoever is in it bears the mark."""

    area: str
    mark: Mark


class Recruit(msgspec.Struct, frozen=True):
    """An NPC who can be summoned."""

    who: Who
    profile: Profile


class Arrival(msgspec.Struct, frozen=True):
    """A fighter whom the engine made, and whom whoever stores the fight has yet to."""

    fighter: str
    maker: str
    recruit: str = ""
    """Blank for a copy of the maker."""


class Part(msgspec.Struct, kw_only=True):
    """A fighter's part in one fight. Storage and the fight odds carry whatever is listed here."""

    position: int = 0
    group: str = ""
    habits: Habits = Habits()
    turn: Turn = msgspec.field(default_factory=Turn)
    hold: Hold | None = None
    withdrawn: Kind | None = None
    """Surrendered, fled, restrained or rescued."""
    last: Declaration | None = None
    """The last move and target, to offer again."""
    plight: Task | None = None
    """The roll that it takes to rescue this one."""


PART_FIELDS = Part.__struct_fields__

# A struct cannot share a class with Body, so Fighter inherits only the fields' types.
if TYPE_CHECKING:
    _PartFields = Part
else:
    _PartFields = object


class Purse(msgspec.Struct):
    """Copies of one NPC share one."""

    balance: int = 0
    pooled: int = 0
    """The part of the balance that a team's pool would pay, once the rest is gone."""

    @property
    def own(self) -> int:
        return max(self.balance - self.pooled, 0)


class Fighter(Body, _PartFields):
    """A body in a fight, with each field of its `Part` as an attribute."""

    __slots__ = ("id", "purse", "side", "stunts", *PART_FIELDS)

    def __init__(
        self,
        who: Who,
        profile: Profile,
        vitals: Vitals,
        side: Side,
        *,
        is_npc: bool = False,
        part: Part | None = None,
    ) -> None:
        super().__init__(who, profile, vitals, is_npc=is_npc)
        self.id = who.id
        self.side = side
        self.purse = Purse()
        self.stunts: tuple[KnownStunt, ...] = ()
        """Those being learned or learned in play. The build lists the rest."""
        part = part or Part()
        for field in PART_FIELDS:
            setattr(self, field, getattr(part, field))

    @property
    def standing(self) -> bool:
        return self.withdrawn is None and self.able

    @property
    def dodging(self) -> bool:
        return self.turn.dodging

    def hindrances(self) -> list[Shift]:
        shifts = super().hindrances()
        return [*shifts, DODGING] if self.turn.dodging else shifts

    @property
    def fully_held(self) -> bool:
        return (self.hold is not None and self.hold.full) or _HELD in self.profile.kit.flags

    @property
    def master(self) -> str:
        """The id of whoever controls or conjured this one, or ""."""
        if self.profile.kit.flags.isdisjoint(_SERVING):
            return ""
        mark = self.mark_with(Flag.CONTROLLED) or self.mark_with(Flag.CONJURED)
        return mark.source.id if mark and mark.source else ""


class Fight(Scenery, kw_only=True):
    fighters: dict[str, Fighter]
    id: str = ""
    edition: Edition = CORE
    options: Options = Options()
    procedure: Procedure = Procedure()
    phase: Phase = Phase.READY
    turn: int = 0
    mode: InitiativeMode = InitiativeMode.EACH
    """The way initiative went this turn."""
    now: int = 0
    turn_began: int = 0
    revealed: tuple[str, ...] = ()
    """The hidden fighters whom a countdown has brought on since the fight was read."""
    zones: tuple[Zone, ...] = ()
    bench: dict[str, Recruit] = {}
    arrivals: tuple[Arrival, ...] = ()
    departed: dict[str, Fighter] = {}
    """Those who have vanished or been dismissed since the fight was read."""

    @property
    def next_mode(self) -> InitiativeMode:
        """The way that initiative will go next turn."""
        by_sides = self.edition.initiative_by_sides
        return InitiativeMode.SIDES if by_sides else self.procedure.initiative

    def fighter(self, fighter_id: str, *, field: str | None = None) -> Fighter:
        if fighter_id not in self.fighters:
            raise RuleError("That combatant is not in this fight.", field=field)
        return self.fighters[fighter_id]

    def several(self, ids: tuple[str, ...], *, field: str | None = None) -> list[Fighter]:
        """Each once."""
        if len(ids) == 1 and ids[0] in self.fighters:
            return [self.fighters[ids[0]]]
        return [self.fighter(key, field=field) for key in dict.fromkeys(ids)]

    def remove(self, fighter: Fighter) -> None:
        self.departed[fighter.id] = fighter
        self.fighters.pop(fighter.id, None)

    def states_on(self, fighter: Fighter) -> list[Mark]:
        """Those that this fight may end, which leaves out any that another put there."""
        return [mark for mark in fighter.marks if mark.fight in ("", self.id)]

    def commander_of(self, fighter: Fighter) -> Fighter:
        """Whose will moves this one: its own, or that of its master's master."""
        seen = {fighter.id}
        while fighter.master in self.fighters and fighter.master not in seen:
            fighter = self.fighters[fighter.master]
            seen.add(fighter.id)
        return fighter

    def master_of(self, fighter: Fighter) -> str:
        """The id of whoever answers for a puppet's deeds, or "" for someone acting freely."""
        return self.commander_of(fighter).id if fighter.master else ""

    def side_of(self, fighter: Fighter) -> Side:
        """The side that it fights for just now."""
        return self.commander_of(fighter).side if fighter.profile.kit.flags else fighter.side

    def allied(self, one: Fighter, other: Fighter) -> bool:
        return self.side_of(one) is self.side_of(other)

    def opposed(self, one: Fighter, other: Fighter) -> bool:
        """Whether `other` is someone for `one` to fight."""
        return self.side_of(other) not in (self.side_of(one), Side.BYSTANDERS)

    def welcomes(self, target: Fighter, helper: Fighter) -> bool:
        """Bystanders take a hero's help as an ally would."""
        sides = self.side_of(target), self.side_of(helper)
        return sides[0] is sides[1] or sides == (Side.BYSTANDERS, Side.HEROES)

    def covers_around(self, fighter: Fighter) -> tuple[Cover, ...]:
        """A vehicle's Protection is armor for those aboard."""
        thing = self.vehicle_of(fighter.id) if self.props else None
        if thing is None or thing.vehicle is None:
            return ()
        return (Cover(thing.name, Layer.ARMOR, thing.vehicle.now.protection.standard),)

    def range_between(self, one: Fighter, other: Fighter) -> int | None:
        return self.areas_between(one.id, other.id)

    def area_of(self, fighter: Fighter) -> str:
        """Blank for someone off the map, or flying above its areas."""
        spot = self.spots.get(fighter.id)
        return spot.cell.name if spot and spot.height < STORIES_IN_AN_AREA else ""

    def held_by(self, holder: Fighter) -> list[Fighter]:
        return [f for f in self.fighters.values() if f.hold and f.hold.by == holder.id]

    def hostage_of(self, captor: Fighter) -> Fighter | None:
        for fighter in self.fighters.values():
            if fighter.hold and fighter.hold.shield and fighter.hold.by == captor.id:
                return fighter
        return None

    def conditions_of(self, fighter: Fighter, *, public: bool = False) -> Iterator[Condition]:
        for condition in conditions_of(fighter):
            mark = condition.mark
            # Its source may have been revealed, masked or hidden since.
            if mark and mark.source and (source := self.fighters.get(mark.source.id)):
                who = source.who.public() if public else source.who
                untold = source is fighter or (public and source.who.hidden)
                condition = msgspec.structs.replace(condition, source="" if untold else who.name)
            yield condition
        if fighter.withdrawn:
            yield Condition(fighter.withdrawn)
        if fighter.hold:
            holder = self.fighters[fighter.hold.by].who
            kind = Kind.HELD if fighter.hold.full else Kind.PARTIAL_HOLD
            yield Condition(kind, (holder.public() if public else holder).name)
        if fighter.turn.field_down:
            yield Condition(Kind.FIELD_DOWN)
        if fighter.turn.dodging and fighter.standing:
            yield Condition(Kind.DODGING, shift=DODGING.columns)
        if fighter.turn.fall:
            yield Condition(Kind.FALLING, count=fighter.turn.fall.stories)
        if fighter.turn.breathless is not None:
            air = max(fighter.number(Stat.STAMINA) - fighter.turn.breathless, 0)
            yield Condition(Kind.BREATHLESS, count=air)
