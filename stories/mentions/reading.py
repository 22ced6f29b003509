"""Links and backlinks, as one seat may see them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar
from uuid import UUID

from campaigns.seats import Seat
from characters.story.links import Link
from characters.story.markdown import render_markdown
from stories.mentions.models import Mention
from stories.subjects import SUBJECTS, Listing

MOST_BACKLINKS = 100

Row = TypeVar("Row")
LinksByText = dict[str, dict[str, Link | None]]


def links_among(seat: Seat, source_ids: Iterable[UUID]) -> dict[UUID, LinksByText]:
    """A guest can open no page, and so gets no links."""
    found: dict[UUID, LinksByText] = defaultdict(lambda: defaultdict(dict))
    sources = list(source_ids)
    if seat.is_guest or not sources:
        return found
    bound = Mention.objects.filter(source__in=sources, active=True).exclude(target=None)
    mentions, targets = list(bound.order_by("words")), {}
    for subject in SUBJECTS:
        if ids := {m.target for m in mentions if m.target and m.target_kind == subject.kind}:
            for row in subject.without_texts(subject.among(seat, ids)):
                targets[row.pk] = Link(row.pk, getattr(row, subject.name), row.get_absolute_url())
    for mention in mentions:
        found[mention.source][mention.text][mention.words] = targets.get(mention.target)
    return found


def links_of(seat: Seat, source_id: UUID) -> LinksByText:
    return links_among(seat, [source_id])[source_id]


def rendered(seat: Seat, rows: Iterable[Row], *fields: str) -> list[Row]:
    """Gives each row an `html`, with those fields rendered. The seat must be one to read them."""
    listed: list[Any] = list(rows)
    linking = (row.pk for row in listed if any("@" in getattr(row, field) for field in fields))
    links = links_among(seat, linking)
    for row in listed:
        row.html = {f: render_markdown(getattr(row, f), links[row.pk][f]) for f in fields}
    return listed


def backlinks(seat: Seat, target_id: UUID) -> list[Listing]:
    """The rows that mention it in a text that this seat may read."""
    mentions = Mention.objects.filter(campaign=seat.campaign, target=target_id, active=True)
    mentions = mentions.exclude(source=target_id)
    texts, found = set(mentions.values_list("kind", "text").distinct()), {}
    for subject in SUBJECTS:
        for text in subject.texts:
            if (subject.kind, text.name) in texts:
                sources = mentions.filter(text=text.name).values("source")
                rows = subject.without_texts(subject.readable(seat, text).filter(pk__in=sources))
                for row in rows[:MOST_BACKLINKS]:
                    if row.pk not in found:
                        found[row.pk] = subject.listing(seat, row, text.label)
    return list(found.values())[:MOST_BACKLINKS]
