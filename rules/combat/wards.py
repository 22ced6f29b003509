"""What meets damage besides armor: fields, barriers, absorption and reflection."""

from msgspec.structs import replace

from rules.attack_forms import AttackForm, DamageClass
from rules.combat.actions import Act
from rules.combat.blow import Blow, field_is_up, worsened
from rules.combat.events import Deed, Did
from rules.combat.moves import Move
from rules.combat.play import NOBODY, Play, Question, Topic
from rules.combat.state import Fighter
from rules.harm.events import HealthChanged, Pool
from rules.harm.recovery import heal
from rules.harm.vitals import SURPLUS, State
from rules.mechanics import HAZARDS, Tag, Warding
from rules.protection import Cover, breaks_field, broken_barriers, protection_against
from rules.rank_tables import POWER_RANGE
from rules.ranks import rank_of
from rules.ready import matches
from rules.weapons import Weapon, form_tags, improvised

MAX_BOUNCES = 3
"""How often one attack can be reflected."""
SURPLUS_TURNS = 10


def drop_field(play: Play, fighter: Fighter) -> None:
    fighter.turn.field_down = True
    play.events.append(Did((fighter.who,), Deed.FIELD_DROPPED))


def break_barriers(play: Play, fighter: Fighter, barriers: list[Cover], damage: int) -> None:
    names = {barrier.source for barrier in barriers}
    play.broken += ((fighter, mark, damage) for mark in fighter.marks if mark.name in names)


def withstand(play: Play, target: Fighter, weapon: Weapon, *around: Cover) -> int:
    """What gets through of damage that has no attack roll."""
    covers, field_up = (*target.profile.covers, *around), field_is_up(target)
    if target.profile.kit.is_immune(weapon.deals, weapon.tags):
        return 0
    damage = worsened(target, weapon.damage, weapon.deals, weapon.tags)
    if target.marks and (barriers := broken_barriers(covers, damage)):
        break_barriers(play, target, barriers, damage)
        return 0
    stopped = protection_against(covers, weapon, field_up=field_up)
    if field_up and breaks_field(covers, damage):
        drop_field(play, target)
    soak(play, target, damage, weapon.deals, weapon.tags)
    return max(damage - stopped, 0)


def soak(play: Play, target: Fighter, damage: int, deals: DamageClass, tags: frozenset[Tag]) -> int:
    """Heals by what the best ward absorbs. Gives what it could send back instead."""
    if not target.profile.kit.wards:
        return 0
    fitting = (ward for ward in target.profile.kit.wards if matches(ward.rule, deals, tags))
    ward = max(fitting, key=lambda ward: ward.number, default=None)
    if ward is None or not (amount := min(damage, ward.number)):
        return 0
    if ward.rule.does is Warding.REFLECT:
        return amount
    _absorb(play, target, amount, ward.number)
    return 0


def _absorb(play: Play, target: Fighter, amount: int, most_over: int) -> None:
    vitals = target.vitals
    if vitals.state is State.DEAD or vitals.death_due:
        return
    play.events.append(Did((target.who,), Deed.ABSORBS))
    if healed := min(amount, vitals.damage + target.deep_damage):
        heal(play, target, healed, Pool.HEALTH)
    had = target.tally(SURPLUS)
    if (spare := min(amount - healed, most_over - had)) > 0:
        # Fresh energy starts the ten turns again.
        target.count(SURPLUS, -had)
        target.count(SURPLUS, had + spare, play.after(SURPLUS_TURNS))
        play.events.append(HealthChanged(target.who, True, spare))


def reflection(play: Play, blow: Blow, amount: int) -> Blow | None:
    """The attack that the target sends on: back at the attacker, unless they say otherwise."""
    mirror = blow.target
    if not mirror.standing:
        return None
    if play.bounces >= MAX_BOUNCES:
        play.events.append(Did((mirror.who,), Deed.CHAIN_STOPPED))
        return None
    target = play.fight.fighters.get(_sent_at(play, blow))
    if target is None:
        return None
    form = blow.form if blow.form.row.ranged else AttackForm.ENERGY
    weapon = replace(
        improvised(form, amount),
        name="Reflection",
        deals=blow.weapon.deals,
        tags=form_tags(form) | {Tag.POWER} | blow.weapon.tags.intersection(HAZARDS),
        range=POWER_RANGE.get(rank_of(amount)),
    )
    play.events.append(Did((mirror.who,), Deed.REFLECTS, target.who))
    act = Act(actors=(mirror.id,), targets=(target.id,), defense=blow.act.defense)
    return Blow(play.fight, act, mirror, target, Move("reflection", weapon.name, weapon))


def _sent_at(play: Play, blow: Blow) -> str:
    fight, mirror, attacker = play.fight, blow.target, blow.actor
    foes = [
        other.id
        for other in (attacker, *fight.fighters.values())
        if other.conscious and not other.withdrawn and fight.opposed(mirror, other)
        if other is attacker or not other.who.hidden
    ]
    usual = attacker.id if attacker.id in foes else NOBODY
    if not mirror.habits.ask_defense or mirror.who.hidden or attacker.who.hidden:
        return usual
    question = Question(
        key=f"reflect:{mirror.id}{play.suffix}",
        topic=Topic.REFLECT,
        fighter=mirror.id,
        choices=tuple(dict.fromkeys((usual, *foes, NOBODY))),
        attackers=(attacker.who,),
    )
    return play.ask(question).choice
