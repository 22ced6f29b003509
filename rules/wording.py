"""How the game writes its numbers."""

from rules.feats import Feat, Roll, Shift
from rules.loans import DAY, WEEK


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: float, one: str, many: str = "") -> str:
    return f"1 {one}" if number == 1 else f"{number:,.10g} {many or one + 's'}"


def listed(words: list[str], joint: str = "and") -> str:
    """`a, b and c`"""
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if words[1:] else "".join(words)


def gain_in_words(karma: int, popularity: int) -> str:
    """`+10 Karma, −2 Popularity`, without whichever is 0."""
    gains = ((karma, "Karma"), (popularity, "Popularity"))
    return ", ".join(f"{signed(amount)} {what}" for amount, what in gains if amount)


def span_text(seconds: int) -> str:
    """`1 week`, `30 days`, or in its two largest units, `2 days 3 hours`."""
    if seconds and seconds % WEEK == 0:
        return counted(seconds // WEEK, "week")
    if seconds < 600:
        return counted(max(seconds, 0) // 6, "turn")
    days, rest = divmod(seconds, DAY)
    parts = [(days, "day"), (rest // 3600, "hour"), (0 if days else rest % 3600 // 60, "minute")]
    return " ".join(counted(*part) for part in parts if part[0])


def columns_text(shift: Shift) -> str:
    return f"{signed(shift.columns)} CS"


def shift_text(shift: Shift) -> str:
    return f"{columns_text(shift)} {shift.reason}".strip()


def feat_text(feat: Feat) -> str:
    """`Good, +2 CS Wrestling = Remarkable`"""
    text = ", ".join([feat.base.label, *map(shift_text, feat.shifts)])
    return f"{text} = {feat.column.label}" if feat.shifts else text


def die_text(roll: Roll) -> str:
    """`rolled 34 + 12 Karma = 46`"""
    text = f"rolled {roll.die}"
    if (read := roll.feat.read(roll.die)) != roll.die:
        text += f", read by luck as {read}"
    if roll.feat.die_modifier:
        text += f" {signed(roll.feat.die_modifier)} for the difference in rank"
    if roll.karma:
        rate = f" at {roll.feat.karma_rate} a point" if roll.feat.karma_rate > 1 else ""
        text += f" + {roll.karma} Karma{rate}"
    return f"{text} = {roll.total}" if roll.karma or roll.feat.die_modifier else text


def mid_sentence(text: str) -> str:
    return text[:1].lower() + text[1:]


def as_sentence(text: str) -> str:
    """Typed words, with a full stop if they end on a letter or a digit."""
    return f"{text}." if text[-1:].isalnum() else text
