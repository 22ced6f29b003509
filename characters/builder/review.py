"""A rolled character, as the last page of the dice method shows it."""

from collections.abc import Iterator
from typing import Any

from characters.sheet.figures import figures_of
from rules.build import Build, Form
from rules.catalogs import POWERS
from rules.editions import Edition
from rules.stats import ABILITIES, HALVES, Stat


def review_of(build: Build, edition: Edition) -> dict[str, Any]:
    held = [(power, "") for power in build.powers]
    held += ((power, form.name) for form in build.forms for power in form.powers)
    return {
        "described_powers": [(power, POWERS[power.name].summary, form) for power, form in held],
        "further": [*_splits(build, edition), *_standing(build)],
        "forms": [_form(build, form, edition) for form in build.forms],
    }


def _splits(build: Build, edition: Edition) -> Iterator[tuple[str, str]]:
    for stat in filter(build.is_split, ABILITIES):
        halves = (f"{_score(build, half)} {edition.word(half)}" for half in HALVES[stat])
        yield stat.capitalize(), ", ".join(halves)


def _standing(build: Build) -> Iterator[tuple[str, str]]:
    yield "Resources", _score(build, Stat.RESOURCES)
    popularity = str(build.popularity)
    if build.is_split(Stat.POPULARITY):
        popularity += f", and {build.score(Stat.SECONDARY_IDENTITY)} as a civilian"
    yield "Popularity", popularity.replace("-", "−")


def _score(build: Build, stat: Stat) -> str:
    return f"{build.rank(stat).label} ({build.score(stat)})"


def _form(build: Build, form: Form, edition: Edition) -> dict[str, Any]:
    worn = build.in_form(form.id)
    return {
        "name": form.name,
        "abilities": [(s.capitalize(), worn.rank(s), worn.score(s)) for s in form.abilities],
        "totals": figures_of(worn, edition).totals[:1],
    }
