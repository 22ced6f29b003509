from collections import Counter
from uuid import UUID

from django.contrib.auth.models import User
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, transaction

from campaigns.journal.lines import Line, Name, describes, line_for
from campaigns.journal.writing import writing
from campaigns.models import Campaign, Change, Entry, Membership, Role
from campaigns.seats import Seat, seat_of
from campaigns.services import already_made, require_room_for_campaign
from characters.access import visible_characters
from characters.api.shapes import character_reply
from characters.models import KarmaAccount, Posting
from combat.access import visible_encounters
from combat.table import load_table
from combat.tracker.page import watching_context
from rules.editions import Edition
from rules.events import Event
from stories.adventures.display import cards_of
from stories.adventures.selectors import visible_scenes
from uhweb.backups.rows import insert_rows
from uhweb.campaign_file.reading import Rows, damaged, read_campaign_file

# What a stored document of the wrong shape leads to, in the code that reads it.
_MISREADINGS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    DataError,
    IntegrityError,
    LookupError,
    TypeError,
    ValueError,
)


class CampaignImported(Event, frozen=True, tag="campaign.imported"):
    name: str


@describes(CampaignImported)
def _imported(event: CampaignImported, edition: Edition) -> Line:
    details = ["What came before can be read, but not undone."]
    return Line("{} is brought in from a file.", (Name(event.name),), details)


def import_campaign(*, user: User, data: bytes, action_key: str = "") -> Seat:
    """Makes a new campaign with `user` as its Judge, or nothing at all.

    A repeated action key gives the campaign already made.
    """
    rows = read_campaign_file(data)
    campaign = rows[Campaign][0]
    campaign.archived = False
    try:
        _close_the_journal(campaign, rows)
        _check_karma(rows)
        with transaction.atomic():
            if made := already_made(user, action_key, CampaignImported):
                return made
            require_room_for_campaign(user)
            for model, found in rows.items():
                insert_rows(DEFAULT_DB_ALIAS, model, found, ids=False)
            Membership.objects.create(campaign_id=campaign.pk, user=user, role=Role.JUDGE)
            with writing(seat_of(user, campaign.pk, action_key=action_key)) as draft:
                draft.announce(CampaignImported(campaign.name))
                draft.entry.undoable = False
            seat = seat_of(user, campaign.pk)
            _read_everything(seat)
    except _MISREADINGS as error:
        raise damaged(error) from error
    return seat


def _close_the_journal(campaign: Campaign, rows: Rows) -> None:
    """Its changes name accounts on another site, so they are history and no more."""
    edition = campaign.edition
    for entry in rows[Entry]:
        entry.undoable, entry.action_key = False, ""
        if not entry.events or not 0 < entry.sequence <= campaign.revision:
            raise ValueError(f"journal entry {entry.sequence} is out of place.")
        for event in (*entry.events, *entry.public_events):
            line_for(event, edition).html  # noqa: B018 - it only has to work
    for change in rows[Change]:
        if change.field.endswith("_id") and isinstance(change.before or change.after, int):
            change.before = change.after = None


def _check_karma(rows: Rows) -> None:
    sums: Counter[UUID] = Counter()
    for posting in rows[Posting]:
        sums[posting.account_id] += posting.amount
    if any(account.balance != sums[account.pk] for account in rows[KarmaAccount]):
        raise ValueError("a Karma balance is not the sum of its ledger.")


def _read_everything(seat: Seat) -> None:
    """Better refused now than a page that fails on game night."""
    for character in visible_characters(seat):
        character_reply(seat, character)
    cards_of(seat, list(visible_scenes(seat).select_related("place", "encounter")))
    for encounter in visible_encounters(seat):
        watching_context(seat, load_table(encounter, seat.campaign))
