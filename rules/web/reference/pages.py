"""What each page of the reference shows."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from rules.calculators import GROUPS
from rules.calculators.frame import Calculator
from rules.catalogs import CATALOGS
from rules.editions import Edition
from rules.ranks import LADDER
from rules.reference.catalogs import catalogs_in
from rules.reference.differences import CAMPS
from rules.reference.guide import chapters
from rules.reference.search import entry_hit, search
from rules.reference.tables import tables
from rules.web.reference.shelf import Shelf, show
from rules.web.reference.universal import table_context

_MOST_HITS = 30
_LONGEST_SEARCH = 100


def contents(request: HttpRequest, shelf: Shelf) -> HttpResponse:
    text = request.GET.get("q", "").strip()[:_LONGEST_SEARCH]
    hits = search(text, shelf.edition)
    context = {
        "q": text,
        "hits": hits[:_MOST_HITS],
        "hit_count": len(hits),
        "chapters": chapters(shelf.edition).values(),
        "groups": GROUPS,
        "catalogs": catalogs_in(shelf.edition).values(),
    }
    return show(request, shelf, "contents", context)


def page(request: HttpRequest, shelf: Shelf, key: str) -> HttpResponse:
    edition = shelf.edition
    if key == "table":
        return show(request, shelf, "universal", table_context(request.GET.dict(), edition))
    if key == "editions":
        return show(request, shelf, "editions", {"title": "Editions", "topics": CAMPS})
    if key in CATALOGS:
        entries = (entry_hit(key, entry, edition) for entry in catalogs_in(edition).get(key, ()))
        kinds = groupby(entries, key=lambda hit: hit.place.partition(": ")[2])
        context = {"title": key.capitalize(), "kinds": [(kind, list(hits)) for kind, hits in kinds]}
        return show(request, shelf, "catalog", context)
    return show(request, shelf, "reading", _reading(key, edition))


def _reading(key: str, edition: Edition) -> dict[str, Any]:
    book, charts = chapters(edition), tables(edition)
    if key == "tables":
        return {"title": "Tables", "tables": charts.values(), "indexed": True}
    if key == "rulings":
        lead = "Our own choices, where the books and the classic game are silent."
        sections = [(chapter.title, chapter.rulings) for chapter in book.values()]
        return {"title": "Rulings", "lead": lead, "sections": sections}
    if key not in book:
        raise Http404
    chapter = book[key]
    return {
        "title": chapter.title,
        "sections": [("The rules", chapter.rules), ("Our rulings", chapter.rulings)],
        "tables": [charts[name] for name in chapter.tables],
    }


def calculator_context(
    tool: Calculator, typed: Mapping[str, str], edition: Edition
) -> dict[str, Any]:
    tool = tool.in_edition(edition)
    outcome = tool.work_out(typed, edition)
    fields = []
    for ask in tool.asks:
        text, options = typed.get(ask.name, ask.default), dict(ask.options())
        # An address may name a choice in a way that the list does not, such as `Am`.
        if options and text not in options and text:
            options[text] = text
        error = outcome.errors.get(ask.name, "")
        fields.append({"ask": ask, "text": text or ask.default, "options": options, "error": error})
    answer = outcome.answer
    return {
        "title": tool.title,
        "tool": tool,
        "fields": fields,
        "answer": answer,
        "ladder": LADDER,
        "calls": [
            {"call": call, "trait": edition.short_name(call.stat)}
            for call in (answer.calls if answer else ())
        ],
    }
