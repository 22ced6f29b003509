"""Who holds whom, and what can be done with a hold."""

from rules.attack_forms import AttackForm, Effect
from rules.combat.blow import Blow, field_is_up, grip_of
from rules.combat.events import Deed, Did, Squeezed
from rules.combat.play import Play
from rules.combat.state import Fight, Fighter, Hold
from rules.feats import Feat, Shift
from rules.harm.events import Pool
from rules.harm.wounds import harm
from rules.mechanics import Flag, Tag
from rules.protection import protection_against
from rules.ranks import shifted_score
from rules.stats import Stat
from rules.table import Color
from rules.weapons import improvised

_SQUEEZE = frozenset({Tag.SQUEEZE})


def wrestle(blow: Blow, effect: Effect) -> None:
    actor, target = blow.actor, blow.target
    if effect is Effect.HOLD or (effect is Effect.PARTIAL_HOLD and not target.fully_held):
        weapon, full = blow.weapon, effect is Effect.HOLD
        by_power = (weapon.item, weapon.damage) if weapon.as_strength else ("", None)
        target.hold = Hold(actor.id, full, *by_power)
    at_a_distance = actor.hold is not None and actor.hold.power
    if effect in (Effect.ESCAPE, Effect.REVERSE):
        actor.hold = None
    if effect is Effect.REVERSE and not (target.fully_held or at_a_distance):
        target.hold = Hold(actor.id, full=False)


def release(play: Play, victim: Fighter) -> None:
    assert victim.hold is not None
    holder = play.fight.fighters.get(victim.hold.by)
    victim.hold = None
    play.events.append(Did((victim.who,), Deed.RELEASED, holder.who if holder else None))


def break_contact(play: Play, fighter: Fighter) -> None:
    for victim in (fighter, *play.fight.held_by(fighter)):
        if victim.hold:
            release(play, victim)


def drag_hostages(fight: Fight) -> None:
    for victim in fight.fighters.values():
        spot = fight.spots.get(victim.hold.by) if victim.hold and victim.hold.shield else None
        if spot and spot != fight.spots.get(victim.id):
            fight.move_to(victim.id, spot)


def slackened(fight: Fight) -> list[Fighter]:
    """Those whose holder has fallen, gone or lost the means, or who can no longer be held."""
    return [f for f in fight.fighters.values() if f.hold and not _holds(fight, f, f.hold)]


def _holds(fight: Fight, victim: Fighter, hold: Hold) -> bool:
    holder = fight.fighters.get(hold.by)
    if holder is None or not holder.standing or holder.has(Flag.CANNOT_STRIKE):
        return False
    if victim.withdrawn or victim.profile.kit.is_immune(None, frozenset(), holds=True):
        return False
    return not hold.power or hold.power in holder.profile.kit.working


def squeeze_is_rolled(blow: Blow) -> bool:
    hold = blow.target.hold
    return blow.actor.edition.full_hold_is_resisted or not (hold and hold.full)


def squeeze_feat(blow: Blow) -> Feat:
    hold, shifts = blow.target.hold, (*blow.burdens, Shift(blow.act.shift))
    grip = grip_of(blow.actor, hold) if hold and hold.power else None
    return blow.actor.feat(Stat.STRENGTH, _SQUEEZE, *shifts, rank_instead=grip)


def squeeze_damage(blow: Blow) -> tuple[int, int]:
    """The damage, and the protection against it."""
    profile = blow.actor.profile
    talent = sum(shift.columns for shift in profile.shifts_for(Stat.STRENGTH, _SQUEEZE))
    by_power = blow.target.hold and blow.target.hold.strength
    damage = shifted_score(by_power or profile.build.score(Stat.STRENGTH), talent)
    if blow.act.damage is not None:
        damage = blow.act.damage
    covers, grip = blow.target.profile.covers, improvised(AttackForm.BLUNT, damage)
    return damage, protection_against(covers, grip, field_up=field_is_up(blow.target))


def squeeze(play: Play, blow: Blow) -> None:
    holder, victim = blow.actor, blow.target
    roll = resistance = None
    if squeeze_is_rolled(blow):
        roll = play.roll_for(holder, "attack", squeeze_feat(blow), declared=blow.act.karma)
    if roll and roll.color is not Color.WHITE:
        feat = victim.feat(Stat.RESISTANCE)
        resistance = play.offer_karma(victim, "defense", feat, wanted=victim.habits.ask_defense)
    withstood = roll and (resistance is None or resistance.color.level >= roll.color.level)
    damage, protection = squeeze_damage(blow)
    dealt = 0 if withstood else max(damage - protection, 0)
    master = play.fight.master_of(holder)
    play.events.append(Squeezed(holder.who, victim.who, roll, resistance, dealt, dealt > 0, master))
    harm(play, victim, dealt, Pool.HEALTH)
