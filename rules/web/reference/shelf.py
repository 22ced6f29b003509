"""Where the reference is being read, and the three ways in which a page of it is sent."""

from dataclasses import dataclass, field
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.editions import CORE, EDITIONS, Edition
from rules.house_rules import house_rule_name

PART = "reference-part"
"""The id of the piece of a page that its form redraws."""


@dataclass(frozen=True)
class Shelf:
    root: str
    """The address of the contents. Every other page is under it."""
    edition: Edition
    usual: Edition = CORE
    context: dict[str, Any] = field(default_factory=dict)

    @property
    def query(self) -> str:
        return "" if self.edition is self.usual else f"?edition={self.edition.key}"

    @property
    def house_rules(self) -> list[str]:
        return [house_rule_name(rule, key) for rule, key in self.edition.borrowed]


def shelf_at(request: HttpRequest, root: str, usual: Edition = CORE, **context: Any) -> Shelf:
    """The usual edition is read with its house rules, and any other as it is written."""
    editions = EDITIONS | {usual.key: usual}
    return Shelf(
        root, editions.get(request.GET.get("edition", ""), usual), usual=usual, context=context
    )


def show(request: HttpRequest, shelf: Shelf, name: str, context: dict[str, Any]) -> HttpResponse:
    """A whole page, a panel for the drawer, or only the part that a form has changed."""
    body = f"reference/{name}.html"
    target = request.headers.get("HX-Target", "")
    context = (
        shelf.context | context | {"shelf": shelf, "body": body, "editions": EDITIONS.values()}
    )
    context["in_drawer"] = target == "drawer-panel" or "X-In-Drawer" in request.headers
    if target == "reference-found":
        return render(request, "reference/parts.html#found", context)
    if target == PART:
        return render(request, f"{body}#part", context | {"redrawn": True})
    if target == "reference-body":
        return render(request, body, context)
    return render(
        request, f"reference/{'drawer' if context['in_drawer'] else 'page'}.html", context
    )
