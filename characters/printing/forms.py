from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.seats import Seat
from characters.models import Character
from characters.printing.selectors import SECRETS, secrets_of


class PrintForm(forms.Form):
    """Offers only the secrets that there are to print. Asking for another changes nothing."""

    def __init__(self, data: Any, seat: Seat, characters: Sequence[Character]) -> None:
        super().__init__(data)
        held = {key for character in characters for key in secrets_of(seat, character)}
        for key, label in SECRETS.items():
            if key in held:
                self.fields[key] = forms.BooleanField(required=False, label=label)

    def secret_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in SECRETS]

    def secrets(self) -> list[str]:
        return [field.name for field in self.secret_fields() if field.value()]


class CardsForm(PrintForm):
    def __init__(self, data: Any, seat: Seat, npcs: Sequence[Character]) -> None:
        super().__init__(data, seat, npcs)
        self.npcs = npcs
        self.fields["npc"] = forms.MultipleChoiceField(
            required=False,
            choices=[(str(npc.pk), npc.name) for npc in npcs],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"invalid_choice": "One of those NPCs is not on the roster."},
        )

    def chosen(self) -> list[Character]:
        """Choosing nobody prints everybody."""
        ids = self["npc"].value()
        return [npc for npc in self.npcs if not ids or str(npc.pk) in ids]
