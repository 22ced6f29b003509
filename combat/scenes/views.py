"""The Judge's drawers for adding to a scene, and for one prop."""

from functools import partial
from secrets import token_hex
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.web.actions import cleaned, done, render_panel
from combat.access import judged_at, table_at
from combat.play.services import perform
from combat.scenes import services
from combat.scenes.choices import adding_context, editing_context
from combat.scenes.forms import FORMS, CrashForm, PropForm
from combat.scenes.making import MAKERS, crash_from
from combat.scenes.selectors import prop_at


@require_GET
def scene(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, table = table_at(request, encounter_id)
    seat.require_judge()
    context = adding_context(table) | {"seat": seat, "title": "Add to the scene"}
    # Under one name, the last drawer's open section would close this one's as it is swapped in.
    context["shelves"] = token_hex(4)
    return render_panel(request, "combat/scene/add.html", context)


@require_POST
def add(request: HttpRequest, encounter_id: UUID, kind: str) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    make = partial(MAKERS[kind], data=cleaned(FORMS[kind](request.POST)))
    services.add_props(seat=seat, encounter_id=encounter_id, make=make)
    return done(request)


@require_http_methods(["GET", "POST"])
def prop(request: HttpRequest, prop_id: UUID) -> HttpResponse:
    seat, table, found = prop_at(request, prop_id)
    if request.method == "GET":
        context = editing_context(table, found) | {"seat": seat, "title": found.name}
        return render_panel(request, "combat/scene/prop.html", context)
    data: dict[str, Any] = cleaned(PropForm(request.POST))
    sent = {name: value for name, value in data.items() if name in request.POST}
    services.change_prop(seat=seat, encounter_id=table.encounter.pk, prop_id=prop_id, **sent)
    return done(request)


@require_POST
def remove(request: HttpRequest, prop_id: UUID) -> HttpResponse:
    seat, table, _ = prop_at(request, prop_id)
    services.remove_prop(seat=seat, encounter_id=table.encounter.pk, prop_id=prop_id)
    return done(request)


@require_POST
def crash(request: HttpRequest, prop_id: UUID) -> HttpResponse:
    seat, table, found = prop_at(request, prop_id)
    action = crash_from(found, cleaned(CrashForm(request.POST)))
    perform(seat=seat, encounter_id=table.encounter.pk, action=action)
    return done(request)
