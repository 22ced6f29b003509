"""Who may see a character, and who may change one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

from campaigns.errors import Forbidden
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat, seat_at
from characters.faces import face_of
from characters.models import Character, Visibility

PLAYER_VIEWS: list[Callable[..., object]] = []
"""Each gives what players see of the characters passed to it somewhere else, such as in a fight."""


def visible_characters(seat: Seat) -> QuerySet[Character]:
    """Each comes with the seat's campaign, so that knowing its edition takes no query."""
    characters = seat.campaign.characters.filter(present=True)
    if not seat.is_judge:
        characters = characters.exclude(visibility=Visibility.HIDDEN)
    return characters.select_related("vitals", "karma", "owner")


def character_for(seat: Seat, character_id: UUID) -> Character:
    character = visible_characters(seat).filter(pk=character_id).first()
    if character is None:
        raise Http404
    return character


def character_at(request: HttpRequest, character_id: UUID) -> tuple[Seat, Character]:
    seat = seat_at(request, character_id, through="characters")
    return seat, character_for(seat, character_id)


def controlled_at(request: HttpRequest, character_id: UUID) -> tuple[Seat, Character]:
    seat, character = character_at(request, character_id)
    require_control(seat, character)
    return seat, character


def judged_at(request: HttpRequest, character_id: UUID) -> tuple[Seat, Character]:
    seat, character = character_at(request, character_id)
    seat.require_judge()
    return seat, character


def may_read_sheet(seat: Seat, character: Character) -> bool:
    return seat.is_judge or character.visibility == Visibility.SHOWN


def controls(seat: Seat, character: Character) -> bool:
    return seat.is_user(character.owner_id) or keeps(seat, character)


def keeps(seat: Seat, character: Character) -> bool:
    """Whether the seat may edit the sheet and read its secrets. A borrower only plays it."""
    return seat.is_judge or seat.is_user(character.lender_id or character.owner_id)


def require_keeping(seat: Seat, character: Character) -> None:
    require_control(seat, character)
    if not keeps(seat, character):
        raise Forbidden("This character is only on loan to you. Ask its player or the Judge.")


def kept_at(request: HttpRequest, character_id: UUID) -> tuple[Seat, Character]:
    seat, character = character_at(request, character_id)
    require_keeping(seat, character)
    return seat, character


def require_control(seat: Seat, character: Character) -> None:
    if not controls(seat, character):
        raise Forbidden("Only the character’s player or the Judge can do that.")


@contextmanager
def changing(seat: Seat, character_id: UUID) -> Iterator[tuple[Draft, Character]]:
    """Opens an entry on a character that the seat controls, read afresh under the lock."""
    with writing(seat) as draft:
        character = draft.track(character_for(seat, character_id))
        require_control(seat, character)
        character.vitals = draft.track(character.vitals)
        draft.uses(character)
        with keeping_players_current(draft, character):
            yield draft, character


@contextmanager
def keeping_players_current(draft: Draft, *characters: Character) -> Iterator[None]:
    """A secret change to an NPC reaches players' pages only if it alters what they show."""
    veiled = [character for character in characters if character.visibility != Visibility.SHOWN]
    if not veiled:
        yield
        return
    before = _seen_by_players(veiled)
    yield
    draft.flush()
    if _seen_by_players(veiled) != before:
        draft.refresh_players()


def _seen_by_players(characters: list[Character]) -> list[object]:
    in_roster = [
        (each.pk, each.name, face_of(each), each.archived, each.visibility)
        for each in characters
        if each.visibility != Visibility.HIDDEN
    ]
    return [in_roster, *(view(*characters) for view in PLAYER_VIEWS)]
