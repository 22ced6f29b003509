"""A file is saved in short transactions, into a campaign that has no members until the last."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from threading import BoundedSemaphore
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist
from django.db import DEFAULT_DB_ALIAS, DatabaseError, DataError, IntegrityError, transaction
from django.db.models import Model
from django.utils import timezone

from campaigns.errors import Busy, Refusal
from campaigns.jobs.locks import outwaiting_jobs
from campaigns.jobs.progress import counted, report
from campaigns.journal.lines import Line, Name, describes
from campaigns.journal.writing import writing
from campaigns.models import Campaign, Entry, Membership, Role
from campaigns.seats import Seat, seat_of
from campaigns.services import already_made, require_room_for_campaign
from characters.access import visible_characters
from characters.api.shapes import character_reply
from combat.access import visible_encounters
from combat.table import load_table
from combat.tracker.page import watching_context
from rules.editions import Edition
from rules.events import Event
from stories.adventures.display import cards_of
from stories.adventures.selectors import visible_scenes
from uhweb.backups.rows import insert_rows
from uhweb.campaign_file import limits
from uhweb.campaign_file.reading import batches_in, damaged
from uhweb.campaign_file.values import MISREADINGS, cause_of
from uhweb.deleting.erasing import condemn, sweep

_LONGEST_IMPORT = timedelta(hours=1)
"""After this, what has been saved of a file is taken to be left by a kill, and is erased."""
_BATCH = 200
_WAIT_FOR_A_TURN_SECONDS = 3

_turns = BoundedSemaphore(2)
"""Each import or export keeps its file in memory, and a connection from PostgreSQL's pool."""


class CampaignImported(Event, frozen=True, tag="campaign.imported"):
    name: str


@describes(CampaignImported)
def _imported(event: CampaignImported, edition: Edition) -> Line:
    details = ["What came before can be read, but not undone."]
    return Line("{} is brought in from a file.", (Name(event.name),), details)


@contextmanager
def turn_with_a_file() -> Iterator[None]:
    if not _turns.acquire(timeout=_WAIT_FOR_A_TURN_SECONDS):
        raise Busy
    try:
        yield
    finally:
        _turns.release()


def import_campaign(*, user: User, data: bytes, action_key: str = "") -> Seat:
    """Makes a new campaign with `user` as its Judge, or nothing at all.

    A repeated action key gives the campaign already made.
    """
    with transaction.atomic():
        if made := already_made(user, action_key, CampaignImported):
            return made
        require_room_for_campaign(user)
    batches = batches_in(data)
    _, (campaign,) = next(batches)
    campaign.archived, campaign.erase_after = False, timezone.now() + _LONGEST_IMPORT
    with outwaiting_jobs():
        try:
            _save_unseen(Seat(user, campaign, is_judge=True), batches)
            return _open_up(user, campaign, action_key)
        finally:
            _erase_unless_opened(campaign)


def _save_unseen(seat: Seat, batches: Iterator[tuple[type[Model], list[Any]]]) -> None:
    undone = []
    try:
        insert_rows(DEFAULT_DB_ALIAS, Campaign, [seat.campaign])
        for model, rows in batches:
            if model is Entry:
                undone += _close(rows)
            with transaction.atomic():
                insert_rows(DEFAULT_DB_ALIAS, model, rows, ids=False)
        for at in counted("Saving", range(0, len(undone), _BATCH)):
            Entry.objects.bulk_update(undone[at : at + _BATCH], ["undone_by"])
        if limit := limits.broken_in(seat.campaign.pk):
            raise damaged(limit)
        _read_everything(seat)
    except Refusal:
        raise
    except (*MISREADINGS, DataError, IntegrityError, ObjectDoesNotExist) as error:
        raise damaged(f"{cause_of(error)}.") from error


def _close(entries: list[Entry]) -> list[Entry]:
    """Their changes name accounts on another site, so they are history and no more.

    Gives what to set once every entry is saved, since an undo may be in a later batch.
    """
    undone = [Entry(pk=e.pk, undone_by_id=e.undone_by_id) for e in entries if e.undone_by_id]
    for entry in entries:
        entry.undoable, entry.action_key, entry.undone_by_id = False, "", None
    return undone


def _read_everything(seat: Seat) -> None:
    """Better refused now than a page that fails on game night."""
    characters = visible_characters(seat).select_related("dossier", "labels")
    total = characters.count()
    for done, character in enumerate(characters.iterator(_BATCH)):
        report("Trying the sheets", done, total)
        character_reply(seat, character)
    cards_of(seat, list(visible_scenes(seat).select_related("place", "encounter")))
    for encounter in counted("Trying the fights", list(visible_encounters(seat))):
        watching_context(seat, load_table(encounter, seat.campaign))


@transaction.atomic
def _open_up(user: User, campaign: Campaign, action_key: str) -> Seat:
    if made := already_made(user, action_key, CampaignImported):
        return made
    require_room_for_campaign(user)
    in_time = Campaign.objects.filter(pk=campaign.pk, erase_after__gt=timezone.now())
    if not in_time.update(erase_after=None):
        raise Refusal("That took over an hour, so it was given up.", field="file")
    Membership.objects.create(campaign_id=campaign.pk, user=user, role=Role.JUDGE)
    with writing(seat_of(user, campaign.pk, action_key=action_key)) as draft:
        draft.announce(CampaignImported(campaign.name))
        draft.entry.undoable = False
    return seat_of(user, campaign.pk)


def _erase_unless_opened(campaign: Campaign) -> None:
    """Should this fail too, as on a full disk, the first error is the one to tell."""
    with suppress(Busy, DatabaseError):
        if Campaign.objects.filter(pk=campaign.pk, erase_after__isnull=False).exists():
            with transaction.atomic():
                condemn(campaign.pk)
            sweep()
