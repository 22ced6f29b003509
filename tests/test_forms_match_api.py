"""A page's form and its twin in the API take the same fields, within the same limits."""

from dataclasses import dataclass, field
from importlib import import_module
from inspect import getmembers, isclass

import pytest
from django import forms
from django.core.exceptions import ValidationError
from django.utils.choices import flatten_choices
from rest_framework import serializers

from campaigns.api.support import Shape
from campaigns.web.fields import DieField, ScoreField
from rules.combat.actions import Act


def load(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


@dataclass
class Twins:
    forms: str
    shapes: str
    renamed: dict[str, str] = field(default_factory=dict)
    """The API's name or names for a field of the page."""
    page_only: str = ""
    api_only: str = ""
    """Including what the page takes from its address, or adds for one character."""

    def page_fields(self):
        return {n: f for path in self.forms.split() for n, f in load(path).base_fields.items()}

    def api_fields(self):
        """With nested ones, such as `dice.attack`."""
        found = {}
        for path in self.shapes.split():
            for name, each in load(path)().fields.items():
                if isinstance(each, Shape):
                    found |= {f"{name}.{key}": part for key, part in each.fields.items()}
                else:
                    found[name] = each
        return found

    def pairs(self):
        api = self.api_fields()
        for name, each in self.page_fields().items():
            if name not in self.page_only.split():
                nested = isinstance(each, DieField) and f"dice.{name}" in api
                for twin in self.renamed.get(name, f"dice.{name}" if nested else name).split():
                    yield twin, each, api.get(twin)


TRACKER, STEPS = "combat.tracker.forms.", "combat.api.steps."
ROUTED_VERBS = ("damage", "heal", "impose", "lift", "flip")
HEALTH = "characters.health.api."
TWINS = [
    Twins(
        f"{TRACKER}ActForm",
        "combat.api.attacks.NewAttack",
        {"actors": "attacker more_attackers", "also": "more_targets"}
        | {"patient": "target", "guard": "defense"},
        api_only="type dice.lingers into with",
    ),
    *(
        Twins(f"combat.scenes.forms.{name}Form", f"combat.api.scenes.New{name}")
        for name in ("Thing", "Hazard", "Chase")
    ),
    Twins("combat.scenes.forms.CountdownForm", "combat.api.scenes.NewCountdown", api_only="hidden"),
    Twins("combat.scenes.forms.PropForm", "combat.api.scenes.PropChange"),
    Twins(f"{TRACKER}AnswerForm", "combat.api.attacks.NewAnswer"),
    Twins(f"{TRACKER}ActorsForm", f"{STEPS}Actors", {"actors": "combatants"}),
    Twins(
        f"{TRACKER}DeclareForm",
        f"{STEPS}NewDeclaration",
        {"actors": "combatants", "patient": "target"},
    ),
    Twins(f"{TRACKER}ClearingForm", f"{STEPS}Clearing"),
    Twins(f"{TRACKER}NextForm", f"{STEPS}Next", page_only="moment"),
    Twins(f"{TRACKER}HabitsForm", "combat.api.encounters.HabitsShape"),
    Twins(
        f"{TRACKER}StagingForm {TRACKER}HabitsForm",
        "combat.api.encounters.CombatantChange",
        {"split": "grouped"}
        | {name: f"habits.{name}" for name in ("defense", "attacks", "ask_defense", "ask_karma")},
    ),
    Twins(
        f"{TRACKER}OrderForm",
        f"{STEPS}Reordering {STEPS}InitiativeDie {STEPS}ActionsLeft",
        api_only="combatant",
    ),
    Twins(f"{TRACKER}BlastForm", f"{STEPS}Blast", api_only="also"),
    Twins("combat.odds.views.OddsForm", "combat.odds.api.NewOdds", api_only="wait"),
    Twins(
        "combat.encounters.forms.ProcedureForm combat.encounters.forms.StatusForm",
        "combat.api.encounters.EncounterChange",
        {name: f"procedure.{name}" for name in ("initiative", "declaring", "approval")},
    ),
    Twins("combat.encounters.forms.PlightForm", "combat.api.crowds.PlightShape"),
    Twins("combat.maps.forms.MapForm", "combat.maps.api.MapSettings"),
    Twins("combat.maps.forms.AreasForm", "combat.maps.api.Marking"),
    Twins("combat.maps.forms.MoveForm", "combat.maps.api.TokenMove"),
    Twins(
        "characters.health.forms.TreatmentForm",
        f"{HEALTH}Damage {HEALTH}NewCondition {HEALTH}HyperSwitch {HEALTH}PowerSwitch",
        {"mental": "pool", "do": "to"},
        page_only="state",
        api_only="trait",
    ),
    Twins(
        "characters.rolls.forms.RollForm",
        "characters.rolls.api.NewRoll",
        api_only="trait intensity buddy edges",
    ),
    Twins("characters.rolls.forms.SpendForm", "characters.rolls.api.KarmaSpend"),
    Twins(
        "characters.calls.forms.CallForm",
        "characters.calls.api.NewCall",
        api_only="stat heroes intensity",
    ),
    Twins(
        "characters.calls.forms.AnswerCallForm", "characters.calls.api.CallAnswer", api_only="edges"
    ),
    Twins("characters.inquiries.views.AnswerForm", "characters.inquiries.api.InquiryAnswer"),
    Twins(
        "characters.powers.forms.UseForm",
        "characters.powers.api.NewUse",
        {"die": "dice.power"},
        api_only="use target choice dice.stunt dice.duration",
    ),
    Twins("characters.stunts.views.ProposalForm", "characters.stunts.api.NewStunt"),
    Twins("characters.stunts.views.AttemptForm", "characters.stunts.api.StuntAttempt"),
    Twins(
        "characters.favors.views.FavorForm",
        "characters.favors.api.NewFavor",
        {"whom": "contact npc organization"},
        api_only="edges",
    ),
    Twins(
        "characters.resources.views.PurchaseForm",
        "characters.resources.api.NewPurchase",
        api_only="buddy edges",
    ),
    Twins("characters.resources.views.PaymentForm", "characters.resources.api.LoanPayment"),
    Twins("characters.resources.views.RulingForm", "characters.resources.api.LoanRuling"),
    Twins("characters.karma.forms.AwardForm", "characters.karma.api.AwardShape"),
    Twins(
        "characters.popularity.forms.PopularityForm", "characters.popularity.api.PopularityChange"
    ),
    Twins("characters.karma.forms.AmountForm", "characters.karma.pool_api.KarmaAmount"),
    Twins("characters.karma.forms.FoundForm", "characters.karma.pool_api.NewPool"),
    Twins("characters.emblems.forms.EmblemForm", "characters.emblems.api.NewEmblem"),
    Twins("characters.roster.views.LabelsForm", "characters.roster.api.NewLabels"),
    Twins("uhweb.clock.views.MoveForm", "uhweb.clock.api.ClockMove"),
    Twins(
        "stories.schemes.forms.SchemeForm",
        "stories.schemes.api.NewScheme",
        api_only="stat intensity reveals",
    ),
    Twins("stories.schemes.forms.TaskForm", "stories.schemes.api.SchemeTry", api_only="edges"),
    Twins("stories.rogues.views.FateForm", "stories.rogues.api.NewFate"),
    Twins("stories.nights.views.IssueForm", "stories.nights.api.IssueEdit"),
    Twins("stories.week.forms.PickForm", "stories.week.api.NewPick"),
    Twins("uhweb.clock.views.StartForm", "uhweb.clock.api.ClockStart"),
    *(
        Twins(f"stories.adventures.forms.{form}Form", f"stories.adventures.shapes.New{form}")
        for form in ("Adventure", "Scene")
    ),
    *(
        Twins(
            f"stories.adventures.forms.{kind}Form",
            f"stories.adventures.shapes.{kind}Cue",
            page_only="picture",
            api_only="kind when",
        )
        for kind in ("Call", "Countdown", "Award", "Note", "Time")
    ),
    Twins("stories.notes.views.NewNoteForm", "stories.notes.api.NewNote", page_only="picture"),
    Twins("stories.world.views.NewEntryForm", "stories.world.api.NewWorldEntry"),
    Twins("stories.world.views.EditRemarkForm", "stories.world.api.RemarkEdit"),
]
each_pair = pytest.mark.parametrize("twins", TWINS, ids=lambda twins: twins.forms.split()[0])


@each_pair
def test_both_take_the_same_fields(twins):
    from_page = {name for name, _, _ in twins.pairs()}
    assert from_page | set(twins.api_only.split()) == set(twins.api_fields())


def takes(check, value):
    try:
        check(value)
    except (ValidationError, serializers.ValidationError):
        return False
    return True


def trials(page, api):
    """Values at the limits of either."""
    if isinstance(page, DieField):
        return ["1", "10", "11", "100", "101", "0", "00", "x"]
    if isinstance(page, ScoreField):
        return ["Good", "30", "-1", "x"]
    if isinstance(page, forms.IntegerField) and isinstance(api, serializers.IntegerField):
        limits = {page.min_value, page.max_value, api.min_value, api.max_value} - {None}
        return [str(limit + step) for limit in limits for step in (-1, 0, 1)]
    if isinstance(page, forms.CharField) and isinstance(api, serializers.CharField):
        lengths = {page.max_length, api.max_length} - {None}
        return ["a\x07b", *("x" * (length + step) for length in lengths for step in (0, 1))]
    return []


@each_pair
def test_both_keep_the_same_limits(twins):
    for name, page, api in twins.pairs():
        for value in trials(page, api):
            assert takes(page.clean, value) == takes(api.run_validation, value), (name, value)
        if isinstance(page, forms.ChoiceField) and isinstance(api, serializers.ChoiceField):
            offered = {str(value) for value, _ in flatten_choices(page.choices)}
            assert offered - {"", *ROUTED_VERBS} <= set(api.choice_strings_to_values), name


def test_every_form_of_the_tracker_has_a_twin():
    module = import_module("combat.tracker.forms")
    own = {
        TRACKER + name
        for name, form in getmembers(module, isclass)
        if issubclass(form, forms.Form) and form.__module__ == module.__name__
    }
    paired = {path for twins in TWINS for path in twins.forms.split()}
    assert own - paired == {f"{TRACKER}ShownDiceForm", f"{TRACKER}MoveForm"}


def test_every_part_of_an_action_can_be_given():
    worked_out = {"aimed", "actors", "targets", "form", "distances", "prop", "wielded"}
    assert set(Act.__struct_fields__) - worked_out <= set(TWINS[0].api_fields())
