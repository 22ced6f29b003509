from campaigns.journal.lines import Badge, Line, Name, describes
from characters.health.display import WAYS_OUT
from characters.rolls.sentences import badge_of, working
from rules.editions import Edition
from rules.harm.events import (
    Check,
    Checked,
    Fizzled,
    HealthChanged,
    Marked,
    Outcome,
    Pool,
    Slipped,
    StateChanged,
    Toggled,
    Turnabout,
)
from rules.stats import Stat
from rules.wording import counted, mid_sentence, signed, span_text

_CHECKS = {
    Check.SLAM: "Slam check",
    Check.STUN: "Stun check",
    Check.KILL: "Kill check",
    Check.ZERO_HEALTH: "At 0 Health",
    Check.SECOND_CHANCE: "Second chance",
    Check.WAKING: "Waking",
}
_UNAFFECTED = {
    Check.SLAM: "{0} stands firm.",
    Check.STUN: "{0} shakes it off.",
    Check.KILL: "{0} escapes a mortal wound.",
    Check.WAKING: "{0} stirs.",
}
_OUTCOMES = {
    Outcome.STAGGERED: ("{0} staggers back.", ""),
    Outcome.SLAMMED: ("{0} is knocked back {1}.", "area"),
    Outcome.GRAND_SLAMMED: ("{2} {0} flies {1}.", "area"),
    Outcome.STUNNED: ("{0} is stunned for {1}.", "turn"),
    Outcome.KNOCKED_OUT: ("{0} is out cold for {1}.", "turn"),
    Outcome.WRECKED: ("{0} is put out of action.", ""),
    Outcome.DYING: ("{0} is dying.", ""),
}
# In a few words, for a tally of those in an area. An outcome's serves the turnabout of its name.
_UPSHOTS: dict[Outcome | Turnabout, str] = {
    Outcome.STAGGERED: "staggered",
    Outcome.SLAMMED: "knocked back",
    Outcome.GRAND_SLAMMED: "sent flying",
    Outcome.STUNNED: "stunned",
    Outcome.KNOCKED_OUT: "out cold",
    Outcome.WRECKED: "out of action",
    Outcome.DYING: "dying",
    Turnabout.OUT_OF_THE_FIGHT: "out of the fight",
    Turnabout.MIND_SHUT_DOWN: "mind shut down",
    Turnabout.DEATH_DUE: "at death’s door",
    Turnabout.STABILIZED: "stable",
    Turnabout.ENDURANCE_LOST: "weakened",
}
_TURNABOUTS = {
    Turnabout.OUT_OF_THE_FIGHT: "{0} is out of the fight.",
    Turnabout.KNOCKED_OUT: "{0} is unconscious{1}.",
    Turnabout.MIND_SHUT_DOWN: "{0}’s mind shuts down.",
    Turnabout.STUNNED: "{0} is stunned{1}.",
    Turnabout.RECOVERED: "{0} is no longer stunned.",
    Turnabout.WOKE: "{0} wakes up.",
    Turnabout.DYING: "{0} is dying.",
    Turnabout.HELD_ON: "{0} spends Karma to hold on for a turn.",
    Turnabout.STABILIZED: "{0} is stable, and out{1}.",
    Turnabout.DEATH_DUE: "{0} is at death’s door. The Judge has the last word.",
    Turnabout.DIED: "{0} dies.",
    Turnabout.SPARED: "{0} is alive after all.",
    Turnabout.ENDURANCE_LOST: "{0} loses a rank of Endurance.",
    Turnabout.ENDURANCE_REGAINED: "{0} regains a rank of Endurance.",
    Turnabout.MARKED: "{0}: {2}{1}.",
    Turnabout.UNMARKED: "{0}: {2} ends.",
    Turnabout.CHEATED_DEATH: "{0} cannot die, and lies helpless until some Endurance returns.",
    Turnabout.DAILY_RECOVERY: "{0} has the day’s recovery.",
}


@describes(HealthChanged)
def _health_changed(event: HealthChanged, edition: Edition) -> Line:
    name = Name(event.who.name)
    caption = "Mental" if event.pool is Pool.MENTAL else "Health"
    upshot = "healed" if event.healed else "hurt"
    if event.amount is None:
        pattern = "{} looks better." if event.healed else "{} takes damage."
        badge = Badge("↑" if event.healed else "↓", caption)
        return Line(pattern, (name,), [], badge, target=name, upshot=upshot)
    change = event.amount if event.healed else -event.amount
    badge = Badge(signed(change)[: 4 if event.amount < 1000 else 1], caption)
    if event.pool is Pool.MENTAL:
        pattern = "{} regains {} mental health." if event.healed else "{} takes {} karmic damage."
    else:
        pattern = "{} heals {}." if event.healed else "{} takes {} damage."
    upshot += f" for {event.amount}"
    return Line(pattern, (name, event.amount), [], badge, target=name, upshot=upshot)


@describes(Checked)
def _checked(event: Checked, edition: Edition) -> Line:
    pattern, unit = _OUTCOMES.get(event.outcome) or (_UNAFFECTED[event.check], "")
    if event.check is Check.ZERO_HEALTH:
        pattern = f"At 0 Health, {pattern}"
    elif event.check is Check.WAKING and event.amount:
        pattern = "{0} stays out for {1} more."
    return Line(
        pattern,
        (Name(event.who.name), counted(event.amount or 0, unit), Name("Grand slam!")),
        working(f"{_CHECKS[event.check]}, {edition.short_name(Stat.RESISTANCE)}", event.roll),
        badge_of(event.roll),
        target=event.who.name,
        upshot=_UPSHOTS.get(event.outcome, ""),
    )


@describes(StateChanged)
def _state_changed(event: StateChanged, edition: Edition) -> Line:
    unit = "hour" if event.change is Turnabout.STABILIZED else "turn"
    duration = f" for {counted(event.amount, unit)}" if event.amount else ""
    name, upshot = Name(event.who.name), _UPSHOTS.get(event.change, "")
    words = (name, duration, event.name)
    return Line(_TURNABOUTS[event.change], words, target=upshot and name, upshot=upshot)


@describes(Slipped)
def _slipped(event: Slipped, edition: Edition) -> Line:
    name, hint, badge = Name(event.who.name), ["Any aid stops the loss."], Badge("↓", "Dying")
    if event.to is None:
        return Line("{} is slipping away.", (name,), hint, badge)
    return Line("{} slips to {} Endurance.", (name, event.to.label), hint, badge)


@describes(Marked)
def _marked(event: Marked, edition: Edition) -> Line:
    source = event.source.name if event.source else ""
    ends = [
        f"For {span_text(event.seconds)}" if event.seconds else "",
        f"While {source or event.who.name} keeps it up" if event.kept_up else "",
        WAYS_OUT.get(event.way_out, ""),
    ]
    pattern = "{0}: {1}, from {2}." if source else "{0}: {1}."
    name, state = Name(event.who.name), mid_sentence(event.name)
    details = [" · ".join(filter(None, ends))] if any(ends) else []
    words = (name, event.name, Name(source), state)
    return Line(pattern, words, details, target=name, upshot=state, sequel="{0} is {3}.")


@describes(Toggled)
def _toggled(event: Toggled, edition: Edition) -> Line:
    pattern = (
        "{0} switches {1} {2}." if event.power else "{0}: {3}" + ("." if event.on else " ends.")
    )
    position = "on" if event.on else "off"
    words = (Name(event.who.name), event.power, position, event.state)
    return Line(pattern, words, [], Badge("●" if event.on else "○", position.capitalize()))


@describes(Fizzled)
def _fizzled(event: Fizzled, edition: Edition) -> Line:
    return Line("{}’s {} fails to work.", (Name(event.who.name), event.power or "power"))
