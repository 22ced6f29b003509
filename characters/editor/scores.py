"""The parts of the editor that hold abilities: the usual form's, and each alternate form's."""

from typing import Any, ClassVar

from django import forms

from campaigns.web.fields import LineField
from characters.editing.sections import MAX_FORMS, NOTE_LENGTH, Values
from characters.editor.fields import TextField, phrase_field, rank_field, rank_readout
from characters.editor.items import PowerRow
from characters.editor.rows import Part, Row
from rules.build import Form
from rules.playable import played_stats
from rules.stats import ABILITIES, HALVES, PRIMARIES, Stat


class Scores(Part):
    primaries: ClassVar[tuple[Stat, ...]]
    required: ClassVar[bool]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for primary in self.primaries:
            for stat in played_stats(self.edition, (primary, *HALVES[primary])):
                field = self.fields[stat.value] = rank_field(
                    self.edition.full_name(stat),
                    required=self.required and not stat.is_half,
                    signed=primary is Stat.POPULARITY,
                )
                if not field.required:
                    field.widget.attrs["placeholder"] = "same"

    def shown(self, values: Values) -> dict[str, Any]:
        scores = values.get("abilities", {}) | values.get("secondaries", {})
        return dict(values) | {stat.value: score for stat, score in scores.items()}

    @property
    def primary_fields(self) -> list[forms.BoundField]:
        """Without halves, a civilian's Popularity is one more of these."""
        stats = self.primaries if self.edition.halves else (*self.primaries, *self._halves)
        return [self[stat.value] for stat in stats]

    @property
    def _halves(self) -> list[Stat]:
        return played_stats(self.edition, (h for stat in self.primaries for h in HALVES[stat]))

    @property
    def half_fields(self) -> list[forms.BoundField]:
        return [self[half.value] for half in self._halves] if self.edition.halves else []

    @property
    def halves_set(self) -> int:
        return sum(field.value() not in (None, "") for field in self.half_fields)

    def values(self) -> dict[str, Any]:
        values = super().values()
        for key, stats in (("abilities", ABILITIES), ("secondaries", self._halves)):
            typed = {stat: values.pop(stat.value) for stat in stats}
            values[key] = {stat: score for stat, score in typed.items() if score is not None}
        return values

    def readouts(self) -> dict[str, str]:
        fields = (*self.primary_fields, *self.half_fields)
        return {f"{field.html_name}-readout": rank_readout(self, field.name) for field in fields}


class SurgeRow(Row):
    noun, layout, most = "hyperkinetic ability", "surge", len(Stat)

    stat = forms.TypedChoiceField(label="Ability", coerce=Stat)
    stimulus = phrase_field("What sets it off")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        named = [(stat.value, self.edition.full_name(stat)) for stat in played_stats(self.edition)]
        self.fields["stat"].choices = named  # type: ignore[attr-defined]

    def item(self) -> tuple[Stat, str]:
        return self.cleaned_data["stat"], self.cleaned_data["stimulus"]


class AbilitiesPart(Scores):
    primaries, required = PRIMARIES, True
    holds = {"hyperkinetic": SurgeRow}

    def shown(self, values: Values) -> dict[str, Any]:
        surges = [{"stat": stat, "stimulus": why} for stat, why in values["hyperkinetic"].items()]
        return super().shown(values) | {"hyperkinetic": surges}

    def values(self) -> dict[str, Any]:
        values = super().values()
        return values | {"hyperkinetic": dict(values["hyperkinetic"])}


class FormRow(Scores, Row):
    noun, layout, most = "alternate form", "form", MAX_FORMS
    primaries, required = ABILITIES, False
    holds = {"powers": PowerRow}

    name = LineField(widget=forms.TextInput({"placeholder": "Name of the form"}))
    note = TextField(rows=2, max_length=NOTE_LENGTH)
    keeps_powers = forms.BooleanField(
        required=False, initial=True, label="The usual powers work in it too"
    )

    def item(self) -> Form:
        values = self.values()
        del values["removed"]
        return Form(id=self.id, **values)
