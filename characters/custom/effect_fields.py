"""What the forms of every kind of effect share: their fields, and how they read and write one."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, ClassVar

import msgspec
from django import forms

from campaigns.errors import Refusal
from campaigns.web.actions import InvalidForm
from campaigns.web.fields import LineField, ScoreField
from rules.attack_forms import AttackForm, DamageClass
from rules.editions import Edition
from rules.feats import MAX_SHIFT
from rules.mechanics import HAZARDS, Spread, Tag, Total
from rules.playable import played_stats, played_totals
from rules.power_terms import HAZARD_WORDS
from rules.ranks import MAX_SCORE
from rules.stats import Stat

Choices = list[tuple[str, str]]


def named(members: Iterable[StrEnum]) -> Choices:
    return [(member.value, member.replace("_", " ").capitalize()) for member in members]


def worded(words: Mapping[Any, str]) -> Choices:
    return [(member.value, text[:1].upper() + text[1:]) for member, text in words.items()]


OWN_RANK = "Blank uses the power’s own rank."
STATS = named(Stat)
"""A form gives them the edition's names."""
DAMAGE = named(DamageClass)
HARMS = worded(HAZARD_WORDS)
TAGS = [*HARMS, *named(tag for tag in Tag if tag not in HAZARDS)]
ATTACK_FORMS = [(form.value, form.row.label) for form in AttackForm if form != AttackForm.ESCAPE]
SPREADS = worded(
    {
        Spread.ONE: "One at a time",
        Spread.BURST: "Up to three who stand together",
        Spread.CHOSEN: "As many as I choose",
        Spread.AREA: "Everyone in an area",
        Spread.AROUND: "Everyone else in range",
    }
)


def one(label: str, choices: Choices, blank: str = "") -> forms.ChoiceField:
    offered = [("", blank), *choices] if blank else choices
    return forms.ChoiceField(label=label, choices=offered, required=not blank)


def some(label: str, choices: Choices, *, required: bool = False) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, choices=choices, required=required, widget=widget)


def shift(label: str, *, required: bool = False) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        min_value=-MAX_SHIFT,
        max_value=MAX_SHIFT,
        required=required,
        help_text="A negative number is a penalty." if required else "",
    )


def count(label: str, help_text: str = "", *, least: int = 0) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=MAX_SCORE, required=False, help_text=help_text
    )


def rank(label: str, help_text: str = OWN_RANK) -> ScoreField:
    return ScoreField(label=label, required=False, help_text=help_text)


def tick(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def words(label: str, help_text: str = "", *, required: bool = False) -> LineField:
    field = LineField(label=label, max_length=120, required=required, help_text=help_text)
    field.widget.attrs["autocomplete"] = "off"
    return field


def checked(part: Mapping[str, Any], kind: Any) -> Any:
    try:
        return msgspec.convert(part, kind)
    except msgspec.ValidationError as error:
        raise Refusal(str(error).partition(" - at ")[0]) from error


class EffectForm(forms.Form):
    """Its fields are named as the part's. One left blank takes the part's default."""

    blank: ClassVar[Any]
    """What a new one starts as."""
    makes: ClassVar[Any]
    title: ClassVar[str]
    example: ClassVar[str] = ""
    main: ClassVar[int] = 99
    """How many fields are in view. The rest are folded away."""

    def __init_subclass__(cls) -> None:
        cls.makes = type(cls.blank)

    def __init__(
        self, data: Any, *, edition: Edition, mechanic: Any = None, prefix: str | None = None
    ) -> None:
        self.was = self.blank if mechanic is None else mechanic
        self.edition, self.held = edition, self.shown()
        initial = {name: _as_rolled(value, edition) for name, value in self.held.items()}
        super().__init__(data, initial=initial, prefix=prefix, auto_id="effect-%s")
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                field.choices = _offered(field.choices, self.initial.get(name), edition)

    def shown(self) -> dict[str, Any]:
        """A number at its default of 0 is left blank."""
        found = {}
        for field in msgspec.structs.fields(self.was):
            value = getattr(self.was, field.name)
            if type(value) is not int or value != 0 or field.default != 0:
                found[field.name] = list(value) if isinstance(value, tuple) else value
        return found

    def given(self) -> dict[str, Any]:
        if not self.is_valid():
            refusal = InvalidForm(self)
            refusal.errors = {self.add_prefix(name): said for name, said in refusal.errors.items()}
            raise refusal
        return {
            name: _as_held(value, self.held.get(name), self.edition)
            for name, value in self.cleaned_data.items()
        }

    def mechanic(self) -> Any:
        """What it has no field for, such as the parts inside, stays as it was."""
        fields = msgspec.to_builtins(self.was)
        for name, value in self.given().items():
            before = fields.pop(name, None)
            if isinstance(value, list) and set(value) == set(before or ()):
                value = before
            if value not in (None, ""):
                fields[name] = value
        return checked(fields, self.makes)

    def clean(self) -> None:
        if self.cleaned_data.get("stunt") and self.cleaned_data.get("name") == "":
            self.add_error("name", "A stunt needs a name.")

    @property
    def in_view(self) -> list[forms.BoundField]:
        return list(self)[: self.main]

    @property
    def folded(self) -> list[forms.BoundField]:
        return list(self)[self.main :]


def _as_rolled(value: Any, edition: Edition) -> Any:
    if isinstance(value, list):
        return list(dict.fromkeys(_as_rolled(each, edition) for each in value))
    return edition.rolled(value) if isinstance(value, Stat) else value


def _as_held(chosen: Any, held: Any, edition: Edition) -> Any:
    """An ability that was shown in place of a half, and was left chosen, is that half again."""
    if isinstance(chosen, list) and isinstance(held, list):
        behind = ([h for h in held if _as_rolled(h, edition) == one] or [one] for one in chosen)
        return [each for found in behind for each in found]
    return held if isinstance(held, Stat) and edition.rolled(held) == chosen else chosen


def _offered(listed: Any, held: Any, edition: Edition) -> Choices:
    """With whatever the part already holds, so that opening it loses nothing."""
    choices = dict(listed)
    if choices.keys() >= set(Stat):
        choices = {key: label for key, label in choices.items() if key not in set(Stat)}
        choices |= {stat.value: edition.full_name(stat) for stat in played_stats(edition)}
    elif choices.keys() == set(Total):
        choices = dict(named(played_totals(edition)))
    members = held if isinstance(held, list) else [held]
    extra = named(each for each in members if isinstance(each, StrEnum) and each not in choices)
    return [*choices.items(), *extra]
