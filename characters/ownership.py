"""Who plays which character."""

from uuid import UUID

from django.contrib.auth.models import User

from campaigns.errors import Refusal
from campaigns.journal.lines import Line, Name, describes
from campaigns.journal.writing import Draft, writing
from campaigns.models import Membership
from campaigns.seats import Seat
from campaigns.selectors import members
from characters.access import changing, character_for, require_keeping
from characters.bodies import who_of
from characters.events import Milestone, RosterChanged
from characters.models import Character
from rules.editions import Edition
from rules.events import Event, Who


class Claimed(Event, frozen=True, tag="character.claimed"):
    who: Who
    player: str
    """Blank when the Judge takes the hero on."""
    on_loan: bool = False


@describes(Claimed)
def _claimed(event: Claimed, edition: Edition) -> Line:
    if not event.player:
        return Line("The Judge now runs {}.", (Name(event.who.name),))
    pattern = "{} borrows {}." if event.on_loan else "{} now plays {}."
    return Line(pattern, (event.player, Name(event.who.name)))


def set_offered(*, seat: Seat, character_id: UUID, offered: bool) -> None:
    """Offers a ready-made hero to whoever claims it first."""
    seat.require_judge()
    with changing(seat, character_id) as (draft, character):
        if character.is_npc or character.owner_id or character.lender_id:
            raise Refusal("Only a hero with no player can be offered.")
        if character.offered != offered:
            character.offered = offered
            milestone = Milestone.OFFERED if offered else Milestone.WITHDRAWN
            draft.report(RosterChanged(who_of(character), milestone))


def claim(*, seat: Seat, character_id: UUID) -> None:
    with writing(seat) as draft:
        character = draft.track(character_for(seat, character_id))
        if not character.offered or character.archived:
            raise Refusal(f"{character.name} is not free to claim.")
        character.owner, character.offered = seat.user, False
        draft.announce(Claimed(who_of(character), seat.user.username))


def hand_over(*, seat: Seat, character_id: UUID, player: str, lend: bool = False) -> None:
    """Gives or lends a hero to the member of that name. With no name, the Judge runs it."""
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        if character.is_npc:
            raise Refusal("Only a hero can have a player.")
        keeper = character.lender or character.owner
        taker = _member_named(seat, player) if player else None
        if lend and taker is None:
            raise Refusal("Choose who borrows the hero.", field="player")
        if lend and keeper is None:
            raise Refusal(f"{character.name} has no player to go back to. Hand it over instead.")
        lender = keeper if lend and taker != keeper else None
        _give(draft, character, taker, lender)


def end_loan(*, seat: Seat, character_id: UUID) -> None:
    """The lender, the borrower or the Judge may."""
    with changing(seat, character_id) as (draft, character):
        if character.lender is None:
            raise Refusal(f"{character.name} is not on loan.")
        _give(draft, character, character.lender, None)


def check_players(character: Character) -> None:
    """After an undo or redo. It must not give a hero to someone gone, or offer one who is taken."""
    players = {user for user in (character.owner_id, character.lender_id) if user}
    if not character.present or not players:
        return
    seated = Membership.objects.filter(campaign=character.campaign_id).values_list("user")
    for player in players - {user for (user,) in seated}:
        name = User.objects.filter(pk=player).values_list("username", flat=True).first()
        gone = f"{name}, who is" if name else "a player who is"
        raise Refusal(f"{character} would go to {gone} no longer in this campaign.")
    if character.offered:
        raise Refusal(f"{character} would have a player while on offer. Withdraw the offer first.")


def _member_named(seat: Seat, name: str) -> User:
    for membership in members(seat):
        if membership.user.username.casefold() == name.casefold():
            return membership.user
    raise Refusal("No one in this campaign has that name.", field="player")


def _give(draft: Draft, character: Character, owner: User | None, lender: User | None) -> None:
    if (character.owner, character.lender) != (owner, lender):
        character.owner, character.lender, character.offered = owner, lender, False
        name = owner.username if owner else ""
        draft.announce(Claimed(who_of(character), name, on_loan=lender is not None))
