"""One attack by one fighter on one target: its roll and its damage, before any die is thrown."""

import msgspec

from rules.attack_forms import AttackForm, DamageClass
from rules.build import Power
from rules.combat.actions import Act
from rules.combat.exertion import control_of, exhausted_by
from rules.combat.moves import Move, SceneMove
from rules.combat.props import Hazard
from rules.combat.state import Fight, Fighter, Hold
from rules.combat.tactics import BLINDSIDE, PINNED, Tactic, tactics_of
from rules.edges import Edge, strongest
from rules.editions import CORE, Edition
from rules.errors import RuleError
from rules.feats import Feat, Shift
from rules.harm.vitals import with_luck
from rules.hyper.exhaustive import strained
from rules.mechanics import Flag, Layer, Restriction, Spread, Tag
from rules.protection import Cover, broken_barriers, protection_against
from rules.ranks import Rank, rank_of, shifted_score
from rules.ready import matches
from rules.stats import Stat
from rules.weapons import Weapon

PARTLY_HELD = Shift(-2, "partly held")
CHANGED_ACTION = Shift(-1, "changed action")
_ALL_AT_ONCE = Shift(-4, "several at once")
_BEHIND_A_HOSTAGE = Shift(-2, "hostage")
_RAMMING = Shift(1, "ramming")
_HURLING = frozenset({Tag.ATTACK, Tag.RANGED, Tag.THROWN})
_CHARGE_BONUS_AN_AREA = 2
_MOST_CHARGE_BONUS = 20
_EXPOSED = {True: "easy to hit", False: "hard to hit"}
MOST_TARGETS = {Spread.ONE: 1, Spread.BURST: 3}
WIDE = (Spread.AREA, Spread.AROUND)
"""These take in whoever is there, chosen or not."""


def charge_bonus(areas: int, edition: Edition = CORE) -> int:
    bonus = areas * _CHARGE_BONUS_AN_AREA
    return min(bonus, _MOST_CHARGE_BONUS) if edition.charge_bonus_stops else bonus


class Blow(msgspec.Struct, frozen=True):
    fight: Fight
    act: Act
    actor: Fighter
    target: Fighter
    move: Move
    changed: bool = False
    """It is not the action that was declared."""
    unbidden: bool = False
    """A trigger set it off, so nothing that hinders the actor counts."""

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
        """Those that were chosen or come of being unseen, less those that a sense cancels."""
        flags = self.actor.profile.kit.flags
        if not (self.act.tactics or flags):
            return ()
        tactics = tactics_of(self.act.tactics)
        if self.from_nowhere:
            tactics = (*(tactic for tactic in tactics if not tactic.surprise), BLINDSIDE)
        alert = self.target.has(Flag.NEVER_BLINDSIDED)
        return tuple(
            t for t in tactics if flags.isdisjoint(t.unless) and not (alert and t.defenseless)
        )

    @property
    def from_nowhere(self) -> bool:
        """Someone unseen attacks a foe who does not yet know that they are there."""
        if self.move.weapon is None or not self.actor.has(Flag.UNSEEN):
            return False
        aware = self.target.has(Flag.NEEDS_NO_SIGHT) or self.actor.tally(known_to(self.target))
        return not aware and self.form is not AttackForm.ESCAPE

    @property
    def blindside(self) -> bool:
        if not (self.act.tactics or self.actor.profile.kit.flags):
            return False
        return any(tactic.defenseless for tactic in self.tactics)

    @property
    def immune(self) -> bool:
        """Nothing of its kind can touch the target."""
        move, kit = self.move, self.target.profile.kit
        if (move.use or self.actor.profile.kit.limits) and self._wrong_kind_of_target():
            return True
        if not kit.immunities or (move.weapon and self.form is AttackForm.ESCAPE):
            return False
        return kit.is_immune(
            move.weapon.deals if move.weapon else None, move.tags, holds=move.binds
        )

    def _wrong_kind_of_target(self) -> bool:
        move, machine = self.move, self.target.has(Flag.MACHINE)
        if self.target is self.actor and not self.unbidden:
            return False
        if (
            move.use
            and move.use.rule.only_on
            and not any(map(self.target.has, move.use.rule.only_on))
        ):
            return True
        barred = Restriction.LIVING_ONLY if machine else Restriction.MACHINES_ONLY
        return self.actor.profile.kit.limit(move.item, barred) is not None

    @property
    def barriers_broken(self) -> list[Cover]:
        covers = self.target.profile.covers
        return broken_barriers(covers, self.damage) if self.target.vitals.marks else []

    @property
    def sweeping(self) -> bool:
        """One roll serves for several targets."""
        several = len(self.act.targets) > 1
        return several and (len(self.act.actors) == 1 or self.move.spread in WIDE)

    @property
    def stretched(self) -> bool:
        """It takes on more targets than it is made for."""
        most = MOST_TARGETS.get(self.move.spread)
        return self.sweeping and most is not None and len(self.act.targets) > most

    @property
    def thrown(self) -> bool:
        return bool(self.act.thrower) and self.move.charges

    @property
    def areas(self) -> int | None:
        """The range or the length of the charge: as typed, or else as the map has it."""
        if self.act.areas is not None:
            return self.act.areas
        distances = self.act.distances.get(self.actor.id, {})
        return distances.get(self.target.id, distances.get(self.act.prop))

    @property
    def stat(self) -> Stat:
        if self.act.thrower and self.thrown:
            return Stat.DEXTERITY
        assert self.move.weapon is not None
        return self.move.weapon.stat_in(self.actor.profile.edition)

    @property
    def run_up(self) -> int:
        """The areas that a charge crosses."""
        return 1 if self.areas is None else self.areas

    def feat(self, *shifts: Shift) -> Feat:
        """The attack roll. A thrown ally's charge is aimed by the thrower."""
        aimer, weapon, target = self.actor, self.weapon, self.target
        tags, tactics = weapon.tags, self.tactics
        if self.act.thrower and self.thrown:
            aimer, tags = self.fight.fighter(self.act.thrower), _HURLING
        if tactics and any(tactic.surprise for tactic in tactics):
            tags |= {Tag.TARGET_SURPRISED}
        if target.hold or (target.profile.kit.flags and target.has(Flag.HELD)):
            tags |= {Tag.TARGET_HELD}
        column = rank_of(weapon.damage) if weapon.as_strength else weapon.column
        shifts = (*self._situation(tactics), *shifts)
        feat = aimer.unopposed_feat(self.stat, tags, shifts, weapon.name, column)
        if luck := target.profile.kit.luck:
            feat = with_luck(feat, (rule for rule in luck if rule.on_attackers))
        if self.actor.profile.exhausting and (power := self.exhausts):
            return strained(feat, self.actor, power, self.fight.edition)
        return feat

    @property
    def exhausts(self) -> Power | None:
        return exhausted_by(self.actor, self.act, self.move)

    def _situation(self, tactics: tuple[Tactic, ...]) -> list[Shift]:  # noqa: C901
        """Most blows have no situation at all, so each part first asks whether it has work."""
        act, actor, target, charges = self.act, self.actor, self.target, self.move.charges
        shifts: list[Shift] = []
        if act.edges:
            offered = optional_edges(actor, self.move)
            shifts += strongest(edge.shift for edge in offered if edge.id in act.edges)
        if actor.hold or self.changed:
            shifts += self._own_troubles()
        if actor.vitals.hyper:
            shifts.append(control_of(actor, act, self.move))
        if tactics or target.hold:
            shifts += self._tactical_shifts()
        if target.profile.kit.exposures or actor.profile.kit.exposures:
            shifts += self._exposure()
        if actor.turn.haste or charges:
            shifts += self._pace()
        if len(act.targets) > 1 and self.stretched:
            shifts.append(_ALL_AT_ONCE)
        if (areas := self.areas if act.distances else act.areas) is not None:
            shifts.append(self.range_shift(areas))
        if self.hostage:
            shifts.append(_BEHIND_A_HOSTAGE)
        if charges and act.move == SceneMove.RAM:
            shifts.append(_RAMMING)
        if target.id in actor.turn.openings:
            shifts.append(Shift(actor.turn.openings[target.id], "evasion"))
        return [*shifts, Shift(act.shift)] if act.shift else shifts

    def _pace(self) -> list[Shift]:
        turn, edition = self.actor.turn, self.actor.edition
        if self.form is AttackForm.CHARGE:
            own_legs = not (self.act.wielded or self.thrown)
            return [Shift(min(self.run_up, edition.most_charge_columns) * own_legs, "run-up")]
        hasty = edition.repeats(self.form) and not self.unbidden
        won = turn.haste == edition.extra_attack_shift
        return [Shift(turn.haste * hasty, "extra attacks" if won else "missed extra attacks")]

    def range_shift(self, areas: int) -> Shift:
        """Water halves a weapon's range."""
        weapon, props = self.weapon, self.fight.props
        hazards = (props.get(mark.prop) for mark in (*self.actor.marks, *self.target.marks))
        if weapon.range and any(isinstance(h, Hazard) and h.halves_range for h in hazards):
            weapon = msgspec.structs.replace(weapon, range=max(weapon.range // 2, 1))
        return weapon.range_shift(areas)

    @property
    def hostage(self) -> Fighter | None:
        """Whom the target holds as a shield against this blow."""
        hostage = self.fight.hostage_of(self.target)
        if hostage and (self.move.spread in WIDE or self.unbidden or hostage is self.actor):
            return None
        return hostage

    @property
    def needs_a_bullseye(self) -> bool:
        """The target is inside a vehicle, and the attacker is not."""
        inside = self.fight.vehicle_of(self.target.id)
        if inside is None or self.move.spread in WIDE or self.unbidden:
            return False
        return not self.fight.ride_together(self.actor.id, self.target.id)

    def _exposure(self) -> list[Shift]:
        """A reason never names the target's power, since players read it."""
        if self.form is AttackForm.ESCAPE:
            return []
        kit, tags = self.actor.profile.kit, self.weapon.tags
        shared = (exposure for exposure in kit.exposures if exposure.rule.both_ways)
        found = {
            (exposure.source, exposure.rule): exposure.rule
            for exposure in (*self.target.profile.kit.exposures, *shared)
            if tags.issuperset(exposure.rule.when) and kit.flags.isdisjoint(exposure.rule.unless)
        }
        return [
            Shift(rule.columns, "hard to see" if rule.unless else _EXPOSED[rule.columns > 0])
            for rule in found.values()
        ]

    def _own_troubles(self) -> tuple[Shift, ...]:
        if self.form is not AttackForm.ESCAPE:
            return self.burdens
        # An escape is not hindered by the hold that it is meant to break.
        difference = self.actor.rank(Stat.STRENGTH) - grip_of(self.target, self.actor.hold)
        difference *= self.actor.edition.escape_weighs_strength
        return Shift(difference, "Strength"), *(s for s in self.burdens if s is not PARTLY_HELD)

    def _tactical_shifts(self) -> list[Shift]:
        actor, target = self.actor, self.target
        tactics = [t for t in self.tactics if self.form.row.ranged or not t.ranged_only]
        holder = self.fight.fighters[target.hold.by] if target.hold else actor
        if holder is not actor and self.fight.allied(holder, actor) and PINNED not in tactics:
            tactics.append(PINNED)
        return [Shift(tactic.columns, tactic.label.lower()) for tactic in tactics]

    @property
    def damage(self) -> int:
        damage = self.weapon.damage if self.act.damage is None else self.act.damage
        if self.move.charges:
            damage += charge_bonus(self.run_up, self.actor.edition)
        if self.target.profile.kit.frailties:
            return worsened(self.target, damage, self.weapon.deals, self.weapon.tags)
        return damage

    def protection(self, *block: Cover, body_armor: bool = True) -> int:
        """A block is an alternative to body armor, and one that cannot be pierced."""
        covers = self.target.profile.covers
        if self.fight.props and not self.fight.ride_together(self.actor.id, self.target.id):
            covers += self.fight.covers_around(self.target)
        if not (covers or block):
            return 0
        field_up = field_is_up(self.target)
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
        return () if self.unbidden else burdens_on(self.actor, changed=self.changed)

    @property
    def lethal(self) -> bool:
        weapon = self.weapon
        return weapon.form.row.lethal and weapon.deals is not DamageClass.FORCE


def known_to(target: Fighter) -> str:
    """The tally, on someone unseen, of their attacks on this target."""
    return f"known to:{target.id}"


def grip_of(holder: Fighter, hold: Hold | None) -> Rank:
    return rank_of(hold.strength) if hold and hold.strength else holder.rank(Stat.STRENGTH)


def worsened(target: Fighter, damage: int, deals: DamageClass, tags: frozenset[Tag]) -> int:
    fitting = (rule for rule in target.profile.kit.frailties if matches(rule, deals, tags))
    return shifted_score(damage, sum(rule.columns for rule in fitting)) if damage else 0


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
    stat = move.weapon.stat_in(fighter.edition)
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
