"""What happens in a fight, and how much of each thing players are told."""

from enum import StrEnum

import msgspec

from rules.attack_forms import AttackForm, DamageClass, Effect
from rules.combat.state import Defense
from rules.events import Event, Seen, Who
from rules.feats import Feat
from rules.harm.events import HealthChanged, Pool
from rules.stats import Stat
from rules.table import Color


class Guard(msgspec.Struct, frozen=True):
    """A defense that was rolled."""

    defense: Defense
    stat: Stat
    roll: Seen


class Attacked(Event, frozen=True, kw_only=True, tag="combat.attacked"):
    attacker: Who
    target: Who
    move: str
    form: AttackForm
    effect: Effect
    guard: Guard | None = None
    roll: Seen | None = None
    """None where the defense settled it."""
    color: Color | None = None
    """The color that counted, after an autohit or a pulled punch."""
    stat: Stat | None = None
    note: str = ""
    deals: DamageClass | None = None
    damage: int | None = None
    protection: int | None = None
    dealt: int | None = None
    futile: bool = False
    """It landed and came to nothing: all was stopped, or a take was too weak."""
    immune: bool = False
    """Nothing of its kind can touch the target."""
    master: str = ""
    """The id of whoever controlled or conjured the attacker. Not for players."""
    off_health: bool = False
    """It is karmic, and the edition has no mental health."""

    def for_players(self) -> Event | None:
        attacker, target = self.attacker, self.target
        if target.hidden:
            return None
        if attacker.hidden:
            karmic = self.deals is DamageClass.KARMIC and not self.off_health
            pool = Pool.MENTAL if karmic else Pool.HEALTH
            return (
                HealthChanged(target, False, self.dealt, pool).for_players() if self.dealt else None
            )
        guard = self.guard
        both_open = not (attacker.veiled or target.veiled)
        return Attacked(
            attacker=attacker.public(),
            target=target.public(),
            move="" if attacker.veiled else self.move,
            form=self.form,
            effect=self.effect,
            guard=guard and Guard(guard.defense, guard.stat, target.roll(guard.roll) or guard.roll),
            roll=attacker.roll(
                self.roll, set_by=target if self.form is AttackForm.ESCAPE else None
            ),
            color=self.color,
            stat=self.stat,
            note=self.note,
            deals=self.deals,
            damage=self.damage if both_open else None,
            protection=self.protection if both_open else None,
            dealt=target.number(self.dealt),
            futile=self.futile,
            immune=self.immune,
            off_health=self.off_health,
        )


class Noticed(Event, frozen=True, tag="combat.noticed"):
    """A try at seeing an ambush coming."""

    who: Who
    attacker: Who | None
    roll: Seen | None
    success: bool

    def for_players(self) -> Event | None:
        if self.who.hidden or (self.attacker and self.attacker.hidden and not self.success):
            return None
        return Noticed(self.who.public(), None, self.who.roll(self.roll), self.success)


class Squeezed(Event, frozen=True, tag="combat.squeezed"):
    holder: Who
    victim: Who
    roll: Seen | None
    resistance: Seen | None = None
    dealt: int | None = None
    hurt: bool = False
    master: str = ""
    """The id of whoever controlled or conjured the holder. Not for players."""

    def for_players(self) -> Event | None:
        holder, victim = self.holder, self.victim
        return Squeezed(
            holder.public(),
            victim.public(),
            holder.roll(self.roll),
            victim.roll(self.resistance),
            victim.number(self.dealt),
            self.hurt,
        )


class Resisted(Event, frozen=True, tag="combat.resisted"):
    source: Who
    target: Who
    move: str
    stat: Stat
    success: bool
    roll: Seen | None = None
    unrolled: Feat | None = None

    def for_players(self) -> Event | None:
        source, target = self.source, self.target
        if source.hidden or target.hidden:
            return None
        return Resisted(
            source.public(),
            target.public(),
            "" if source.veiled else self.move,
            self.stat,
            self.success,
            target.roll(self.roll, set_by=source),
            None if source.veiled or target.veiled else self.unrolled,
        )


class Rebounded(Event, frozen=True, tag="combat.rebounded"):
    """A charger hit armor, or was lured into the scenery."""

    who: Who
    amount: int | None
    lured: bool = False

    def for_players(self) -> Event | None:
        if self.who.hidden:
            return None
        return Rebounded(self.who.public(), self.who.number(self.amount), self.lured)


class Switched(Event, frozen=True, tag="combat.switched"):
    """A try at changing a declared action."""

    who: Who
    roll: Seen | None
    success: bool

    def for_players(self) -> Event | None:
        # A foe's declaration is secret, and so is changing it.
        return None if self.who.veiled else Switched(self.who.public(), self.roll, self.success)


class Declared(Event, frozen=True, tag="combat.declared"):
    who: tuple[Who, ...]
    move: str
    target: Who | None = None
    note: str = ""

    def for_players(self) -> Event | None:
        if self.who[0].veiled:
            return None
        target = self.target.public() if self.target and not self.target.hidden else None
        return Declared(tuple(who.public() for who in self.who), self.move, target, self.note)


class Initiative(msgspec.Struct, frozen=True):
    who: tuple[Who, ...]
    total: int
    die: int | None = None


class ExtraAttacks(msgspec.Struct, frozen=True):
    who: Who
    wanted: int
    roll: Seen
    success: bool


class TurnRolled(Event, frozen=True, tag="combat.turn_rolled"):
    """The rolls that open a turn. `turn` is None for ones made in the course of it."""

    turn: int | None
    initiative: tuple[Initiative, ...] = ()
    extra: tuple[ExtraAttacks, ...] = ()

    def for_players(self) -> Event | None:
        initiative = tuple(
            Initiative(tuple(who.public() for who in seen), entry.total, seen[0].number(entry.die))
            for entry in self.initiative
            if (seen := [who for who in entry.who if not who.hidden])
        )
        extra = tuple(
            ExtraAttacks(entry.who.public(), entry.wanted, entry.roll, entry.success)
            for entry in self.extra
            if not entry.who.veiled
        )
        told = self.turn is not None or initiative or extra
        return TurnRolled(self.turn, initiative, extra) if told else None


class Deed(StrEnum):
    JOINED = "joined"
    LEFT = "left"
    REVEALED = "revealed"
    UNMASKED = "unmasked"
    PASSED = "passed"
    HELD_ACTION = "held_action"
    MOVED_UP = "moved_up"
    MOVED_DOWN = "moved_down"
    ACTIONS_SET = "actions_set"
    FOLLOWS_UP = "follows_up"
    AIDED = "aided"
    HOLDS = "holds"
    RELEASED = "released"
    OVERRULED = "overruled"
    FIELD_DROPPED = "field_dropped"
    FIELD_RAISED = "field_raised"
    SURRENDERED = "surrendered"
    FLED = "fled"
    RESTRAINED = "restrained"
    RESCUED = "rescued"
    CARRIED_OFF = "carried_off"
    RETURNED = "returned"
    EVADES = "evades"
    EVADES_ONE = "evades_one"
    BLOCKS = "blocks"
    DODGES = "dodges"
    RELOADS = "reloads"
    VANISHES = "vanishes"
    HELD_BACK = "held_back"
    UNAFFECTED = "unaffected"
    BARRIER_BROKE = "barrier_broke"
    ABSORBS = "absorbs"
    REFLECTS = "reflects"
    CHAIN_STOPPED = "chain_stopped"


class Did(Event, frozen=True, tag="combat.did"):
    """Something with no numbers to it."""

    who: tuple[Who, ...]
    deed: Deed
    other: Who | None = None

    def for_players(self) -> Event | None:
        seen = tuple(who.public() for who in self.who if not who.hidden)
        if not seen or (self.other and self.other.hidden):
            return None
        return Did(seen, self.deed, self.other and self.other.public())


class Stage(StrEnum):
    DECLARING = "declaring"
    FINISHED = "finished"


class StageReached(Event, frozen=True, tag="combat.stage_reached"):
    stage: Stage
    turn: int
    beaten: tuple[Who, ...] = ()
    """Foes who were out or controlled as the fight ended, which wears off at once."""

    def for_players(self) -> Event | None:
        seen = tuple(who.public() for who in self.beaten if not who.hidden)
        return StageReached(self.stage, self.turn, seen)
