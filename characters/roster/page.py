"""The roster's page, which a member and a guest with a link both get."""

from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import QueryDict

from campaigns.seats import Seat
from campaigns.web.actions import cleaned
from campaigns.web.fields import LineField, SearchField
from characters.bodies import build_of
from characters.models import Character
from characters.roster.selectors import SORTS, filing_of, labels_in_use, search_roster
from characters.selectors import Card, card_of, roster
from rules.ranks import Rank
from rules.stats import ABBREVIATIONS, ABILITIES

ON_A_PAGE = 60
SORT_CHOICES = [(key, key) for column in SORTS for key in (column, f"-{column}")]


class RosterForm(forms.Form):
    q = SearchField()
    team = LineField(required=False, widget=forms.Select)
    tag = LineField(required=False, widget=forms.Select)
    archived = forms.BooleanField(required=False)
    sort = forms.ChoiceField(required=False, choices=SORT_CHOICES)


@dataclass(frozen=True)
class Row:
    card: Card
    team: str
    tags: list[str]
    scores: list[tuple[Rank, int]]
    """In the usual form, which is what is sorted. Only for the side-by-side table."""


@dataclass(frozen=True)
class Column:
    label: str
    title: str
    sort: str
    """What a click on it asks for."""
    order: str


def roster_context(seat: Seat, query: QueryDict) -> dict[str, Any]:
    form = RosterForm(query)
    chosen = cleaned(form)
    teams, tags = labels_in_use(seat)
    for name, values in (("team", teams), ("tag", tags)):
        form.fields[name].widget.choices = [("", "Any"), *zip(values, values, strict=True)]
    page = Paginator(search_roster(seat, **chosen), ON_A_PAGE).get_page(query.get("page"))
    rows = [_row(seat, character, scored=bool(chosen["sort"])) for character in page]
    return {
        "seat": seat,
        "form": form,
        "chosen": chosen,
        "teams": teams,
        "tags_in_use": tags,
        "filtered": any(value for name, value in chosen.items() if name != "sort"),
        "page": page,
        "rows": rows,
        "heroes": [row for row in rows if row.card.side == "heroes"],
        "npcs": [row for row in rows if row.card.side == "foes"],
        "columns": _columns(chosen["sort"]),
        "archived_count": roster(seat, archived=True).count(),
    }


def _row(seat: Seat, character: Character, *, scored: bool) -> Row:
    filing, scores = filing_of(seat, character), []
    if scored:
        build = build_of(character)
        scores = [(build.rank(stat), build.abilities[stat]) for stat in ABILITIES]
    return Row(card_of(seat, character), filing.team, filing.tags, scores)


def _columns(sort: str) -> list[Column]:
    labels = ["Name", *(ABBREVIATIONS[stat] for stat in ABILITIES), "Karma"]
    columns = []
    for key, label in zip(SORTS, labels, strict=True):
        first, second = (key, f"-{key}") if key == "name" else (f"-{key}", key)
        order = {key: "ascending", f"-{key}": "descending"}.get(sort, "")
        columns.append(Column(label, key.capitalize(), second if sort == first else first, order))
    return columns
