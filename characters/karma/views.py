from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.seats import judge_at, seat_at
from campaigns.web.actions import cleaned, done, render_panel
from campaigns.web.previews import PREVIEW, previewed, sent
from characters.access import controlled_at, judged_at, keeps
from characters.karma import forms, pools, selectors, services
from characters.karma.accounts import standing_of
from characters.karma.awards import forecast, give_award, present_heroes

LEDGER_PAGE = 30


def own_page(request: HttpRequest, character_id: UUID) -> dict[str, Any]:
    """What each of a character's pages between fights begins with."""
    seat, character = controlled_at(request, character_id)
    return {
        "seat": seat,
        "character": character,
        "standing": standing_of(character),
        "keeps": keeps(seat, character),
    }


@require_http_methods(["GET", "POST"])
def karma(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = judged_at(request, character_id)
    if request.method == "GET":
        form = forms.KarmaForm()
        context = {"seat": seat, "character": character, "form": form, "title": "Karma"}
        return render_panel(request, "characters/karma_panel.html", context)
    data = cleaned(forms.KarmaForm(request.POST))
    amount = -data["amount"] if data["take"] else data["amount"]
    services.adjust_karma(
        seat=seat, character_id=character_id, amount=amount, reason=data["reason"]
    )
    return done(request)


@require_GET
def team(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    heroes = selectors.heroes_with_standing(seat)
    context = {"seat": seat, "heroes": heroes, "pools": selectors.pools_of(seat, heroes)}
    return render(request, "downtime/team.html", context)


@require_http_methods(["GET", "POST"])
def award(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    here = {"characters": [str(hero.pk) for hero in present_heroes(seat)], "count": 1}
    form = forms.AwardForm(sent(request, here), team=forms.team_choices(seat))
    if request.method == "POST":
        give_award(seat=seat, award=form.award())
        return done(request)
    context = {"seat": seat, "form": form, "title": "Award Karma"}
    context |= previewed(lambda: {"shares": forecast(seat, form.award())})
    if PREVIEW in request.GET:
        return render(request, "downtime/award.html#preview", context)
    return render_panel(request, "downtime/award.html", context)


@require_GET
def ledger(request: HttpRequest, character_id: UUID) -> HttpResponse:
    context = own_page(request, character_id)
    seat, character, standing = context["seat"], context["character"], context["standing"]
    pages = Paginator(selectors.ledger_of(character.karma), LEDGER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    context |= {
        "page": page,
        "lines": selectors.dated(seat.campaign, page),
        "chart": selectors.chart_of(character.karma),
        "pools": pools.open_pools(seat),
        "share": standing.pool and pools.share_on_leaving(standing.pool, character),
        "bound": standing.pool and pools.is_bound(seat, standing.pool),
        "found_form": forms.FoundForm(),
    }
    return render(request, "downtime/ledger.html", context)


@require_POST
def set_aside(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    data = cleaned(forms.AmountForm(request.POST))
    services.set_aside(seat=seat, character_id=character_id, **data)
    return done(request)


@require_POST
def villain(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = judged_at(request, character_id)
    data = cleaned(forms.VillainForm(request.POST))
    services.set_villain(seat=seat, character_id=character_id, **data)
    return done(request)
