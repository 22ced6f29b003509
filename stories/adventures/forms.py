from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any
from uuid import UUID

import msgspec
from django import forms
from django.db.models import Q

from campaigns.errors import Refusal
from campaigns.folding import NameOrder
from campaigns.seats import Seat
from campaigns.web.fields import LineField, LongTextField, ScoreField
from characters.access import visible_characters
from characters.karma.services import MAX_AWARD
from characters.popularity.services import MAX_CHANGE
from characters.rolls.forms import stat_choices
from combat.access import visible_encounters
from combat.scenes import forms as props
from rules.awards import DEEDS, figure_of
from rules.editions import CORE
from rules.feats import MAX_SHIFT
from rules.ranks import rank_of
from rules.stats import PRIMARIES, SECONDARIES, Stat
from stories.adventures.models import CueKind, Scene, Status, When
from stories.adventures.plans import PLANS, AwardPlan, Plan, RevealPlan, SchemePlan
from stories.adventures.selectors import fight_of, visible_cues
from stories.adventures.services import MOST_CUES, MOST_SCENES, TEXT_LENGTH
from stories.notes import services as notes
from stories.notes.selectors import visible_notes
from stories.pictures.fields import PictureField
from stories.schemes import forms as schemes
from stories.schemes.plans import MOST_REVEALS, MOST_UNITS, UNITS
from stories.world.models import WorldKind
from stories.world.selectors import visible_entries

OUTCOME_LENGTH = 300


class NameForm(forms.Form):
    name = LineField()


class AdventureForm(NameForm):
    summary = LongTextField(rows=12, max_length=TEXT_LENGTH, label="What is going on")


def _row(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(label=label, required=False, coerce=UUID, empty_value=None)


def _offer(field: forms.Field, rows: Iterable[tuple[Any, Any]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(rows)


class SceneForm(NameForm):
    read_aloud = LongTextField(rows=7, max_length=TEXT_LENGTH)
    notes = LongTextField(rows=10, max_length=TEXT_LENGTH, label="Judge’s notes")
    place = _row("Place")
    new_place = LineField(required=False, label="Or a new place")
    cast = forms.TypedMultipleChoiceField(
        required=False, coerce=UUID, widget=forms.CheckboxSelectMultiple
    )
    encounter = _row("Fight")

    def offer_choices(self, seat: Seat, scene: Scene) -> None:
        """What the scene has is always among them, though it be archived or over."""
        places = (
            visible_entries(seat).filter(kind=WorldKind.PLACE).order_by(NameOrder("name"), "pk")
        )
        _offer(
            self.fields["place"], [("", "Nowhere in particular"), *places.values_list("pk", "name")]
        )
        known = visible_characters(seat)
        people = known.filter(archived=False) | known.filter(pk__in=scene.cast)
        _offer(
            self.fields["cast"],
            people.order_by("-kind", NameOrder("name"), "pk").values_list("pk", "name"),
        )
        fights = visible_encounters(seat)
        fights = fights.filter(finished_at=None) | fights.filter(pk__in=[scene.encounter_id])
        newest = fights.order_by("-created_at").values_list("pk", "name")
        _offer(self.fields["encounter"], [("", "None"), *newest])


class FightForm(forms.Form):
    name = LineField(
        required=False, help_text="Players see it. Default: the place, if they know it."
    )


class StatusForm(forms.Form):
    status = forms.TypedChoiceField(choices=Status)


class NumberForm(forms.Form):
    number = forms.IntegerField(
        min_value=1, max_value=max(MOST_SCENES, MOST_CUES), help_text="The first is 1."
    )


class AgainForm(forms.Form):
    again = forms.BooleanField(required=False, help_text="Though it has been done.")


class WhenForm(forms.Form):
    when = forms.TypedChoiceField(
        choices=When, required=False, empty_value=When.ALWAYS, label="When to play it"
    )

    def offer_choices(self, scene: Scene) -> None:
        field, fought = self.fields["when"], fight_of(scene) is not None
        if not fought and self.initial.get("when") != When.BEFORE:
            _offer(field, (each for each in When.choices if each[0] != When.BEFORE))
        success = "they win the fight" if fought else "anyone makes one of the scene’s rolls"
        field.help_text = f"They succeed if {success}."


class OutcomeField(LineField):
    """One line, in a box that shows all of it."""

    def __init__(self, label: str) -> None:
        box = forms.Textarea({"rows": 3})
        super().__init__(required=False, max_length=OUTCOME_LENGTH, label=label, widget=box)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class CallForm(forms.Form):
    purpose = LineField(required=False, label="What for", help_text="Those who roll see this.")
    stat = forms.TypedChoiceField(
        choices=[(stat.value, CORE.full_name(stat)) for stat in (*PRIMARIES, *SECONDARIES)],
        coerce=Stat,
        initial=Stat.INTUITION.value,
        label="Roll",
    )
    intensity = ScoreField(required=False, label="Against")
    shift = forms.IntegerField(
        min_value=-MAX_SHIFT, max_value=MAX_SHIFT, required=False, label="Column shift"
    )
    success = OutcomeField("If anyone succeeds")
    failure = OutcomeField("If nobody does")
    secret = forms.BooleanField(required=False, label="Roll for them in secret")


class CountdownForm(props.CountdownForm):
    reveals = None  # type: ignore[assignment]


FIXED_DEEDS = [deed for deed in DEEDS.values() if deed.amount is not None]


class AwardForm(forms.Form):
    reason = LineField(required=False, label="What for", help_text="The players see this.")
    deed = forms.TypedChoiceField(
        choices=[
            ("", "No"),
            *(
                (group, [(deed.key, f"{deed.label} ({figure_of(deed)})") for deed in deeds])
                for group, deeds in groupby(FIXED_DEEDS, lambda deed: deed.group)
            ),
        ],
        required=False,
        empty_value=None,
        label="Or by the table",
    )
    amount = forms.IntegerField(
        min_value=-MAX_AWARD, max_value=MAX_AWARD, required=False, label="Karma"
    )
    each = forms.BooleanField(required=False, label="Each hero gets all of the Karma")
    popularity = forms.IntegerField(min_value=-MAX_CHANGE, max_value=MAX_CHANGE, required=False)


class FoilForm(forms.Form):
    name = LineField(label="The scheme’s name")


class TimeForm(forms.Form):
    amount = forms.IntegerField(min_value=1, max_value=MOST_UNITS, initial=1, label="How many")
    unit = forms.TypedChoiceField(
        choices=[(unit, unit.capitalize()) for unit in UNITS], initial="hours"
    )


class RevealForm(forms.Form):
    reveals = forms.TypedMultipleChoiceField(
        label="Players learn of", required=False, coerce=UUID, widget=forms.CheckboxSelectMultiple
    )

    def offer_choices(self, seat: Seat) -> None:
        entries = (
            visible_entries(seat)
            .defer("text", "secret_text")
            .order_by("kind", NameOrder("name"), "pk")
        )
        offered = entries.filter(Q(shared=False) | Q(pk__in=self.initial.get("reveals", ())))
        _offer(
            self.fields["reveals"], ((e.pk, f"{e.get_kind_display()}: {e.name}") for e in offered)
        )


class NoteForm(forms.Form):
    title = LineField(required=False)
    text = LongTextField(rows=6, max_length=notes.TEXT_LENGTH)
    picture = PictureField()
    note = _row("Or one that is written already")

    def offer_choices(self, seat: Seat, scene: Scene, kind: str) -> None:
        here = visible_cues(seat).filter(scene=scene).exclude(note=None).values("note")
        spare = visible_notes(seat).filter(kind=kind).exclude(pk__in=here)
        _offer(self.fields["note"], [("", "No"), *spare.values_list("pk", "title")])


_FORMS: dict[str, type[forms.Form]] = {
    CueKind.CALL: CallForm,
    CueKind.COUNTDOWN: CountdownForm,
    CueKind.AWARD: AwardForm,
    CueKind.FOIL: FoilForm,
    CueKind.REVEAL: RevealForm,
    CueKind.TIME: TimeForm,
}


def cue_form(
    seat: Seat,
    scene: Scene,
    kind: str,
    data: Any = None,
    files: Any = None,
    plan: Plan | None = None,
) -> forms.Form:
    if kind == CueKind.SCHEME:
        initial = schemes.initial_of(plan) if isinstance(plan, SchemePlan) else None
        return schemes.SchemeForm(data, seat=seat, initial=initial)
    if kind in _FORMS:
        planned = _FORMS[kind](data, auto_id="cue-%s", initial=fields_of(plan) if plan else None)
        if isinstance(planned, RevealForm):
            planned.offer_choices(seat)
        elif isinstance(planned, CallForm):
            choices = stat_choices(seat.campaign.edition, planned["stat"].value())
            planned.fields["stat"].choices = choices  # type: ignore[attr-defined]
        return planned
    form = NoteForm(data, files, auto_id="cue-%s")
    form.offer_choices(seat, scene, kind)
    return form


def plan_from(kind: str, data: Mapping[str, Any]) -> Plan:
    """From the checked fields of a form, a request or a file."""
    if kind == CueKind.SCHEME:
        return schemes.checked_plan(data)
    given = {name: value for name, value in data.items() if value not in (None, "")}
    plan = msgspec.convert(given, PLANS[kind])
    if isinstance(plan, AwardPlan) and not (plan.deed or plan.amount or plan.popularity):
        raise Refusal("Give some Karma or Popularity.", field="amount")
    if isinstance(plan, RevealPlan) and not 0 < len(plan.reveals) <= MOST_REVEALS:
        raise Refusal(f"Choose from 1 to {MOST_REVEALS} things to reveal.", field="reveals")
    return plan


def fields_of(plan: Plan) -> dict[str, Any]:
    """What `plan_from` takes, as plain values. Blank fields are left out."""
    if isinstance(plan, SchemePlan):
        rank = plan.task.intensity if plan.task else None
        fields = schemes.initial_of(plan) | {"intensity": None if rank is None else rank.label}
    else:
        fields = msgspec.to_builtins(plan)
        if "intensity" in fields:
            fields["intensity"] = rank_of(fields["intensity"]).label
    return {name: value for name, value in fields.items() if value not in (None, "", [])}
