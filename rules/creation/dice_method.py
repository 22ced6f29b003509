"""Rolling a character, a die at a time or all at once. Every change gives a new draft."""

from random import Random

import msgspec
from msgspec.structs import replace

from rules.creation.draft import (
    STEP_NEEDS,
    TEXT_LENGTH,
    ChoiceLine,
    Draft,
    Line,
    Reroll,
    RollLine,
    Step,
    has,
    steps_of,
)
from rules.creation.sheet import Hero
from rules.creation.steps import body, life, powers
from rules.creation.tables import ORIGINS
from rules.creation.taste import choose_for
from rules.creation.walk import Chooser, Roller, UnansweredError, Walk
from rules.dice import Dice
from rules.editions import CORE, Edition
from rules.errors import RuleError
from rules.options import Options
from rules.playable import playable

_STEPS = {
    Step.ORIGIN: body.origin,
    Step.QUIRKS: body.quirks,
    Step.ABILITIES: body.abilities,
    Step.SPLITS: body.splits,
    Step.POWERS: powers.powers,
    Step.TALENTS: life.talents,
    Step.CONTACTS: life.contacts,
    Step.IDENTITY: life.identity,
}
_USUAL = Options()


class Progress(msgspec.Struct, frozen=True):
    draft: Draft
    lines: tuple[Line, ...]
    """Every roll and choice so far, in order, ending with the pending one."""
    hero: Hero
    """The character so far. Abilities are Typical until they are rolled."""
    quirk_points: int
    all_lines: tuple[Line, ...] = ()
    """Those that were answered, even if the edition has since set them aside."""

    @property
    def shown_hero(self) -> Hero:
        """As the edition plays it. `hero` is the one to store."""
        return replace(self.hero, build=playable(self.hero.build, self.draft.edition))

    @property
    def pending(self) -> Line | None:
        return None if self.lines[-1].answered else self.lines[-1]

    @property
    def done(self) -> bool:
        return self.pending is None

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps that have been reached."""
        every = steps_of(self.draft.edition)
        return every[: every.index(self.lines[-1].step) + 1]

    def in_step(self, step: Step) -> tuple[Line, ...]:
        return tuple(line for line in self.lines if line.step is step)

    def line(self, key: str) -> Line | None:
        return next((line for line in self.lines if line.key == key), None)


def new_draft(
    options: Options = _USUAL, *, villain: bool = False, origin: str = "", edition: Edition = CORE
) -> Draft:
    """The campaign's options are copied in, so that changing them never spoils a draft."""
    if origin and origin not in ORIGINS:
        raise RuleError("There is no such origin.", field="origin")
    return Draft(
        villain=villain,
        origin=origin,
        lowest_numbers=options.lowest_numbers or edition.lowest_numbers,
        rank_conditionals=options.rank_conditionals and edition.rank_conditionals,
        edition_key=edition.key,
    )


def progress_of(draft: Draft) -> Progress:
    return _walk(draft)


def roll(draft: Draft, key: str, dice: Dice, *, real: int | None = None) -> Draft:
    """Makes the pending roll, or takes a real die for it. A second tap changes nothing."""
    line = _roll_line(draft, key)
    return draft if line.answered else _with_die(draft, line, dice, real)


def reroll(draft: Draft, key: str, dice: Dice, *, real: int | None = None) -> Draft:
    """Throws a die away for a new one, and keeps the old one on record."""
    line = _roll_line(draft, key)
    if line.die is None or line.row is None:
        raise RuleError("That has not been rolled yet.", field="key")
    thrown_away = Reroll(key, line.label, line.die, line.row.label)
    return _with_die(replace(draft, rerolls=(*draft.rerolls, thrown_away)), line, dice, real)


def roll_step(draft: Draft, step: Step, dice: Dice, *, real: int | None = None) -> Draft:
    """Makes a step's rolls, as far as its next open choice. A real die is the first of them."""
    pending = _walk(draft).pending
    if real is not None and isinstance(pending, RollLine) and pending.step is step:
        draft = _with_die(draft, pending, dice, real)
    return _walk(draft, lambda line: dice.d100(line.key) if line.step is step else None).draft


def choose(draft: Draft, key: str, value: str) -> Draft:
    """Answers a choice, or changes its answer."""
    line = _walk(draft).line(key)
    if not isinstance(line, ChoiceLine):
        raise RuleError("That choice is not open.", field="key")
    value = " ".join(value.split())
    if line.free and (len(value) > TEXT_LENGTH or not value.isprintable()):
        raise RuleError(f"Use up to {TEXT_LENGTH} ordinary characters.", field="value")
    if not line.accepts(value):
        raise RuleError("Fill this in." if line.free else "Pick one of these.", field="value")
    return replace(draft, choices=draft.choices | {key: value})


def choose_origin(draft: Draft, origin: str) -> Draft:
    """Picks the origin. A die that was rolled for it counts as thrown away."""
    if origin not in ORIGINS:
        raise RuleError("There is no such origin.", field="origin")
    line = _walk(draft).line("origin")
    if isinstance(line, RollLine) and line.die and line.row:
        if line.row.label == origin:
            return draft
        thrown_away = Reroll(line.key, line.label, line.die, line.row.label)
        draft = replace(draft, rerolls=(*draft.rerolls, thrown_away))
    return replace(draft, origin=origin)


def fill(draft: Draft, random: Random, *, step: Step | None = None) -> Progress:
    """Rolls and chooses whatever is left, in one step or in all of them.

    Without a step, the defaults that the player has passed over are left as they are.
    """
    seen = {line.key for line in _walk(draft).lines if line.answered}

    def wanted(line: Line) -> bool:
        return line.step is step if step else line.key not in seen

    return _walk(
        draft,
        lambda line: random.randint(1, 100) if wanted(line) else None,
        lambda line, sheet: choose_for(line, sheet, random) if wanted(line) else None,
    )


def roll_everything(
    seed: int,
    options: Options = _USUAL,
    *,
    villain: bool = False,
    origin: str = "",
    edition: Edition = CORE,
) -> Progress:
    """A whole character, who is the same again from the same seed."""
    draft = new_draft(options, villain=villain, origin=origin, edition=edition)
    # As text, because Random gives a number and its negative the same sequence.
    return fill(draft, Random(str(seed)))


def _roll_line(draft: Draft, key: str) -> RollLine:
    line = _walk(draft).line(key)
    if not isinstance(line, RollLine):
        raise RuleError("That roll is not open.", field="key")
    return line


def _with_die(draft: Draft, line: RollLine, dice: Dice, real: int | None) -> Draft:
    die = dice.d100(line.key) if real is None else real
    line.table.row_of(die)
    others = tuple(key for key in draft.real_dice if key != line.key)
    typed = others if real is None else (*others, line.key)
    return replace(draft, rolls=draft.rolls | {line.key: die}, real_dice=typed)


def _walk(draft: Draft, roller: Roller | None = None, chooser: Chooser | None = None) -> Progress:
    walk = Walk(draft, roller, chooser)
    try:
        for walk.step, take in _STEPS.items():
            with walk.needing(STEP_NEEDS.get(walk.step)):
                take(walk)
    except UnansweredError:
        pass
    filled = replace(draft, rolls=walk.rolls, choices=walk.choices)
    return Progress(
        filled,
        lines=tuple(line for line in walk.lines if has(walk.edition, line.needs)),
        hero=walk.sheet.hero(),
        quirk_points=walk.sheet.quirk_points if walk.edition.quirks else 0,
        all_lines=tuple(line for line in walk.lines if line.answered),
    )
