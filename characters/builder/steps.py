"""A step of the dice method, as its page shows it."""

from dataclasses import dataclass
from typing import Any

from rules.creation.dice_method import Progress
from rules.creation.draft import Line, RollLine, Step, Topic, steps_of
from rules.stats import ABILITIES, Stat

_INTRODUCTIONS = {
    Step.ORIGIN: "Where did the powers come from? Choose an origin, or roll for one.",
    Step.QUIRKS: "Flaws make a character, and they pay for strengths. One or two is plenty.",
    Step.ABILITIES: "Seven scores for body and mind. An ordinary person is Typical in each.",
    Step.SPLITS: "Each ability has two halves, and you may raise one by lowering the other. "
    "It is fine to skip this.",
    Step.POWERS: "The dice give each power’s category and rank. You pick the power.",
    Step.TALENTS: "Training and know-how. A talent makes the rolls that it covers easier.",
    Step.CONTACTS: "People to call on for help, equipment or a rumor.",
    Step.IDENTITY: "What does the world call you, and does it know who you are?",
}
_MEANINGS: dict[str, str] = {
    Stat.FIGHTING: "Landing and avoiding blows up close.",
    Stat.AGILITY: "Aiming, dodging and balance.",
    Stat.STRENGTH: "How hard you hit and how much you lift.",
    Stat.ENDURANCE: "Staying on your feet.",
    Stat.REASON: "Knowing things and working them out.",
    Stat.INTUITION: "Noticing things, and acting first.",
    Stat.PSYCHE: "Willpower.",
    Stat.RESOURCES: "What you can afford.",
    Topic.BAD_QUIRKS: "Each pays for a good one, or toward more powers or talents.",
    Topic.GOOD_QUIRKS: "What you keep can buy more powers, talents or contacts.",
    **dict.fromkeys(("powers", "talents", "contacts"), "How many you get without paying."),
}


@dataclass(frozen=True)
class ShownLine:
    line: Line
    meaning: str
    thrown_away: list[int]
    last: bool

    @property
    def slug(self) -> str:
        return "".join(letter if letter.isalnum() else "-" for letter in self.line.key)

    @property
    def summary(self) -> str:
        """What the result or the chosen option means."""
        if isinstance(self.line, RollLine):
            return f"{self.meaning} {self.line.note}".strip()
        chosen = (option for option in self.line.options if option.value == self.line.value)
        return next((option.summary for option in chosen), "")

    @property
    def bands(self) -> list[tuple[int, bool]]:
        """The table as a strip from 1 to 100: each row's width, and whether it was rolled."""
        assert isinstance(self.line, RollLine)
        return [(row.high - row.low + 1, row is self.line.row) for row in self.line.table.rows]


def step_page(progress: Progress, step: Step) -> dict[str, Any]:
    lines, rerolls = progress.in_step(step), progress.draft.rerolls
    every = steps_of(progress.draft.edition)
    shown = [
        ShownLine(
            line,
            _MEANINGS.get(line.key, ""),
            [reroll.die for reroll in rerolls if reroll.key == line.key],
            last=line is lines[-1],
        )
        for line in lines
    ]
    position = every.index(step)
    return {
        "step": step.value,
        "number": position + 1,
        "introduction": _INTRODUCTIONS[step],
        "lines": shown,
        "pending": lines[-1] if lines and not lines[-1].answered else None,
        "next_step": every[position + 1].value if step is not every[-1] else "",
    }


def trail(progress: Progress) -> list[tuple[str, bool]]:
    """Every step, and whether it has been reached."""
    return [(step.value, step in progress.steps) for step in steps_of(progress.draft.edition)]


def rolled_abilities(progress: Progress) -> set[str]:
    lines = (progress.line(stat.value) for stat in ABILITIES)
    return {line.key for line in lines if line and line.answered}
