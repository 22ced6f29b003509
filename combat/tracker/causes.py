"""What led to a question: who did what, and for how much."""

from functools import partial

from campaigns.journal.lines import Line, line_for, load_event
from combat.order_view import names_for
from combat.play.pending import Pending
from combat.table import Table
from rules.attack_forms import Effect
from rules.combat.actions import Act
from rules.combat.events import Attacked, Squeezed
from rules.combat.moves import move_for
from rules.combat.play import Question, Topic
from rules.combat.scene_moves import SCENE_MOVE_NAMES
from rules.combat.state import Fighter
from rules.errors import RuleError
from rules.events import Event
from rules.harm.events import HealthChanged
from rules.wording import mid_sentence

_MOST_LINES = 3


def causes_of(table: Table, flight: Pending, question: Question, *, public: bool) -> list[Line]:
    """The blows that have landed on whoever is asked, or else the action that is under way."""
    told = flight.public_so_far if public else flight.so_far
    if question.topic is Topic.SLAM_INTO:
        return [line_for(event, table.fight.edition) for event in told[-2:]]
    blows = [event for event in told if _lands_on(load_event(event), question.fighter)]
    # Earlier blows of a volley have nothing to do with the next one's defense.
    if blows and question.topic is not Topic.STEP_IN and question.purpose != "defense":
        earlier = blows[: 1 - _MOST_LINES] if len(blows) > _MOST_LINES else []
        lines = [line_for(event, table.fight.edition) for event in blows[len(earlier) :]]
        return [_summed_up(list(map(load_event, earlier))), *lines] if earlier else lines
    act = flight.action
    if isinstance(act, Act) and (line := _attempt(table, act, question, public)):
        return [line]
    return [line_for(event, table.fight.edition) for event in told[-1:]]


def killing_blow(flight: Pending, key: str) -> Attacked | None:
    """The latest blow to land on them, if it was a kill result."""
    blows = (event for event in map(load_event, reversed(flight.so_far)) if _lands_on(event, key))
    blow = next(blows, None)
    return blow if isinstance(blow, Attacked) and blow.effect is Effect.KILL else None


def _summed_up(blows: list[Event]) -> Line:
    dealt = [b.amount if isinstance(b, HealthChanged) else getattr(b, "dealt", 0) for b in blows]
    total = "" if None in dealt else f", for {sum(filter(None, dealt))} in all"
    return Line("{} earlier hits land{}.", (str(len(blows)), total))


def _lands_on(event: Event, key: str) -> bool:
    match event:
        case Attacked(target=who) | Squeezed(victim=who) | HealthChanged(who=who, healed=False):
            return who.id == key and getattr(event, "effect", "") != "miss"
    return False


def _attempt(table: Table, act: Act, question: Question, public: bool) -> Line | None:
    """A foe's power and its damage stay secret until the blow lands."""

    def seen(keys: tuple[str, ...]) -> list[Fighter]:
        fighters = filter(None, map(table.fight.fighters.get, keys))
        return [each for each in fighters if not (public and each.who.hidden)]

    named = partial(names_for, public=public)
    actors = seen(act.actors)
    targets = seen(act.targets if question.fighter in act.actors else (question.fighter,))
    try:
        move = move_for(actors[0], act) if actors else None
    except RuleError:
        return None
    if move is None:
        return None
    # A thing that is thrown is in plain sight, though the force behind it is not.
    secret, several = public and actors[0].who.veiled, len(actors) > 1
    if not targets:
        if move.name in SCENE_MOVE_NAMES.values() and not secret:
            pattern = "{} try to {}." if several else "{} tries to {}."
            return Line(pattern, (named(actors), mid_sentence(move.name)))
        what = "a power" if secret else move.name
        return Line("{} use {}." if several else "{} uses {}.", (named(actors), what))
    what = move.name
    if secret and act.wielded:
        what = act.wielded.name
    elif secret:
        label = move.weapon.form.row.label.lower() if move.weapon else ""
        what = f"{'an' if label[:1] in 'aeiou' else 'a'} {label} attack" if label else "a power"
    elif move.hurts and move.weapon:
        damage = move.weapon.damage if act.damage is None else act.damage
        what += f", for {damage} {move.weapon.deals}"
    verb = ("attack" if move.is_attack else "target") + ("" if several else "s")
    return Line(f"{{}} {verb} {{}} with {{}}.", (named(actors), named(targets), what))
