"""Events are stored as data. They become sentences here, when they are read."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, TypeVar

import msgspec
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from rules.editions import Edition
from rules.events import Event
from rules.table import Color
from rules.wording import listed

E = TypeVar("E", bound=Event)

_COPY_NUMBER = re.compile(r" (\d+|[A-Z]\d*)$")


class Name(str):
    """Set in bold."""


def copied(name: str) -> str:
    """`Dock thug`, for `Dock thug 2` or `Dock thug B`."""
    return _COPY_NUMBER.sub("", name)


def joined(names: Sequence[str]) -> Name:
    """`Rivet`, `Rivet and Petrel`, or for copies, `Dock thug ×3`."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(copied(name), []).append(name)
    each = [f"{kind} ×{len(all_)}" if all_[1:] else all_[0] for kind, all_ in kinds.items()]
    return Name(listed(each))


@dataclass(frozen=True)
class Badge:
    """The box beside a line: a die with its color, or a sign with a caption."""

    face: str
    caption: str
    color: Color | None = None


@dataclass(frozen=True)
class Line:
    pattern: str
    """A constant with `{}` for each word. Users' text goes in `words`, where it is escaped."""
    words: tuple[object, ...] = ()
    details: list[str] = field(default_factory=list)
    badge: Badge | None = None
    action: str = ""
    """For a line that only tells of a wait: a pattern that names what is waiting."""
    against: Badge | None = None
    """The target's roll. The badge is always for whoever acted."""
    has_working: bool = False
    """Its details are working, though it has no roll."""

    # The rest tell campaigns.journal.briefs how to fold it in with its neighbors.
    doer: str = ""
    target: str = ""
    upshot: str = ""
    """What befell the target, in a few words that suit one or several: `hit for 20`."""
    plural: str = ""
    """The pattern for several doers, who are its first word."""
    sequel: str = ""
    """A shorter pattern, for when its cause has just been told."""
    implies: tuple[str, str] | None = None
    """The target and upshot of a later line that it makes needless."""
    subjects: tuple[str, ...] = ()
    together: str = ""
    """One pattern for the subjects of all such lines in an entry: `{} join the fight.`"""

    @property
    def is_worked(self) -> bool:
        return bool(self.has_working or self.against or (self.badge and self.badge.color))

    @property
    def text(self) -> str:
        return self.pattern.format(*self.words)

    @property
    def gist(self) -> str:
        """What an undo of it takes back."""
        return (self.action or self.pattern).format(*self.words)

    @property
    def html(self) -> SafeString:
        marked = [format_html("<b>{}</b>", w) if isinstance(w, Name) else w for w in self.words]
        return format_html(self.pattern, *marked) if marked else escape(self.pattern)


_WRITERS: dict[object, tuple[type[Event], Callable[[Any, Edition], Line]]] = {}

SENTENCE_MODULES: set[str] = set()


def load_sentences(*modules: str) -> None:
    """Runs these modules' `@describes`, so that any process can read any entry."""
    for module in modules:
        import_module(module)
    SENTENCE_MODULES.update(modules)


def writer_of(event_type: type[Event]) -> Callable[[Any, Edition], Line] | None:
    described, write = _WRITERS.get(event_type.__struct_config__.tag, (None, None))
    return write if described is event_type else None


def describes(
    event_type: type[E],
) -> Callable[[Callable[[E, Edition], Line]], Callable[[E, Edition], Line]]:
    def register(write: Callable[[E, Edition], Line]) -> Callable[[E, Edition], Line]:
        _WRITERS[event_type.__struct_config__.tag] = (event_type, write)
        return write

    return register


def dump_event(event: Event) -> dict[str, Any]:
    """One that could not be read back fails here, not on every page from now on."""
    stored: dict[str, Any] = msgspec.to_builtins(event)
    load_event(stored)
    return stored


def load_event(stored: dict[str, Any]) -> Event:
    return msgspec.convert(stored, _WRITERS[stored["type"]][0])


def is_who(data: dict[str, Any]) -> bool:
    return "id" in data and "name" in data


def whos_in(data: Any) -> Iterator[dict[str, Any]]:
    """Each `Who` in stored events, however deep."""
    if isinstance(data, dict) and is_who(data):
        yield data
    elif isinstance(data, dict | list | tuple):
        for part in data.values() if isinstance(data, dict) else data:
            yield from whos_in(part)


def line_for(stored: dict[str, Any], edition: Edition) -> Line:
    return _WRITERS[stored["type"]][1](load_event(stored), edition)


def line_of(event: Event, edition: Edition) -> Line:
    return _WRITERS[event.__struct_config__.tag][1](event, edition)
