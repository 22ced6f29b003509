from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.seats import Seat
from campaigns.web.actions import cleaned, done
from campaigns.web.fields import DieField, LineField, ShiftField
from characters.access import controlled_at, judged_at, kept_at
from characters.bodies import body_of
from characters.custom.selectors import shelves_of
from characters.karma.views import own_page
from characters.models import Character
from characters.resources import loans, purchases, selectors
from characters.rolls.forms import buddy_field, edges_field, intensity_field
from characters.rolls.odds import odds_of
from characters.rolls.panels import rolling_panel, sent
from characters.rolls.services import feat_for
from rules.ranks import rank_of
from rules.stats import Stat
from rules.tries import trait_of


class PurchaseForm(forms.Form):
    verb = "Buy"

    name = LineField(
        required=False,
        label="What",
        widget=forms.TextInput({"list": "wares", "autocomplete": "off"}),
    )
    price = intensity_field(label="Price", blank="As in the catalog")
    loan = forms.BooleanField(required=False)
    override = forms.BooleanField(required=False)
    shift = ShiftField()
    die = DieField(label="My own die")

    def __init__(self, data: Any, *, seat: Seat, character: Character) -> None:
        super().__init__(data, auto_id="roll-%s")
        self.fields["buddy"] = buddy_field(seat, character)
        body = body_of(character, seat.campaign.edition)
        self.fields["edges"] = edges_field(trait_of(body, Stat.CASH), body.edition)
        gear = (entry.item() for entry in shelves_of(seat)["gear"].search(""))
        priced = ((item.name, getattr(item, "price", None)) for item in gear)
        self.wares = ((name, rank_of(price).label if price else "") for name, price in priced)

    def purchase(self) -> purchases.Purchase:
        data = cleaned(self)
        chosen: dict[str, Any] = {
            "buddy": data["buddy"] and data["buddy"].pk,
            "edges": tuple(data["edges"]),
        }
        return purchases.Purchase(**data | chosen)


class PaymentForm(forms.Form):
    die = DieField(label="My own die")


class RulingForm(forms.Form):
    write_off = forms.BooleanField(required=False)


@require_GET
def resources(request: HttpRequest, character_id: UUID) -> HttpResponse:
    context = own_page(request, character_id)
    character, now = context["character"], context["seat"].campaign.clock
    back, body = selectors.roll_returns_at(character, now), body_of(character)
    context |= {
        "edition": body.edition,
        "cash": body.rank(Stat.CASH),
        "wait": back and selectors.wait_text(back - now),
        "gear": body.profile.build.gear,
        "statements": selectors.statements_of(character, context["seat"].campaign),
    }
    return render(request, "downtime/resources.html", context)


@require_http_methods(["GET", "POST"])
def buy(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    form = PurchaseForm(sent(request, {"shift": 0}), seat=seat, character=character)

    def preview() -> dict[str, Any]:
        terms = purchases.terms_for(seat, character, form.purchase(), seat.campaign.clock)
        return {"terms": terms, "odds": odds_of(terms.feat, "Cash")}

    return rolling_panel(
        request,
        seat,
        character,
        template="downtime/buy.html",
        title="Buy something",
        form=form,
        preview=preview,
        act=lambda: purchases.buy(seat=seat, character_id=character_id, purchase=form.purchase()),
    )


@require_http_methods(["GET", "POST"])
def pay(request: HttpRequest, character_id: UUID, loan_id: UUID) -> HttpResponse:
    seat, character = controlled_at(request, character_id)
    loan = loans.loan_for(character, loan_id)
    form = PaymentForm(sent(request, {}), auto_id="roll-%s")

    def preview() -> dict[str, Any]:
        order = loans.payment_order(loan, seat.campaign.clock)
        return {"odds": odds_of(feat_for(seat, character, order), "Cash")}

    return rolling_panel(
        request,
        seat,
        character,
        template="downtime/payment.html",
        title=f"Payment on {loan.item}",
        form=form,
        preview=preview,
        act=lambda: loans.pay_loan(
            seat=seat, character_id=character_id, loan_id=loan_id, **cleaned(form)
        ),
    )


@require_POST
def rule_on_loan(request: HttpRequest, character_id: UUID, loan_id: UUID) -> HttpResponse:
    seat, _ = judged_at(request, character_id)
    data = cleaned(RulingForm(request.POST))
    loans.rule_on_loan(seat=seat, character_id=character_id, loan_id=loan_id, **data)
    return done(request)
