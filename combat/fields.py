"""The fields that the tracker's forms and the scene's share."""

from typing import Any

from django import forms

from combat.encounters.combatants import MAX_COMBATANTS


def choice_of(kind: Any, labels: dict[Any, str], **kwargs: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=list(labels.items()), coerce=kind, empty_value=None, required=False, **kwargs
    )


class IdsField(forms.Field):
    """Ids from several checkboxes, or from one field with commas between them."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> tuple[str, ...]:
        ids = tuple(part for text in value or () for part in text.replace(",", " ").split())
        if len(ids) > MAX_COMBATANTS:
            raise forms.ValidationError("That is too many.")
        return ids
