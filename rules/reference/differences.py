"""The editions side by side."""

from rules.build import Conditional
from rules.descriptions import score_text
from rules.editions import EDITIONS, Edition
from rules.reference.guide import edition_words
from rules.reference.tables import Table, tables
from rules.stats import Stat


def _traits(edition: Edition) -> dict[str, str]:
    words = edition_words(edition)
    running = "; ".join(": ".join(row) for row in tables(edition)["running"].rows)
    aftermath = "1d10 turns after its stimulus; then −2 CS for as long as it ran, with no restart"
    return {
        "A roll is called": words["roll"],
        "Shift A, B and C": "Yes" if edition.lettered_shifts else "No",
        "Bands of ranks": ", ".join(edition.bands) or "Unnamed",
        "Halves of Strength": f"{edition.word(Stat.UPPER)}, {edition.word(Stat.LOWER)}",
        "Lifting uses": edition.short_name(edition.lifts_with),
        "Stunt attempts": words["stunts"],
        "No talent; a similar one": f"{words['unskilled']} CS; {words['similar']} CS",
        "Months of a loan": words["loan_months"].capitalize(),
        "An impossible roll, if allowed": f"Red. {words['long_shots']}",
        "An automatic roll, if called for": "Green, with the difference added to the die"
        if edition.override_moves_die
        else "Green (ruling)",
        "Running, in areas a turn": running,
        "Hostile NPCs": words["hostiles"],
        "Hyperexhaustive is written": score_text(20, Conditional.HYPEREXHAUSTIVE, edition),
        "Hyperexhaustive uses roll on": words["exhausted"],
        "Burning a power out": "Also a red Endurance roll, or a rank is lost for good"
        if edition.burnout_risks_endurance
        else "Costs only the power",
        "A hyperkinetic surge starts at": words["surge"],
        "A surge ends": aftermath if edition.hyperkinetic_aftermath else "With its stimulus",
        "Controlling a surge": "−1 CS for each rank above Psyche (will)"
        if edition.hyperkinetic_control_penalty
        else "No penalty",
    }


_BY_EDITION = [_traits(edition) for edition in EDITIONS.values()]

DIFFERENCES = Table(
    "editions",
    None,
    "Differences between editions",
    ("Rule", *(edition.name for edition in EDITIONS.values())),
    tuple((name, *(traits[name] for traits in _BY_EDITION)) for name in _BY_EDITION[0]),
)
