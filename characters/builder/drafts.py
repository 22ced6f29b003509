"""Finding, starting and discarding drafts, whichever way they are made."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from campaigns.errors import Forbidden, Refusal, Stale
from campaigns.seats import Seat, seat_at
from characters.builder.models import HeroDraft
from characters.models import Kind

MOST_DRAFTS = 50

_UNFINISHED = Q(character=None) | Q(character__present=False)


def drafts_of(user: User) -> QuerySet[HeroDraft]:
    """The drafts that have been begun and not finished, latest first."""
    mine = user.hero_drafts.filter(_UNFINISHED, discarded=False, campaign__memberships__user=user)
    return mine.exclude(document={}).select_related("campaign").order_by("-updated_at")


def draft_at(request: HttpRequest, draft_id: UUID) -> tuple[Seat, HeroDraft]:
    """Anyone but its maker gets 404, the Judge too."""
    seat = seat_at(request, draft_id, through="hero_drafts")
    return seat, get_object_or_404(_drafts_at(seat), pk=draft_id)


def start_draft(*, seat: Seat, way: str, kind: str = Kind.HERO) -> HeroDraft:
    """A draft that was never touched is used again, so looking at a way leaves no litter."""
    is_npc = kind == Kind.NPC
    if is_npc and not seat.is_judge:
        raise Forbidden("Only the Judge can make an NPC.", field="kind")
    if drafts_of(seat.user).filter(campaign=seat.campaign).count() >= MOST_DRAFTS:
        raise Refusal(f"You have {MOST_DRAFTS} drafts here. Finish or discard one first.")
    untouched = _drafts_at(seat).filter(way=way, is_npc=is_npc, document={}, character=None)
    return untouched.first() or HeroDraft.objects.create(
        campaign=seat.campaign, user=seat.user, way=way, is_npc=is_npc
    )


def discard_draft(*, seat: Seat, draft_id: UUID) -> None:
    """The row stays, because a record counts the characters who were rolled and not kept."""
    with changing_draft(seat, draft_id) as draft:
        draft.discarded = True


@contextmanager
def changing_draft(seat: Seat, draft_id: UUID, *ways: str) -> Iterator[HeroDraft]:
    """Locks an unfinished draft, made in one of `ways` if any are given, and saves it after."""
    with transaction.atomic():
        draft = get_object_or_404(_drafts_at(seat).select_for_update(), pk=draft_id)
        if draft.finished:
            raise Stale(f"{draft} is finished. Make any change on the sheet.")
        if ways and draft.way not in ways:
            raise Refusal(f"This draft is {draft.get_way_display().lower()}.")
        yield draft
        draft.version += 1
        draft.save()


def _drafts_at(seat: Seat) -> QuerySet[HeroDraft]:
    return HeroDraft.objects.filter(campaign=seat.campaign, user=seat.user, discarded=False)
