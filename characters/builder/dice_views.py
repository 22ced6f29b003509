from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from campaigns.seats import Seat
from campaigns.web.actions import cleaned, done
from campaigns.web.fields import DieField
from characters.builder import rolling, steps
from characters.builder.drafts import draft_at
from characters.builder.finishing import finish_draft
from characters.builder.models import HeroDraft, Way
from characters.builder.review import review_of
from characters.sheet.figures import figures_of
from rules.creation.dice_method import Progress
from rules.creation.draft import Step
from rules.creation.tables import ORIGINS
from rules.stats import ABILITIES

REVIEW = "review"


class RollForm(forms.Form):
    key = forms.CharField()
    die = DieField()


class ChoiceForm(forms.Form):
    key = forms.CharField()
    value = forms.CharField(required=False)


class OriginForm(forms.Form):
    origin = forms.CharField()


class StepForm(forms.Form):
    step = forms.TypedChoiceField(choices=[(step.value, step.value) for step in Step], coerce=Step)


class RollStepForm(StepForm):
    die = DieField()


def current_url(draft: HeroDraft) -> str:
    pending = rolling.progress_of(draft).pending
    return reverse("draft-step", args=[draft.pk, pending.step if pending else REVIEW])


@never_cache
@require_GET
def step(request: HttpRequest, draft_id: UUID, step: str) -> HttpResponse:
    seat, draft = draft_at(request, draft_id)
    if draft.way != Way.DICE or step not in (*Step, REVIEW):
        raise Http404
    progress = rolling.progress_of(draft)
    if draft.finished or not (progress.done if step == REVIEW else step in progress.steps):
        return redirect(draft)
    context = _so_far(seat, draft, progress)
    if step == REVIEW:
        context |= review_of(progress.shown_hero.build, seat.campaign.edition)
        return render(request, "builder/review.html", context)
    context |= steps.step_page(progress, Step(step)) | {"origins": ORIGINS.values()}
    return render(request, "builder/step.html", context)


def _so_far(seat: Seat, draft: HeroDraft, progress: Progress) -> dict[str, Any]:
    hero = progress.shown_hero
    build, rolled = hero.build, steps.rolled_abilities(progress)
    figures = figures_of(build, seat.campaign.edition)
    return {
        "seat": seat,
        "draft": draft,
        "progress": progress,
        "hero": hero,
        "trail": steps.trail(progress),
        "abilities": [
            (stat.capitalize(), build.rank(stat) if stat in rolled else None, build.score(stat))
            for stat in ABILITIES
        ],
        "totals": figures.health_and_karma if len(rolled) == len(ABILITIES) else [],
        "powers": list(build.all_powers()),
    }


def _action(
    service: Callable[..., None], form: type[forms.Form] = forms.Form
) -> Callable[..., HttpResponse]:
    """A view that hands a form's fields to a service, and stays on the page."""

    @require_POST
    def view(request: HttpRequest, draft_id: UUID) -> HttpResponse:
        seat, _ = draft_at(request, draft_id)
        service(seat=seat, draft_id=draft_id, **cleaned(form(request.POST)))
        return done(request)

    return view


_roll_one = _action(rolling.roll, RollForm)
reroll = _action(rolling.reroll, RollForm)
roll_step = _action(rolling.roll_step, RollStepForm)
choose = _action(rolling.choose, ChoiceForm)
choose_origin = _action(rolling.choose_origin, OriginForm)
fill_step = _action(rolling.fill, StepForm)
roll_another = _action(rolling.roll_everything)


def roll(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    """Roll and Roll all share a form, so that either takes the die typed in it."""
    return (roll_step if "step" in request.POST else _roll_one)(request, draft_id)


@require_POST
def fill_rest(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    seat, draft = draft_at(request, draft_id)
    rolling.fill(seat=seat, draft_id=draft_id)
    return done(request, draft.get_absolute_url())


@require_POST
def finish(request: HttpRequest, draft_id: UUID) -> HttpResponse:
    seat, draft = draft_at(request, draft_id)
    if not draft.finished:
        finish_draft(seat=seat, draft_id=draft_id, offer="offer" in request.POST)
    return done(request, draft.get_absolute_url())
