from campaigns.journal.lines import Line, Name, describes
from characters.roll_lines import badge_of, working
from rules.editions import Edition
from rules.harm.vitals import SPENT
from rules.hyper.events import Swing, Swung
from rules.stats import Stat
from rules.wording import columns_text, span_text

_SWINGS = {
    Swing.SURGED: "{0}’s {1} surges to {2}.",
    Swing.CLIMBED: "{0}’s {1} climbs to {2}.",
    Swing.LINGERS: "The stimulus is gone, but {0}’s {1} stays {2} for {3}.",
    Swing.SUBSIDED: "{0}’s {1} falls back to {2}.",
    Swing.RECOVERED: "{0} is over the comedown.",
    Swing.CALMED: "{0} is back to normal, with no comedown.",
    Swing.DRAINED: "{0}’s {1} needs {3} of rest.",
    Swing.RESTED: "{0}’s {1} is rested.",
    Swing.BURNED_OUT: "{0}’s {1} burns out.",
    Swing.RESTORED: "{0}’s {1} is restored.",
    Swing.ENDURANCE_KEPT: "{0} comes through the burnout unharmed.",
    Swing.ENDURANCE_BURNED: "{0}’s Endurance drops permanently to {2}.",
    Swing.ENDURANCE_RESTORED: "{0} gets back the Endurance lost to a burnout.",
}


@describes(Swung)
def _swung(event: Swung, edition: Edition) -> Line:
    pattern = _SWINGS[event.swing]
    if event.swing is Swing.SUBSIDED and event.seconds:
        pattern += f" The comedown is {columns_text(SPENT)} for {{3}}."
    what = edition.full_name(event.stat) if event.stat else event.power
    rank = "" if event.rank is None else event.rank.label
    return Line(
        pattern,
        (Name(event.who.name), what, rank, span_text(event.seconds)),
        working(f"Burnout, {edition.short_name(Stat.ENDURANCE)}", event.roll),
        badge_of(event.roll),
    )
