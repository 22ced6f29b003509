"""One combatant's drawer, and what can be done from it."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from campaigns.errors import Refusal
from campaigns.seats import Seat
from campaigns.web.actions import cleaned, done, render_panel
from characters.health.forms import TreatmentForm
from characters.story.links import links_from
from characters.story.markdown import render_markdown
from characters.story.selectors import story_for
from combat.access import fighter_at, require_command
from combat.encounters import combatants
from combat.order_view import order_of
from combat.play.services import perform
from combat.table import Table
from combat.tracker.forms import HabitsForm, OrderForm, StagingForm
from combat.tracker.page import form_context
from combat.tracker.panel import panel_for
from combat.tracker.powers_at_hand import powers_at_hand
from combat.tracker.stat_block import stat_block
from rules.combat import actions
from rules.combat.order import unit_of
from rules.combat.state import Fighter, Phase
from rules.harm.toggles import Flip, find_toggle, is_on


def _commanded_at(request: HttpRequest, combatant_id: UUID) -> tuple[Seat, Table, Fighter]:
    seat, table, fighter = fighter_at(request, combatant_id)
    require_command(seat, table, fighter)
    return seat, table, fighter


@require_GET
def combatant(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, fighter = _commanded_at(request, combatant_id)
    rows = {row.id: row for row in order_of(table, public=not seat.is_judge).rows}
    story = story_for(seat, table.rows[fighter.id].character)
    notes = story.get("judge_notes", "")
    links = links_from(seat, table.rows[fighter.id].character_id) if "@" in notes else {}
    staging = {"alias": table.rows[fighter.id].alias, "side": fighter.side}
    context = {
        "seat": seat,
        "encounter": table.encounter,
        "row": rows[fighter.id],
        "holders": [r for r in rows.values() if r.id != fighter.id and r.standing and not r.hidden],
        "victims": [rows[victim.id] for victim in table.fight.held_by(fighter)],
        "judge_notes": render_markdown(notes, links.get("judge_notes")),
        "in_group": len(unit_of(table.fight, fighter)) > 1,
        "stats": stat_block(table, fighter),
        "powers": powers_at_hand(seat, table, fighter),
        "form": TreatmentForm(),
        "habits_form": HabitsForm.showing(fighter.habits, fighter.edition),
        "staging_form": StagingForm(initial=staging),
        "order_form": OrderForm(),
        "title": fighter.who.name,
        "back": table.encounter.get_absolute_url(),
    }
    return render_panel(request, "combat/combatant.html", context)


@require_GET
def action_panel(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    """To act out of turn, or to declare. With `?group`, the whole group does."""
    seat, table, fighter = _commanded_at(request, combatant_id)
    unit = unit_of(table.fight, fighter) if "group" in request.GET else []
    unit = [member for member in unit if member.standing] or [fighter]
    declaring = table.fight.phase is Phase.DECLARE and "declare" in request.GET
    context = form_context(table.fight.edition) | {
        "seat": seat,
        "encounter": table.encounter,
        "panel": panel_for(seat, table, unit, place="drawer"),
        "in_drawer": True,
        "title": fighter.who.name,
        "back": table.encounter.get_absolute_url(),
    }
    return render_panel(request, f"combat/{'declare' if declaring else 'act'}.html", context)


@require_POST
def treat(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, fighter = fighter_at(request, combatant_id)
    form = TreatmentForm(request.POST)
    action = actions.Treat((fighter.id,), form.treatment())
    perform(seat=seat, encounter_id=table.encounter.pk, action=action, dice=form.dice())
    return done(request)


@require_POST
def switch_group(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    """Throws one switch for all of a group that do not have it so already."""
    seat, table, fighter = _commanded_at(request, combatant_id)
    wish = TreatmentForm(request.POST).treatment()
    if not isinstance(wish, Flip):
        raise Refusal("Choose a power to switch.")
    due = tuple(
        member.id
        for member in unit_of(table.fight, fighter)
        if member.standing and (toggle := find_toggle(member, wish.power))
        if is_on(member, toggle) is not wish.on
    )
    perform(
        seat=seat, encounter_id=table.encounter.pk, action=actions.Treat(due or (fighter.id,), wish)
    )
    return done(request)


@require_POST
def release(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, fighter = fighter_at(request, combatant_id)
    action = actions.Release(fighter.id, request.POST.get("power", ""))
    perform(seat=seat, encounter_id=table.encounter.pk, action=action)
    return done(request)


@require_POST
def cling(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, fighter = _commanded_at(request, combatant_id)
    action = actions.Cling(fighter.id, new_check="new_check" in request.POST)
    perform(seat=seat, encounter_id=table.encounter.pk, action=action)
    return done(request)


@require_POST
def order(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, fighter = _commanded_at(request, combatant_id)
    data = cleaned(OrderForm(request.POST))
    action: actions.Action
    if data["earlier"] is not None:
        action = actions.Reorder(fighter.id, data["earlier"])
    elif data["die"] is not None:
        action = actions.SetInitiative(fighter.id, data["die"])
    elif data["left"] is not None:
        action = actions.SetActions(fighter.id, data["left"])
    else:
        raise Refusal("Enter a number.", field="die" if "die" in request.POST else "left")
    perform(seat=seat, encounter_id=table.encounter.pk, action=action)
    return done(request)


@require_POST
def habits(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, fighter = _commanded_at(request, combatant_id)
    chosen = cleaned(HabitsForm(request.POST))
    combatants.set_habits(
        seat=seat, encounter_id=table.encounter.pk, combatant_id=fighter.id, habits=chosen
    )
    return done(request)


@require_POST
def stage(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, _ = fighter_at(request, combatant_id)
    seat.require_judge()
    data = cleaned(StagingForm(request.POST))
    combatants.stage_combatant(
        seat=seat,
        encounter_id=table.encounter.pk,
        combatant_id=combatant_id,
        hidden=data["hidden"],
        alias=data["alias"] if "alias" in request.POST else None,
        side=data["side"],
        grouped=not data["split"],
        whole_group=data["whole_group"],
    )
    return done(request)


@require_POST
def remove(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, _ = fighter_at(request, combatant_id)
    combatants.remove_combatant(
        seat=seat, encounter_id=table.encounter.pk, combatant_id=combatant_id
    )
    return done(request)
