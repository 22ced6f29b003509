"""A sheet's ready attacks and protection."""

from dataclasses import dataclass

from characters.faces import icon_for_action
from rules.attack_forms import AttackForm, DamageClass
from rules.combat.moves import Move
from rules.editions import CORE, Edition
from rules.harm.vitals import Body
from rules.hyper.exhaustive import column_for, is_exhausting
from rules.hyper.kinetic import control_in_attack
from rules.hyper.state import power_in
from rules.mechanics import Tag
from rules.profile import Profile
from rules.protection import protection_against
from rules.ranks import Rank, rank_of
from rules.tries import attack_key
from rules.weapons import Weapon, improvised
from rules.wording import counted, shift_text


@dataclass(frozen=True)
class AttackLine:
    name: str
    working: str
    damage: int
    unit: str
    column: Rank
    form: AttackForm
    key: str
    icon: str = ""


@dataclass(frozen=True)
class Armor:
    physical: int
    energy: int
    sources: str


def attack_lines(body: Body, edition: Edition = CORE) -> list[AttackLine]:
    return [_attack_line(body, weapon, edition) for weapon in body.profile.weapons]


def _attack_line(body: Body, weapon: Weapon, edition: Edition) -> AttackLine:
    profile, row = body.profile, weapon.form.row
    stat = weapon.stat_in(profile.edition)
    rank, stand_in = profile.rank_for(stat, weapon.tags)
    if weapon.as_strength:
        rank, stand_in = rank_of(weapon.damage), ""
    shifts = [*profile.shifts_for(stat, weapon.tags, weapon.name), *body.hindrances()]
    power = power_in(profile.build, weapon.item)
    if (control := control_in_attack(body, power, weapon)).columns:
        shifts.append(control)
    if power and is_exhausting(power):
        rank, stand_in, shifts = column_for(body, power, edition), "hyperexhaustive", []
    column = rank.shifted(sum(shift.columns for shift in shifts))
    reasons = ", ".join(filter(None, [stand_in, *map(shift_text, shifts)]))
    parts = [row.label, f"{column.label} to hit{reasons and f' ({reasons})'}"]
    if Tag.RANGED in weapon.tags and weapon.range is not None:
        parts.append(counted(weapon.range, "area") if weapon.range else "touch")
    if weapon.piercing:
        parts.append("armor piercing")
    unit = "stun" if weapon.deals is DamageClass.STUN else "damage"
    unit = "Strength" if weapon.as_strength else unit
    working, key = " · ".join(parts), attack_key(weapon)
    icon = icon_for_action(Move(weapon.id, weapon.name, weapon), profile.build)
    return AttackLine(weapon.name, working, weapon.damage, unit, column, weapon.form, key, icon)


def armor_of(profile: Profile) -> Armor | None:
    """Against an ordinary blow and an ordinary beam. Narrower protection is on its own entry."""
    blow, beam = (improvised(form, 0) for form in (AttackForm.BLUNT, AttackForm.ENERGY))
    covers = profile.covers
    sources = [c.source for c in covers if any(c.stops(w.deals, w.tags) for w in (blow, beam))]
    if not sources:
        return None
    physical, energy = (protection_against(covers, weapon) for weapon in (blow, beam))
    return Armor(physical, energy, ", ".join(dict.fromkeys(sources)))
