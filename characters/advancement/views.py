from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.errors import Refusal
from campaigns.web.actions import cleaned, done, render_panel
from campaigns.web.fields import LineField, ScoreField
from characters.access import controlled_at, judged_at, kept_at
from characters.advancement import selectors, services
from characters.bodies import played_build_of
from characters.custom.selectors import shelves_of
from characters.karma.forms import DecisionForm
from characters.karma.selectors import dated, ledger_of
from characters.karma.views import own_page
from characters.rolls.panels import PREVIEW, previewed, sent
from rules.growth import Plan, scores_of
from rules.ranks import LADDER, Rank

PANEL = "downtime/advance.html"
SAVINGS_LINES = 20


class AdvanceForm(forms.Form):
    to = ScoreField(signed=True, required=False, label="Raise it to")
    name = LineField(
        required=False, widget=forms.TextInput({"list": "entries", "autocomplete": "off"})
    )
    number = ScoreField(required=False, label="Rank or number")
    specialty = LineField(required=False, label="Specialty, if it takes one")
    from_hero = forms.BooleanField(required=False, label="Taught by another hero")
    person = LineField(required=False, label="Who it is")
    resources = ScoreField(required=False, label="Their Resources")
    price = forms.IntegerField(required=False)


class PricedDecisionForm(DecisionForm):
    price = forms.IntegerField(required=False)


@require_GET
def advancement(request: HttpRequest, character_id: UUID) -> HttpResponse:
    context = own_page(request, character_id)
    character, savings = context["character"], context["standing"].savings
    context |= {
        "scores": scores_of(played_build_of(character)),
        "requests": [
            selectors.terms_of(each, character)
            for each in selectors.open_requests().filter(character=character)
        ],
        "funds": savings.balance + character.karma.balance,
        "lines": dated(context["seat"].campaign, ledger_of(savings)[:SAVINGS_LINES]),
    }
    return render(request, "downtime/advancement.html", context)


@require_http_methods(["GET", "POST"])
def advance(request: HttpRequest, character_id: UUID, key: str) -> HttpResponse:
    """`key` is a score to raise, or the kind of thing to gain."""
    seat, character = kept_at(request, character_id)
    score = next((each for each in scores_of(played_build_of(character)) if each.key == key), None)
    if score is None and key not in selectors.NEW_THINGS:
        raise Http404
    opening = {"to": score.number + 1} if score else {"number": Rank.GOOD.label}
    form = AdvanceForm(sent(request, opening), auto_id="advance-%s")

    def plan() -> Plan:
        return selectors.plan_from(seat, key, cleaned(form) | {"trait": key})

    if request.method == "POST":
        planned, price = plan(), form.cleaned_data["price"]
        if price is None:
            raise Refusal("Check the price first, then try again.")
        services.advance(seat=seat, character_id=character_id, plan=planned, price=price)
        return done(request)
    context: dict[str, Any] = {
        "seat": seat,
        "character": character,
        "needs_approval": selectors.needs_approval(seat),
        **previewed(lambda: {"bill": selectors.bill_for(character, plan())}),
    }
    if PREVIEW in request.GET:
        return render(request, f"{PANEL}#preview", context)
    context |= {
        "key": key,
        "score": score,
        "form": form,
        "title": f"Raise {score.label}" if score else f"A new {key}",
        "entries": [] if score else shelves_of(seat)[f"{key}s"].search(""),
        "ranks": LADDER[1:-1],
    }
    return render_panel(request, PANEL, context)


@require_POST
def decide(request: HttpRequest, character_id: UUID, request_id: UUID) -> HttpResponse:
    seat, _ = judged_at(request, character_id)
    data = cleaned(PricedDecisionForm(request.POST))
    services.decide_advancement(seat=seat, character_id=character_id, request_id=request_id, **data)
    return done(request)


@require_POST
def withdraw(request: HttpRequest, character_id: UUID, request_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    services.withdraw_advancement(seat=seat, character_id=character_id, request_id=request_id)
    return done(request)
