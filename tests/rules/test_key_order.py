"""PostgreSQL's jsonb gives keys back shortest first. Nothing may turn on their order."""

import msgspec
import pytest

from rules.build import Build, Form, dump_build, load_build
from rules.creation.dice_method import progress_of, roll_everything
from rules.creation.draft import dump_draft, load_draft
from rules.differences import Difference, in_words
from rules.stats import ABILITIES, Stat


def as_jsonb(value):
    if isinstance(value, dict):
        return {key: as_jsonb(value[key]) for key in sorted(value, key=lambda k: (len(k), k))}
    return [as_jsonb(each) for each in value] if isinstance(value, list) else value


@pytest.mark.parametrize("seed", range(3))
def test_a_stored_draft_suggests_the_same_names(seed):
    rolled = roll_everything(seed)
    stored = progress_of(load_draft(as_jsonb(dump_draft(rolled.draft))))
    for key in ("name", "civilian-name"):
        assert stored.line(key).options == rolled.line(key).options


def test_a_stored_build_lists_its_abilities_as_a_sheet_does():
    scores = dict.fromkeys(ABILITIES, 10)
    surges = {Stat.FIGHTING: "rage", Stat.PSYCHE: "fear"}
    build = Build(abilities=scores, hyperkinetic=surges, forms=(Form(name="Ox", abilities=scores),))
    stored = load_build(as_jsonb(dump_build(build)))

    assert tuple(stored.abilities) == tuple(stored.forms[0].abilities) == ABILITIES
    assert list(stored.hyperkinetic) == [Stat.FIGHTING, Stat.PSYCHE]


def test_a_copys_differences_are_told_as_a_sheet_lists_them():
    stored = msgspec.convert(as_jsonb({"columns": {"fighting": 1, "psyche": 2}}), Difference)
    assert in_words(stored) == ("Fighting +1 CS", "Psyche +2 CS")
