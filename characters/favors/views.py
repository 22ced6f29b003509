from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.seats import Seat
from campaigns.web.actions import cleaned
from campaigns.web.fields import DieField, LineField, ShiftField
from characters.access import controlled_at
from characters.bodies import body_of
from characters.favors.services import (
    Favor,
    approach_for,
    ask_favor,
    known_npcs,
    known_organizations,
    name_of,
    named_contacts,
)
from characters.models import Character
from characters.rolls.forms import edges_field
from characters.rolls.odds import odds_of
from characters.rolls.panels import rolling_panel, sent
from characters.rolls.services import feat_for
from rules.build import Identity
from rules.favors import POPULARITY_AS, SHIFTS, Disposition
from rules.stats import Stat
from rules.tries import trait_of
from rules.wording import shift_text


class FavorForm(forms.Form):
    identity = forms.TypedChoiceField(coerce=Identity, widget=forms.RadioSelect)
    whom = forms.ChoiceField(required=False, label="Ask")
    disposition = forms.TypedChoiceField(
        choices=[(each, each.capitalize()) for each in Disposition],
        coerce=Disposition,
        label="They are",
    )
    opposite = forms.BooleanField(required=False)
    modifiers = forms.MultipleChoiceField(
        choices=[(key, shift_text(shift)) for key, shift in SHIFTS.items()],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    override = forms.BooleanField(required=False)
    shift = ShiftField()
    purpose = LineField(required=False, label="For what")
    die = DieField(label="My own die")

    def __init__(self, data: Any, *, seat: Seat, character: Character) -> None:
        super().__init__(data, auto_id="roll-%s")
        body = body_of(character)
        build = body.profile.build
        self.fields["edges"] = edges_field(trait_of(body, Stat.PRIMARY_IDENTITY), body.edition)
        people = {
            "Contacts": [
                (f"contact:{c.id}", name_of(c, link)) for c, link in named_contacts(seat, character)
            ],
            "On the roster": [(f"npc:{npc.pk}", npc.name) for npc in known_npcs(seat)],
            "Organizations": [
                (f"organization:{key}", name) for key, name in known_organizations(seat).items()
            ],
        }
        choices: dict[str, list[Any]] = {
            "identity": [
                (identity, f"As a {identity} ({build.score(stat)})")
                for identity, stat in POPULARITY_AS.items()
            ],
            "whom": [("", "Someone else"), *(group for group in people.items() if group[1])],
        }
        for name, options in choices.items():
            self.fields[name].choices = options  # type: ignore[attr-defined]

    def favor(self) -> Favor:
        data = dict(cleaned(self))
        kind, _, key = data.pop("whom").partition(":")
        data |= {name: tuple(data[name]) for name in ("modifiers", "edges")}
        return Favor(
            contact=key if kind == "contact" else "",
            npc=UUID(key) if kind == "npc" else None,
            organization=UUID(key) if kind == "organization" else None,
            **data,
        )


@require_http_methods(["GET", "POST"])
def favor(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = controlled_at(request, character_id)
    opening = {"identity": Identity.HERO, "disposition": Disposition.NEUTRAL, "shift": 0}
    form = FavorForm(sent(request, opening), seat=seat, character=character)

    def preview() -> dict[str, Any]:
        approach = approach_for(seat, character, form.favor())
        odds = odds_of(feat_for(seat, character, approach.order), "Popularity")
        return {"approach": approach, "odds": odds}

    return rolling_panel(
        request,
        seat,
        character,
        template="downtime/favor.html",
        title="Ask a favor",
        form=form,
        preview=preview,
        act=lambda: ask_favor(seat=seat, character_id=character_id, favor=form.favor()),
    )
