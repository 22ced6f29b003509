"""The badge and the working that every roll's line in the journal has."""

from campaigns.journal.lines import Badge
from rules.events import Seen
from rules.feats import Feat, Need, Roll
from rules.wording import die_text, feat_text

TO_HIT = "To hit:"


def badge_of(roll: Seen | None) -> Badge | None:
    if roll is None:
        return None
    face = roll.total if isinstance(roll, Roll) else roll.die and min(roll.die + roll.karma, 100)
    return Badge(str(face or ""), roll.color.value, roll.color)


def against_text(feat: Feat) -> str:
    if feat.intensity is None:
        return f" · needs {feat.need}" if feat.need in (Need.YELLOW, Need.RED) else ""
    allowed = ", by the Judge’s call" if feat.overridden else ""
    need = f"needs {feat.need}" if feat.need.color else feat.need.value
    return f" · against {feat.intensity.label}, {need}{allowed}"


def working(what: str, roll: Seen | None) -> list[str]:
    """A detail line, for a roll whose working the reader may see."""
    if not isinstance(roll, Roll):
        return []
    text = f"{what} {feat_text(roll.feat)}{against_text(roll.feat)}"
    return [text if roll.total == roll.die and not roll.karma else f"{text} · {die_text(roll)}"]
