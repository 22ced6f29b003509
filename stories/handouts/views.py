from typing import Any
from uuid import UUID

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.seats import Seat, seat_at
from campaigns.web.actions import cleaned, done, render_panel
from characters.models import Kind
from characters.selectors import roster
from combat.table_link import spectator_at
from stories.handouts import selectors, services
from stories.mentions.reading import rendered
from stories.notes.selectors import note_at
from stories.pictures.views import picture_reply

ON_A_PAGE = 24
_OPENING = 2_000
"""Of a note, which is plenty for the line that the list shows."""


class GivingForm(forms.Form):
    to = forms.MultipleChoiceField(
        required=False, label="Who has it", widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any = None, *, seat: Seat, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        heroes = list(roster(seat).filter(kind=Kind.HERO).values_list("owner", "name"))
        choices = []
        for user in selectors.players_of(seat):
            played = ", ".join(name for owner, name in heroes if owner == user.pk)
            choices.append((user.username, f"{user} ({played})" if played else user.username))
        self.fields["to"].choices = choices  # type: ignore[attr-defined]


@require_GET
def case_file(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    page = Paginator(selectors.case_file(seat), ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"seat": seat, "page": page, "notes": rendered(seat, page, "text", length=_OPENING)}
    return render(request, "stories/handouts/case_file.html", context)


@require_http_methods(["GET", "POST"])
def give(request: HttpRequest, note_id: UUID) -> HttpResponse:
    seat, note = note_at(request, note_id)
    seat.require_judge()
    if request.method == "GET":
        form = GivingForm(seat=seat, initial={"to": [] if note.shared else note.holders})
        context = {"seat": seat, "note": note, "form": form}
        page = {"title": f"Give {note.title}", "back": note.get_absolute_url()}
        return render_panel(request, "stories/handouts/give.html", context | page)
    to = None if "all" in request.POST else cleaned(GivingForm(request.POST, seat=seat))["to"]
    services.give_handout(seat=seat, note_id=note_id, to=to)
    return done(request)


@require_POST
def table(request: HttpRequest, note_id: UUID) -> HttpResponse:
    seat, _ = note_at(request, note_id)
    services.put_on_table(seat=seat, note_id=note_id, on="off" not in request.POST)
    return done(request)


@require_POST
def read(request: HttpRequest, note_id: UUID) -> HttpResponse:
    services.mark_read(seat=note_at(request, note_id)[0], note_id=note_id)
    return done(request)


@login_not_required
@require_GET
def table_picture(request: HttpRequest, code: str, digest: str) -> HttpResponse:
    seat = spectator_at(code)
    return picture_reply(seat, selectors.on_the_table(seat.campaign), digest)
