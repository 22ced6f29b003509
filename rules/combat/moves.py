"""What a fighter can do with a turn: the sheet's attacks, and the maneuvers that everyone has."""

from enum import StrEnum

import msgspec

from rules.afflictions import Threat
from rules.attack_forms import AttackForm, DamageClass
from rules.combat.actions import Act
from rules.combat.state import STANCES, Defense, Fight, Fighter
from rules.errors import RuleError
from rules.harm.vitals import State
from rules.hyper.exhaustive import is_exhausting
from rules.mechanics import Layer, Outcome, Tag
from rules.profile import Profile
from rules.rank_tables import THROWING_RANGE
from rules.stats import Stat
from rules.tries import trait_of
from rules.weapons import Weapon, form_tags, improvised

_MUSCLE_FORMS = (AttackForm.EDGED, AttackForm.BLUNT_THROW, AttackForm.EDGED_THROW)
_WRESTLING_TAGS = {
    AttackForm.GRAPPLE: frozenset({Tag.GRAPPLE}),
    AttackForm.GRAB: frozenset({Tag.GRAB}),
    AttackForm.ESCAPE: frozenset({Tag.ESCAPE}),
}


class Special(StrEnum):
    SQUEEZE = "squeeze"
    AID = "aid"
    FEAT = "feat"
    RESISTED = "resisted"
    EVADE = "evade"
    BLOCK = "block"


class Move(msgspec.Struct, frozen=True):
    id: str
    name: str
    weapon: Weapon | None = None
    """The attack roll, if there is one."""
    threat: Threat | None = None
    """What the target must resist, if anything."""

    @property
    def is_attack(self) -> bool:
        return self.id not in (Special.AID, Special.FEAT, Special.EVADE, Special.BLOCK)

    @property
    def stance(self) -> Defense | None:
        return Defense(self.id) if self.id in STANCES else None

    @property
    def hurts(self) -> bool:
        """Whether it deals its weapon's damage."""
        return (
            self.threat is None and self.weapon is not None and not self.weapon.form.row.wrestling
        )

    @property
    def is_power(self) -> bool:
        tags = self.threat.attack_tags if self.threat else self.weapon.tags if self.weapon else ()
        return Tag.POWER in tags or self.id in (Special.FEAT, Special.RESISTED)


SQUEEZE = Move(Special.SQUEEZE, "Squeeze")
AID = Move(Special.AID, "Give aid")
FEAT = Move(Special.FEAT, "Something else")
RESISTED = Move(Special.RESISTED, "A power to resist")
EVADE = Move(Special.EVADE, "Evade")
BLOCK = Move(Special.BLOCK, "Block")


def armor_of(profile: Profile) -> int:
    """Body armor, as it counts in a charge."""
    armor = (cover for cover in profile.covers if cover.layer is Layer.ARMOR)
    return max((cover.stops(DamageClass.BLUNT, frozenset()) for cover in armor), default=0)


def _maneuver(form: AttackForm, damage: int = 0) -> Move:
    tags = _WRESTLING_TAGS.get(form) or form_tags(form) | {Tag.CHARGE}
    weapon = msgspec.structs.replace(improvised(form, damage), name=form.row.label, tags=tags)
    return Move(form.name.lower(), weapon.name, weapon)


GRAPPLE, GRAB, ESCAPE = map(_maneuver, _WRESTLING_TAGS)


def _charge(fighter: Fighter) -> Move:
    return _maneuver(AttackForm.CHARGE, max(fighter.endurance_number, armor_of(fighter.profile)))


def _throw(fighter: Fighter) -> Move:
    weapon = improvised(AttackForm.BLUNT_THROW, fighter.profile.build.score(Stat.UPPER))
    reach = THROWING_RANGE[fighter.rank(Stat.UPPER)]
    return Move("throw", "Throw something", msgspec.structs.replace(weapon, range=reach))


def _armed_with(weapon: Weapon) -> Move:
    if weapon.deals is not DamageClass.STUN:
        return Move(weapon.id, weapon.name, weapon)
    threat = _threat(weapon.name, weapon.damage, Stat.RESISTANCE, Outcome.STUN, weapon.tags)
    stunning = msgspec.structs.replace(threat, resist_tags=frozenset({Tag.RESIST, Tag.STUN_CHECK}))
    return Move(weapon.id, weapon.name, weapon, stunning)


def _afflicting(threat: Threat) -> Move:
    if threat.form is None:
        return Move(threat.id, threat.name, None, threat)
    carrier = msgspec.structs.replace(
        improvised(threat.form, 0), name=threat.name, tags=threat.attack_tags, range=threat.range
    )
    return Move(threat.id, threat.name, carrier, threat)


def _threat(name: str, number: int, stat: Stat, outcome: Outcome, tags: frozenset[Tag]) -> Threat:
    mental = stat.primary is Stat.PSYCHE
    return Threat(
        id="",
        name=name,
        number=number,
        resisted_by=stat,
        resist_tags=frozenset({Tag.RESIST, Tag.MENTAL} if mental else {Tag.RESIST}),
        outcome=outcome,
        deals=DamageClass.KARMIC if mental else DamageClass.METABOLIC,
        condition=name,
        columns=0,
        turns=None,
        form=None,
        attack_tags=tags,
        range=None,
    )


def sheet_moves(fighter: Fighter) -> list[Move]:
    """Those that deal damage come first, hardest first. A hyperexhaustive power comes last."""
    profile = fighter.profile
    moves = [*map(_armed_with, profile.weapons), *map(_afflicting, profile.afflictions)]
    costly = tuple(f"{power.id}." for power in profile.build.powers if is_exhausting(power))
    return sorted(moves, key=lambda move: (move.id.startswith(costly), not move.hurts))


def can_aid(helper: Fighter, patient: Fighter) -> bool:
    """Training reaches those who have slipped below Shift 0, but not the beaten to death."""
    if patient is helper or patient.vitals.state is not State.DYING:
        return False
    in_time = 0 < patient.turn.overdue <= helper.profile.first_aid.turns
    return not patient.vitals.death_due or (in_time and patient.negative_health > 0)


def pressing_moves(fight: Fight, fighter: Fighter) -> list[Move]:
    """Those that only the present situation opens."""
    dying = any(
        can_aid(fighter, other) and not other.who.hidden for other in fight.fighters.values()
    )
    open_now = {ESCAPE: fighter.hold, SQUEEZE: fight.held_by(fighter), AID: dying}
    return [move for move, reason in open_now.items() if reason]


def common_moves(fighter: Fighter) -> list[Move]:
    return [_charge(fighter), GRAPPLE, GRAB, _throw(fighter), EVADE, BLOCK, RESISTED, FEAT]


def find_move(fighter: Fighter, move_id: str) -> Move:
    for weapon in fighter.profile.weapons:
        if weapon.id == move_id:
            return _armed_with(weapon)
    for move in sheet_moves(fighter):
        if move_id in (move.id, move.name):
            return move
    for move in (*common_moves(fighter), ESCAPE, SQUEEZE, AID):
        if move.id == move_id:
            return move
    raise RuleError(f"{fighter.who.name} has no such attack.", field="move")


def move_for(fighter: Fighter, act: Act) -> Move:
    if act.move == Special.RESISTED:
        trait = trait_of(fighter, act.trait)
        number = trait.power.number if trait.power else trait.rank.standard
        name = act.note or trait.power_name or "Overpowered"
        threat = _threat(name, number, act.resisted_by, act.outcome, frozenset({Tag.POWER}))
        return Move(Special.RESISTED, name, None, threat)
    if act.move:
        return find_move(fighter, act.move)
    return sheet_moves(fighter)[0] if act.form is None else _of_form(fighter, act.form, act.damage)


def _of_form(fighter: Fighter, form: AttackForm, damage: int | None) -> Move:
    if form is AttackForm.BLUNT:
        return find_move(fighter, "punch")
    for move in (*sheet_moves(fighter), *common_moves(fighter), ESCAPE):
        if move.weapon and move.weapon.form is form and not move.threat:
            return move
    if damage is None and form not in _MUSCLE_FORMS:
        message = f"{fighter.who.name} has no {form.row.label.lower()} attack. Give its damage."
        raise RuleError(message, field="damage")
    strength = fighter.profile.build.score(Stat.UPPER) if form in _MUSCLE_FORMS else 0
    weapon = improvised(form, strength)
    if Tag.THROWN in weapon.tags:
        weapon = msgspec.structs.replace(weapon, range=THROWING_RANGE[fighter.rank(Stat.UPPER)])
    return _armed_with(weapon)
