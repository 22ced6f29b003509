"""An adventure on paper."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET

from characters.printing.columns import COLORS
from characters.printing.selectors import SECRETS, printout_of
from characters.printing.views import COPIES_ON_A_CARD
from combat.maps.ground import Ground, ground_of
from combat.table import Table
from rules.areas import Area, Cell
from rules.combat.props import Countdown, Hazard, Prop, Thing
from rules.combat.state import Side
from rules.editions import Edition
from rules.wording import counted
from stories.adventures import selectors
from stories.adventures.contents import contents_of, staged_rows
from stories.adventures.display import task_in_words
from stories.adventures.views import TEMPLATES
from stories.mentions.reading import rendered

_SIDES = {Side.FOES: "Foes", Side.HEROES: "Allies", Side.BYSTANDERS: "Bystanders"}
_WIDEST_MAP = 8
"""In areas. On a wider one the names would not fit, and the line-up gives the places."""


@dataclass(frozen=True)
class Layout:
    lists: dict[str, list[str]]
    """What is there, by heading."""
    areas: list[list[tuple[str, Area, list[str]]]]
    """By row: each area's name, its marks, and who and what is in it."""
    picture: str
    ground: Ground | None = None
    """For its walls, whose gaps are the doors."""


def _prop_line(prop: Prop, edition: Edition) -> tuple[str, str]:
    match prop:
        case Thing():
            return "Things", prop.strength.label
        case Hazard():
            return "Hazards", ", ".join([prop.intensity.label, *prop.areas])
        case Countdown():
            task = task_in_words(prop.task, edition) if prop.task else ""
            end = prop.consequence and f"At 0: {prop.consequence}"
            return "Countdowns", ". ".join(filter(None, [counted(prop.turns, "turn"), task, end]))
    return "Chases", ""


def _layout(table: Table, edition: Edition) -> Layout:
    board, fight = table.board, table.fight
    lists: dict[str, list[str]] = defaultdict(list)
    standing: dict[Cell, list[str]] = defaultdict(list)

    def note(heading: str, name: str, cell: Cell | None, *remarks: str) -> None:
        said = ", ".join(filter(None, [cell and cell.name, *remarks]))
        lists[heading].append(f"{name} ({said})" if said else name)
        if cell:
            standing[cell].append(name)

    def cell_of(key: str) -> Cell | None:
        return spot.cell if (spot := fight.spots.get(key)) else None

    alike = Counter(
        (row.side, row.difference.get("name") or row.character.name, cell_of(key), row.hidden)
        for key, row in staged_rows(table).items()
    )
    for (side, name, cell, hidden), count in alike.items():
        several = f"{name} ×{count}" if count > 1 else name
        note(_SIDES[Side(side)], several, cell, "hidden" if hidden else "")
    for cell in {cell_of(key) for key, row in table.rows.items() if not row.character.is_npc}:
        if cell:
            standing[cell].insert(0, "Heroes")
    for prop in fight.props.values():
        heading, facts = _prop_line(prop, edition)
        note(heading, prop.name, cell_of(prop.id), "hidden" if prop.hidden else "", facts)
    if board is None:
        return Layout(dict(lists), [], "")
    grid, digest = board.grid, board.row.picture
    cells = [[Cell(column, row) for column in range(grid.columns)] for row in range(grid.rows)]
    areas = [[(c.name, grid.area(c), standing[c]) for c in row] for row in cells]
    picture = digest and reverse("map-picture", args=[table.encounter.pk, digest])
    return Layout(
        dict(lists),
        areas if grid.columns <= _WIDEST_MAP else [],
        picture,
        ground_of(grid, board.row.drawn),
    )


@require_GET
def print_adventure(request: HttpRequest, adventure_id: UUID) -> HttpResponse:
    seat, adventure = selectors.adventure_at(request, adventure_id)
    contents, edition = contents_of(seat, adventure, texts=True), seat.campaign.edition
    context = {
        "seat": seat,
        "adventure": adventure,
        "scenes": [
            (card, card.fight and _layout(contents.tables[card.fight.pk], edition))
            for card in contents.cards
        ],
        "entries": rendered(seat, contents.entries, "text", "secret_text"),
        "notes": rendered(seat, contents.notes, "text", aloud=["text"]),
        "printouts": [printout_of(seat, npc, SECRETS) for npc in contents.npcs],
        "colors": COLORS,
        "copies": range(1, COPIES_ON_A_CARD + 1),
    }
    return render(request, f"{TEMPLATES}/print.html", context)
