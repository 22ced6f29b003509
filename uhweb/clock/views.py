from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.errors import Refusal
from campaigns.journal.reading import stories
from campaigns.seats import Seat, judge_at
from campaigns.web.actions import cleaned, done
from combat.access import running_encounters
from rules.loans import DAY, WEEK
from stories.adventures.selectors import scene_up_next
from stories.schemes.selectors import dials
from stories.week.forms import SettlingForm
from stories.week.selectors import picked_weeks
from uhweb.clock import selectors, services
from uhweb.clock.passing import MOST_UNITS, UNITS, Move

PAGE = "downtime/clock.html"


class MoveForm(forms.Form):
    amount = forms.IntegerField(min_value=1, max_value=MOST_UNITS, label="How many")
    unit = forms.ChoiceField(
        choices=[(unit, unit.capitalize()) for unit in UNITS], widget=forms.RadioSelect
    )
    unaided = forms.BooleanField(required=False, label="Nobody aids the dying")


class StartForm(forms.Form):
    start_date = forms.DateField(label="Date", widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    start_time = forms.TimeField(label="Time", widget=forms.TimeInput({"type": "time"}, "%H:%M"))


def _week(seat: Seat, move: Move, sent: Mapping[str, Any]) -> dict[str, Any]:
    """Picks are listed for a move of a day or more, and confirmed by default for a week."""
    span = "week" if move.seconds >= WEEK else "days"
    weeks = picked_weeks(seat) if move.seconds >= DAY else []
    kept = sent if sent.get("span") == span else {}
    return {"settling": SettlingForm.proposing(weeks, kept, due=span == "week"), "span": span}


def _preview(seat: Seat, form: MoveForm) -> dict[str, Any]:
    if not form.is_valid():
        return {"problem": f"Enter a whole number from 1 to {MOST_UNITS}."}
    move = Move(**form.cleaned_data)
    try:
        return {"preview": selectors.preview_of(seat, move)} | _week(seat, move, form.data)
    except Refusal as refusal:
        return {"problem": str(refusal)}


@require_http_methods(["GET", "POST"])
def clock(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    if request.method == "POST":
        move = Move(**cleaned(MoveForm(request.POST)))
        week = list(SettlingForm(request.POST, picked_weeks(seat)).settlements())
        services.move_clock(seat=seat, move=move, week=week)
        return done(request)
    scene = scene_up_next(seat)
    between_adventures = scene is None and bool(picked_weeks(seat))
    unit = "weeks" if request.GET.get("unit") == "weeks" or between_adventures else "days"
    form, start = MoveForm({"amount": 1, "unit": unit}), seat.campaign.starts_at
    context = {
        "seat": seat,
        "form": form,
        "start_form": StartForm(initial={"start_date": start.date(), "start_time": start.time()}),
        "running": running_encounters(seat),
        "dials": dials(seat, []),
        "scene": scene,
        "dying": selectors.anyone_dying(seat),
        "stories": stories(seat, selectors.last_move(seat)),
    }
    return render(request, PAGE, context | _preview(seat, form))


@require_GET
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    return render(request, f"{PAGE}#preview", _preview(seat, MoveForm(request.GET)))


@require_POST
def start(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = judge_at(request, campaign_id)
    services.set_start(seat=seat, **cleaned(StartForm(request.POST)))
    return done(request)
