"""What a fighter can do with a turn: the sheet's attacks, and the maneuvers that everyone has."""

from zlib import crc32

import msgspec

from rules.afflictions import Threat
from rules.attack_forms import AttackForm, DamageClass
from rules.combat.actions import Act
from rules.combat.initiative import cannot_try_for_extra
from rules.combat.move_traits import Move as Move
from rules.combat.move_traits import Special as Special
from rules.combat.scene_moves import SCENE_MOVE_NAMES, weapon_from
from rules.combat.scene_moves import WIELDING as WIELDING
from rules.combat.scene_moves import SceneMove as SceneMove
from rules.combat.state import Fight, Fighter, KnownStunt
from rules.errors import RuleError
from rules.harm.marks import Mark
from rules.harm.prices import has_fired
from rules.harm.vitals import State
from rules.hyper.exhaustive import is_exhausting
from rules.mechanics import (
    HAZARDS,
    Flag,
    Jolt,
    Layer,
    Outcome,
    Spread,
    Tag,
    Use,
    WayOut,
)
from rules.profile import Profile
from rules.rank_tables import THROWING_RANGE
from rules.ranks import rank_of
from rules.ready import Ready
from rules.stats import Stat
from rules.tries import require_working, trait_of
from rules.weapons import GRIP_TAGS, Weapon, form_tags, improvised

_MUSCLE_FORMS = (AttackForm.EDGED, AttackForm.BLUNT_THROW, AttackForm.EDGED_THROW)
_WRESTLING_TAGS = GRIP_TAGS | {AttackForm.ESCAPE: frozenset({Tag.ESCAPE})}


SQUEEZE = Move(Special.SQUEEZE, "Squeeze")
AID = Move(Special.AID, "Give aid")
FEAT = Move(Special.FEAT, "Something else")
RESISTED = Move(Special.RESISTED, "A power to resist")
EVADE = Move(Special.EVADE, "Evade")
BLOCK = Move(Special.BLOCK, "Block")
DODGE = Move(Special.DODGE, "Dodge")
EXTRA_ATTACKS = Move(Special.EXTRA_ATTACKS, "Extra attacks")
BREAK_FREE = Move(Special.BREAK_FREE, "Break free")
FREE_ANOTHER = Move(Special.FREE_ANOTHER, "Free someone")
FLEE = Move(Special.FLEE, "Flee")
RELOAD = Move(Special.RELOAD, "Reload")

_QUAKE = Use((Jolt(),), spread=Spread.AROUND, range=2)
SHOCKWAVE = Move(
    "shockwave", "Shockwave", use=Ready("shockwave", "", "Shockwave", 0, _QUAKE, False, 2)
)
SHOCKWAVE_MARGIN = 2
"""The ranks by which Strength must pass the ground's material."""
_USUAL_GROUND = rank_of(Act(actors=()).behind)

SCENE_MOVES: dict[str, Move] = {
    key: Move(key.value, name, improvised(WIELDING[key], 0) if key in WIELDING else None)
    for key, name in SCENE_MOVE_NAMES.items()
}
"""One that wields something has no damage until `move_for` is told what."""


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
    tags = frozenset({Tag.RESIST, Tag.STUN_CHECK}) | weapon.tags.intersection(HAZARDS)
    stunning = msgspec.structs.replace(threat, resist_tags=tags)
    return Move(weapon.id, weapon.name, weapon, stunning)


def _afflicting(threat: Threat) -> Move:
    if threat.form is None:
        return Move(threat.id, threat.name, None, threat)
    carrier = msgspec.structs.replace(
        improvised(threat.form, 0), name=threat.name, tags=threat.attack_tags, range=threat.range
    )
    return Move(threat.id, threat.name, carrier, threat)


def move_of(use: Ready[Use]) -> Move:
    rule, weapon, threat = use.rule, None, None
    tags = frozenset({Tag.POWER if use.is_power else Tag.WEAPON, *rule.tags})
    if rule.form:
        weapon = msgspec.structs.replace(
            improvised(rule.form, 0),
            name=use.name,
            tags=tags | form_tags(rule.form),
            range=use.range,
        )
    if rule.resisted_by:
        threat = msgspec.structs.replace(
            _threat(use.name, use.number, rule.resisted_by, Outcome.CONDITION, tags),
            resist_tags=frozenset({Tag.RESIST, *rule.tags}),
            range=use.range,
        )
    return Move(use.id, use.name, weapon, threat, use)


def stunt_moves(fighter: Fighter) -> list[Move]:
    """One for each allowed stunt of a power that works, with the effect of the same name."""
    profile = fighter.profile
    written = (KnownStunt(p.id, name) for p in profile.build.powers for name in p.stunts)
    known = {(s.power, s.name.casefold()): s for s in (*fighter.stunts, *written)}
    if not known:
        return []
    uses = (move_of(use) for use in profile.kit.uses if use.rule.stunt)
    effects = (*map(_armed_with, profile.stunt_weapons), *uses)
    by_name = {(move.item, move.name.casefold()): move for move in effects}
    return [
        msgspec.structs.replace(by_name.get(key) or _flourish(stunt), stunt=stunt)
        for key, stunt in known.items()
        if stunt.power in profile.kit.working
    ]


def _flourish(stunt: KnownStunt) -> Move:
    return Move(f"{stunt.power}.stunt{crc32(stunt.name.encode()):x}", stunt.name)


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
    """Those that deal damage come first, hardest first. Costly powers and stunts are last."""
    profile = fighter.profile
    moves = [*map(_armed_with, profile.weapons), *map(_afflicting, profile.afflictions)]
    moves += (move_of(use) for use in profile.kit.uses if not use.rule.stunt)
    costly = tuple(f"{power.id}." for power in profile.build.powers if is_exhausting(power))
    moves.sort(key=lambda move: (move.id.startswith(costly), not move.hurts))
    return [*moves, *stunt_moves(fighter)]


def can_aid(helper: Fighter, patient: Fighter) -> bool:
    """Training reaches those who have slipped below Shift 0, but not the beaten to death."""
    if patient is helper or patient.vitals.state is not State.DYING:
        return False
    in_time = 0 < patient.turn.overdue <= helper.profile.first_aid.turns
    beaten = patient.edition.negative_health and patient.negative_health == 0
    return not patient.vitals.death_due or (in_time and not beaten)


def own_ways_out(fighter: Fighter) -> list[Mark]:
    """The states that their bearer can do something about, worst first."""
    return _with_a_way_out(fighter, but=WayOut.AID)


def ways_to_help(fighter: Fighter) -> list[Mark]:
    """The states that someone else can do something about, worst first."""
    return _with_a_way_out(fighter, but=WayOut.RESIST)


def _with_a_way_out(fighter: Fighter, *, but: WayOut) -> list[Mark]:
    closed = (WayOut.NONE, but)
    marks = [mark for mark in fighter.vitals.marks if mark.way_out not in closed]
    return sorted(marks, key=lambda mark: (not mark.has(Flag.HELD), not mark.has(Flag.CONTROLLED)))


def pressing_moves(fight: Fight, fighter: Fighter) -> list[Move]:
    """Those that only the present situation opens."""
    dying = any(
        can_aid(fighter, other) and not other.who.hidden for other in fight.fighters.values()
    )
    trapped = any(
        ways_to_help(other) and fight.welcomes(other, fighter) and not other.who.hidden
        for other in fight.fighters.values()
        if other is not fighter
    )
    open_now = (
        (ESCAPE, fighter.hold),
        (BREAK_FREE, own_ways_out(fighter)),
        (FLEE, fighter.has(Flag.AFRAID)),
        (SQUEEZE, fight.held_by(fighter)),
        (AID, dying),
        (FREE_ANOTHER, trapped),
        (RELOAD, has_fired(fighter)),
    )
    return [move for move, reason in open_now if reason]


def common_moves(fighter: Fighter) -> list[Move]:
    mighty = fighter.rank(Stat.UPPER) - _USUAL_GROUND >= SHOCKWAVE_MARGIN
    maneuvers = [_charge(fighter), GRAPPLE, GRAB, _throw(fighter), *[SHOCKWAVE] * mighty]
    maneuvers += [EXTRA_ATTACKS] * (not cannot_try_for_extra(fighter))
    return [*maneuvers, *[DODGE] * fighter.edition.dodge_lasts_a_turn, EVADE, BLOCK, RESISTED, FEAT]


_OCCASIONAL = (
    ESCAPE,
    SQUEEZE,
    AID,
    BREAK_FREE,
    FREE_ANOTHER,
    FLEE,
    RELOAD,
    SHOCKWAVE,
    EXTRA_ATTACKS,
)


def find_move(fighter: Fighter, move_id: str) -> Move:
    profile = fighter.profile
    for weapon in profile.weapons:
        if weapon.id == move_id:
            return profile.remember(move_id, _armed_with(weapon))
    for use in profile.kit.uses:
        if use.id == move_id and not use.rule.stunt:
            return profile.remember(move_id, move_of(use))
    for threat in profile.afflictions:
        if threat.id == move_id:
            return profile.remember(move_id, _afflicting(threat))
    if move_id == BREAK_FREE.id:
        return BREAK_FREE
    return SCENE_MOVES.get(move_id) or _search_moves(fighter, move_id)


def _search_moves(fighter: Fighter, move_id: str) -> Move:
    """The slow way, which also finds a stunt, and a move by its name."""
    own = sheet_moves(fighter)
    for move in own:
        if move_id in (move.id, move.name):
            return move
    for move in (*common_moves(fighter), *_OCCASIONAL):
        if move.id == move_id:
            return move
    # A stored action may name an affliction that the catalog has since made a use.
    item, _, part = move_id.partition(".")
    for move in own:
        if part.startswith("affliction") and move.item == item and move.use:
            return move
    if item in fighter.profile.kit.dormant:
        raise RuleError(f"{fighter.who.name} is without that just now.", field="move")
    raise RuleError(f"{fighter.who.name} has no such attack.", field="move")


def move_for(fighter: Fighter, act: Act) -> Move:
    move: Move | None = fighter.profile.memo.get(act.move)
    if move and not act.wielded:
        return move
    if act.move == Special.RESISTED:
        trait = trait_of(fighter, act.trait)
        require_working(fighter, trait)
        number = trait.power.number if trait.power else trait.rank.standard
        name = act.note or trait.power_name or "Overpowered"
        threat = _threat(name, number, act.resisted_by, act.outcome, frozenset({Tag.POWER}))
        return Move(Special.RESISTED, name, None, threat)
    if act.wielded:
        return Move(act.move, act.wielded.name, weapon_from(act.move, act.wielded))
    if act.move:
        move = find_move(fighter, act.move)
    elif act.form:
        move = _of_form(fighter, act.form, act.damage)
    else:
        move = sheet_moves(fighter)[0]
    return BREAK_FREE if move is ESCAPE and not fighter.hold and fighter.has(Flag.HELD) else move


def _of_form(fighter: Fighter, form: AttackForm, damage: int | None) -> Move:
    if form is AttackForm.BLUNT:
        return find_move(fighter, "punch")
    for move in (*sheet_moves(fighter), *common_moves(fighter), ESCAPE):
        if move.threat or move.use or move.stunt or move.weapon is None:
            continue
        if move.weapon.form is form and not move.weapon.as_strength:
            return move
    if damage is None and form not in _MUSCLE_FORMS:
        message = f"{fighter.who.name} has no {form.row.label.lower()} attack. Give its damage."
        raise RuleError(message, field="damage")
    strength = fighter.profile.build.score(Stat.UPPER) if form in _MUSCLE_FORMS else 0
    weapon = improvised(form, strength)
    if Tag.THROWN in weapon.tags:
        weapon = msgspec.structs.replace(weapon, range=THROWING_RANGE[fighter.rank(Stat.UPPER)])
    return _armed_with(weapon)
