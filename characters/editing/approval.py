"""Where the Judge approves advancement, a player cannot get it by rewriting the sheet."""

from django.db.models import Q
from django.utils.text import get_text_list

from campaigns.errors import Forbidden
from campaigns.journal.writing import PRESENT, Draft
from campaigns.models import Audience, Change
from campaigns.seats import Seat
from characters.models import Character, Posting
from rules.build import Build
from rules.gains import Gain, gains

_MOST_NAMED = 5


class ApprovalNeeded(Forbidden):
    def __init__(self, name: str, found: list[Gain]) -> None:
        named = [gain.text for gain in found[:_MOST_NAMED]]
        if more := len(found) - len(named):
            named.append(f"{more} more")
        super().__init__(
            f"{name} needs the Judge’s approval for {get_text_list([*named], 'and')}. "
            "Use Advance, or ask the Judge to make the change. Nothing was saved."
        )
        self.gains = found


def needs_approval(seat: Seat) -> bool:
    return seat.campaign.options.advancement_needs_approval and not seat.is_judge


def gains_need_judge(seat: Seat, character: Character) -> bool:
    return needs_approval(seat) and not _is_still_being_made(seat, character)


def _is_still_being_made(seat: Seat, character: Character) -> bool:
    """The player's own work, which has seen no play and which nobody else has touched.

    Only what players can see counts, so that the answer gives away nothing secret.
    """
    creation = Change.objects.filter(key=character.pk, field=PRESENT).select_related("entry")
    made = creation.order_by("entry__sequence").first()
    if made is None or not seat.is_user(made.entry.actor_id):
        return False
    since, told = Q(entry__sequence__gt=made.entry.sequence), Q(entry__audience=Audience.EVERYONE)
    played = told & Q(key=character.pk) & (Q(entry__rolled=True) | ~Q(entry__actor=seat.user))
    moved_on = Q(key=character.campaign_id, field__in=("clock", "option_values"))
    return not (
        Change.objects.filter(since, played | moved_on).exists()
        or Posting.objects.filter(since, account=character.karma_id).exists()
    )


def allowed_gains(
    draft: Draft, character: Character, before: Build, after: Build
) -> tuple[str, ...]:
    """Refuses gains that need the Judge. Gives those of a new hero, for the Judge to read."""
    if not needs_approval(draft.seat):
        return ()
    found = gains(before, after, draft.campaign.edition)
    if found and not _is_still_being_made(draft.seat, character):
        raise ApprovalNeeded(character.name, found)
    return tuple(gain.text for gain in found)
