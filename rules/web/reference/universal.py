"""The Universal Table's page: the grid, and what was picked on it."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from rules.dice import parse_die
from rules.editions import Edition
from rules.errors import RuleError
from rules.feats import MAX_SHIFT, Shift, prepare
from rules.rank_text import parse_rank
from rules.ranks import LADDER, Rank
from rules.reference.results import action_rows
from rules.reference.tables import numbers_text
from rules.reference.universal import ROWS, columns_of, rolls_text
from rules.table import BANDS, Color, color_of
from rules.wording import feat_text

T = TypeVar("T")

_SHIFTS = {text: n for n in range(-MAX_SHIFT, MAX_SHIFT + 1) for text in (str(n), f"{n:+}")}


def _parse_shift(text: str) -> int:
    if text not in _SHIFTS:
        raise RuleError(f"A shift is a whole number from −{MAX_SHIFT} to {MAX_SHIFT}.")
    return _SHIFTS[text]


def table_context(typed: Mapping[str, str], edition: Edition) -> dict[str, Any]:
    errors: dict[str, str] = {}

    def read(name: str, parse: Callable[[str], T]) -> T | None:
        try:
            return parse(text) if (text := typed.get(name, "").strip()) else None
        except RuleError as error:
            errors[name] = str(error)
            return None

    def parse_column(text: str) -> Rank:
        edition.check_column(rank := parse_rank(text))
        return rank

    rank, intensity = read("rank", parse_column), read("intensity", parse_column)
    shift, die = read("shift", _parse_shift) or 0, read("die", parse_die)
    feat, actions = None, action_rows(edition)
    if rank is not None:
        feat = prepare(rank, [Shift(shift)], intensity=intensity, edition=edition)
    action = actions.get(typed.get("maneuver", ""))
    color = color_of(feat.column, die) if feat and die else None
    columns = columns_of(edition)
    return {
        "title": "Universal Table",
        "typed": typed,
        "errors": errors,
        "rank": rank,
        "intensity": intensity,
        "intensities": LADDER[1:-1],
        "die": die,
        "feat": feat,
        "color": color,
        "working": feat and feat_text(feat),
        "success": feat and color and feat.need.met_by(color),
        "bands": feat and [(c, rolls_text(rolls)) for c, rolls in BANDS[feat.column].items()],
        "maneuver": action,
        "actions": actions,
        "result": action and color and action.results[color.level],
        "maneuvers": [(row, edition.short_name(row.stat)) for row in actions.values()],
        "results": [
            (shade, [(row, row.results[shade.level]) for row in actions.values()])
            for shade in Color
        ],
        "columns": [
            {
                "rank": column,
                "numbers": numbers_text(column),
                "number": column.standard if Rank.SHIFT_0 <= column < Rank.BEYOND else "",
            }
            for column in columns
        ],
        "rows": [
            {
                "text": rolls_text(rolls),
                "first": rolls[0],
                "lit": die in rolls,
                "cells": [
                    (color_of(column, rolls[0]), feat is not None and column is feat.column)
                    for column in columns
                ],
            }
            for rolls in ROWS
        ],
    }
