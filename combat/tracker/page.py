"""Everything that the tracker shows one seat."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from campaigns.journal import reading
from campaigns.live.shared_reads import shared_read_for
from campaigns.models import Entry
from campaigns.seats import Seat
from campaigns.web.blank_forms import blank_controls
from characters.faces import Face
from characters.story.links import links_from
from characters.story.markdown import render_markdown
from combat.access import plays
from combat.awards.victory import is_pressing, is_won
from combat.maps.drawing import drawing_for
from combat.models import Encounter
from combat.notes.selectors import scene_around
from combat.order_view import face_in, name_for, order_of, unit_name
from combat.scenes.selectors import scene_of
from combat.table import Table
from combat.tracker.forms import ActForm, AnswerForm, DeclareForm
from combat.tracker.panel import panel_for
from combat.tracker.powers_at_hand import powers_at_hand
from combat.tracker.questions import asking
from rules.combat.allowing import UNTARGETED
from rules.combat.moves import ESCAPE, SQUEEZE, find_move
from rules.combat.order import Unit, has_action, in_view, moment, queue, units, up_now
from rules.combat.state import FIGHTING_SIDES, Fighter, Phase, Side
from rules.combat.tactics import TACTICS
from rules.editions import CORE, Edition
from rules.errors import RuleError

LOG_LENGTH = 20
GROUPS_OPEN_UP_TO = 6
STEPS = ("Declare", "Initiative", "Act", "Extra actions", "Wrap up")


@dataclass(frozen=True)
class Plan:
    """One unit's line in the Judge's list of declarations."""

    lead: str
    name: str
    side: str
    declared: str
    face: Face | None = None


def form_context(edition: Edition = CORE) -> dict[str, Any]:
    return {
        "form": blank_controls(ActForm),
        "declare_form": blank_controls(DeclareForm.blank, edition=edition),
        "answer_form": blank_controls(AnswerForm),
        "dice_names": ",".join(ActForm.DICE),
        "tactics": TACTICS,
    }


def fighters_of(seat: Seat, table: Table) -> list[Fighter]:
    """This seat's own."""
    return [f for f in table.fight.fighters.values() if seat.is_user(table.owner_of(f))]


def unit_to_play(seat: Seat, table: Table) -> Unit:
    """Who the seat's action panel is for at the moment, if anyone."""
    fight = table.fight
    if not table.encounter.running:
        return []
    if seat.is_judge:
        return next(iter(queue(fight)), [])
    mine = [fighter for fighter in fight.fighters.values() if plays(seat, table, fighter)]
    if fight.phase is Phase.DECLARE:
        return sorted((f for f in mine if f.standing), key=lambda f: bool(f.turn.declared))[:1]
    up = up_now(fight, public=True)
    held = [f for f in mine if f.turn.holding and has_action(fight, f)]
    return ([fighter for fighter in up if fighter in mine] or held)[:1]


def step_of(table: Table, *, public: bool) -> str:
    if table.fight.phase is Phase.DECLARE:
        return "Declare"
    if table.fight.phase is not Phase.ACT:
        return ""
    waiting = queue(table.fight, public=public)
    return "Wrap up" if not waiting else "Extra actions" if waiting[0][0].turn.acted else "Act"


def log_of(seat: Seat, table: Table) -> list[reading.Story]:
    """The fight's own entries, and what was rolled on sheets while it lasted."""
    return reading.stories(seat, _logged(seat, table.encounter))


def _logged(seat: Seat, encounter: Encounter) -> list[Entry]:
    return shared_read_for(seat, f"log:{encounter.pk}", lambda seat: _entries(seat, encounter))


def _entries(seat: Seat, encounter: Encounter) -> list[Entry]:
    wanted = Q(topic=encounter.pk)
    if encounter.started_at:
        meanwhile = Q(topic=None, created_at__gte=encounter.started_at)
        if encounter.finished_at:
            meanwhile &= Q(created_at__lte=encounter.finished_at)
        wanted |= meanwhile
    # A die that was thrown and then undone stays in view, though its action never finished.
    shown = Q(routine=False) | Q(rolled=True, undone_by__isnull=False)
    # Without this bound, a young fight would search the whole of an old journal.
    opening = Entry.objects.filter(topic=encounter.pk).order_by("sequence").values("sequence")[:1]
    entries = reading.entries_for(seat).filter(wanted, shown, sequence__gte=opening)
    return list(entries.defer("public_events" if seat.is_judge else "events")[:LOG_LENGTH])


def watching_context(seat: Seat, table: Table, link: str = "") -> dict[str, Any]:
    public = not seat.is_judge
    order = order_of(table, public=public, reader=seat.user.pk, link=link)
    scene = scene_of(table, public=public)
    return {
        "encounter": table.encounter,
        "order": order,
        "map": drawing_for(seat, table, link, scene.pieces),
        "scene": scene,
        "groups_open": len(order.rows) <= GROUPS_OPEN_UP_TO,
        "steps": STEPS,
        "step": step_of(table, public=public),
        "stories": log_of(seat, table),
        "asking": asking(seat, table),
    }


def tracker_context(seat: Seat, table: Table) -> dict[str, Any]:
    unit = unit_to_play(seat, table)
    context = watching_context(seat, table) | form_context(table.fight.edition)
    context |= {
        "seat": seat,
        "table": table,
        "panel": panel_for(seat, table, unit) if unit else None,
        "undo": None,
        "redo": None,
        "mine": [fighter.who for fighter in fighters_of(seat, table)],
        "plans": _plans(seat, table),
    }
    if seat.is_judge:
        offers = reading.offers_after(seat, _logged(seat, table.encounter))
        context["undo"], context["redo"] = offers
        holding = (f for f in table.fight.fighters.values() if f.turn.holding and f.standing)
        able = (f for f in table.fight.fighters.values() if f.conscious and not f.withdrawn)
        fighting = set(map(table.fight.side_of, able)).intersection(FIGHTING_SIDES)
        context["also_up"] = [
            (other[0].id, unit_name(table, other, public=False))
            for other in units(up_now(table.fight))
            if unit and other[0] not in unit
        ]
        over = context["step"] == "Wrap up" and len(fighting) < 2 and table.encounter.running
        context["unfinished"] = over and Side.HEROES in fighting and is_pressing(table.fight)
        context["decided"] = is_won(table) or (over and not context["unfinished"])
        context["holding"] = [fighter.who for fighter in holding if table.encounter.running]
        notes = table.encounter.notes
        links = links_from(seat, table.encounter.pk) if "@" in notes else {}
        context["notes"] = render_markdown(notes, links.get("notes"))
        context["staged"] = scene_around(seat, table.encounter)
        context["moment"] = moment(table.fight)
    elif not table.encounter.halted:
        waiting = (f for f in fighters_of(seat, table) if f not in unit and f.conscious)
        context["at_hand"] = list(filter(None, (powers_at_hand(seat, table, f) for f in waiting)))
    return context


def _plans(seat: Seat, table: Table) -> list[Plan]:
    if table.fight.phase is not Phase.DECLARE:
        return []
    public = not seat.is_judge
    known = [f for f in in_view(table.fight, public=public) if not (public and f.who.veiled)]
    return [
        Plan(
            unit[0].id,
            unit_name(table, unit, public=public),
            unit[0].side,
            _plan(table, unit[0], public=public),
            face_in(table, unit[0], public=public),
        )
        for unit in units(fighter for fighter in known if fighter.standing)
        if unit[0].side in FIGHTING_SIDES
    ]


def _plan(table: Table, fighter: Fighter, *, public: bool) -> str:
    declared = fighter.turn.declared
    if declared is None:
        return ""
    try:
        move = find_move(fighter, declared.move)
    except RuleError:
        return "Something no longer on the sheet"
    deed, target = move.name, table.fight.fighters.get(declared.target)
    aimed = move not in (ESCAPE, SQUEEZE) and move.id not in UNTARGETED
    if target and aimed and not (public and target.who.hidden):
        deed += f" → {name_for(target, public=public)}"
    elif (prop := table.fight.props.get(declared.target)) and not prop.hidden:
        deed += f" → {prop.name}"
    return " · ".join(filter(None, [deed, declared.note]))
