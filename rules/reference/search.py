"""One search over the rules, rulings, tables, calculators and catalogs."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from rules.calculators import CALCULATORS
from rules.catalogs import CATALOGS, Entry
from rules.descriptions import describe
from rules.editions import EDITIONS, Edition
from rules.reference.differences import DIFFERENCES
from rules.reference.guide import chapters
from rules.reference.tables import Table, tables

_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|s|e)$")
_FILLER = {"a", "an", "and", "do", "does", "for", "how", "i", "is", "of", "the", "to", "what"}
_FIGURES = ("cost", "points", "slots", "price", "shots", "resources", "severity")


class Hit(msgspec.Struct, frozen=True, kw_only=True):
    kind: str
    """rule, table, calculator, page or entry."""
    title: str
    page: str
    """The key of the page or calculator that it is on."""
    place: str
    """That page's name."""
    source: str = ""
    text: str = ""
    details: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    """Other names for it."""
    table: Table | None = None


def entry_hit(catalog: str, entry: Entry, edition: Edition) -> Hit:
    figures: dict[str, Any] = {name: getattr(entry, name, None) for name in _FIGURES}
    # One slot, or one point of talent, goes without saying.
    facts = [
        f"{name.capitalize()}: {value}"
        for name, value in figures.items()
        if value and (value != 1 or name in ("points", "shots"))
    ]
    return Hit(
        kind="entry",
        title=entry.name,
        page=catalog,
        place=f"{catalog.capitalize()}: {entry.category}",
        source=entry.source,
        text=entry.summary,
        details=(*(describe(mechanic, edition=edition) for mechanic in entry.mechanics), *facts),
        also=entry.aliases,
    )


def _everything(edition: Edition) -> Iterator[Hit]:
    yield Hit(
        kind="page",
        title="Universal Table",
        page="table",
        place="Universal Table",
        source="classic",
        text="Read a d100 under a rank: the chart of colors and results.",
    )
    for key, tool in CALCULATORS.items():
        yield Hit(
            kind="calculator",
            title=tool.title,
            page=key,
            place="Calculator",
            source=tool.source,
            text=tool.summary,
        )
    for key, chapter in chapters(edition).items():
        for rule in (*chapter.rules, *chapter.rulings):
            yield Hit(
                kind="rule",
                title=rule.title,
                page=key,
                place=chapter.title,
                source=rule.source,
                text=rule.text,
            )
    for table in (*tables(edition).values(), DIFFERENCES):
        page = "editions" if table is DIFFERENCES else "tables"
        yield Hit(
            kind="table",
            title=table.caption,
            page=page,
            place=page.capitalize(),
            source=table.source,
            table=table,
        )
    for key, catalog in CATALOGS.items():
        yield from (entry_hit(key, entry, edition) for entry in catalog)


def _words(*texts: str) -> list[str]:
    return re.findall(r"[^\W_]+", " ".join(texts).casefold().replace("armour", "armor"))


@cache
def _index(edition_key: str) -> list[tuple[Hit, list[str], set[str]]]:
    index = []
    for hit in _everything(EDITIONS[edition_key]):
        rows = (hit.table.columns, *hit.table.rows) if hit.table else ()
        name = _words(hit.title, *hit.also)
        body = _words(hit.text, hit.source, *hit.details, *(cell for row in rows for cell in row))
        index.append((hit, name, {*name, *body}))
    return index


def _has(known: list[str] | set[str], stem: str) -> bool:
    return stem in known if stem.isdigit() else any(word.startswith(stem) for word in known)


def search(text: str, edition: Edition) -> list[Hit]:
    """Whatever holds every word: an exact title first, then by the words found in the title."""
    words = _words(text)
    stems = {_ENDING.sub("", word) for word in set(words) - _FILLER or words}
    found = [
        (_words(hit.title) != words, -sum(_has(name, stem) for stem in stems), place, hit)
        for place, (hit, name, known) in enumerate(_index(edition.key))
        if stems and all(_has(known, stem) for stem in stems)
    ]
    return [hit for *_, hit in sorted(found)]
