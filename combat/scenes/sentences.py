"""The sentences for bystanders, things, vehicles, hazards, countdowns and chases."""

from campaigns.journal.lines import Badge, Line, Name, copied, describes
from characters.roll_lines import badge_of, working
from combat.sentences import names
from rules.combat.props import ChaseEnd
from rules.combat.scene.events import (
    Attempted,
    Broke,
    Careered,
    Chased,
    Crashed,
    Dented,
    Effort,
    Gesture,
    Gestured,
    Maneuver,
    RanOut,
    Rescued,
    Smashed,
    Staged,
    Staging,
    Steered,
)
from rules.editions import Edition
from rules.events import Who
from rules.wording import as_sentence, counted, listed, mid_sentence

_IN_PIECES = "in pieces"
_GESTURES = {
    Gesture.TAKES_HOSTAGE: "{0} takes {1} hostage!",
    Gesture.HITS_HOSTAGE: "The hostage, {1}, is in the way!",
    Gesture.GUARDS: "{0} stands in front of {1}.",
    Gesture.STEPS_IN: "{0} steps in front of {1}!",
    Gesture.THROWS: "{0} hurls {1}.",
    Gesture.SWINGS: "{0} swings {1}.",
    Gesture.AIMS: "{0} rams with {1}.",
    Gesture.TAKES_COVER: "{0} takes cover behind {1}.",
    Gesture.HOLDS_UP: "{0} holds up {1} as a shield.",
    Gesture.BOARDS: "{0} gets into {1}.",
    Gesture.TAKES_THE_WHEEL: "{0} takes the controls of {1}.",
    Gesture.GETS_OUT: "{0} gets out of {1}.",
}
# On success, then on failure. {0} is who, {1} the prop, {2} the means and {3} the task.
_EFFORTS = {
    Effort.BREAK: ("{0} smashes {1}{2}!", "{0} cannot break {1}{2}."),
    Effort.END_HAZARD: ("{0} manages to {3} {1}{2}!", "{0} fails to {3} {1}{2}."),
    Effort.TASK: ("{0} gains on “{1}”: {3}.", "{0} gets nowhere with “{1}”: {3}."),
}
# {0} is the driver, {1} the vehicle and {2} its pace.
_LOST_IT = "{0} loses control of {1}!"
_MANEUVERS = {
    Maneuver.FASTER: ("{0} drives {1} at {2} a turn.", ""),
    Maneuver.SLOWER: ("{0} slows {1} to {2} a turn.", ""),
    Maneuver.STOP: ("{0} brings {1} to a dead stop.", _LOST_IT),
    Maneuver.TURN: ("{0} wrenches {1} around.", _LOST_IT),
    Maneuver.STUNT: ("{0} pulls off a stunt in {1}.", _LOST_IT),
    Maneuver.SPEED: ("{0} pushes {1} to {2} a turn.", _LOST_IT),
    Maneuver.KEEP_CONTROL: ("{0} keeps control of {1}.", "{1} goes out of control!"),
    Maneuver.REGAIN_CONTROL: ("{0} gets {1} under control.", "{0} cannot get {1} under control."),
    Maneuver.KEEP_UP: ("{0} makes the turn.", "{0} misses the turn, and loses ground."),
}
_CHASES = {
    None: "{0} is {2} ahead of {1}.",
    ChaseEnd.CAUGHT: "{1} catches up with {0}!",
    ChaseEnd.ESCAPED: "{0} gets away!",
}
_STAGINGS = {
    Staging.ADDED: "New in the scene: {}.",
    Staging.REVEALED: "Suddenly: {}!",
    Staging.CHANGED: "The Judge adjusts “{}”.",
    Staging.REMOVED: "Taken out of the scene: {}.",
    Staging.ENDED: "That is the end of “{}”.",
}


def _name(who: Who | None, otherwise: str = "") -> Name | str:
    return Name(who.name) if who else otherwise


def _crowd(whos: tuple[Who, ...]) -> Name:
    """`4 of Night crew`."""
    kinds = {copied(who.name) for who in whos}
    return Name(f"{len(whos)} of {kinds.pop()}") if len(kinds) == 1 < len(whos) else names(whos)


def _breaks(thing: Who | None, broken: bool) -> tuple[str, str] | None:
    return (thing.name, _IN_PIECES) if thing and broken else None


@describes(Rescued)
def _rescued(event: Rescued, edition: Edition) -> Line:
    pattern = "{0} gets {1} to safety" if event.success else "{0} cannot reach {1}"
    pattern += (", by {2}" if event.power else "") + ("!" if event.success else ".")
    details = working(edition.short_name(event.stat), event.roll) if event.stat else []
    unrolled = Badge("✓", "Saved") if event.success else Badge("✗", "Too hard")
    words = (_name(event.who), _crowd(event.saved), event.power)
    return Line(pattern, words, details, badge_of(event.roll) or unrolled)


@describes(Gestured)
def _gestured(event: Gestured, edition: Edition) -> Line:
    return Line(_GESTURES[event.gesture], (_name(event.who), _crowd(event.others)))


def _task_pattern(event: Attempted, *, finished: bool) -> str:
    """A countdown's name may be a whole sentence, so it is quoted. {4} is what stops it."""
    if not event.task:
        return "{0} stops “{1}”!" if finished else _EFFORTS[event.effort][not event.success]
    if finished:
        return "{0} manages to {4}, which stops “{1}”!"
    return "{0} helps to {4}: {3}." if event.success else "{0} fails to {4}: still {3}."


@describes(Attempted)
def _attempted(event: Attempted, edition: Edition) -> Line:
    pattern, task = _EFFORTS[event.effort][not event.success], mid_sentence(event.task)
    deed = ""
    if event.successes:
        done, needed = event.successes
        pattern = _task_pattern(event, finished=done >= needed)
        deed, task = task, f"{done} of {needed}"
    rolled = edition.short_name(event.stat) if event.stat else event.means or "Strength"
    means = f" with {event.means}" if event.means else ""
    unrolled = Badge("✓", "Certain") if event.success else Badge("✗", "Too hard")
    words = (_name(event.who), _name(event.prop), means, task, deed)
    implies = _breaks(event.prop, event.success and event.effort is Effort.BREAK)
    badge = badge_of(event.roll) or unrolled
    return Line(pattern, words, working(rolled, event.roll), badge, implies=implies)


@describes(Broke)
def _broke(event: Broke, edition: Edition) -> Line:
    return Line(
        "{} is in pieces.", (_name(event.thing),), target=event.thing.name, upshot=_IN_PIECES
    )


@describes(Smashed)
def _smashed(event: Smashed, edition: Edition) -> Line:
    pattern = "{0} flies through {1}" if event.through else "{0} is stopped by {1}"
    pattern += ", for {2} more." if event.damage else "."
    return Line(
        pattern,
        (_name(event.who), _name(event.thing), event.damage),
        target=event.who.name,
        upshot=f"{'through' if event.through else 'into'} {event.thing.name}",
        implies=_breaks(event.thing, event.through),
    )


@describes(Steered)
def _steered(event: Steered, edition: Edition) -> Line:
    driver = _name(event.driver) or _name(event.vehicle)
    if event.driver is None and event.maneuver is not Maneuver.KEEP_UP:
        driver = "Someone"
    words = (driver, _name(event.vehicle), counted(event.pace, "area"))
    details = working("Control" if event.vehicle else "Balance", event.roll)
    return Line(_MANEUVERS[event.maneuver][not event.success], words, details, badge_of(event.roll))


@describes(Dented)
def _dented(event: Dented, edition: Edition) -> Line:
    lost = listed([name.capitalize() for name in event.lost])
    pattern = "{0} loses a rank of {1}." if event.lost else "{0} holds together."
    pattern += " The blow gets through to those inside." * event.passed_on
    words = (_name(event.vehicle), lost)
    details, upshot = working("Body", event.roll), "dented" if event.lost else ""
    return Line(
        pattern, words, details, badge_of(event.roll), target=event.vehicle.name, upshot=upshot
    )


@describes(Crashed)
def _crashed(event: Crashed, edition: Edition) -> Line:
    pattern = "{0} plows through" if event.through else "{0} crashes"
    pattern += (" {1}!" if event.through else " into {1}!") if event.obstacle else "!"
    if event.through and event.into_someone:
        pattern = "{0} keeps going."
    words = (_name(event.vehicle), _name(event.obstacle))
    badge = badge_of(event.roll) or Badge("!", "Crash")
    implies = _breaks(event.obstacle, event.through)
    return Line(pattern, words, working("Body or Speed", event.roll), badge, implies=implies)


@describes(Careered)
def _careered(event: Careered, edition: Edition) -> Line:
    pattern = "{0} runs on, out of control."
    if event.stories is not None:
        pattern = (
            "{0} is falling, with {1} to go." if event.stories else "{0} drops out of the sky."
        )
    return Line(pattern, (_name(event.vehicle), counted(event.stories or 0, "story", "stories")))


@describes(Chased)
def _chased(event: Chased, edition: Edition) -> Line:
    words = (_name(event.quarry), _name(event.pursuer, "the pursuit"), counted(event.gap, "area"))
    return Line(_CHASES[event.end], words, badge=Badge(str(event.gap), "Gap"))


@describes(RanOut)
def _ran_out(event: RanOut, edition: Edition) -> Line:
    words = (_name(event.countdown), as_sentence(event.consequence))
    pattern = "Time is up: {0}! {1}" if event.consequence else "Time is up: {0}!"
    return Line(pattern, words, badge=Badge("0", "Time"))


@describes(Staged)
def _staged(event: Staged, edition: Edition) -> Line:
    return Line(_STAGINGS[event.staging], (_name(event.prop),))
