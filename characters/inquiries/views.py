from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.web.actions import cleaned, done
from characters.access import controlled_at
from characters.inquiries import selectors, services
from characters.inquiries.models import ANSWER_LENGTH

ON_A_PAGE = 30
NOTHING_FOUND = "You learn nothing."


class AnswerForm(forms.Form):
    answer = forms.CharField(
        max_length=ANSWER_LENGTH, error_messages={"required": "Write an answer."}
    )


@require_GET
def inquiries(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = controlled_at(request, character_id)
    asked = selectors.inquiries_for(seat).filter(character=character)
    page = Paginator(asked, ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"seat": seat, "character": character, "page": page}
    return render(request, "inquiries/page.html", context)


@require_POST
def answer(request: HttpRequest, inquiry_id: UUID) -> HttpResponse:
    seat, _ = selectors.inquiry_at(request, inquiry_id)
    seat.require_judge()
    text = (
        NOTHING_FOUND if "nothing" in request.POST else cleaned(AnswerForm(request.POST))["answer"]
    )
    services.answer_inquiry(seat=seat, inquiry_id=inquiry_id, answer=text)
    return done(request)


@require_POST
def put_away(request: HttpRequest, inquiry_id: UUID) -> HttpResponse:
    seat, _ = selectors.inquiry_at(request, inquiry_id)
    services.put_away(seat=seat, inquiry_id=inquiry_id)
    return done(request)
