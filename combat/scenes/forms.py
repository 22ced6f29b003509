"""What the Judge types to add or change a prop. `making` and `editing` check the rest."""

from typing import Any

from django import forms

from campaigns.web.fields import LineField, ScoreField
from combat.fields import IdsField, choice_of
from rules.areas import MAX_SIDE, MAX_STORIES
from rules.combat.props import MAX_GAP, MAX_POUNDS, MAX_SUCCESSES, MAX_TURNS
from rules.combat.scene.catalog import HAZARDS
from rules.ranks import MAX_SCORE
from rules.stats import ABILITIES, Stat

CONSEQUENCE_LENGTH = 200
MAX_INCHES = 10_000


def _number(least: int, most: int, label: str, **kwargs: Any) -> forms.IntegerField:
    kwargs.setdefault("required", False)
    return forms.IntegerField(min_value=least, max_value=most, label=label, **kwargs)


def _material() -> LineField:
    field = LineField(required=False, label="Made of", help_text="A material, or a rank.")
    field.widget.attrs |= {"list": "materials", "autocomplete": "off"}
    return field


def _inches() -> forms.FloatField:
    return forms.FloatField(
        min_value=0.01, max_value=MAX_INCHES, required=False, label="Inches thick"
    )


def _areas() -> LineField:
    return LineField(required=False, max_length=500, help_text="Such as C2, or B1-C3.")


class TaskForm(forms.Form):
    task = LineField(required=False, label="What stops it", help_text="Such as: Cut the wires")
    stat = choice_of(
        Stat, {"": "The usual (Reason)"} | {s: s.capitalize() for s in ABILITIES}, label="Roll"
    )
    intensity = ScoreField(required=False, label="Against")
    successes = _number(1, MAX_SUCCESSES, "Successes", initial=1)


class ThingForm(forms.Form):
    kind = LineField(required=False, help_text="A thing or a vehicle in the catalog.")
    name = LineField(required=False)
    material = _material()
    inches = _inches()
    pounds = _number(0, MAX_POUNDS, "Pounds", help_text="Blank if it is fixed in place.")
    area = LineField(required=False, help_text="Such as C2.")
    hidden = forms.BooleanField(required=False)
    driver = LineField(required=False)
    aboard = IdsField(required=False)


class HazardForm(forms.Form):
    kind = LineField(help_text=", ".join(HAZARDS))
    name = LineField(required=False)
    intensity = ScoreField(required=False)
    areas = _areas()
    on = IdsField(required=False)
    hidden = forms.BooleanField(required=False)


class CountdownForm(TaskForm):
    name = LineField()
    turns = _number(1, MAX_TURNS, "Turns", initial=4)
    secret = forms.BooleanField(required=False)
    consequence = LineField(required=False, max_length=CONSEQUENCE_LENGTH, label="At 0, say")
    damage = _number(0, MAX_SCORE, "Blast damage")
    starts = choice_of(str, {"": "No hazard"} | {name: name for name in HAZARDS}, label="And start")
    areas = _areas()
    reveals = IdsField(required=False)
    decisive = forms.BooleanField(required=False, label="The fight is won or lost on it")


class ChaseForm(forms.Form):
    name = LineField(required=False)
    quarry = LineField()
    pursuers = IdsField()
    gap = _number(1, MAX_GAP, "Gap, in areas", initial=3)
    escape_past = _number(1, MAX_GAP, "Escapes past", initial=10)
    at_speed = forms.BooleanField(required=False, label="Vehicles are already at full speed")


class PropForm(forms.Form):
    """Each kind of prop takes some of these. What is not sent stays as it is."""

    name = LineField(required=False)
    hidden = forms.NullBooleanField()
    over = forms.NullBooleanField(help_text="Broken, put out or called off.")
    material = _material()
    inches = _inches()
    pounds = _number(0, MAX_POUNDS, "Pounds")
    area = LineField(required=False, help_text="Blank takes it off the map.")
    x = forms.FloatField(min_value=0, max_value=MAX_SIDE, required=False)
    y = forms.FloatField(min_value=0, max_value=MAX_SIDE, required=False)
    driver = LineField(required=False)
    aboard = IdsField(required=False)
    pace = _number(0, MAX_GAP, "Areas a turn")
    stories = _number(0, MAX_STORIES, "Stories up")
    repair = forms.BooleanField(required=False)
    intensity = ScoreField(required=False)
    areas = _areas()
    left = _number(1, MAX_TURNS, "Turns left")
    successes = _number(0, MAX_SUCCESSES, "Successes so far")
    consequence = LineField(required=False, max_length=CONSEQUENCE_LENGTH, label="At 0, say")
    damage = _number(0, MAX_SCORE, "Blast damage")
    reveals = IdsField(required=False)
    decisive = forms.NullBooleanField(help_text="The fight is won or lost on this countdown.")
    gap = _number(0, MAX_GAP, "Gap, in areas")
    escape_past = _number(1, MAX_GAP, "Escapes past")


class CrashForm(forms.Form):
    into = LineField(required=False, help_text="A thing’s id.")
    material = LineField(required=False, label="Or something made of")


FORMS: dict[str, type[forms.Form]] = {
    "things": ThingForm,
    "hazards": HazardForm,
    "countdowns": CountdownForm,
    "chases": ChaseForm,
}
