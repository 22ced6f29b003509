"""Taking a character to another campaign. A character never changes campaign: it is copied."""

from uuid import UUID

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from campaigns.errors import Forbidden, Refusal
from campaigns.folding import NameOrder
from campaigns.journal.writing import writing
from campaigns.models import Campaign, Membership, Role
from campaigns.seats import Seat
from characters.access import character_for
from characters.builder.records import keep_record, record_for
from characters.copying import copy_character
from characters.models import Character, Kind
from characters.services import set_archived


def may_take(seat: Seat, character: Character) -> bool:
    """A hero goes only with their own player, and not while on loan."""
    own = seat.is_user(character.owner_id) or (seat.is_judge and character.owner_id is None)
    return own and character.lender_id is None and not character.archived


def require_taking(seat: Seat, character: Character) -> None:
    seat.require_own()
    if not may_take(seat, character):
        raise Forbidden("You can take only your own character, not archived and not on loan.")


def destinations(seat: Seat, character: Character) -> QuerySet[Membership]:
    running = seat.user.memberships.filter(campaign__archived=False)
    others = running.exclude(campaign=seat.campaign).select_related("campaign")
    return (others.filter(role=Role.JUDGE) if character.is_npc else others).order_by("-joined_at")


def own_heroes(user: User) -> QuerySet[Character]:
    """The user's heroes in all their campaigns, the personal one included."""
    heroes = user.characters.filter(kind=Kind.HERO, present=True, archived=False, lender=None)
    seated = heroes.filter(campaign__memberships__user=user)
    return seated.select_related("campaign").order_by(NameOrder("name"), "pk")


@transaction.atomic
def bring_character(*, seat: Seat, character_id: UUID, to: Seat, move: bool) -> Character:
    """The copy arrives unhurt, with the Karma in hand. Moving also archives the original."""
    if to.campaign.pk == seat.campaign.pk:
        raise Refusal("The character is in that campaign already.", field="campaign")
    # Always in the same order, so that two moves in opposite directions cannot deadlock.
    both = Campaign.objects.filter(pk__in=[seat.campaign.pk, to.campaign.pk])
    list(both.order_by("pk").select_for_update())
    with writing(to):
        original = character_for(seat, character_id)
        require_taking(seat, original)
        copy = copy_character(seat=seat, character_id=character_id, into=to)
        if record := record_for(seat, original):
            keep_record(copy, msgspec.structs.replace(record, brought_in=True))
    if move:
        set_archived(seat=seat, character_id=character_id, archived=True)
    return copy
