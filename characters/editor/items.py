"""A row of the editor for each kind of thing that a sheet lists."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from campaigns.web.fields import LineField
from characters.custom.effects import Effect, read_mechanic
from characters.custom.selectors import NEW_POWER
from characters.editing import sections as limits
from characters.editing.origins import OriginField
from characters.editing.wording import KNOWS
from characters.editor.fields import LinesField, TextField, phrase_field, rank_field, rank_readout
from characters.editor.rows import Row
from characters.stunts.effects import as_learned
from rules.build import ITEM_TYPES, Conditional, Identity, Item, Reward
from rules.catalogs import CATALOGS, Entry
from rules.descriptions import describe_item
from rules.editions import Edition
from rules.mechanics import Mechanic

_REWARDS = [(Reward.POINT.value, "A point off"), (Reward.RANK.value, "A rank more")]


class ItemRow(Row):
    beside: ClassVar[str] = ""
    """The field that shares the first line with the name. The rest open on demand."""
    has_effects: ClassVar[bool] = True

    name = LineField()
    catalog_name = OriginField()
    note = TextField(rows=2, max_length=limits.NOTE_LENGTH)
    keep = forms.BooleanField(required=False, label="Keep for the campaign, for anyone to pick")

    @cached_property
    def mechanics(self) -> tuple[Mechanic, ...]:
        if not isinstance(self.data, QueryDict):
            return tuple(self.initial.get("mechanics", ()))
        return tuple(map(read_mechanic, self.data.getlist(self.add_prefix("mechanics"))))

    @cached_property
    def entry(self) -> Entry | None:
        name = self["catalog_name"].value() or self["name"].value()
        return CATALOGS[self.catalog].find(name or "")

    @property
    def unfinished(self) -> bool:
        return any(effect.unfinished for effect in self.effects)

    @cached_property
    def effects(self) -> list[Effect]:
        return [Effect.of(str(self.prefix), mechanic, self.edition) for mechanic in self.mechanics]

    @property
    def first_line(self) -> forms.BoundField | None:
        if not self.beside:
            return None
        field = self[self.beside]
        asked = self.entry.specialty if self.entry else ""
        if self.beside == "specialty" and not (asked or field.value()):
            return None
        field.field.widget.attrs["placeholder"] = f"Which {asked}?" if asked else field.label
        return field

    @property
    def further(self) -> list[forms.BoundField]:
        shown = ("removed", "name", "keep", self.beside if self.first_line is not None else "")
        fields = (field for field in self.visible_fields() if field.name not in shown)
        return sorted(fields, key=lambda field: field.name == "note")

    def clean(self) -> None:
        if len(self.mechanics) > limits.MAX_PARTS:
            raise ValidationError({"name": f"An entry has {limits.MAX_PARTS} effects at most."})

    def item(self) -> Item:
        fields = {name: v for name, v in self.values().items() if name not in ("removed", "keep")}
        return ITEM_TYPES[self.catalog](id=self.id, mechanics=self.mechanics, **fields)

    def readouts(self) -> dict[str, str]:
        lines = describe_item(as_learned(self.item()), self.edition) if self.is_valid() else []
        lines = lines or ([self.entry.summary] if self.entry else [])
        if "number" in self.fields and not self["rankless"].value():
            lines.insert(0, rank_readout(self, "number"))
        return {f"{self.prefix}-readout": " · ".join(lines)}


class LimitationRow(ItemRow):
    noun, catalog, most, has_effects = "limitation", "limitations", limits.MAX_PARTS, False
    beside = "earns"

    earns = forms.TypedChoiceField(
        label="Reward",
        choices=[("", "A rank, as typed"), *_REWARDS],
        coerce=Reward,
        empty_value=None,
        required=False,
    )

    @property
    def first_line(self) -> forms.BoundField | None:
        """Only the points builder shows the choice. Elsewhere it is carried along unseen."""
        if self["earns"].value():
            self.fields["earns"].widget.choices = _REWARDS
        return self["earns"]


class PowerRow(ItemRow):
    noun, catalog, beside = "power", "powers", "number"
    holds = {"limitations": LimitationRow}

    number = rank_field("Rank")
    ranged = forms.BooleanField(required=False, label="Works at range, as far as its rank allows")
    rankless = forms.BooleanField(required=False, label="It has no rank: it just works")
    conditional = forms.TypedChoiceField(
        label="Rank conditional",
        choices=[("", "None"), *((kind.value, kind.capitalize()) for kind in Conditional)],
        coerce=Conditional,
        empty_value=None,
        required=False,
    )
    stimulus = phrase_field("What sets it off")
    stunts = LinesField(rows=2, label="Stunts mastered", help_text="One on each line.")

    def __init__(
        self,
        data: QueryDict | None,
        values: limits.Values,
        edition: Edition,
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, values, edition, prefix)
        if not edition.rank_conditionals:
            del self.fields["conditional"], self.fields["stimulus"]

    def clean(self) -> None:
        super().clean()
        # Its box is out of sight, so it must not stand in the way.
        if self.cleaned_data.get("rankless") and self.errors.pop("number", None):
            self.cleaned_data["number"] = NEW_POWER


class TalentRow(ItemRow):
    noun, catalog, beside = "talent", "talents", "specialty"

    specialty = LineField(required=False)
    level = forms.TypedChoiceField(
        label="Times taken", choices=[(n, n) for n in range(1, limits.MAX_LEVEL + 1)], coerce=int
    )


class QuirkRow(TalentRow):
    noun, catalog = "quirk", "quirks"

    points = forms.IntegerField(
        min_value=-limits.MAX_QUIRK_POINTS,
        max_value=limits.MAX_QUIRK_POINTS,
        help_text="A good quirk costs points. A bad one pays, so its points are negative.",
    )


class GearRow(ItemRow):
    noun, catalog = "gear", "gear"

    quantity = forms.IntegerField(min_value=0, max_value=limits.MAX_QUANTITY)
    price = rank_field("Price, as a rank", required=False)


class ContactRow(ItemRow):
    noun, catalog, beside, has_effects = "contact", "contacts", "person", False

    person = LineField(
        required=False,
        label="Who?",
        widget=forms.TextInput({"data-mentions": "whole", "autocomplete": "off"}),
    )
    knows = forms.TypedChoiceField(label="Identity", choices=list(KNOWS.items()), coerce=Identity)
    resources = rank_field("Their Resources", required=False)


class WeaknessRow(ItemRow):
    noun, catalog, beside = "weakness", "weaknesses", "trigger"

    trigger = phrase_field("Trigger")
    effect = phrase_field("What happens")
    duration = phrase_field("How long it lasts")


ITEM_ROWS: dict[str, Any] = {
    row.catalog: row
    for row in (PowerRow, TalentRow, GearRow, QuirkRow, ContactRow, WeaknessRow, LimitationRow)
}
