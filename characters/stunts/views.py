from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST

from campaigns.web.actions import cleaned, done
from campaigns.web.fields import DieField, LineField, ShiftField
from characters.access import controlled_at, judged_at
from characters.bodies import body_of, build_of
from characters.hyper.selectors import price_of
from characters.karma.accounts import reach_of
from characters.karma.forms import DecisionForm
from characters.karma.views import own_page
from characters.rolls.odds import odds_of
from characters.rolls.panels import rolling_panel, sent
from characters.rolls.services import feat_for
from characters.stunts import services
from characters.stunts.effects import MOST_COLUMNS_DOWN, imitable_powers
from characters.stunts.selectors import progress_of, stunts_of, suggestions_for
from rules.stunts import ATTEMPT_KARMA
from rules.tries import trait_of


class ProposalForm(forms.Form):
    power = LineField()
    name = LineField(label="What it does")
    like = LineField(required=False)
    columns = forms.IntegerField(min_value=-MOST_COLUMNS_DOWN, max_value=0, required=False)

    def clean_columns(self) -> int:
        return self.cleaned_data["columns"] or 0


class AttemptForm(forms.Form):
    shift = ShiftField()
    karma = forms.BooleanField(required=False, widget=forms.CheckboxInput({"data-once": ""}))
    die = DieField(label="My own die")
    burn_out = forms.BooleanField(required=False)
    number = forms.IntegerField(required=False)


@require_http_methods(["GET", "POST"])
def stunts(request: HttpRequest, character_id: UUID) -> HttpResponse:
    context = own_page(request, character_id)
    seat, character = context["seat"], context["character"]
    if request.method == "POST":
        data = cleaned(ProposalForm(request.POST))
        services.propose_stunt(seat=seat, character_id=character_id, **data)
        return done(request)
    context |= {
        "stunts": [progress_of(stunt, seat.campaign.edition) for stunt in stunts_of(character)],
        "powers": build_of(character).all_powers(),
        "suggestions": suggestions_for(character, seat.campaign.edition),
        "imitable": imitable_powers(),
        "shifts": range(0, -MOST_COLUMNS_DOWN - 1, -1),
    }
    return render(request, "downtime/stunts.html", context)


@require_POST
def decide(request: HttpRequest, character_id: UUID, stunt_id: UUID) -> HttpResponse:
    seat, _ = judged_at(request, character_id)
    data = cleaned(DecisionForm(request.POST))
    services.decide_stunt(seat=seat, character_id=character_id, stunt_id=stunt_id, **data)
    return done(request)


@require_POST
def drop(request: HttpRequest, character_id: UUID, stunt_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    services.drop_stunt(seat=seat, character_id=character_id, stunt_id=stunt_id)
    return done(request)


@require_http_methods(["GET", "POST"])
def attempt(request: HttpRequest, character_id: UUID, stunt_id: UUID) -> HttpResponse:
    seat, character = controlled_at(request, character_id)
    stunt, edition = services.stunt_for(character, stunt_id), seat.campaign.edition
    form = AttemptForm(sent(request, {"shift": 0}), auto_id="roll-%s")

    def preview() -> dict[str, Any]:
        order = services.order_for(character, stunt, edition, cleaned(form)["shift"])
        reach_of(character).require(character.name, ATTEMPT_KARMA)
        odds = odds_of(feat_for(seat, character, order), stunt.power_name)
        body = body_of(character)
        power = trait_of(body, stunt.power_id).power
        price = price_of(body, power, edition, cleaned(form)["burn_out"])
        return {"odds": odds, "progress": progress_of(stunt, edition), "price": price}

    return rolling_panel(
        request,
        seat,
        character,
        template="downtime/stunt.html",
        title=f"Stunt: {stunt}",
        form=form,
        preview=preview,
        act=lambda: services.try_stunt(
            seat=seat, character_id=character_id, stunt_id=stunt_id, **cleaned(form)
        ),
    )
