"""Texts are folded and compared here, not in the database, so that every database finds alike.

That needs no index, but takes time in proportion to the campaign's text.
"""

import re
from dataclasses import dataclass
from uuid import UUID

from campaigns.seats import Seat
from characters.story.links import key_of
from rules.folding import folded, name_order
from stories.subjects import SUBJECTS, Listing, Subject

MOST_WORDS = 8
_WORDS_BEFORE, _WORDS_AFTER, _EXCERPT_LENGTH = 6, 14, 200
_MARKUP = re.compile(r"(?<!\w)[@#>]+|[*`]+|~~")


@dataclass
class Hit:
    subject: Subject
    id: UUID
    name: str
    """As a key."""
    missing: set[str]
    """The words not found in it so far."""
    where: str = ""
    excerpt: str = ""
    rank: tuple[bool, ...] = ()


def find(seat: Seat, query: str) -> list[Hit]:
    """Rows that have every word, in a name or in texts that the seat may read. Names come first."""
    words = key_of(query).split()[:MOST_WORDS]
    hits = [hit for subject in SUBJECTS for hit in _hits(seat, subject, words)] if words else []
    return sorted(hits, key=lambda hit: (hit.rank, name_order(hit.name)))


def _hits(seat: Seat, subject: Subject, words: list[str]) -> list[Hit]:
    hits, whole = {}, " ".join(words)
    for pk, name in subject.rows(seat).values_list("pk", subject.name):
        key = key_of(name) if subject.found_by_name else ""
        missing = {word for word in words if word not in key}
        rank = (key != whole, not key.startswith(whole), bool(missing))
        hits[pk] = Hit(subject, pk, key, missing, rank=rank)
    for text in subject.texts:
        for pk, value in subject.readable(seat, text).values_list("pk", text.field).iterator():
            if value and (hit := hits.get(pk)) and hit.missing:
                written = text.words(value)
                plain = folded(written)
                if found := {word for word in hit.missing if word in plain}:
                    hit.missing -= found
                    if not hit.excerpt:
                        hit.where, hit.excerpt = text.label, _excerpt(written, plain, found)
    return [hit for hit in hits.values() if not hit.missing]


def _excerpt(written: str, plain: str, found: set[str]) -> str:
    """Folding changes a text's length, so the place is counted in words."""
    place = len(plain[: min(map(plain.index, found)) + 1].split()) - 1
    start, end = max(place - _WORDS_BEFORE, 0), place + _WORDS_AFTER
    words = written.split(maxsplit=end)
    shown = _MARKUP.sub("", " ".join(words[start:end]))[:_EXCERPT_LENGTH].strip()
    return f"{'… ' if start else ''}{shown}{' …' if len(words) > end else ''}"


def listings(seat: Seat, hits: list[Hit]) -> list[Listing]:
    """For one page of hits."""
    rows: dict[UUID, object] = {}
    for subject in SUBJECTS:
        if ids := [hit.id for hit in hits if hit.subject is subject]:
            rows |= {row.pk: row for row in subject.without_texts(subject.among(seat, ids))}
    shown = (hit for hit in hits if hit.id in rows)
    return [hit.subject.listing(seat, rows[hit.id], hit.where, hit.excerpt) for hit in shown]
