"""One search over the rules, rulings, tables, calculators and catalogs."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

import msgspec

from rules.calculators import calculators_in
from rules.catalogs import Entry
from rules.descriptions import describe
from rules.editions import Edition
from rules.mechanics import stunts_in
from rules.reference.catalogs import catalogs_in
from rules.reference.differences import DIFFERENCES
from rules.reference.guide import chapters
from rules.reference.tables import Table, tables
from rules.searching import Match, Wording, terms_in, words_in

_FIGURES = ("cost", "points", "slots", "price", "vehicle", "resources", "severity")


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
    stunts: tuple[str, ...] = ()
    """A power's usual ones, each with its effect if it has one."""
    also: tuple[str, ...] = ()
    """Other names for it."""
    keywords: tuple[str, ...] = ()
    table: Table | None = None
    marks: tuple[str, ...] = ()


def entry_hit(catalog: str, entry: Entry, edition: Edition) -> Hit:
    figures: dict[str, Any] = {name: getattr(entry, name, None) for name in _FIGURES}
    # One slot, or one point of talent, goes without saying.
    facts = [
        f"{name.capitalize()}: {value}"
        for name, value in figures.items()
        if value and (value != 1 or name == "points")
    ]
    learned = stunts_in(entry.mechanics).values()
    own = entry.name if catalog == "gear" else ""
    usual = (
        describe(m, specialty=own, edition=edition, is_gear=bool(own))
        for m in entry.mechanics
        if m not in learned
    )
    stunts = (describe(m, edition=edition).replace(" (stunt).", ".", 1) for m in learned)
    ideas = (f"{name}. The Judge says what it does" for name in getattr(entry, "stunts", ()))
    return Hit(
        kind="entry",
        title=entry.name,
        page=catalog,
        place=f"{catalog.capitalize()}: {entry.category}",
        source=entry.source,
        text=entry.summary,
        details=(*usual, *facts),
        stunts=(*stunts, *ideas),
        also=entry.aliases,
        keywords=entry.keywords,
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
    for key, tool in calculators_in(edition).items():
        yield Hit(
            kind="calculator",
            title=tool.title,
            page=key,
            place="Calculator",
            source=tool.source,
            marks=tool.marks,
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
                marks=rule.marks,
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
            marks=table.marks,
            table=table,
        )
    for key, catalog in catalogs_in(edition).items():
        yield from (entry_hit(key, entry, edition) for entry in catalog)


@lru_cache(maxsize=16)
def _index(edition: Edition) -> list[tuple[Hit, Wording, Wording]]:
    """Each hit, with the words of its names and all of its words."""
    index = []
    for hit in _everything(edition):
        rows = (hit.table.columns, *hit.table.rows) if hit.table else ()
        names = (hit.title, *hit.also, *hit.keywords)
        body = (hit.text, hit.source, *hit.marks, *hit.details, *hit.stunts, *chain(*rows))
        index.append((hit, Wording(*names), Wording(*names, *body)))
    return index


def search(text: str, edition: Edition) -> list[Hit]:
    """Whatever answers every word: an exact title first, then by how well the title does."""
    words, terms = words_in(text), terms_in(text)
    found = []
    for place, (hit, names, whole) in enumerate(_index(edition)):
        weakest = min((term.match(whole) for term in terms), default=Match.NONE)
        if weakest is not Match.NONE:
            in_title = sum(term.match(names) for term in terms)
            found.append((words_in(hit.title) != words, -in_title, -weakest, place, hit))
    return [hit for *_, hit in sorted(found)]
