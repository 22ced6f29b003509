from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.seats import judge_at
from campaigns.web.actions import cleaned, done, render_panel
from characters.calls import selectors, services
from characters.calls.forms import AnswerCallForm, CallForm

EARLIER_CALLS = 8


@require_http_methods(["GET", "POST"])
def new_call(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if request.method == "GET":
        context = {"seat": seat, "title": "Call for a roll", "form": CallForm(None, seat=seat)}
        return render_panel(request, "calls/new.html", context)
    call = services.call_for_roll(seat=seat, **cleaned(CallForm(request.POST, seat=seat)))
    return done(request, call.get_absolute_url())


@require_GET
def call(request: HttpRequest, call_id: UUID) -> HttpResponse:
    seat, shown = selectors.call_at(request, call_id)
    others = selectors.visible_calls(seat).exclude(pk=call_id)[:EARLIER_CALLS]
    context = {
        "seat": seat,
        "tally": selectors.tally_of(seat, shown),
        "others": [(other, selectors.title_of(seat, other)) for other in others],
    }
    return render(request, "calls/call.html", context)


@require_POST
def answer(request: HttpRequest, call_id: UUID) -> HttpResponse:
    seat, _ = selectors.call_at(request, call_id)
    data = cleaned(AnswerCallForm(request.POST))
    services.answer_call(seat=seat, call_id=call_id, edges=request.POST.getlist("edges"), **data)
    return done(request)


@require_POST
def roll_the_rest(request: HttpRequest, call_id: UUID) -> HttpResponse:
    seat, _ = selectors.call_at(request, call_id)
    services.roll_for_the_rest(seat=seat, call_id=call_id)
    return done(request)


@require_POST
def close(request: HttpRequest, call_id: UUID) -> HttpResponse:
    seat, _ = selectors.call_at(request, call_id)
    services.close_call(seat=seat, call_id=call_id)
    return done(request)
