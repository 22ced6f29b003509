from uuid import UUID

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.journal.writing import writing
from campaigns.seats import judge_at, seat_at
from campaigns.web.actions import cleaned, done, render_panel
from characters.selectors import roster
from combat.access import fighter_at, judged_at, table_at, visible_encounters
from combat.encounters import services
from combat.encounters.combatants import add_combatants
from combat.encounters.crowds import add_crowd, set_plight
from combat.encounters.forms import (
    LineUpForm,
    NewEncounterForm,
    PlightForm,
    ProcedureForm,
    StatusForm,
    plight_from,
)


@require_GET
def encounters(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    every = visible_encounters(seat)
    context = {
        "seat": seat,
        "current": every.filter(finished_at=None).order_by("paused", "-turn", "-created_at"),
        "finished": every.exclude(finished_at=None).order_by("-finished_at"),
    }
    return render(request, "combat/encounters.html", context)


@require_http_methods(["GET", "POST"])
def new_encounter(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if request.method == "GET":
        form = NewEncounterForm(None, roster(seat), all_heroes=True)
        return render(request, "combat/new_encounter.html", {"seat": seat, "form": form})
    form = NewEncounterForm(request.POST, roster(seat), all_heroes=True)
    data = cleaned(form)
    own = {name: data[name] for name in ("name", "draft", "crime")}
    with writing(seat):
        encounter = services.create_encounter(seat=seat, entrants=form.entrants(), **own)
        if crowd := form.crowd():
            add_crowd(seat=seat, encounter_id=encounter.pk, crowd=crowd)
    if encounter.draft:
        messages.success(
            request, "Players see it once you start it, or press More → Show it to the players."
        )
    return done(request, encounter.get_absolute_url())


@require_http_methods(["GET", "POST"])
def add(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, table = table_at(request, encounter_id)
    seat.require_judge()
    there = [row.character_id for row in table.rows.values() if row.character.unique]
    characters = roster(seat).exclude(pk__in=there)
    if request.method == "POST":
        form = LineUpForm(request.POST, characters, all_heroes=False)
        entrants, crowd = form.entrants(), form.crowd()
        with writing(seat):
            if entrants or not crowd:
                add_combatants(seat=seat, encounter_id=encounter_id, entrants=entrants)
            if crowd:
                add_crowd(seat=seat, encounter_id=encounter_id, crowd=crowd)
        return done(request)
    context = {
        "seat": seat,
        "encounter": table.encounter,
        "form": LineUpForm(None, characters, all_heroes=not table.rows),
        "has_map": table.board is not None,
        "title": "Add to the fight",
        "back": table.encounter.get_absolute_url(),
    }
    return render_panel(request, "combat/add.html", context)


@require_http_methods(["GET", "POST"])
def procedure(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, table = table_at(request, encounter_id)
    seat.require_judge()
    if request.method == "POST":
        data = cleaned(ProcedureForm(request.POST).under(table.fight.edition))
        own = {field: data.pop(field) for field in ("name", "crime")}
        services.change_encounter(seat=seat, encounter_id=encounter_id, procedure=data, **own)
        return done(request)
    initial = msgspec.structs.asdict(table.fight.procedure)
    initial |= {"name": table.encounter.name, "crime": table.encounter.crime}
    context = {
        "seat": seat,
        "encounter": table.encounter,
        "form": ProcedureForm(initial=initial).under(table.fight.edition),
        "title": "How this fight is run",
        "back": table.encounter.get_absolute_url(),
    }
    return render_panel(request, "combat/procedure.html", context)


@require_http_methods(["GET", "POST"])
def plight(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, fighter = fighter_at(request, combatant_id)
    seat.require_judge()
    if request.method == "POST":
        task, key = plight_from(cleaned(PlightForm(request.POST))), table.encounter.pk
        set_plight(seat=seat, encounter_id=key, combatant_id=combatant_id, plight=task)
        return done(request)
    now = fighter.plight
    rank = now.intensity.label if now and now.intensity is not None else ""
    context = {
        "seat": seat,
        "combatant_id": combatant_id,
        "form": PlightForm(initial={"stat": now and now.stat, "intensity": rank}),
        "title": f"Rescuing {fighter.who.name}",
        "back": table.encounter.get_absolute_url(),
    }
    return render_panel(request, "combat/plight.html", context)


@require_POST
def status(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    data = cleaned(StatusForm(request.POST))
    services.change_encounter(seat=seat, encounter_id=encounter_id, **data)
    return done(request)


@require_POST
def duplicate(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    copy = services.duplicate_encounter(
        seat=judged_at(request, encounter_id), encounter_id=encounter_id
    )
    messages.success(request, "This is the copy. Players cannot see it until you start it.")
    return done(request, copy.get_absolute_url())


@require_POST
def discard(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    services.discard_encounter(seat=seat, encounter_id=encounter_id)
    messages.success(request, "Discarded. Undo in the journal brings it back.")
    return done(request, reverse("encounters", args=[seat.campaign.pk]))
