"""One attack by one fighter on one target: its roll and its damage, before any die is thrown."""

import msgspec

from rules.attack_forms import AttackForm, DamageClass
from rules.build import Power
from rules.combat.actions import Act
from rules.combat.exertion import control_of, exhausted_by
from rules.combat.moves import Move
from rules.combat.state import Fight, Fighter
from rules.combat.tactics import PINNED, Tactic, tactics_of
from rules.edges import Edge
from rules.errors import RuleError
from rules.feats import Feat, Shift
from rules.hyper.exhaustive import strained
from rules.mechanics import Layer, Tag
from rules.protection import Cover, protection_against
from rules.stats import Stat
from rules.weapons import Weapon

PARTLY_HELD = Shift(-2, "partly held")
CHANGED_ACTION = Shift(-1, "changed action")
_ALL_AT_ONCE = Shift(-4, "several at once")
_HURLING = frozenset({Tag.ATTACK, Tag.RANGED, Tag.THROWN})
_CHARGE_BONUS_AN_AREA = 2
_MOST_CHARGE_BONUS = 20


def charge_bonus(areas: int) -> int:
    return min(areas * _CHARGE_BONUS_AN_AREA, _MOST_CHARGE_BONUS)


class Blow(msgspec.Struct, frozen=True):
    fight: Fight
    act: Act
    actor: Fighter
    target: Fighter
    move: Move
    changed: bool = False
    """It is not the action that was declared."""

    @property
    def weapon(self) -> Weapon:
        assert self.move.weapon is not None
        return self.move.weapon

    @property
    def form(self) -> AttackForm:
        assert self.move.weapon is not None
        return self.move.weapon.form

    @property
    def tactics(self) -> tuple[Tactic, ...]:
        return tactics_of(self.act.tactics) if self.act.tactics else ()

    @property
    def blindside(self) -> bool:
        return bool(self.act.tactics) and any(tactic.defenseless for tactic in self.tactics)

    @property
    def sweeping(self) -> bool:
        return len(self.act.actors) == 1 and len(self.act.targets) > 1

    @property
    def thrown(self) -> bool:
        return bool(self.act.thrower) and self.form is AttackForm.CHARGE

    @property
    def areas(self) -> int | None:
        """The range or the length of the charge: as typed, or else as the map has it."""
        if self.act.areas is not None:
            return self.act.areas
        return self.act.distances.get(self.actor.id, {}).get(self.target.id)

    @property
    def stat(self) -> Stat:
        return Stat.DEXTERITY if self.thrown else self.form.row.rolled_on

    def feat(self, *shifts: Shift) -> Feat:
        """The attack roll. A thrown ally's charge is aimed by the thrower."""
        aimer, tags = self.actor, self.weapon.tags
        if self.thrown:
            aimer, tags = self.fight.fighter(self.act.thrower), _HURLING
        if self.act.tactics and any(tactic.surprise for tactic in self.tactics):
            tags |= {Tag.TARGET_SURPRISED}
        if self.target.hold:
            tags |= {Tag.TARGET_HELD}
        feat = aimer.feat(self.stat, tags, *self._situation(), *shifts, using=self.weapon.name)
        if self.actor.profile.exhausting and (power := self.exhausts):
            return strained(feat, self.actor, power, self.fight.edition)
        return feat

    @property
    def exhausts(self) -> Power | None:
        return exhausted_by(self.actor, self.act, self.move)

    def _situation(self) -> list[Shift]:
        """Most blows have no situation at all, so each part first asks whether it has work."""
        act, actor, target = self.act, self.actor, self.target
        shifts: list[Shift] = []
        if act.edges:
            shifts += (e.shift for e in optional_edges(actor, self.move) if e.id in act.edges)
        if actor.hold or self.changed:
            shifts += self._own_troubles()
        if actor.vitals.hyper:
            shifts.append(control_of(actor, act, self.move))
        if act.tactics or target.hold:
            shifts += self._tactical_shifts()
        if self.sweeping:
            shifts.append(_ALL_AT_ONCE)
        if (areas := self.areas if act.distances else act.areas) is not None:
            shifts.append(self.weapon.range_shift(areas))
        if target.id in actor.turn.openings:
            shifts.append(Shift(actor.turn.openings[target.id], "evasion"))
        return [*shifts, Shift(act.shift)] if act.shift else shifts

    def _own_troubles(self) -> tuple[Shift, ...]:
        if self.form is not AttackForm.ESCAPE:
            return self.burdens
        # An escape is not hindered by the hold that it is meant to break.
        difference = self.actor.rank(Stat.STRENGTH) - self.target.rank(Stat.STRENGTH)
        return Shift(difference, "Strength"), *(s for s in self.burdens if s is not PARTLY_HELD)

    def _tactical_shifts(self) -> list[Shift]:
        actor, target = self.actor, self.target
        tactics = [t for t in self.tactics if self.form.row.ranged or not t.ranged_only]
        holder = self.fight.fighters[target.hold.by] if target.hold else actor
        if holder is not actor and holder.side is actor.side and PINNED not in tactics:
            tactics.append(PINNED)
        return [Shift(tactic.columns, tactic.label.lower()) for tactic in tactics]

    @property
    def damage(self) -> int:
        damage = self.weapon.damage if self.act.damage is None else self.act.damage
        if self.form is not AttackForm.CHARGE:
            return damage
        areas = 1 if self.areas is None else self.areas
        return damage + charge_bonus(areas)

    def protection(self, *block: Cover, body_armor: bool = True) -> int:
        """A block is an alternative to body armor, and one that cannot be pierced."""
        covers, field_up = self.target.profile.covers, field_is_up(self.target)
        armored = protection_against(covers, self.weapon, field_up=field_up) if body_armor else 0
        if body_armor and not block:
            return armored
        others = (*block, *(cover for cover in covers if cover.layer is not Layer.ARMOR))
        blunted = msgspec.structs.replace(self.weapon, piercing=False)
        return max(armored, protection_against(others, blunted, field_up=field_up))

    @property
    def studied(self) -> bool:
        """The actor has watched the target for long enough to find a way past body armor."""
        watched = min(self.actor.turn.in_sight, self.target.turn.in_sight)
        return bool(self.actor.profile.studies) and any(
            watched >= study.turns and self.weapon.tags.issuperset(study.when)
            for study in self.actor.profile.studies
        )

    @property
    def burdens(self) -> tuple[Shift, ...]:
        return burdens_on(self.actor, changed=self.changed)

    @property
    def lethal(self) -> bool:
        return self.form.row.lethal and self.weapon.deals is not DamageClass.FORCE


def burdens_on(actor: Fighter, *, changed: bool) -> tuple[Shift, ...]:
    """The shifts on whatever the actor does with a turn."""
    held = (PARTLY_HELD,) if actor.hold and not actor.hold.full else ()
    return (*held, CHANGED_ACTION) if changed else held


def field_is_up(fighter: Fighter) -> bool:
    return not fighter.turn.field_down and fighter.conscious


def optional_edges(fighter: Fighter, move: Move) -> list[Edge]:
    """Shifts whose moment only the player can tell, such as fighting in the air."""
    if move.weapon is None:
        return []
    stat = move.weapon.form.row.rolled_on
    return [
        edge
        for edge in fighter.profile.edges
        if not (edge.bonus.when or edge.always or edge.bonus.specialty_only) and edge.fits(stat)
    ]


def check_holding_back(act: Act, move: Move, *, by_judge: bool) -> None:
    """The Judge may set any damage. A player may only pull what the rules let them."""
    weapon = move.weapon
    pulls = weapon.form.row.pulls if weapon else ()
    if act.worst_color is not None and "color" not in pulls and not act.force:
        raise RuleError(f"The result of {move.name} cannot be held back.", field="worst_color")
    if by_judge or weapon is None or act.damage in (None, weapon.damage):
        return
    if "damage" not in pulls:
        raise RuleError(f"{move.name} cannot be pulled.", field="damage")
    if act.damage and act.damage > weapon.damage:
        raise RuleError(f"{move.name} deals {weapon.damage} at most.", field="damage")
