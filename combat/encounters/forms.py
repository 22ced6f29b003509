from collections.abc import Iterable, Iterator
from typing import Any

from django import forms

from campaigns.web.actions import cleaned
from campaigns.web.fields import LineField
from characters.models import Character
from combat.encounters.combatants import MAX_COPIES, Entrant
from rules.awards import CRIMES
from rules.combat.state import InitiativeMode, Side


class CrimeField(forms.ChoiceField):
    def __init__(self, label: str = "The crime to stop (for the Karma at the end)") -> None:
        crimes = [(key, name.capitalize()) for key, (name, *_) in CRIMES.items()]
        super().__init__(choices=[("", "None"), *crimes], required=False, label=label)


class CrimeForm(forms.Form):
    crime = CrimeField()


def _ally(character: Character) -> str:
    return f"ally-{character.pk.hex}"


class LineUpForm(forms.Form):
    """A checkbox for each one-of-a-kind character, and a count for each that fights as copies."""

    hidden = forms.BooleanField(required=False, label="NPCs start hidden from the players")
    allies = forms.BooleanField(required=False, label="NPCs fight on the heroes’ side")
    apart = forms.BooleanField(required=False, label="Copies act one by one, not as a group")
    alias = LineField(required=False, label="Players know the NPCs as (optional)")

    def __init__(self, data: Any, characters: Iterable[Character], *, all_heroes: bool) -> None:
        super().__init__(data)
        self.characters = list(characters)
        for character in self.characters:
            field: forms.Field
            if character.unique:
                expected = character.here_tonight and not character.is_npc
                field = forms.BooleanField(initial=all_heroes and expected)
            else:
                field = forms.IntegerField(min_value=0, max_value=MAX_COPIES, initial=0)
            field.label, field.required = character.name, False
            self.fields[character.pk.hex] = field
            if character.is_npc:
                widget = forms.CheckboxInput({"aria-describedby": f"id_{character.pk.hex}-name"})
                self.fields[_ally(character)] = forms.BooleanField(required=False, widget=widget)

    def _fields_of(self, *, npcs: bool) -> Iterator[forms.BoundField]:
        return (self[c.pk.hex] for c in self.characters if c.is_npc is npcs)

    def heroes(self) -> list[forms.BoundField]:
        return list(self._fields_of(npcs=False))

    def npcs(self) -> list[forms.BoundField]:
        return list(self._fields_of(npcs=True))

    def npcs_with_sides(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[c.pk.hex], self[_ally(c)]) for c in self.characters if c.is_npc]

    def entrants(self) -> list[Entrant]:
        data = cleaned(self)
        return [
            Entrant(
                character=character.pk,
                count=int(data[character.pk.hex]),
                side=Side.HEROES if data["allies"] or data.get(_ally(character)) else None,
                hidden=character.is_npc and data["hidden"],
                alias=data["alias"] if character.is_npc else "",
                group=not data["apart"],
            )
            for character in self.characters
            if data[character.pk.hex]
        ]


class NewEncounterForm(LineUpForm):
    name = LineField(label="Name of the encounter", initial="A fight")
    crime = CrimeField()
    draft = forms.BooleanField(
        required=False, initial=True, label="Keep it secret until I start it"
    )


class ProcedureForm(forms.Form):
    name = LineField()
    crime = CrimeField()
    initiative = forms.TypedChoiceField(
        choices=[
            (InitiativeMode.EACH, "Each combatant rolls"),
            (InitiativeMode.SIDES, "Each side rolls"),
            (InitiativeMode.SIMULTANEOUS, "No rolls: everyone acts at once"),
        ],
        coerce=InitiativeMode,
        widget=forms.RadioSelect,
        help_text="A change takes effect with the next turn.",
    )
    declaring = forms.BooleanField(required=False, label="Declare actions before initiative")
    approval = forms.BooleanField(required=False, label="Players’ attacks wait for my approval")


class StatusForm(forms.Form):
    draft = forms.NullBooleanField()
    paused = forms.NullBooleanField()
