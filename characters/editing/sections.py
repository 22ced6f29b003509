"""A sheet as one flat mapping of fields, in sections that are edited and versioned apart."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

import msgspec

from campaigns.seats import Seat
from characters.bodies import build_of
from characters.models import Character
from characters.story.selectors import DOSSIER_FIELDS, whole_story
from rules.build import Build
from rules.editions import Edition
from rules.playable import playable

Values = Mapping[str, Any]

MAX_ITEMS = 200
MAX_FORMS = 10
MAX_PARTS = 20
"""Of one item's mechanics, limitations or stunts."""
MAX_LEVEL = 5
MAX_QUANTITY = 1_000_000
MAX_QUIRK_POINTS = 20
NOTE_LENGTH = 2000
PHRASE_LENGTH = 200
LISTED = ("powers", "talents", "gear", "quirks", "contacts", "weaknesses")
ITEM_ID = r"[0-9a-f]{4,20}"


@dataclass(frozen=True)
class Section:
    key: str
    label: str
    fields: tuple[str, ...]

    def of(self, values: Values) -> dict[str, Any]:
        return {field: values[field] for field in self.fields}

    def version(self, values: Values) -> str:
        """A digest rather than a counter, so that an undo brings the earlier version back too."""
        return sha256(msgspec.json.encode(self.of(values), order="sorted")).hexdigest()[:16]


SECTIONS = {
    section.key: section
    for section in (
        Section("name", "name and origin", ("name", "origin", "unique", "nature")),
        Section(
            "abilities",
            "abilities",
            ("abilities", "secondaries", "resources", "popularity", "hyperkinetic"),
        ),
        *(Section(key, key, (key,)) for key in LISTED),
        Section("forms", "alternate forms", ("forms",)),
        Section("identity", "identity", ("civilian_name", "secret_identity", "identity_shared")),
        Section("biography", "biography", ("biography",)),
        Section("private_notes", "private notes", ("private_notes",)),
        Section("judge_notes", "Judge’s notes", ("judge_notes",)),
    )
}


def sections_for(seat: Seat) -> list[Section]:
    """What a seat edits on a sheet that it keeps."""
    return [s for s in SECTIONS.values() if seat.is_judge or s.key != "judge_notes"]


def has_list(key: str, edition: Edition) -> bool:
    return {"quirks": edition.quirks, "hyperkinetic": edition.rank_conditionals}.get(key, True)


def values_of(character: Character) -> dict[str, Any]:
    """Every field, secrets and all."""
    named = {"name": character.name, "unique": character.unique}
    return named | msgspec.structs.asdict(build_of(character)) | whole_story(character)


def played(values: Values, edition: Edition) -> dict[str, Any]:
    """Less what the edition sets aside. It is what an editor sees, and what is versioned."""
    return dict(values) | msgspec.structs.asdict(playable(build_in(values), edition))


def versions_of(seat: Seat, character: Character) -> dict[str, str]:
    values = played(values_of(character), seat.campaign.edition)
    return {section.key: section.version(values) for section in sections_for(seat)}


def build_in(values: Values) -> Build:
    return Build(**{field: values[field] for field in Build.__struct_fields__ if field in values})


def story_in(values: Values) -> dict[str, Any]:
    return {field: values[field] for field in DOSSIER_FIELDS if field in values}


def tidy_text(text: str) -> str:
    """Browsers send a line break as CR LF, which must not count as an edit."""
    return text.replace("\r\n", "\n").replace("\r", "\n")
