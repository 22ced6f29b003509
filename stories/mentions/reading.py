"""Links and backlinks, as one seat may see them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.seats import Seat, guest_at
from characters.story.links import Link, begins_with, key_of
from characters.story.markdown import Budget, render_markdown
from stories.mentions.models import Mention
from stories.rogues.selectors import Rogue, gallery, sheets_behind
from stories.subjects import SUBJECTS, Listing

MOST_BACKLINKS = 100
_CONTACTS = "build"

Row = TypeVar("Row")
LinksByText = dict[str, dict[str, Link | None]]


def links_among(
    seat: Seat, source_ids: Iterable[UUID], aloud: Collection[str] = ()
) -> dict[UUID, LinksByText]:
    """A guest can open no page, and so gets no links.

    `aloud` names texts that a Judge passes on to the players. There, a link to something hidden
    from them keeps the words that were typed.
    """
    found: dict[UUID, LinksByText] = defaultdict(lambda: defaultdict(dict))
    sources = list(source_ids)
    if seat.is_guest or not sources:
        return found
    bound = Mention.objects.filter(source__in=sources, active=True)
    bound = bound.exclude(target=None, text=_CONTACTS)
    mentions, targets = list(bound.order_by("words")), {}
    for subject in SUBJECTS:
        if ids := {m.target for m in mentions if m.target and m.target_kind == subject.kind}:
            for row in subject.without_texts(subject.among(seat, ids)):
                targets[row.pk] = Link(row.pk, getattr(row, subject.name), row.get_absolute_url())
    secret = _hidden_from_players(seat, [m for m in mentions if m.text in aloud])
    loose = [m for m in mentions if m.target not in targets and m.text != _CONTACTS]
    rogues = _rogues_by_name(seat) if loose else {}
    for mention in mentions:
        words, link = mention.words, targets.get(mention.target)
        links = found[mention.source][mention.text]
        if link and mention.text in aloud and link.id in secret:
            links[words] = link._replace(name=words)
        elif link or mention.text == _CONTACTS:
            links[words] = link
        elif name := next((name for name in rogues if begins_with(words, name)), ""):
            links.setdefault(name, rogues[name])
        elif mention.target:
            links[words] = None
    return found


def _hidden_from_players(seat: Seat, mentions: list[Mention]) -> set[UUID]:
    hidden: set[UUID] = set()
    for subject in SUBJECTS:
        if ids := {m.target for m in mentions if m.target and m.target_kind == subject.kind}:
            known = subject.among(guest_at(seat.campaign), ids).values_list("pk", flat=True)
            hidden |= ids - set(known)
    return hidden


def _rogues_by_name(seat: Seat) -> dict[str, Link]:
    """Longest first. A rogue has no row to tie words to, so the words alone find one."""
    links = {
        key_of(name): Link(rogue.id, name, rogue.get_absolute_url())
        for rogue in gallery(seat)
        for name in (*rogue.aliases, rogue.name)
    }
    return {name: links[name] for name in sorted(links, key=len, reverse=True)}


def links_of(seat: Seat, source_id: UUID) -> LinksByText:
    return links_among(seat, [source_id])[source_id]


def rendered(
    seat: Seat,
    rows: Iterable[Row],
    *fields: str,
    aloud: Collection[str] = (),
    length: int | None = None,
    budget: Budget | None = None,
) -> list[Row]:
    """Gives each row an `html`, with those fields rendered. The seat must be one to read them.

    `length` is for a list that shows only how each text begins.
    """
    listed: list[Any] = list(rows)
    linking = (row.pk for row in listed if any("@" in getattr(row, field) for field in fields))
    links, budget = links_among(seat, linking, aloud), budget or Budget()
    for row in listed:
        row.html = {
            f: render_markdown(getattr(row, f)[:length], links[row.pk][f], budget) for f in fields
        }
    return listed


def backlinks(seat: Seat, target_id: UUID) -> list[Listing]:
    """The rows that mention it in a text that this seat may read."""
    mentions = Mention.objects.filter(campaign=seat.campaign, target=target_id, active=True)
    return _sources_of(seat, mentions.exclude(source=target_id))


def backlinks_of_rogue(seat: Seat, rogue: Rogue) -> list[Listing]:
    """Texts that link the rogue, or a sheet that this seat knows to be behind them."""
    ids = {rogue.id, *(sheet.pk for sheet in sheets_behind(seat, rogue))}
    likely = Q(target__in=ids)
    for name in (rogue.name, *rogue.aliases):
        likely |= Q(words__startswith=key_of(name))
    mentions = Mention.objects.filter(likely, campaign=seat.campaign, active=True)
    places = list(mentions.values_list("pk", "source", "text"))
    links = links_among(seat, {source for _, source, _ in places})
    linking = [
        key
        for key, source, text in places
        if any(link and link.id in ids for link in links[source][text].values())
    ]
    return _sources_of(seat, Mention.objects.filter(pk__in=linking))


def _sources_of(seat: Seat, mentions: QuerySet[Mention]) -> list[Listing]:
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
