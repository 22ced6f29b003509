from rules.harm.healing import Rate, health_rate, mental_rate
from rules.harm.vitals import HOUR, Body, State
from rules.options import Options
from rules.wording import counted, span_text


def _rate_text(rate: Rate) -> str:
    points, seconds = rate
    if seconds == HOUR:
        return f"{counted(points, 'point')} an hour"
    return f"{counted(points, 'point')} every {span_text(seconds).removeprefix('1 ')}"


def outlook_of(body: Body, options: Options) -> list[str]:
    """How fast each thing that ails this body mends."""
    vitals, lines = body.vitals, []
    if vitals.state in (State.DYING, State.DEAD):
        return []
    if vitals.damage or vitals.negative_damage:
        lines.append(f"Heals {_rate_text(health_rate(body, options))}.")
        if body.profile.regeneration:
            lines.append(f"Regenerates {body.profile.regeneration} every 10 turns.")
    if vitals.mental_damage:
        lines.append(f"Mental health: {_rate_text(mental_rate(body, options))}.")
    if vitals.endurance_lost:
        lines.append(f"Endurance: a rank a {'day' if vitals.under_care else 'week'}.")
    return lines
