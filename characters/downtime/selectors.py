from random import Random

from msgspec.structs import replace

from rules.dice import Dice
from rules.harm.healing import Rate, health_rate, mental_rate
from rules.harm.recovery import recover
from rules.harm.scene import Scene
from rules.harm.vitals import HOUR, RECOVERING, Body, State
from rules.options import Options
from rules.wording import counted, span_text


def _rate_text(rate: Rate) -> str:
    points, seconds = rate
    if seconds == HOUR:
        return f"{counted(points, 'point')} an hour"
    return f"{counted(points, 'point')} every {span_text(seconds).removeprefix('1 ')}"


def _recovery(body: Body, options: Options) -> list[str]:
    """Tried on a copy, so that it says just what will happen."""
    turns = body.edition.recovery_turns
    due = next((tally.until for tally in body.vitals.tallies if tally.key == RECOVERING), None)
    if not (turns and due and body.conscious):
        return []
    later = Body(body.who, body.usual, replace(body.vitals))
    recover(Scene(Dice(Random(0)), options, due, body.edition), later)
    if amount := body.vitals.damage - later.vitals.damage:
        return [f"Recovers {amount} after {turns} turns without damage, once a day."]
    return ["Has had the day’s recovery."]


def outlook_of(body: Body, options: Options) -> list[str]:
    """How fast each thing that ails this body mends."""
    vitals, lines = body.vitals, []
    if vitals.state in (State.DYING, State.DEAD):
        return []
    if vitals.damage or body.deep_damage:
        lines.append(f"Heals {_rate_text(health_rate(body, options))}.")
        if body.profile.regeneration:
            lines.append(f"Regenerates {body.profile.regeneration} every 10 turns.")
        lines += _recovery(body, options)
    if vitals.mental_damage and body.edition.mental_health:
        lines.append(f"Mental health: {_rate_text(mental_rate(body, options))}.")
    if vitals.endurance_lost:
        lines.append(f"Endurance: a rank a {'day' if vitals.under_care else 'week'}.")
    return lines
