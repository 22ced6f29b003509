"""What a seat can link to, by name."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.seats import Seat, guest_at
from characters.story.links import key_of
from rules.folding import name_order
from stories.rogues.selectors import gallery
from stories.rogues.subjects import ROGUE
from stories.subjects import SUBJECTS, Listing, Subject

MOST_SUGGESTIONS = 6


class Named(NamedTuple):
    subject: Subject
    row: Any
    name: str
    public: bool

    @property
    def in_full(self) -> str:
        """Tells it from something else of the same name."""
        return f"{self.name} ({self.subject.label_of(self.row).lower()})"


class Names:
    def __init__(self, seat: Seat) -> None:
        # What players can see comes first, so that nothing hidden takes a link from it.
        self.all = sorted(_linkable(seat), key=lambda named: not named.public)
        self.ids: set[UUID] = {named.row.pk for named in self.all}
        self._by_key: dict[str, Named] = {}
        for named in self.all:
            self._by_key.setdefault(key_of(named.name), named)
            self._by_key.setdefault(key_of(named.in_full), named)

    def find(self, key: str, *, hidden_too: bool = True) -> Named | None:
        named = self._by_key.get(key)
        return named if named and (named.public or hidden_too) else None

    def words_for(self, named: Named) -> str:
        return named.name if (self.find(key_of(named.name)) or named) is named else named.in_full


def _linkable(seat: Seat) -> Iterator[Named]:
    for subject in SUBJECTS:
        if subject.linkable:
            public = set(subject.rows(guest_at(seat.campaign)).values_list("pk", flat=True))
            for row in subject.without_texts(subject.rows(seat)):
                yield Named(subject, row, getattr(row, subject.name), row.pk in public)


class Suggestion(NamedTuple):
    words: str
    """What to type after the @."""
    listing: Listing
    hidden: bool


def suggestions(seat: Seat, typed: str) -> list[Suggestion]:
    """Names that begin with what was typed, then those with a later word that does."""
    names, key = Names(seat), key_of(typed)
    met = (Named(ROGUE, rogue, rogue.name, public=True) for rogue in gallery(seat))
    rogues = [named for named in met if not names.find(key_of(named.name))]
    keyed = ((key_of(named.name), named) for named in (*names.all, *rogues))
    fitting = [(name, named) for name, named in keyed if _has_word(name, key)]
    fitting.sort(key=lambda pair: (not pair[0].startswith(key), name_order(pair[0])))
    return [
        Suggestion(names.words_for(named), named.subject.listing(seat, named.row), not named.public)
        for _, named in fitting[:MOST_SUGGESTIONS]
    ]


def _has_word(name: str, key: str) -> bool:
    at = name.find(key)
    while at > 0 and name[at - 1].isalnum():
        at = name.find(key, at + 1)
    return at >= 0
