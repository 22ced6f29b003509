from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.folding import NameOrder
from campaigns.journal import reading
from campaigns.seats import Seat, seat_at
from campaigns.selectors import members
from campaigns.web.actions import cleaned
from campaigns.web.fields import LineField, SearchField
from characters.selectors import readable_roster
from uhweb.journal.search import Show, find

CHARACTERS_OFFERED = 200


class JournalForm(forms.Form):
    q = SearchField()
    about = forms.UUIDField(required=False, widget=forms.Select)
    by = LineField(required=False, max_length=150, widget=forms.Select)
    before = forms.UUIDField(required=False)

    def __init__(self, data: Any, *, seat: Seat) -> None:
        super().__init__(data)
        shows = [choice for choice in Show.choices if seat.is_judge or choice[0] != Show.SECRET]
        self.fields["show"] = forms.ChoiceField(required=False, choices=shows)
        characters = readable_roster(seat).values_list("pk", "name")[:CHARACTERS_OFFERED]
        self.fields["about"].widget.choices = [("", "Anyone"), *characters]
        names = (
            members(seat)
            .order_by(NameOrder("user__username"))
            .values_list("user__username", "user__username")
        )
        self.fields["by"].widget.choices = [("", "Anyone"), *names]


@require_GET
def journal(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    form = JournalForm(request.GET, seat=seat)
    query = cleaned(form)
    found = find(seat, **query)
    context = {
        "seat": seat,
        "form": form,
        "filtered": any(query.values()),
        "found": found,
        "stories": found.stories,
        "undo": reading.undo_offer(seat),
    }
    return render(request, "campaigns/journal.html", context)
