"""The whole editor: a part for each section that the seat may edit."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from campaigns.seats import Seat
from campaigns.web.actions import InvalidForm
from campaigns.web.fields import LineField
from characters.bodies import body_of
from characters.editing.sections import LISTED, build_in, has_list, played, sections_for, values_of
from characters.editor.fields import TextField, score_readout
from characters.editor.items import ITEM_ROWS, ItemRow
from characters.editor.rows import Part, Row, RowList
from characters.editor.scores import AbilitiesPart, FormRow, SurgeRow
from characters.karma.limits import MAX_KARMA
from characters.models import Character, Dossier, Kind
from characters.story.selectors import DOSSIER_FIELDS, TEXT_LENGTH
from rules.build import Build, Item, Nature, halves_following
from rules.creation.points import starting_build
from rules.creation.tables import ORIGINS
from rules.editions import Edition
from rules.gains import Gain
from rules.ranks import LADDER

ROW_KINDS: dict[str, type[Row]] = ITEM_ROWS | {"forms": FormRow, "hyperkinetic": SurgeRow}
THEIRS = "theirs"


class NamePart(Part):
    name = LineField(error_messages={"required": "Every character needs a name."})
    origin = LineField(required=False, widget=forms.TextInput({"list": "origins"}))
    nature = forms.TypedChoiceField(
        label="Body",
        choices=[(nature.value, nature.title()) for nature in Nature],
        coerce=Nature,
        empty_value=Nature.LIVING,
        required=False,
    )
    unique = forms.BooleanField(required=False, label="One of a kind")
    name.widget.attrs |= {"class": "big", "autocomplete": "off", "autocapitalize": "words"}


class OpeningPart(Part):
    """What is chosen once, when a character is made."""

    kind = forms.ChoiceField(choices=Kind.choices)
    karma = forms.IntegerField(
        label="Karma in hand",
        min_value=0,
        max_value=MAX_KARMA,
        required=False,
        help_text="For a character who has been played before. Blank gives the starting Karma.",
    )


class IdentityPart(Part):
    civilian_name = LineField(required=False, widget=forms.TextInput({"autocomplete": "off"}))
    secret_identity = forms.BooleanField(required=False, label="Keep this identity secret")
    identity_shared = forms.BooleanField(required=False, label="The other players may see it")


def _text_part(key: str, label: str, help_text: str) -> type[Part]:
    field = TextField(rows=5, max_length=TEXT_LENGTH, label=label, help_text=help_text)
    field.widget.attrs["data-mentions"] = ""
    return type("TextPart", (Part,), {key: field})


_PARTS: dict[str, type[Part]] = {
    "name": NamePart,
    "abilities": AbilitiesPart,
    **{
        key: type("ListPart", (Part,), {"holds": {key: ROW_KINDS[key]}})
        for key in (*LISTED, "forms")
    },
    "identity": IdentityPart,
    "biography": _text_part(
        "biography",
        "Biography",
        "Anyone who sees the sheet reads this. Type @ to link someone. Markdown works.",
    ),
    "private_notes": _text_part(
        "private_notes", "Private notes", "Only the character’s player and the Judge read these."
    ),
    "judge_notes": _text_part("judge_notes", "Judge’s notes", "No player ever reads these."),
}


class Editor:
    # What the rank and origin boxes suggest.
    ladder, origins = LADDER, tuple(ORIGINS)

    def __init__(
        self,
        seat: Seat,
        character: Character | None,
        data: QueryDict | None = None,
        kind: str = Kind.HERO,
        start: dict[str, Any] | None = None,
        edition: Edition | None = None,
    ) -> None:
        """`edition` is for a form that was filled in before the campaign's changed."""
        self.character, self.data, self.edition = character, data, edition or seat.campaign.edition
        whole = values_of(character) if character else _blank_values() | (start or {})
        self.saved = played(whole, self.edition)
        sections = sections_for(seat)
        self.parts = {s.key: _PARTS[s.key](data, self.saved, self.edition) for s in sections}
        self.opening = None if character else OpeningPart(data, {"kind": kind}, self.edition)
        self.versions = {
            s.key: s.version(self.saved) if data is None else self._began_from(data, s.key)
            for s in sections
        }

    def _began_from(self, data: QueryDict, key: str) -> str:
        """A choice made in a conflict names the version that it replaces."""
        choice = self._choice(key)
        return choice if choice not in ("", THEIRS) else data.get(f"version-{key}", "")

    @property
    def lists(self) -> list[RowList]:
        return [self.parts[key].lists[key] for key in LISTED if has_list(key, self.edition)]

    @property
    def endurance_burned(self) -> int:
        """A burnout is kept with the wounds, so the Endurance box does not show it."""
        return body_of(self.character, self.edition).hyper.endurance_burned if self.character else 0

    def all_parts(self) -> Iterator[Part]:
        for part in filter(None, (*self.parts.values(), self.opening)):
            yield from part.parts()

    def check(self) -> None:
        mistakes = {name: said for p in self.all_parts() for name, said in p.mistakes().items()}
        if mistakes:
            refusal = InvalidForm(forms.Form())
            refusal.errors = mistakes
            raise refusal

    def values(self) -> dict[str, Any]:
        """What was typed, in the sections that have no mistakes and were not given up."""
        typed: dict[str, Any] = {}
        for key, part in self.parts.items():
            if part.is_valid() and self._choice(key) != THEIRS:
                typed |= part.values()
        return typed

    def versions_to_replace(self) -> dict[str, str]:
        return dict(self.versions)

    def _choice(self, key: str) -> str:
        return self.data.get(f"resolve-{key}", "") if self.data else ""

    def control_for(self, gain: Gain) -> str:
        """The name of the box that a gain was typed in, or of its row's first."""
        rows = (part for part in self.all_parts() if isinstance(part, Row) and part.id == gain.key)
        return next((row.add_prefix("name") for row in rows), gain.key)

    def entries_to_keep(self) -> list[tuple[str, Item]]:
        rows = (part for part in self.all_parts() if isinstance(part, ItemRow))
        return [(row.catalog, row.item()) for row in rows if row.cleaned_data["keep"]]

    def build(self) -> Build | None:
        """As it would be saved. None while an ability cannot be read."""
        if not self.parts["abilities"].is_valid():
            return None
        return halves_following(build_in(self.saved), build_in(self.saved | self.values()))

    def readouts(self) -> dict[str, str]:
        found = {key: text for part in self.all_parts() for key, text in part.readouts().items()}
        if build := self.build():
            typed = self.parts["abilities"].cleaned_data
            for half, score in build.secondaries.items():
                if score != typed[half.value]:
                    found[f"{half}-readout"] = f"Follows to {score_readout(score)}"
        return found


def _blank_values() -> dict[str, Any]:
    story = {field: getattr(Dossier(), field) for field in DOSSIER_FIELDS}
    return {"name": "", "unique": True} | msgspec.structs.asdict(starting_build()) | story
