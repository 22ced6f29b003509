from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from campaigns.errors import Refusal
from campaigns.seats import Seat, judge_at, seat_at
from campaigns.web.actions import cleaned, done
from campaigns.web.fields import DieField
from characters.access import controls
from characters.bodies import body_of
from combat.models import Combatant
from rules.calculators.asks import Score
from rules.combat.actions import Peril
from rules.house_rules import as_played
from rules.web.calculators import calculator_named
from rules.web.reference import pages
from rules.web.reference.shelf import Shelf, shelf_at, show
from uhweb.screen.selectors import playable_heroes, readable_characters, roll_url, victims
from uhweb.screen.services import apply_peril

_PERILS = {peril.value: peril for peril in Peril}
# A plain roll would take no Karma, spend no week and buy nothing, so these have their own pages.
_RECORDED_AT = {
    "purchase": ("resources", "Buy it"),
    "favor": ("favor", "Ask the favor"),
    "stunt": ("stunts", "Try a stunt"),
}


class ApplyForm(forms.Form):
    combatant = forms.UUIDField(error_messages={"required": "Choose who it happens to."})
    at_once = forms.BooleanField(required=False)
    stay = forms.BooleanField(required=False)
    check = DieField(label="Their own die")


def _shelf(request: HttpRequest, seat: Seat) -> Shelf:
    root = reverse("screen", args=[seat.campaign.pk])
    name = "Judge’s screen" if seat.is_judge else "Rules"
    played = as_played(seat.campaign.edition, seat.campaign.options)
    return shelf_at(request, root, played, seat=seat, name=name)


@require_GET
def contents(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return pages.contents(request, _shelf(request, seat_at(request, campaign_id)))


@require_GET
def page(request: HttpRequest, campaign_id: UUID, page: str) -> HttpResponse:
    return pages.page(request, _shelf(request, seat_at(request, campaign_id)), page)


@require_GET
def calculator(request: HttpRequest, campaign_id: UUID, calculator: str) -> HttpResponse:
    seat, tool = seat_at(request, campaign_id), calculator_named(calculator)
    shelf, typed = _shelf(request, seat), request.GET.dict()
    tool = tool.in_edition(shelf.edition)
    fillable = any(isinstance(ask, Score) and ask.fill for ask in tool.asks)
    characters = readable_characters(seat) if fillable else {}
    targets = victims(seat) if calculator in _PERILS else {}
    victim = targets.get(typed.get("combatant", ""))
    own = next((key for key, c in characters.items() if seat.is_user(c.owner_id)), "")
    chosen = typed.get("character", victim.character_id if victim else own)
    character = characters.get(chosen)
    filled: dict[str, str] = {}
    if character:
        is_victim = victim is not None and victim.character_id == chosen
        body = victim.fighter if victim and is_victim else body_of(character, shelf.edition)
        filled = tool.from_sheet(body, shelf.edition)
    # Choosing someone overwrites the ranks. After that, what is typed over them stands.
    typed = typed | filled if "refill" in typed else filled | typed
    context: dict[str, Any] = pages.calculator_context(tool, typed, shelf.edition)
    if calculator in _RECORDED_AT:
        route, label = _RECORDED_AT[calculator]
        context["records"] = [
            {"label": f"{label} as {one.name}", "url": reverse(route, args=[one.pk])}
            for one in ([character] if character else playable_heroes(seat))
            if controls(seat, one)
        ]
    elif character and controls(seat, character):
        for offer in context["calls"]:
            offer["url"] = roll_url(character, offer["call"])
    if not (victim and victim.character_id == chosen):
        victim = next((one for one in targets.values() if one.character_id == chosen), None)
    context |= {
        "characters": characters.values(),
        "character": character,
        "lacking": [
            ask.label
            for ask in tool.asks
            if character and isinstance(ask, Score) and ask.fill and ask.name not in filled
        ],
        "victims": targets.values(),
        "victim": victim,
        "apply_form": ApplyForm(auto_id="peril-%s"),
    }
    return show(request, shelf, "calculator", context)


@require_POST
def apply(request: HttpRequest, campaign_id: UUID, calculator: str) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if calculator not in _PERILS:
        raise Http404
    data = cleaned(ApplyForm(request.POST))
    here = Combatant.objects.filter(encounter__campaign=seat.campaign, pk=data["combatant"])
    if (row := here.select_related("encounter").first()) is None:
        raise Refusal("That combatant is not in a fight here.", field="combatant")
    apply_peril(
        seat=seat,
        encounter_id=row.encounter_id,
        combatant_id=str(row.pk),
        peril=_PERILS[calculator],
        typed=request.POST.dict(),
        at_once=data["at_once"],
        check=data["check"],
    )
    return done(request, None if data["stay"] else row.encounter.get_absolute_url())
