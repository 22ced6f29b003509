from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.journal.reading import story_of
from campaigns.models import Entry
from campaigns.seats import Seat
from campaigns.web.actions import cleaned, done, is_htmx, render_panel
from characters.access import character_for, controlled_at
from characters.bodies import body_of
from characters.hyper.selectors import price_of
from characters.karma.accounts import reach_of
from characters.models import Character
from characters.rolls import services
from characters.rolls.forms import RollForm, SpendForm
from characters.rolls.odds import odds_of
from characters.rolls.selectors import karma_question
from characters.rolls.sentences import TO_HIT
from rules.errors import RuleError
from rules.karma import STAKE
from rules.table import Color
from rules.tries import trait_of

PANEL = "characters/roll_panel.html"
PRESETS = ("intensity", "need", "shift", "purpose")
"""The fields that a link to the panel may fill in."""


def _form(seat: Seat, character: Character, key: str, data: Any) -> RollForm:
    try:
        trait = trait_of(body_of(character), key)
    except RuleError as error:
        raise Http404 from error
    return RollForm(data, seat=seat, character=character, trait=trait)


def _context(seat: Seat, character: Character, key: str, form: RollForm) -> dict[str, Any]:
    edition, trait = seat.campaign.edition, form.trait
    name = edition.full_name(trait.stat) if trait.stat else trait.power_name
    feat = services.feat_for(seat, character, form.order())
    reach = reach_of(character)
    title, labels = f"{name} {edition.roll_name}", None
    what = edition.short_name(trait.stat) if trait.stat else name
    if trait.form:
        title, what = trait.power_name, TO_HIT
        labels = {color: trait.form.effect(color).value for color in Color}
    return {
        "seat": seat,
        "character": character,
        "key": key,
        "form": form,
        "title": title,
        "back": character.get_absolute_url(),
        "odds": odds_of(feat, what, labels),
        "may_declare": trait.takes_karma and reach.total >= STAKE,
        "reach": reach,
        "stat": trait.stat and trait.stat.primary,
        "price": price_of(body_of(character), trait.power, edition, form.order().burn_out),
        "question": karma_question(character),
    }


@require_http_methods(["GET", "POST"])
def roll(request: HttpRequest, character_id: UUID, key: str) -> HttpResponse:
    seat, character = controlled_at(request, character_id)
    if request.method == "GET":
        preset = {name: request.GET[name] for name in PRESETS if name in request.GET}
        form = _form(seat, character, key, {"shift": 0, "secret": character.is_npc} | preset)
        return render_panel(request, PANEL, _context(seat, character, key, form))
    order = _form(seat, character, key, request.POST).order()
    entry = services.roll(seat=seat, character_id=character_id, order=order)
    return roll_result(request, seat, character_id, entry)


@require_GET
def roll_odds(request: HttpRequest, character_id: UUID, key: str) -> HttpResponse:
    seat, character = controlled_at(request, character_id)
    form = _form(seat, character, key, request.GET)
    try:
        context = _context(seat, character, key, form)
    except RuleError as error:
        if error.field:
            raise
        # The last roll may have ruled out another, as a burnout does.
        return render(request, "downtime/parts.html#problem", {"problem": error})
    return render(request, f"{PANEL}#odds", context)


@require_POST
def spend_karma(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, _ = controlled_at(request, character_id)
    data = cleaned(SpendForm(request.POST))
    entry = services.spend_karma(
        seat=seat, character_id=character_id, roll_id=data["roll"], color=data["color"]
    )
    return roll_result(request, seat, character_id, entry)


def roll_result(request: HttpRequest, seat: Seat, character_id: UUID, entry: Entry) -> HttpResponse:
    character = character_for(seat, character_id)
    if not is_htmx(request):
        return done(request, character.get_absolute_url())
    context = {
        "character": character,
        "story": story_of(seat, entry),
        "reach": reach_of(character),
        "question": karma_question(character),
    }
    return render(request, f"{PANEL}#outcome", context)
