"""The roster searched, filtered and sorted. Nothing that a seat may not read affects the answer."""

import re
from dataclasses import dataclass

from django.db.models import (
    BigIntegerField,
    Case,
    F,
    Func,
    OrderBy,
    Q,
    QuerySet,
    TextField,
    Value,
    When,
)
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce, Concat
from django.db.models.lookups import Contains

from campaigns.folding import Folded, NameOrder
from campaigns.seats import Seat
from characters.access import may_read_sheet
from characters.models import Character, Visibility
from characters.roster.models import Labels
from characters.selectors import readable_roster, roster
from rules.folding import folded, name_order
from rules.stats import ABILITIES

SORTS = ("name", *(stat.value for stat in ABILITIES), "karma")
MOST_WORDS = 8


@dataclass(frozen=True)
class Filing:
    team: str
    tags: list[str]


def filing_of(seat: Seat, character: Character) -> Filing:
    labels = getattr(character, "labels", None)
    if labels is None or not may_read_sheet(seat, character):
        return Filing("", [])
    return Filing(labels.team, _tags_in(labels.tag_text))


def labels_in_use(seat: Seat) -> tuple[list[str], list[str]]:
    """The teams, and the tags."""
    labels = Labels.objects.filter(character__in=readable_roster(seat))
    rows = labels.values_list("team", "tag_text").distinct()
    teams = sorted({team for team, _ in rows if team}, key=lambda team: (name_order(team), team))
    return teams, _tags_in(",".join(text for _, text in rows if text))


def search_roster(
    seat: Seat,
    *,
    q: str = "",
    team: str = "",
    tag: str = "",
    archived: bool = False,
    sort: str = "",
) -> QuerySet[Character]:
    """By kind, team and name. With a `sort`, only those whose numbers the seat may read."""
    characters = (readable_roster if sort else roster)(seat, archived=archived)
    readable = Q(present=True) if seat.is_judge else Q(visibility=Visibility.SHOWN)
    labels = Case(When(readable, then=_joined("labels__team", "labels__tag_text")))
    for word in folded(q).split()[:MOST_WORDS]:
        characters = characters.filter(
            Contains(Folded(_joined("name", "owner__username", labels)), word)
        )
    if team:
        characters = characters.filter(readable, labels__team=team)
    if tag:
        whole_tag = f"(^|,){re.escape(tag.lower())}(,|$)"
        characters = characters.filter(readable, labels__tag_text__regex=whole_tag)
    characters = characters.select_related("labels")
    if sort:
        return characters.order_by(_sort_key(sort), NameOrder("name"), "created_at")
    known_team = Case(When(readable, then="labels__team"))
    by_team = Coalesce(known_team, Value(""), output_field=TextField())
    return characters.order_by("kind", NameOrder(by_team), by_team, NameOrder("name"), "created_at")


def _joined(first: str, *others: str | Case) -> Concat:
    parts = (part for other in others for part in (Value(" "), other))
    return Concat(first, *parts, output_field=TextField())


def _sort_key(sort: str) -> OrderBy:
    """`sort` is one of SORTS, with a minus in front for highest first."""
    column = sort.removeprefix("-")
    others: dict[str, F | Func] = {"name": NameOrder("name"), "karma": F("karma__balance")}
    key = others.get(column) or Cast(KT(f"build__abilities__{column}"), BigIntegerField())
    return OrderBy(key, descending=sort != column)


def _tags_in(text: str) -> list[str]:
    return sorted(set(text.split(",")), key=lambda tag: (name_order(tag), tag)) if text else []
