from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.seats import seat_at, user_of
from campaigns.services import personal_seat
from campaigns.web.actions import cleaned, done, render_panel
from characters.access import character_at
from characters.bodies import build_of
from characters.builder import bringing, dice_views, rolling, sheet_views
from characters.builder.drafts import discard_draft, draft_at, start_draft
from characters.builder.models import Way
from characters.builder.records import record_for
from characters.models import Kind
from rules.creation.draft import steps_of

EVERYTHING = "everything"


class StartForm(forms.Form):
    way = forms.ChoiceField(choices=[*Way.choices, (EVERYTHING, "Roll everything")])
    kind = forms.ChoiceField(choices=Kind.choices)
    seed = forms.IntegerField(
        required=False, min_value=-rolling.MAX_SEED, max_value=rolling.MAX_SEED
    )


class BringForm(forms.Form):
    campaign = forms.UUIDField(error_messages={"required": "Pick a campaign."})
    move = forms.BooleanField(required=False)


@require_POST
def new_personal_hero(request: HttpRequest) -> HttpResponse:
    seat = personal_seat(user=user_of(request))
    return done(request, reverse("new-hero", args=[seat.campaign.pk]))


@never_cache
@require_http_methods(["GET", "POST"])
def new_hero(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    if request.method == "GET":
        kind = Kind.NPC if seat.is_judge and request.GET.get("kind") == Kind.NPC else Kind.HERO
        context = {"seat": seat, "kind": kind.value, "steps": steps_of(seat.campaign.edition)}
        return render(request, "builder/ways.html", context)
    data = cleaned(StartForm(request.POST))
    if data["way"] == EVERYTHING:
        draft = rolling.start_rolled(seat=seat, kind=data["kind"], seed=data["seed"])
    else:
        draft = start_draft(seat=seat, way=data["way"], kind=data["kind"])
    return done(request, draft.get_absolute_url())


@never_cache
@require_http_methods(["GET", "POST"])
def open_draft(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    """Wherever the work has got to: a step, the editor, or the finished sheet."""
    seat, draft = draft_at(request, draft_id)
    if draft.way != Way.DICE and request.method == "POST":
        view = sheet_views.page if "resume" in request.POST else sheet_views.finish
        return view(request, seat, draft)
    if draft.finished:
        return redirect("sheet", draft.character_id)
    if draft.way == Way.DICE:
        return redirect(dice_views.current_url(draft))
    return sheet_views.page(request, seat, draft)


@require_POST
def discard(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    seat, _ = draft_at(request, draft_id)
    discard_draft(seat=seat, draft_id=draft_id)
    return done(request)


@require_GET
def record(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_at(request, character_id)
    made = record_for(seat, character)
    if made is None:
        raise Http404
    context = {
        "seat": seat,
        "character": character,
        "record": made.shown_in(seat.campaign.edition),
        "changed": made.build != build_of(character),
    }
    return render(request, "builder/record.html", context)


@require_http_methods(["GET", "POST"])
def bring(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = character_at(request, character_id)
    bringing.require_taking(seat, character)
    if request.method == "GET":
        context = {
            "seat": seat,
            "title": f"Move or copy {character.name}",
            "character": character,
            "memberships": bringing.destinations(seat, character),
        }
        return render_panel(request, "builder/bring.html", context)
    data = cleaned(BringForm(request.POST))
    to = seat_at(request, data["campaign"])
    copy = bringing.bring_character(seat=seat, character_id=character_id, to=to, move=data["move"])
    messages.success(request, f"{copy.name} is now in {to.campaign.name}.")
    return done(request, copy.get_absolute_url())
