"""The form field that names combatants and props."""

from typing import Any

from django import forms

from combat.encounters.combatants import MAX_COMBATANTS


class IdsField(forms.Field):
    """Ids from several checkboxes, or from one field with commas between them."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> tuple[str, ...]:
        ids = tuple(part for text in value or () for part in text.replace(",", " ").split())
        if len(ids) > MAX_COMBATANTS:
            raise forms.ValidationError("That is too many.")
        return ids
