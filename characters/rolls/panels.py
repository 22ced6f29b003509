"""The drawer that a stunt, a purchase and a favor share: fields, live odds, a die and Roll."""

from collections.abc import Callable
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.models import Entry
from campaigns.seats import Seat
from campaigns.web.actions import render_panel
from campaigns.web.previews import PREVIEW, previewed, sent
from characters.karma.accounts import reach_of
from characters.models import Character
from characters.rolls.selectors import karma_question
from characters.rolls.views import roll_result

__all__ = ["PREVIEW", "previewed", "rolling_panel", "sent"]


def rolling_panel(
    request: HttpRequest,
    seat: Seat,
    character: Character,
    *,
    template: str,
    title: str,
    form: BaseForm,
    preview: Callable[[], dict[str, Any]],
    act: Callable[[], Entry],
) -> HttpResponse:
    """`template` has the partials `fields` and `preview`."""
    if request.method == "POST":
        return roll_result(request, seat, character.pk, act())
    context = {"seat": seat, "character": character, "form": form, **previewed(preview)}
    if PREVIEW in request.GET:
        return render(request, f"{template}#preview", context)
    context |= {
        "title": title,
        "back": character.get_absolute_url(),
        "fields_partial": f"{template}#fields",
        "preview_partial": f"{template}#preview",
        "question": karma_question(character),
        "reach": reach_of(character),
    }
    return render_panel(request, "downtime/rolling.html", context)
