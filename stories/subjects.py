"""The kinds of row that can be searched, linked and pictured. `uhweb.wiring` lists them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.seats import Seat
from characters.faces import Face


def anyone(seat: Seat) -> Q:
    return Q()


def judges(seat: Seat) -> Q:
    return Q() if seat.is_judge else Q(pk__in=[])


@dataclass(frozen=True)
class Text:
    field: str
    """Of the row, or such as `dossier__biography`, through a relation named as its journal kind."""
    label: str = ""
    readers: Callable[[Seat], Q] = anyone
    """Among the rows that a seat sees, those in which it may read this."""
    words: Callable[[Any], str] = str
    """What a search looks through, from the field's value."""
    names: Callable[[Any], Iterable[str]] | None = None
    """For a field that is not prose: the whole names in it, which link with no `@`."""

    @property
    def name(self) -> str:
        return self.field.rpartition("__")[2]


@dataclass(frozen=True)
class Subject:
    kind: str
    """As the journal names it."""
    label: str | Callable[[Any], str]
    rows: Callable[[Seat], QuerySet[Any]]
    """All that a seat may see. Each has `get_absolute_url`."""
    texts: tuple[Text, ...] = ()
    name: str = "name"
    linkable: bool = False
    icon: str | Callable[[Any], str] = "open-book"
    face: Callable[[Seat, Any], Face] | None = None
    found_by_name: bool = True
    """Not where the name is only borrowed, as a note on a lead has the lead's."""

    def readable(self, seat: Seat, text: Text) -> QuerySet[Any]:
        return self.rows(seat).filter(text.readers(seat))

    def among(self, seat: Seat, ids: Iterable[UUID]) -> QuerySet[Any]:
        return self.rows(seat).filter(pk__in=list(ids))

    def without_texts(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        """For a list of names. A field that is not prose stays, since a face may need it."""
        own = (text.field for text in self.texts if text.field == text.name and not text.names)
        return rows.defer(*(field for field in own if field != self.name))

    def label_of(self, row: Any) -> str:
        return self.label(row) if callable(self.label) else self.label

    def listing(self, seat: Seat, row: Any, where: str = "", excerpt: str = "") -> "Listing":
        return Listing(
            id=row.pk,
            kind=self.kind,
            label=self.label_of(row),
            name=getattr(row, self.name),
            url=row.get_absolute_url(),
            icon=self.icon(row) if callable(self.icon) else self.icon,
            face=self.face(seat, row) if self.face else None,
            where=where,
            excerpt=excerpt,
        )


@dataclass(frozen=True)
class Listing:
    """A row, as a search or a list of mentions shows it."""

    id: UUID
    kind: str
    label: str
    name: str
    url: str
    icon: str
    face: Face | None
    where: str
    """The label of the text in which it was found."""
    excerpt: str


SUBJECTS: list[Subject] = []
"""Where two rows share a name, `@` links the one of the earlier subject."""


def subject_of(kind: str) -> Subject | None:
    return next((subject for subject in SUBJECTS if subject.kind == kind), None)
