"""How the game writes its numbers."""

from rules.feats import Feat, Roll, Shift


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def shift_text(shift: Shift) -> str:
    return f"{signed(shift.columns)} CS {shift.reason}".strip()


def feat_text(feat: Feat) -> str:
    """`Good, +2 CS Wrestling = Remarkable`"""
    text = ", ".join([feat.base.label, *map(shift_text, feat.shifts)])
    return f"{text} = {feat.column.label}" if feat.shifts else text


def die_text(roll: Roll) -> str:
    """`rolled 34 + 12 Karma = 46`"""
    text = f"rolled {roll.die}"
    if roll.feat.die_modifier:
        text += f" {signed(roll.feat.die_modifier)} for the difference in rank"
    if roll.karma:
        rate = f" at {roll.feat.karma_rate} a point" if roll.feat.karma_rate > 1 else ""
        text += f" + {roll.karma} Karma{rate}"
    return f"{text} = {roll.total}" if roll.karma or roll.feat.die_modifier else text
