"""How the lower apps' rows are searched and linked."""

from typing import Any

from django.db.models import Q, QuerySet

from campaigns.folding import NameOrder
from campaigns.seats import Seat
from characters.access import visible_characters
from characters.editing.sections import LISTED
from characters.faces import face_of
from characters.models import Character, Visibility
from combat.access import visible_encounters
from stories.subjects import Subject, Text, judges


def _characters(seat: Seat) -> QuerySet[Character]:
    return (
        visible_characters(seat)
        .select_related(None)
        .order_by("archived", NameOrder("name"), "created_at")
    )


def _sheet_readers(seat: Seat) -> Q:
    return Q() if seat.is_judge else Q(visibility=Visibility.SHOWN)


def _keepers(seat: Seat) -> Q:
    """As `characters.access.keeps`."""
    if seat.is_judge or seat.is_guest:
        return judges(seat)
    return _sheet_readers(seat) & (Q(lender=seat.user) | Q(lender=None, owner=seat.user))


def _private_readers(seat: Seat) -> Q:
    return judges(seat) if seat.borrowed else _keepers(seat)


def _identity_readers(seat: Seat) -> Q:
    known = Q(dossier__secret_identity=False) | Q(dossier__identity_shared=True)
    return Q() if seat.is_judge else _sheet_readers(seat) & known | _keepers(seat)


def _people(build: dict[str, Any]) -> list[str]:
    return [each["person"] for each in build.get("contacts", ()) if each.get("person")]


def _listed(build: dict[str, Any]) -> str:
    names = [item["name"] for key in LISTED for item in build.get(key, ())]
    return ", ".join([*names, *_people(build)])


CHARACTER = Subject(
    "character",
    lambda character: "NPC" if character.is_npc else "Hero",
    rows=_characters,
    texts=(
        Text("dossier__civilian_name", "Civilian name", _identity_readers),
        Text("dossier__biography", "Biography", _sheet_readers),
        Text("dossier__private_notes", "Private notes", _private_readers),
        Text("dossier__judge_notes", "Judge’s notes", judges),
        Text("build", "On the sheet", _sheet_readers, words=_listed, names=_people),
    ),
    linkable=True,
    face=lambda seat, character: face_of(character, public=not seat.is_judge),
)
ENCOUNTER = Subject(
    "encounter",
    "Encounter",
    rows=visible_encounters,
    texts=(Text("notes", "Scene notes", judges),),
    icon="punch",
)
