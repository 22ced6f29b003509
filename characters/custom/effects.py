"""A form in plain words for each kind of mechanic."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from secrets import token_hex
from typing import Any, ClassVar

import msgspec
from django import forms

from campaigns.errors import Refusal
from campaigns.web.actions import cleaned
from campaigns.web.fields import LineField, ScoreField
from rules import mechanics as kinds
from rules.attack_forms import AttackForm, DamageClass
from rules.descriptions import describe
from rules.editions import Edition
from rules.feats import MAX_SHIFT
from rules.mechanics import Layer, Mechanic, Mode, Outcome, Tag, Total
from rules.ranks import MAX_SCORE
from rules.stats import Stat

_ELEMENTS = (
    Tag.FIRE,
    Tag.COLD,
    Tag.ELECTRICITY,
    Tag.RADIATION,
    Tag.CORROSIVE,
    Tag.MAGIC,
    Tag.SOUND,
)
_HAZARDS = (*_ELEMENTS, Tag.MENTAL, Tag.EMOTION, Tag.TOXIN, Tag.DISEASE, Tag.SENSORY)
_FORMS = [(form.value, form.row.label) for form in AttackForm if not form.row.wrestling]
_OWN_RANK = "Blank uses the power’s own rank."


@dataclass(frozen=True)
class Effect:
    """A mechanic, carried in a hidden field."""

    row: str
    slot: str
    json: str
    text: str

    @classmethod
    def of(cls, row: str, mechanic: Mechanic, edition: Edition) -> "Effect":
        json = msgspec.json.encode(mechanic).decode()
        return cls(row, f"effect-{token_hex(4)}", json, describe(mechanic, edition=edition))


def read_mechanic(text: str) -> Mechanic:
    try:
        mechanic: Mechanic = msgspec.json.decode(text, type=Mechanic)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("An effect could not be read. Remove it and add it again.") from error
    return mechanic


def _named(members: Iterable[StrEnum]) -> list[tuple[str, str]]:
    return [(member.value, member.replace("_", " ").capitalize()) for member in members]


def _one(label: str, choices: list[tuple[str, str]], blank: str = "") -> forms.ChoiceField:
    offered = [("", blank), *choices] if blank else choices
    return forms.ChoiceField(label=label, choices=offered, required=not blank)


def _some(label: str, members: Iterable[StrEnum]) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(
        label=label, choices=_named(members), required=False, widget=widget
    )


def _columns(label: str, *, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        min_value=-MAX_SHIFT,
        max_value=MAX_SHIFT,
        required=required,
        initial=1 if required else None,
        help_text="A negative number is a penalty." if required else "",
    )


def _count(label: str, help_text: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=0, max_value=MAX_SCORE, required=False, help_text=help_text
    )


def _rank(label: str, help_text: str = _OWN_RANK) -> ScoreField:
    return ScoreField(label=label, required=False, help_text=help_text)


def _tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


class EffectForm(forms.Form):
    """Its fields are named as the mechanic's. One left blank takes the mechanic's default."""

    makes: ClassVar[type[Mechanic]]
    title: ClassVar[str]
    example: ClassVar[str]

    def __init__(self, data: Any, *, edition: Edition, mechanic: Mechanic | None = None) -> None:
        initial = msgspec.structs.asdict(mechanic) if mechanic else {}
        listed = {name: list(v) if isinstance(v, tuple) else v for name, v in initial.items()}
        super().__init__(data, initial=listed, auto_id="effect-%s")
        for name in ("on", "resisted_by"):
            if isinstance(field := self.fields.get(name), forms.ChoiceField):
                field.choices = [(stat.value, edition.full_name(stat)) for stat in Stat]

    def mechanic(self) -> Mechanic:
        given = {name: value for name, value in cleaned(self).items() if value not in (None, "")}
        made: Mechanic = msgspec.convert(given, self.makes)
        return made


class StrikeForm(EffectForm):
    makes, title, example = kinds.Strike, "An attack", "A blast, claws, a gun."
    form = _one("Kind of attack", _FORMS)
    damage = _rank("Damage", "Blank uses the power’s rank, or Strength for gear.")
    range = _count("Range in areas", "Blank follows the power’s rank or the thrower’s Strength.")
    deals = _one("Kind of damage", _named(DamageClass), "The usual for this attack")
    material = _rank("Material strength", "Only for a weapon that is swung or thrown.")
    piercing = _tick("Pierces armor")
    tags = _some("It counts as", Tag)


class ProtectionForm(EffectForm):
    makes, title, example = kinds.Protection, "Protection", "Armor, a force field, a resistance."
    layer = _one(
        "Kind",
        [(Layer.ARMOR, "Armor"), (Layer.FIELD, "Force field"), (Layer.RESISTANCE, "Resistance")],
    )
    amount = _rank("Damage stopped")
    element = _one("Only against", _named(_HAZARDS), "Anything")
    against = _some("Only these kinds of damage", DamageClass)


class BonusForm(EffectForm):
    makes, title, example = kinds.Bonus, "A column shift", "Better or worse at certain rolls."
    columns = _columns("Columns", required=True)
    note = LineField(
        label="When", max_length=120, required=False, help_text="Such as “to pick locks”."
    )
    on = _some("Only for these abilities", ())
    when = _some("Applied in a fight when all of these hold", Tag)
    specialty_only = _tick("Only with the talent’s specialty")


class MovementForm(EffectForm):
    makes, title, example = kinds.Movement, "A way to move", "Flying, swinging, teleporting."
    mode = _one("How", _named(Mode))
    number = _rank("Speed, as a rank")


class AfflictionForm(EffectForm):
    makes, title, example = kinds.Affliction, "Something to resist", "A poison, a glare, a trance."
    resisted_by = _one("The target resists with", [])
    outcome = _one("A failed roll brings", _named(Outcome))
    intensity = _rank("Intensity")
    condition = LineField(label="Name of the condition", max_length=120, required=False)
    columns = _columns("The condition’s column shift")
    turns = _count("Turns it lasts", "Blank is 1d10, and 0 is until it is removed.")
    deals = _one("Kind of damage", _named(DamageClass), "The usual (metabolic)")
    form = _one("Attack roll needed first", _FORMS, "None")
    range = _count("Range in areas", "0 is touch. Blank follows the power’s rank.")
    tags = _some("It counts as", Tag)


class InitiativeForm(EffectForm):
    makes, title, example = kinds.InitiativeBonus, "Initiative", "Quicker or slower off the mark."
    amount = _columns("Added to initiative", required=True)
    when = _some("Only when the usual attack is", Tag)
    specialty_only = _tick("Only with the talent’s specialty")


class AdjustmentForm(EffectForm):
    makes, title, example = kinds.Adjustment, "Health or Karma", "More or less of a total."
    total = _one("Which", _named(Total))
    amount = forms.IntegerField(
        label="Points added", min_value=-MAX_SCORE, max_value=MAX_SCORE, required=False
    )
    percent = forms.IntegerField(
        label="Percent added", min_value=-100, max_value=1000, required=False
    )
    columns = _columns("Columns, for negative or mental health")


class StandInForm(EffectForm):
    makes, title, example = kinds.StandIn, "A stand-in", "Rolled in place of an ability."
    number = _rank("Rank rolled")
    at_least = _columns("At least this many columns above the ability")
    on = _some("In place of", ())
    when = _some("Only when all of these hold", Tag)


class TargetShiftForm(EffectForm):
    makes, title, example = kinds.TargetShift, "Harder hits", "Shifts the target’s checks."
    columns = _columns("Columns on the target’s check", required=True)
    checks = _some("Which checks", (Tag.SLAM_CHECK, Tag.STUN_CHECK, Tag.KILL_CHECK))
    when = _some("Only when the attack is", Tag)
    columns.initial, checks.initial, checks.required = -1, [Tag.SLAM_CHECK, Tag.STUN_CHECK], True


class HealingForm(EffectForm):
    makes, title, example = kinds.Healing, "Healing", "Mends faster, or regenerates."
    columns = _columns("Heals as if Endurance were this many columns higher")
    regenerates = _tick("Regains the power’s rank in Health every ten turns")


class FirstAidForm(EffectForm):
    makes, title, example = kinds.FirstAid, "First aid", "Does more for the dying."
    ranks = _count("Ranks of Endurance given back", "")
    turns = _count("Turns past Shift 0", "How late someone can still be saved.")


class FollowUpForm(EffectForm):
    makes, title, example = kinds.FollowUp, "One more attack", "A second weapon, a tail."
    when = _some("Only after an attack that is", Tag)
    specialty_only = _tick("Only with the talent’s specialty")


class StudyForm(EffectForm):
    makes, title, example = kinds.Study, "Finding weak spots", "Slams and stuns through armor."
    turns = _count("Turns spent watching the foe first", "")
    when = _some("Only when the attack is", Tag)


EFFECT_FORMS = {str(form.makes.__struct_config__.tag): form for form in EffectForm.__subclasses__()}
