from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.seats import judge_at, seat_at
from campaigns.web.actions import cleaned, done, render_panel
from characters.custom.effects import EFFECT_FORMS, Effect, read_mechanic
from characters.custom.selectors import shelves_of
from characters.custom.services import remove_entry
from characters.sheet.rows import item_rows

ELEMENT_ID = r"^[a-z0-9-]{1,120}$"
KINDS = [(kind, form.title, form.example) for kind, form in EFFECT_FORMS.items()]


class EffectPlace(forms.Form):
    """Which row of the editor an effect is for and, when one is being changed, which it is."""

    row = forms.RegexField(ELEMENT_ID)
    slot = forms.RegexField(ELEMENT_ID, required=False)
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in EFFECT_FORMS], required=False)
    was = forms.CharField(required=False)


@require_http_methods(["GET", "POST"])
def effect(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Turns a form into a line of the editor. Nothing is stored until the sheet is saved."""
    seat = seat_at(request, campaign_id)
    edition, place = seat.campaign.edition, cleaned(EffectPlace(request.GET))
    was = read_mechanic(place["was"]) if place["was"] else None
    kind = str(was.__struct_config__.tag) if was else place["kind"]
    context = place | {"seat": seat, "title": "Effect", "kinds": KINDS, "kind": kind}
    if kind and request.method == "POST":
        mechanic = EFFECT_FORMS[kind](request.POST, edition=edition).mechanic()
        context["effect"] = Effect.of(place["row"], mechanic, edition)
        return render(request, "characters/editor/rows.html#effect", context)
    if kind:
        context["form"] = EFFECT_FORMS[kind](None, edition=edition, mechanic=was)
    return render_panel(request, "characters/editor/effect_panel.html", context)


@require_GET
def entries(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    groups = {
        key: [(entry.id, *item_rows([entry.model], seat.campaign.edition)) for entry in shelf.own]
        for key, shelf in shelves_of(seat).items()
        if len(shelf.own)
    }
    return render(request, "characters/custom_entries.html", {"seat": seat, "groups": groups})


@require_POST
def remove(request: HttpRequest, campaign_id: UUID, entry_id: UUID) -> HttpResponse:
    remove_entry(seat=judge_at(request, campaign_id), entry_id=entry_id)
    return done(request)
