"""The rules in our own words, and our rulings, by chapter."""

from functools import cache

import msgspec

from rules.catalogs import Source
from rules.combat.tending import HOLD_ON_COST, NEW_CHECK_COST
from rules.datafiles import read_toml
from rules.editions import EDITIONS, Edition
from rules.harm.vitals import TURN
from rules.karma import HOLDING_BACK, STAKE
from rules.stunts import ATTEMPT_KARMA
from rules.wording import signed


class Rule(msgspec.Struct, frozen=True):
    title: str
    text: str
    source: Source


class Chapter(msgspec.Struct, frozen=True):
    key: str
    title: str
    summary: str
    tables: tuple[str, ...]
    rules: tuple[Rule, ...]
    rulings: tuple[Rule, ...]


def edition_words(edition: Edition) -> dict[str, str]:
    """The ways in which editions differ, as phrases."""
    if edition.override_moves_die:
        long_shots = "The difference between the two rank numbers comes off the die."
    elif len(edition.override_karma_rates) > 1:
        long_shots = "Karma may cost double or triple, or be barred."
    else:
        long_shots = "Karma costs what it usually does."
    months = "place on the ladder" if edition.loan_months == "position" else "rank number"
    hostiles = "red, if the Judge allows it" if edition.may_ask_hostiles else "impossible"
    return {
        "roll": edition.roll_name,
        "long_shots": long_shots,
        "unskilled": signed(edition.unskilled_shift),
        "similar": signed(edition.similar_skill_shift) if edition.similar_skill_shift else "0",
        "stunts": ", ".join(f"{count} {color}" for color, count in edition.stunt_attempts.items()),
        "exhausted": ", ".join(edition.hyperexhaustive_columns),
        "surge": edition.hyperkinetic_start or "+1 CS",
        "loan_months": f"the price's {months}",
        "hostiles": f"Asking someone hostile is {hostiles}.",
    }


_FIGURES = {
    "turn": TURN,
    "stake": STAKE,
    "stunt_karma": ATTEMPT_KARMA,
    "holding_back": HOLDING_BACK,
    "hold_on": HOLD_ON_COST,
    "new_check": NEW_CHECK_COST,
}


@cache
def _chapters(edition_key: str) -> dict[str, Chapter]:
    words = edition_words(EDITIONS[edition_key]) | _FIGURES
    guide, rulings = read_toml("guide.toml"), read_toml("rulings.toml")
    if strays := rulings.keys() - guide.keys():
        raise KeyError(f"rulings.toml names chapters that guide.toml lacks: {sorted(strays)}")
    return {
        key: Chapter(
            key,
            chapter["title"],
            chapter["summary"],
            tuple(chapter["tables"]),
            tuple(
                Rule(title, text.format_map(words), Source(source))
                for title, (source, text) in chapter["rules"].items()
            ),
            tuple(Rule(title, text, Source.RULING) for title, text in rulings.get(key, {}).items()),
        )
        for key, chapter in guide.items()
    }


def chapters(edition: Edition) -> dict[str, Chapter]:
    return _chapters(edition.key)
