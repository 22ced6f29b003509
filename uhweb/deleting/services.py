from django.contrib.auth.models import User
from django.db import transaction

from campaigns.errors import Refusal
from campaigns.journal.writing import writing
from campaigns.models import Campaign
from campaigns.seats import Seat, seat_of
from campaigns.services import personal_seat
from characters.builder.drafts import drafts_of
from characters.departures import send_heroes_home
from characters.models import Kind
from uhweb.deleting.erasing import condemn, sweep

_ROWS_A_HERO = 10


def delete_campaign(*, seat: Seat, name: str) -> None:
    """`name` must be the campaign's. It cannot be undone."""
    seat.require_judge()
    with transaction.atomic():
        _send_everyone_home(seat, name)
        condemn(seat.campaign.pk)
    sweep()


def _send_everyone_home(seat: Seat, name: str) -> None:
    with writing(seat) as draft:
        # Read again under the lock: another Judge may have just taken the role away.
        seat = seat_of(seat.user, seat.campaign.pk)
        seat.require_judge()
        if name.casefold().split() != draft.campaign.name.casefold().split():
            raise Refusal(f"To delete it, type its name: {draft.campaign.name}", field="name")
        draft.expect(_ROWS_A_HERO * draft.campaign.characters.filter(kind=Kind.HERO).count())
        send_heroes_home(seat)
        _send_drafts_home(seat.campaign)


def _send_drafts_home(campaign: Campaign) -> None:
    for user in User.objects.filter(memberships__campaign=campaign):
        begun = drafts_of(user).filter(campaign=campaign, is_npc=False)
        if begun.exists():
            begun.update(campaign=personal_seat(user=user).campaign, character=None)
