"""People to save: rescues, hostages and stepping in front."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from rules.attack_forms import AttackForm
from rules.combat.blow import WIDE, Blow
from rules.combat.bringing import POUNDS_A_PERSON, seats_for
from rules.combat.holds import break_contact
from rules.combat.order import has_action
from rules.combat.perils import PERILS, rescue
from rules.combat.play import NOBODY, Play, Question, Topic
from rules.combat.props import Task
from rules.combat.scene.doing import Doing, within
from rules.combat.scene.events import Gesture, Gestured, Rescued
from rules.combat.state import Defense, Fight, Fighter, Hold, Phase, Side
from rules.errors import RuleError
from rules.feats import Feat
from rules.harm.conditions import Kind
from rules.harm.recovery import stabilize
from rules.harm.states import end_state
from rules.harm.vitals import State
from rules.mechanics import Aim, Carry, Flag, Give, Protection, Spread
from rules.rank_tables import pounds_lifted
from rules.ranks import rank_of
from rules.wording import counted


class Means(msgspec.Struct, frozen=True):
    """A way to get people out."""

    power: str
    """Blank for the rescuer's own arms."""
    reach: int | None
    most: int | None
    """None is any number."""


def in_peril(fight: Fight) -> list[Fighter]:
    """The bystanders in sight who have yet to be saved."""
    return [
        fighter
        for fighter in fight.fighters.values()
        if fighter.side is Side.BYSTANDERS
        and not (fighter.withdrawn or fighter.who.hidden or fighter.vitals.state is State.DEAD)
    ]


def means_of(rescuer: Fighter) -> Iterator[Means]:
    seats = seats_for(rescuer)
    lifted = seats if seats is None else max(seats, 1)
    yield Means("", 0, 0 if rescuer.has(Flag.CANNOT_STRIKE) else lifted)
    for weapon in rescuer.profile.weapons:
        if weapon.as_strength and weapon.form is AttackForm.GRAPPLE:
            pounds = pounds_lifted(rescuer.edition).get(rank_of(weapon.damage))
            most = pounds if pounds is None else max(pounds // POUNDS_A_PERSON, 1)
            yield Means(weapon.name.partition(" (")[0], weapon.range, most)
    for use in rescuer.profile.kit.uses:
        rule, given = use.rule, use.rule.result(Give)
        if rule.stunt or rule.aim not in (Aim.FRIEND, Aim.SELF_OR_FRIEND):
            continue
        if rule.result(Carry):
            yield Means(use.source, use.range, lifted)
        elif given and any(isinstance(part, Protection) for part in given.state.gives):
            yield Means(use.source, use.range, 1 if rule.spread is Spread.ONE else None)


def most_saved(
    fight: Fight, rescuer: Fighter, people: list[Fighter]
) -> tuple[Means, list[Fighter]]:
    """The way that saves the most of these at once, and whom. Hostages and the dying go first."""
    people = sorted(people, key=lambda f: (f.hold is None, f.vitals.state is not State.DYING))
    ways = (
        (means, [f for f in people if within(fight, rescuer, f.id, means.reach)][: means.most])
        for means in means_of(rescuer)
    )
    return max(ways, key=lambda way: len(way[1]))


def check_rescue(doing: Doing) -> None:
    actor, people = doing.actor, doing.people
    if not people:
        raise RuleError("Choose whom to rescue.", field="targets")
    for each in people:
        name = each.who.public().name
        if each.side is not Side.BYSTANDERS:
            raise RuleError(f"{name} is no bystander.", field="targets")
        if each.withdrawn:
            where = "gone" if each.withdrawn is Kind.CARRIED_OFF else "out of danger"
            raise RuleError(f"{name} is already {where}.", field="targets")
    saved = most_saved(doing.fight, actor, people)[1]
    if len(saved) < len(people) and not doing.act.force:
        most = f"can take {counted(len(saved), 'person', 'people')} of those at once"
        raise RuleError(
            f"{actor.who.name} {most if saved else 'cannot get hold of them from there'}.",
            field="targets",
        )


def _task_for(people: list[Fighter]) -> Task | None:
    tasks = (each.plight for each in people if each.plight)
    return max(tasks, key=lambda task: task.intensity or 0, default=None)


def rescue_feat(doing: Doing) -> Feat | None:
    task = _task_for(doing.people)
    return doing.task_feat(task) if task else None


def rescue_people(play: Play, doing: Doing) -> None:
    actor, people, task = doing.actor, doing.people, _task_for(doing.people)
    roll, success = doing.roll(play, doing.task_feat(task)) if task else (None, True)
    power, whos = most_saved(play.fight, actor, people)[0].power, tuple(f.who for f in people)
    stat, master = task.stat if task else None, play.fight.master_of(actor)
    play.events.append(Rescued(actor.who, whos, success, power, stat, roll, master))
    told = len(play.events)
    for number, each in enumerate(people if success else ()):
        play.suffix = f".saved{number}"
        _make_safe(play, each)
    # Safety says it all.
    del play.events[told:]


def _make_safe(play: Play, person: Fighter) -> None:
    person.withdrawn = Kind.RESCUED
    break_contact(play, person)
    for peril in PERILS:
        rescue(play, person, peril)
    for mark in play.fight.states_on(person):
        if mark.hostile:
            end_state(play, person, mark)
    if person.vitals.state is State.DYING and not person.vitals.death_due:
        stabilize(play, person)


def check_hostage(doing: Doing) -> None:
    actor = doing.actor
    if len(doing.people) != 1 or doing.people[0] not in in_peril(doing.fight):
        raise RuleError("Choose one bystander who is in sight and not yet safe.", field="target")
    (victim,) = doing.people
    if doing.fight.side_of(actor) is Side.HEROES and not doing.act.force:
        raise RuleError("Heroes do not take hostages.", field="move")
    if actor.who.hidden:
        raise RuleError("Everyone would see a hostage. Reveal the hidden one first.")
    if doing.fight.hostage_of(actor):
        raise RuleError(f"{actor.who.name} already has a hostage.", field="move")
    if victim.hold:
        raise RuleError(f"{victim.who.public().name} is already held.", field="target")
    doing.require_within(victim.id, victim.who.public().name)


def take_hostage(play: Play, doing: Doing) -> None:
    (victim,) = doing.people
    victim.hold = Hold(doing.actor.id, full=True, shield=True)
    play.events.append(Gestured(doing.actor.who, Gesture.TAKES_HOSTAGE, (victim.who,)))


def check_guarding(doing: Doing) -> None:
    if not doing.people:
        raise RuleError("Choose whom to stand in front of.", field="target")
    for each in doing.people:
        doing.require_within(each.id, each.who.public().name)


def stand_guard(play: Play, doing: Doing) -> None:
    """Until the guard next acts, or has taken a blow for one of them."""
    guard = doing.actor
    for each in play.fight.fighters.values():
        if each in doing.people:
            each.turn.shielded_by = guard.id
        elif each.turn.shielded_by == guard.id:
            each.turn.shielded_by = ""
    guard.turn.shielding = True
    play.events.append(Gestured(guard.who, Gesture.GUARDS, tuple(f.who for f in doing.people)))


def _can_step_in(blow: Blow, hero: Fighter) -> bool:
    free = hero.standing and not (hero.fully_held or hero.rooted or hero.who.hidden)
    free = free and not hero.has(Flag.CANNOT_STRIKE)
    return free and hero is not blow.actor and within(blow.fight, hero, blow.target.id)


def intercepted(play: Play, blow: Blow) -> Blow:
    """The blow as it falls: on whoever steps in front of its target, if anyone does."""
    target = blow.target
    if blow.move.spread in WIDE or blow.form is AttackForm.ESCAPE or blow.unbidden:
        return blow
    guard = play.fight.fighters.get(target.turn.shielded_by)
    if guard and guard.turn.shielding and _can_step_in(blow, guard):
        guard.turn.shielding = False
    elif guard := _volunteer(play, blow):
        _give_up_next_action(play.fight, guard)
    else:
        return blow
    play.events.append(Gestured(guard.who, Gesture.STEPS_IN, (target.who,)))
    act = replace(blow.act, defense=Defense.NONE, areas=blow.areas)
    return replace(blow, target=guard, act=act)


def _volunteer(play: Play, blow: Blow) -> Fighter | None:
    """The table is asked only for a bystander, who has no defense of their own."""
    fight, target = play.fight, blow.target
    heroes = {
        each.id: each
        for each in fight.fighters.values()
        if fight.side_of(each) is Side.HEROES and not each.turn.owes and _can_step_in(blow, each)
    }
    unseen = blow.actor.who.hidden or target.who.hidden
    if not heroes or unseen or target.side is not Side.BYSTANDERS:
        return None
    if fight.side_of(blow.actor) is Side.HEROES:
        return None
    question = Question(
        key=f"step in:{target.id}{play.suffix}",
        topic=Topic.STEP_IN,
        fighter=target.id,
        choices=(NOBODY, *heroes),
        attackers=(blow.actor.who,),
        form=blow.form,
    )
    return heroes.get(play.ask(question).choice)


def _give_up_next_action(fight: Fight, hero: Fighter) -> None:
    if fight.phase is not Phase.READY and has_action(fight, hero):
        hero.turn.acted, hero.turn.holding = hero.turn.acted + 1, False
    else:
        hero.turn.owes = True
