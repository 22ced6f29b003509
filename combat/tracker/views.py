"""The tracker, and the actions that move a fight on."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.web.actions import cleaned, done, render_panel
from characters.health.forms import TreatmentForm
from combat.access import encounter_at, judged_at, table_at, watched_at
from combat.order_view import order_of
from combat.play import services
from combat.play.approach import move_in_and_act
from combat.play.permissions import authorize
from combat.tracker.dice_slots import slots_for
from combat.tracker.forms import (
    ActForm,
    ActorsForm,
    AnswerForm,
    BlastForm,
    ClearingForm,
    DeclareForm,
    NextForm,
    ShownDiceForm,
    moves_in,
)
from combat.tracker.page import form_context, tracker_context
from combat.tracker.preview import preview_of
from combat.tracker.stat_block import stat_block
from combat.tracker.summary import summary_of
from rules.combat import actions
from rules.combat.state import Phase
from rules.harm.conditions import Kind


@require_GET
def tracker(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, table = watched_at(request, encounter_id)
    context = tracker_context(seat, table)
    if table.fight.phase is Phase.OVER:
        context["tallies"] = summary_of(seat, table)
    if seat.is_judge:
        acting = context["panel"].actors.partition(",")[0] if context["panel"] else ""
        pinned = table.fight.fighters.get(request.GET.get("sheet", ""))
        shown = pinned or table.fight.fighters.get(acting)
        if shown and (pinned or shown.is_npc):
            context |= {"stats": stat_block(table, shown), "pinned": bool(pinned)}
    return render(request, "combat/tracker.html", context)


@require_POST
def next_step(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    data = cleaned(NextForm(request.POST))
    action = actions.NewTurn() if data["new_turn"] else actions.Advance(data["moment"])
    services.perform(seat=seat, encounter_id=encounter_id, action=action)
    return done(request)


@require_POST
def act(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, table = table_at(request, encounter_id)
    form = ActForm(request.POST)
    action = form.action(table.fight)
    play = move_in_and_act if table.board and moves_in(request.POST) else services.perform
    play(seat=seat, encounter_id=encounter_id, action=action, dice=form.dice())
    return done(request)


@require_GET
def act_odds(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, table = table_at(request, encounter_id)
    action = ActForm(request.GET).action(table.fight)
    authorize(seat, table, action, {})
    shown, dice = cleaned(ShownDiceForm(request.GET)), slots_for(seat, table.fight, action)
    preview = preview_of(seat, table, action, approach=moves_in(request.GET))
    context = form_context(table.fight.edition) | {"preview": preview}
    context["panel_id"] = shown["panel"]
    # Only when they differ: replacing a field would close the keyboard of someone typing in it.
    if shown["panel"] and shown["dice_shown"] != dice.key:
        context["dice"] = dice
    context["new_shifts"] = shown["panel"] and shown["shifts_shown"] != preview.shifts_key
    return render(request, "combat/act.html#chosen", context)


@require_POST
def wait(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    """Holds an action for later in the turn, or gives it up."""
    seat = encounter_at(request, encounter_id)
    kind = actions.HoldAction if "hold" in request.POST else actions.Pass
    action = kind(cleaned(ActorsForm(request.POST))["actors"])
    services.perform(seat=seat, encounter_id=encounter_id, action=action)
    return done(request)


@require_POST
def declare(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = encounter_at(request, encounter_id)
    form = DeclareForm(request.POST)
    action, dice = form.action(), {"extra": cleaned(form)["extra"]}
    services.perform(seat=seat, encounter_id=encounter_id, action=action, dice=dice)
    return done(request)


@require_POST
def answer(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = encounter_at(request, encounter_id)
    data = cleaned(AnswerForm(request.POST))
    services.answer(seat=seat, encounter_id=encounter_id, question_id=data.pop("question"), **data)
    return done(request)


@require_http_methods(["GET", "POST"])
def treat_many(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, table = table_at(request, encounter_id)
    seat.require_judge()
    if request.method == "GET":
        context = {
            "seat": seat,
            "encounter": table.encounter,
            "order": order_of(table, public=False),
            "form": TreatmentForm(),
            "blast": BlastForm(),
            "title": "Damage or heal",
        }
        return render_panel(request, "combat/treat_many.html", context)
    form = TreatmentForm(request.POST)
    targets, blast = tuple(request.POST.getlist("targets")), cleaned(BlastForm(request.POST))
    action = actions.Treat(targets, form.treatment(), **blast)
    services.perform(seat=seat, encounter_id=encounter_id, action=action, dice=form.dice())
    return done(request)


@require_POST
def clear_area(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    action = actions.ClearArea(**cleaned(ClearingForm(request.POST)))
    services.perform(seat=seat, encounter_id=encounter_id, action=action)
    return done(request)


@require_http_methods(["GET", "POST"])
def finish(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, table = table_at(request, encounter_id)
    seat.require_judge()
    if request.method == "POST":
        action = actions.Finish(stabilize="stabilize" in request.POST)
        services.perform(seat=seat, encounter_id=encounter_id, action=action)
        return done(request)
    order = order_of(table, public=False)
    context = {
        "seat": seat,
        "encounter": table.encounter,
        "dying": order.names_with(Kind.DYING),
        "surging": order.names_with(Kind.SURGING),
        "title": "End the fight",
    }
    return render_panel(request, "combat/finish.html", context)
