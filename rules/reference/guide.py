"""The rules in our own words, and our rulings, by chapter."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from rules.attack_forms import AttackForm
from rules.catalogs import Source
from rules.combat.initiative import attack_intensities
from rules.combat.state import DODGING
from rules.combat.tending import HOLD_ON_COST, NEW_CHECK_COST
from rules.datafiles import read_toml
from rules.editions import Edition
from rules.harm.vitals import TURN
from rules.karma import HOLDING_BACK, STAKE
from rules.phrasing import applies, fields_in, phrased, sourced, untagged
from rules.reference.tables import tables
from rules.stunts import ATTEMPT_KARMA
from rules.wording import counted, listed, signed


class Rule(msgspec.Struct, frozen=True):
    title: str
    text: str
    source: Source
    marks: tuple[str, ...] = ()


class Chapter(msgspec.Struct, frozen=True):
    key: str
    title: str
    summary: str
    tables: tuple[str, ...]
    rules: tuple[Rule, ...]
    rulings: tuple[Rule, ...]


_DODGED = {"ranged": "ranged attacks", "charge": "charges", "melee": "blows", "wrestling": "grabs"}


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
    attacks = [f"{rank.label} for {n}" for n, rank in attack_intensities(edition).items()]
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
        "automatic": str(edition.automatic_gap),
        "walking": counted(edition.walking, "area"),
        "best_initiative": signed(len(edition.initiative_steps)),
        "most_attacks": str(edition.most_attacks),
        "attacks": listed(attacks, "or"),
        "extra_shift": signed(edition.extra_attack_shift),
        "failed_shift": signed(edition.failed_extra_attack_shift),
        "repeatable": listed([form.row.label.lower() for form in edition.extra_attack_forms]),
        "dodged": listed([_DODGED[kind] for kind in edition.dodged_with]),
        "dodging": signed(DODGING.columns),
        "charges_with": edition.full_name(edition.attack_stats[AttackForm.CHARGE]),
        "charge_columns": str(edition.most_charge_columns),
        "lowered": edition.lowered_endurance,
        "recovery": str(edition.recovery_turns),
    }


_FIGURES = {
    "turn": TURN,
    "stake": STAKE,
    "stunt_karma": ATTEMPT_KARMA,
    "holding_back": HOLDING_BACK,
    "hold_on": HOLD_ON_COST,
    "new_check": NEW_CHECK_COST,
}


def _rules(lines: dict[str, Any], edition: Edition) -> Iterator[Rule]:
    """A ruling is a bare text, and stays a ruling whatever it is about."""
    words = edition_words(edition) | _FIGURES
    for title, line in lines.items():
        if applies(title, edition):
            is_ruling = isinstance(line, str)
            usual, text = (Source.RULING, line) if is_ruling else line
            source, marks = (usual, ()) if is_ruling else sourced(usual, edition, *fields_in(title))
            text = phrased(text, edition).format_map(words)
            yield Rule(untagged(title), text, Source(source), marks)


@cache
def chapters(edition: Edition) -> dict[str, Chapter]:
    guide, rulings, charts = read_toml("guide.toml"), read_toml("rulings.toml"), tables(edition)
    if strays := rulings.keys() - guide.keys():
        raise KeyError(f"rulings.toml names chapters that guide.toml lacks: {sorted(strays)}")
    return {
        key: Chapter(
            key,
            chapter["title"],
            phrased(chapter["summary"], edition),
            tuple(name for name in chapter["tables"] if name in charts),
            tuple(_rules(chapter["rules"], edition)),
            tuple(_rules(rulings.get(key, {}), edition)),
        )
        for key, chapter in guide.items()
    }
