"""The sentence for a roll from a sheet, and the badge and working that every roll's line has."""

from campaigns.journal.lines import Badge, Line, Name, describes
from rules.attack_forms import Effect
from rules.editions import Edition
from rules.events import Seen
from rules.feats import Feat, Need, Roll
from rules.tries import Rolled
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


@describes(Rolled)
def _rolled(event: Rolled, edition: Edition) -> Line:
    subject = edition.full_name(event.stat) if event.stat else event.power or "a power"
    short = edition.short_name(event.stat) if event.stat else subject
    purpose = f"for {event.purpose}" if subject.endswith(")") else f"({event.purpose})"
    words = (Name(event.who.name), f"{subject} {purpose}" if event.purpose else subject)
    if event.roll is None:
        feat = event.unrolled
        return Line(
            "{} needs no roll for {}: success." if event.success else "{} cannot do it with {}.",
            words,
            [f"{short} {feat_text(feat)}{against_text(feat)}"] if feat else [],
            Badge("✓" if event.success else "✗", "No roll"),
        )
    if event.form and event.success is not None:
        attack = f"{event.power} ({event.purpose})" if event.purpose else event.power
        effect = event.form.effect(event.roll.color) if event.success else Effect.MISS
        told = (Name(event.who.name), attack, effect.value)
        return Line(
            "{} attacks with {}: {}.", told, working(TO_HIT, event.roll), badge_of(event.roll)
        )
    patterns = {
        None: "{} declares Karma and rolls {}.",
        True: "{} rolls {} and succeeds.",
        False: "{} rolls {} and fails.",
    }
    return Line(patterns[event.success], words, working(short, event.roll), badge_of(event.roll))
