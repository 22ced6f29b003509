from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

from django import forms

from campaigns.errors import Refusal
from campaigns.web.actions import cleaned
from campaigns.web.fields import LineField, ScoreField
from characters.models import Character
from combat.encounters.combatants import MAX_COPIES, Entrant
from combat.encounters.crowds import USUAL_NAME, Crowd
from rules.awards import CRIMES
from rules.combat.props import Task
from rules.combat.state import InitiativeMode, Side
from rules.editions import Edition
from rules.ranks import rank_of
from rules.stats import ABILITIES, Stat


class CrimeField(forms.ChoiceField):
    def __init__(self, label: str = "The crime to stop (for the Karma at the end)") -> None:
        crimes = [(key, name.capitalize()) for key, (name, *_) in CRIMES.items()]
        super().__init__(choices=[("", "None"), *crimes], required=False, label=label)


class CrimeForm(forms.Form):
    crime = CrimeField()


class PlightForm(forms.Form):
    stat = forms.TypedChoiceField(
        choices=[("", "No roll"), *((stat, stat.capitalize()) for stat in ABILITIES)],
        coerce=Stat,
        required=False,
        label="A rescue needs",
    )
    intensity = ScoreField(required=False, label="Against (a rank)")


def plight_from(data: Mapping[str, Any]) -> Task | None:
    stat, intensity = data.get("stat"), data.get("intensity")
    if intensity is not None and not stat:
        raise Refusal("Choose the ability to roll.", field="stat")
    return Task(Stat(stat), None if intensity is None else rank_of(intensity)) if stat else None


_SIDES = [("", "Foe"), (Side.HEROES, "Ally"), (Side.BYSTANDERS, "Bystander")]


def _side(character: Character) -> str:
    return f"side-{character.pk.hex}"


class LineUpForm(PlightForm):
    """A checkbox for each one-of-a-kind character, and a count for each that fights as copies."""

    hidden = forms.BooleanField(required=False, label="NPCs start hidden from the players")
    allies = forms.BooleanField(required=False, label="NPCs fight on the heroes’ side")
    apart = forms.BooleanField(required=False, label="Copies act one by one, not as a group")
    alias = LineField(required=False, label="Players know the NPCs as (optional)")
    crowd_size = forms.IntegerField(
        min_value=0, max_value=MAX_COPIES, initial=0, required=False, label="Bystanders"
    )
    crowd_name = LineField(
        required=False, label="Each is a", widget=forms.TextInput({"placeholder": USUAL_NAME})
    )
    crowd_hidden = forms.BooleanField(required=False, label="The players have not seen them yet")
    area = LineField(required=False, label="In area", widget=forms.TextInput({"placeholder": "B2"}))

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
                named = {"aria-label": "Side", "aria-describedby": f"id_{character.pk.hex}-name"}
                self.fields[_side(character)] = forms.TypedChoiceField(
                    choices=_SIDES, coerce=Side, required=False, widget=forms.Select(named)
                )

    def _fields_of(self, *, npcs: bool) -> Iterator[forms.BoundField]:
        return (self[c.pk.hex] for c in self.characters if c.is_npc is npcs)

    def heroes(self) -> list[forms.BoundField]:
        return list(self._fields_of(npcs=False))

    def npcs(self) -> list[forms.BoundField]:
        return list(self._fields_of(npcs=True))

    def npcs_with_sides(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[c.pk.hex], self[_side(c)]) for c in self.characters if c.is_npc]

    def entrants(self) -> list[Entrant]:
        data = cleaned(self)
        return [
            Entrant(
                character=character.pk,
                count=int(data[character.pk.hex]),
                side=data.get(_side(character)) or (Side.HEROES if data["allies"] else None),
                hidden=character.is_npc and data["hidden"],
                alias=data["alias"] if character.is_npc else "",
                group=not data["apart"],
            )
            for character in self.characters
            if data[character.pk.hex]
        ]

    def crowd(self) -> Crowd | None:
        data = cleaned(self)
        if not data["crowd_size"]:
            return None
        return Crowd(
            count=data["crowd_size"],
            name=data["crowd_name"],
            hidden=data["crowd_hidden"],
            area=data["area"],
            plight=plight_from(data),
        )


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

    def under(self, edition: Edition) -> Self:
        if edition.initiative_by_sides:
            del self.fields["initiative"]
        return self


class StatusForm(forms.Form):
    draft = forms.NullBooleanField()
    paused = forms.NullBooleanField()
