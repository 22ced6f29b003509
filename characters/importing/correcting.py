"""The drawer in which an imported power or piece of gear is corrected."""

from copy import deepcopy
from typing import Any
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from campaigns.seats import Seat, seat_at
from campaigns.web.actions import cleaned, done, is_htmx, render_panel
from campaigns.web.fields import LineField, ScoreField
from characters.custom.selectors import Shelf, shelves_of
from characters.faces.icons import icon_for_name
from characters.importing import pending as imports
from characters.importing.corrections import (
    FORMS,
    Correction,
    correct_everywhere,
    named,
    require_an_effect,
    stopped_by,
)
from characters.importing.effects import KEYS, Effect, Spot, effect_of, every_spot_in, spots_in
from characters.importing.pending import Pending
from rules.build import Power, number_of
from rules.catalogs import Entry
from rules.folding import folded
from rules.mechanics import Strike
from rules.ranks import MAX_SCORE
from rules.searching import words_in

NOTHING = "-"
_TEMPLATE = "importing/correction.html"
_OFFERED = 6


class CorrectionForm(forms.Form):
    works_as = LineField(required=False)
    rank = ScoreField(required=False)
    attack = forms.TypedChoiceField(
        required=False,
        choices=[("", "As it is"), *((key, form.row.label) for key, form in FORMS.items())],
    )
    damage = ScoreField(required=False)
    range = forms.IntegerField(
        required=False, min_value=0, max_value=MAX_SCORE, label="Range in areas"
    )
    stops_physical = ScoreField(required=False)
    stops_energy = ScoreField(required=False)
    leave_out = forms.BooleanField(
        required=False, help_text="It is not imported, and its words go to the private notes."
    )

    def correction(self) -> Correction:
        if self.data.get("leave_out"):
            return Correction(leave_out=True)
        given = {name: value for name, value in cleaned(self).items() if value != ""}
        if given.get("works_as") == NOTHING:
            given["works_as"] = ""
        return Correction(confirm=True, **given)

    def show(self, effect: Effect) -> None:
        """An empty box stands for the present figure, so it shows that faintly."""
        item = effect.item
        physical, energy = stopped_by(item)
        now: dict[str, object] = {"stops_physical": physical, "stops_energy": energy}
        if isinstance(item, Power) and not item.rankless:
            now["rank"] = item.number
        if strike := next((m for m in item.mechanics if isinstance(m, Strike)), None):
            by_rank = not strike.columns and strike.material is None and not strike.as_strength
            now |= {"damage": by_rank and number_of(item, strike.damage), "range": strike.range}
        for name, figure in now.items():
            self.fields[name].widget.attrs["placeholder"] = str(figure or "")


def _spot(pending: Pending, address: str) -> Spot:
    """`3-gear-0` is the first piece of gear of the fourth row."""
    position, _, rest = address.partition("-")
    known = position.isascii() and position.isdecimal() and len(position) < 6
    if known and int(position) < len(pending.rows):
        for spot in every_spot_in(pending.rows[int(position)].reading):
            if rest == f"{spot.catalog}-{spot.at}":
                return spot
    raise Http404


def _namesakes(pending: Pending, spot: Spot) -> list[Spot]:
    return named([row.reading for row in pending.rows], spot.name, left_out=spot.left_out)


def _offers(spot: Spot, text: str, shelves: dict[str, Shelf]) -> list[Entry]:
    """With nothing typed, the entries that share a word with its name."""
    order = sorted(KEYS, key=lambda key: key != spot.catalog)
    words = [word for word in words_in(spot.name[:200]) if len(word) > 2][:4]
    found: dict[str, Entry] = {}
    for wanted in [text] if text else [spot.name, *reversed(words)]:
        hits = [entry for key in order for entry in shelves[key].search(wanted)]
        hits.sort(key=lambda entry: folded(wanted) not in folded(entry.name))
        for entry in hits if text else hits[: _OFFERED // 2]:
            found.setdefault(entry.name, entry)
    return list(found.values())[:_OFFERED]


def _choices(spot: Spot, text: str, chosen: str, seat: Seat) -> dict[str, Any]:
    shelves = shelves_of(seat)
    entries = _offers(spot, text, shelves)
    if chosen not in ("", NOTHING, *(entry.name for entry in entries)):
        picked = (shelves[key].find(chosen) for key in KEYS)
        entries = [*filter(None, picked)][:1] + entries
    offers = [(entry, icon_for_name(entry.name)) for entry in entries]
    return {"offers": offers, "chosen": chosen, "searched": text, "nothing": NOTHING}


def _chosen(request: HttpRequest, spot: Spot) -> Spot | None:
    """From the list of names, the entry shown is only an example."""
    return None if "all" in request.GET else spot


def _tried(request: HttpRequest, spot: Spot, seat: Seat) -> Effect:
    """What it would do. Nothing is stored."""
    correction, chosen = CorrectionForm(request.POST).correction(), _chosen(request, spot)
    correct_everywhere([spot], correction, shelves_of(seat), chosen)
    require_an_effect(spot, correction)
    return effect_of(spot, seat.campaign.edition)


@require_http_methods(["GET", "POST"])
def correct_entry(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    back = reverse("import-preview", args=[campaign_id])
    if request.method == "POST" and "try" not in request.GET:
        with imports.correcting(seat=seat, import_id=request.GET.get("import", "")) as pending:
            _keep(request, seat, pending)
        return done(request, None if is_htmx(request) else back)
    pending = imports.current(seat, request.GET.get("import", ""))
    spot = _spot(pending, request.GET.get("entry", ""))
    if request.method == "POST":
        effect = _tried(request, spot, seat)
        return render(request, f"{_TEMPLATE}#outcome", {"effect": effect})
    if "q" in request.GET:
        text, chosen = request.GET["q"][:80].strip(), request.GET.get("works_as", "")[:200]
        context = _choices(spot, text, chosen, seat) | {"spot": spot}
        return render(request, f"{_TEMPLATE}#offers", context)
    effect, form = effect_of(spot, seat.campaign.edition), CorrectionForm(auto_id="correction-%s")
    form.show(effect)
    context = _choices(spot, "", spot.works_as if spot.guess else "", seat) | {
        "seat": seat,
        "title": spot.name,
        "back": back,
        "spot": spot,
        "effect": effect,
        "form": form,
        "count": len(_namesakes(pending, spot)),
        "by_name": "all" in request.GET,
    }
    return render_panel(request, _TEMPLATE, context)


def _keep(request: HttpRequest, seat: Seat, pending: Pending) -> None:
    spot, form = _spot(pending, request.GET.get("entry", "")), CorrectionForm(request.POST)
    _tried(request, deepcopy(spot), seat)
    correction, shelves = form.correction(), shelves_of(seat)
    alone = request.POST.get("reach") == "one"
    spots = [spot] if alone else _namesakes(pending, spot)
    correct_everywhere(spots, correction, shelves, _chosen(request, spot))
    if spot.unknown and not (alone or correction.leave_out):
        for row in pending.rows:
            if any(each.key == spot.key for each in spots_in(row.reading)):
                row.left_alone = sorted({*row.left_alone, spot.key})
