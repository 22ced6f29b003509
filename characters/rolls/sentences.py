"""The sentence for a roll from a sheet."""

from campaigns.journal.lines import Badge, Line, Name, describes
from characters.roll_lines import TO_HIT, against_text, badge_of, working
from rules.attack_forms import Effect
from rules.editions import Edition
from rules.tries import Rolled
from rules.wording import feat_text

__all__ = ["TO_HIT", "against_text", "badge_of", "working"]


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
