from django import forms

from characters.faces.library import ICONS, LOOKS

SEARCH_LENGTH = 80


class EmblemForm(forms.Form):
    """Whichever is blank is picked from the character's name and powers."""

    icon = forms.ChoiceField(
        choices=[(key, key) for key in ICONS],
        required=False,
        error_messages={"invalid_choice": "There is no such icon."},
    )
    colors = forms.ChoiceField(
        choices=[(key, key) for key in LOOKS.colors],
        required=False,
        error_messages={"invalid_choice": "There are no such colors."},
    )
