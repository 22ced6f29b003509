"""A list of entries that can be looked up by name and searched."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

import msgspec

from rules.caching import cached_by_size
from rules.catalogs.entries import Entry
from rules.datafiles import read_catalog
from rules.folding import folded
from rules.searching import Match, Term, Wording, terms_in, words_in

E = TypeVar("E", bound=Entry)


def _key(text: str) -> str:
    return "".join(words_in(text))


class Catalog(Generic[E]):
    def __init__(self, key: str, entries: Iterable[E]) -> None:
        self.key = key
        self._entries = tuple(entries)
        self._by_name = {entry.name: entry for entry in self._entries}
        self._by_key = {
            _key(name): entry for entry in self._entries for name in (entry.name, *entry.aliases)
        }
        self._by_category: dict[str, tuple[E, ...]] = {}
        for entry in self._entries:
            self._by_category[entry.category] = (*self.in_category(entry.category), entry)

    @classmethod
    def load(cls, key: str, kind: type[E]) -> "Catalog[E]":
        """Reads a file of `[category.name]` tables."""
        return cls(
            key,
            (
                msgspec.convert(fields | {"name": name, "category": category}, kind)
                for category, entries in read_catalog(key).items()
                for name, fields in entries.items()
            ),
        )

    def __iter__(self) -> Iterator[E]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, name: str) -> E:
        return self._by_name.get(name) or self._by_key[_key(name)]

    @property
    def categories(self) -> tuple[str, ...]:
        return tuple(self._by_category)

    def in_category(self, category: str) -> tuple[E, ...]:
        return self._by_category.get(category, ())

    def find(self, name: str) -> E | None:
        """By name or alias, whatever the case, spacing and punctuation."""
        return self._by_name.get(name) or self._by_key.get(_key(name))

    def search(self, text: str) -> list[E]:
        """Exact names first, then names that begin with the text or hold it, then the rest."""
        wanted, terms = _key(folded(text)), terms_in(text)
        placed = ((_closeness(entry, wanted, terms), entry) for entry in self._entries)
        found = [(place, entry) for place, entry in placed if place is not None]
        return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]


@cached_by_size(2_000_000, lambda *texts: sum(map(len, texts)))
def _wording(*texts: str) -> Wording:
    return Wording(*texts)


def _closeness(entry: Entry, wanted: str, terms: list[Term]) -> int | None:
    names = [_key(folded(name)) for name in (entry.name, *entry.aliases)]
    if wanted in names:
        return 0
    if names[0].startswith(wanted):
        return 1
    if any(wanted in name for name in names):
        return 2
    called = (entry.name, *entry.aliases, *entry.keywords)
    for place, texts in enumerate((called, (*called, entry.category, entry.summary)), start=3):
        if all(term.match(_wording(*texts)) is not Match.NONE for term in terms):
            return place
    return None
