"""States, uses and triggers: the mechanics that hold other mechanics."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

import msgspec

from rules.attack_forms import AttackForm, DamageClass
from rules.feats import Need
from rules.mechanics import basic, traits
from rules.mechanics.basic import BaseMechanic, Columns, Score, ShortText, Spread
from rules.mechanics.tags import Flag, Tag
from rules.stats import Stat

MAX_NESTING = 8
"""How deep states, uses, their results and triggers may lie inside one another."""
MAX_NESTED_PARTS = 60


class _Part(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Lasts(StrEnum):
    FIGHT = "fight"
    TURNS = "turns"
    BREATH = "breath"
    """As long as the bearer can hold theirs."""
    HOURS = "hours"
    UNTIL_ENDED = "until_ended"

    @property
    def outlives_a_fight(self) -> bool:
        return self in (Lasts.HOURS, Lasts.UNTIL_ENDED)


class WayOut(StrEnum):
    """What an action can do to end a state early."""

    NONE = "none"
    RESIST = "resist"
    """The resisting roll again."""
    ESCAPE = "escape"
    """Escape, against the state's rank as Strength. An ally may break it instead."""
    ACTION = "action"
    """The bearer's or an ally's action, with no roll."""
    AID = "aid"
    """An ally's action, or any healing power."""


class State(_Part, frozen=True):
    """A named bundle of mechanics on a body. They use the number of the power that gave it."""

    name: ShortText
    gives: tuple["Mechanic", ...] = ()
    columns: Columns = 0
    """A shift on all of the bearer's rolls."""
    lasts: Lasts = Lasts.FIGHT
    count: Score | None = None
    """Left out, 1d10 turns, or the power's number in hours."""
    kept_up: bool = False
    """It ends when its source is stunned, drops, leaves or loses the power."""
    way_out: WayOut = WayOut.NONE
    remedy: ShortText = ""
    """The way out in words, such as `Wash it off`."""
    fades: Columns = 0
    """The ranks that it loses at the start of each turn."""

    def __post_init__(self) -> None:
        _check_size(self)


class _Result(_Part, frozen=True, tag_field="kind"):
    pass


class Hurt(_Result, frozen=True, tag="damage"):
    """The use's number, with no attack roll of its own."""

    deals: DamageClass = DamageClass.METABOLIC
    columns: Columns = 0
    armor_counts: bool = False
    drains: bool = False
    """The user heals by as much as was taken."""


class Mend(_Result, frozen=True, tag="heal"):
    """The use's number in Health. For the dying it is aid instead, with a rank of Endurance."""

    daily: bool = False
    """One patient gets no more than the number in a day."""
    endurance: bool = False
    """It gives back a lost rank of Endurance, and no Health."""


class Transfer(_Result, frozen=True, tag="transfer"):
    """Moves damage, up to the use's number, to the target from a friend or the user."""

    to_user: bool = False
    """It goes from the target to the user instead."""


class Daze(_Result, frozen=True, tag="stun"):
    turns: Score | None = None
    """Left out, 1d10."""
    knocks_out: bool = False


class Weaken(_Result, frozen=True, tag="weaken"):
    """A rank of Endurance is lost."""


class Jolt(_Result, frozen=True, tag="jolt"):
    """A slam check and a stun check, with no damage."""


class Give(_Result, frozen=True, tag="state"):
    state: State


class Fill(_Result, frozen=True, tag="fill"):
    """Whoever is in the area bears the state. Each area after the first costs a rank."""

    state: State


class Renew(_Result, frozen=True, tag="renew"):
    """The state whose ending set this off begins again."""


class End(_Result, frozen=True, tag="end"):
    """Ends the states that came of any of these tags, such as a fire or a poison."""

    tags: tuple[Tag, ...] = ()
    falling: bool = False
    """It also stops a fall."""


class Borrow(_Result, frozen=True, tag="borrow"):
    """The user has one of the target's powers for 1d10 turns, at no more than the use's number."""

    takes: bool = False
    """The target goes without it meanwhile."""


class Carry(_Result, frozen=True, tag="carry"):
    """Takes the user, and any passengers they can lift, out of all holds to another place."""

    jarring: bool = False
    """A passenger rolls green Endurance or is stunned for a turn."""


class Bring(_Result, frozen=True, tag="bring"):
    """A new combatant on the user's side, for as long as it is kept up: a chosen NPC, or a copy."""

    copy: bool = False
    most: Score = 1
    columns: Columns = 0
    """A shift on all of the newcomer's rolls."""
    kinds: tuple[ShortText, ...] = ()
    """The categories of stock NPC that answer. With none, any does."""


class Ask(_Result, frozen=True, tag="ask"):
    """A question for the Judge, whose answer goes to the user's player alone."""


Result = (
    Hurt
    | Mend
    | Transfer
    | Daze
    | Weaken
    | Jolt
    | Give
    | Fill
    | Renew
    | End
    | Borrow
    | Carry
    | Bring
    | Ask
)


class Aim(StrEnum):
    FOE = "foe"
    """Whoever it is used on resists."""
    ANYONE = "anyone"
    """Someone else. A friend is willing."""
    FRIEND = "friend"
    """Someone else who is willing, or cannot refuse."""
    SELF_OR_FRIEND = "self_or_friend"
    SELF = "self"


class PowerRoll(_Part, frozen=True):
    """The user's own roll, made for each target. Plain, it needs green."""

    stat: Stat | None = None
    """Left out, the use's rank is rolled."""
    against: tuple[Stat, ...] = ()
    """The highest of these abilities of the target's is the intensity."""
    lowest: bool = False
    needs: tuple[Need, Need, Need] | None = None
    """In place of the usual: where that intensity is lower than the rank, equal, and higher."""
    screened: Need | None = None
    """What it needs against a power that shields the mind."""


class Use(BaseMechanic, frozen=True, tag="use"):
    """Something to do with a power: whom it reaches, what gates it, what follows, its price."""

    results: tuple[Result, ...]
    name: ShortText = ""
    """Left out, it goes by its power's."""
    number: Score | None = None
    """Left out, the power's own."""
    columns: Columns = 0
    """The number is shifted this far."""
    stunt: bool = False
    """It must be learned, as a stunt of this name."""
    tags: tuple[Tag, ...] = ()

    aim: Aim = Aim.FOE
    spread: Spread = Spread.ONE
    range: Score | None = None
    """In areas; 0 is touch. Left out, it follows from the rank."""
    only_on: tuple[Flag, ...] = ()
    """The target must have one of these."""

    roll: PowerRoll | None = None
    form: AttackForm | None = None
    """An attack roll that must land."""
    resisted_by: Stat | None = None

    karma: Score = 0
    """What a hero pays for each use."""
    tiring: bool = False
    """Each reuse within an hour is a further column down."""
    one_try_a_day: bool = False
    """Whoever resists it cannot be tried again for a day."""

    def __post_init__(self) -> None:
        if not self.results:
            raise ValueError("A use needs something to follow from it.")
        _check_size(self)

    @property
    def only_asks(self) -> bool:
        return all(isinstance(result, Ask) for result in self.results)

    def result(self, *kinds: type) -> Any:
        """Its first result of one of these kinds, or None."""
        for result in self.results:
            if isinstance(result, kinds):
                return result
        return None


class Toggle(BaseMechanic, frozen=True, tag="toggle"):
    """A state of one's own that is switched on and off, with no roll and no action."""

    state: State
    starts_on: bool = False
    group: ShortText = ""
    """Switching it on switches off any other of the same group."""


class Moment(StrEnum):
    BEGINS = "begins"
    """Its state begins, which for a filled area is on entering it."""
    EACH_TURN = "each_turn"
    RUNS_OUT = "runs_out"
    BREAKS = "breaks"
    """A hit breaks its barrier. The other party is the maker, and the number the damage."""
    IS_HIT = "is_hit"
    HITS = "hits"
    """An attack of its own power or gear lands."""
    IS_USED = "is_used"


class Trigger(BaseMechanic, frozen=True, tag="trigger"):
    """A use that happens by itself in a fight.

    It falls on the bearer if aimed at self, and else on the other party.
    Only its resisting roll gates it.
    """

    moment: Moment
    use: Use
    when: tuple[Tag, ...] = ()
    """What the attack must be, where there is one."""


class Tier(BaseMechanic, frozen=True, tag="tier"):
    """Mechanics that a power has only at some numbers."""

    gives: tuple["Mechanic", ...]
    least: Score = 0
    most: Score | None = None
    above: Stat | None = None
    """The power's rank must also be higher than this ability's."""

    def __post_init__(self) -> None:
        _check_size(self)

    def holds(self, number: int) -> bool:
        return self.least <= number and (self.most is None or number <= self.most)


Mechanic = (
    basic.Bonus
    | basic.Strike
    | basic.Protection
    | basic.InitiativeBonus
    | basic.Adjustment
    | basic.Movement
    | basic.StandIn
    | basic.TargetShift
    | basic.Affliction
    | basic.Healing
    | basic.FirstAid
    | basic.FollowUp
    | basic.Study
    | traits.Has
    | traits.Exposure
    | traits.Rerank
    | traits.Immunity
    | traits.Ward
    | traits.Frailty
    | traits.Reach
    | traits.Luck
    | traits.Basis
    | traits.Limit
    | traits.Ammunition
    | Use
    | Toggle
    | Trigger
    | Tier
)


def stunts_in(mechanics: Iterable[Mechanic]) -> dict[str, Mechanic]:
    """Those that must be learned, by name."""
    return {m.name: m for m in mechanics if isinstance(m, Use | basic.Strike) and m.stunt}


def parts_of(part: object) -> tuple[object, ...]:
    """What lies directly inside a mechanic, a state or a result."""
    match part:
        case State() | Tier():
            return part.gives
        case Use():
            return part.results
        case Give() | Fill() | Toggle():
            return (part.state,)
        case Trigger():
            return (part.use,)
    return ()


def _check_size(part: object) -> None:
    level, count = parts_of(part), 0
    for _ in range(MAX_NESTING):
        count += len(level)
        level = tuple(inner for outer in level for inner in parts_of(outer))
    if level or count > MAX_NESTED_PARTS:
        raise ValueError(f"An effect holds {MAX_NESTED_PARTS} parts at most, {MAX_NESTING} deep.")
