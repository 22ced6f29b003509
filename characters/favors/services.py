"""Asking a favor with a Popularity roll."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaigns.errors import Forbidden, Refusal
from campaigns.journal.lines import Line, Name, describes
from campaigns.models import Entry
from campaigns.seats import Seat
from characters.access import changing, may_read_sheet
from characters.bodies import profile_of, who_of
from characters.models import Character, Kind, Visibility
from characters.rolls.services import RollOrder, roll, rolled_in
from characters.selectors import roster
from rules import favors
from rules.build import Identity
from rules.editions import Edition
from rules.events import Event, Who
from rules.favors import Disposition
from rules.stats import Stat
from rules.tries import Try


class FavorAsked(Event, frozen=True, tag="character.favor_asked"):
    who: Who
    identity: Identity
    whom: str
    disposition: Disposition
    granted: bool

    def for_players(self) -> Event | None:
        if self.who.veiled:
            return None
        return FavorAsked(
            self.who.public(), self.identity, self.whom, self.disposition, self.granted
        )


@describes(FavorAsked)
def _asked(event: FavorAsked, edition: Edition) -> Line:
    whom = f"{event.whom}, who is {event.disposition}" if event.whom else ""
    return Line(
        "As a {}, {} asks {}. The answer is {}.",
        (
            event.identity,
            Name(event.who.name),
            whom or f"someone {event.disposition}",
            "yes" if event.granted else "no",
        ),
    )


@dataclass(frozen=True, kw_only=True)
class Favor:
    identity: Identity = Identity.HERO
    contact: str = ""
    """The id of a contact on the sheet."""
    npc: UUID | None = None
    disposition: Disposition = Disposition.NEUTRAL
    opposite: bool = False
    """Their Popularity has the other sign. It is looked up for an NPC whose sheet is open."""
    modifiers: tuple[str, ...] = ()
    override: bool = False
    shift: int = 0
    edges: tuple[str, ...] = ()
    purpose: str = ""
    die: int | None = None


@dataclass(frozen=True)
class Approach:
    whom: str
    disposition: Disposition
    why: str
    order: RollOrder


def known_npcs(seat: Seat) -> QuerySet[Character]:
    """Never a hidden one, even for the Judge: the journal names who was asked."""
    return roster(seat).filter(kind=Kind.NPC).exclude(visibility=Visibility.HIDDEN)


def approach_for(seat: Seat, character: Character, favor: Favor) -> Approach:
    if favor.override and not seat.is_judge:
        raise Forbidden("Only the Judge can allow that roll.", field="override")
    build, stat = profile_of(character).build, favors.POPULARITY_AS[favor.identity]
    whom, why, close, opposite = "", "", False, favor.opposite
    if favor.contact:
        contact = next((each for each in build.contacts if each.id == favor.contact), None)
        if contact is None:
            raise Refusal(f"{character} has no such contact.", field="contact")
        whom, close = contact.person or contact.name, favors.knows(contact, favor.identity)
        why = "a contact" if close else "this contact knows only the other identity"
    elif favor.npc:
        npc = known_npcs(seat).filter(pk=favor.npc).first()
        if npc is None:
            raise Refusal("The heroes know of no such character.", field="npc")
        whom = npc.name
        close = any(
            contact.person.casefold() == whom.casefold() and favors.knows(contact, favor.identity)
            for contact in build.contacts
        )
        why = "a contact" if close else ""
        if may_read_sheet(seat, npc):
            opposite |= profile_of(npc).build.score(Stat.PRIMARY_IDENTITY) * build.score(stat) < 0
    disposition = favors.disposition_of(favor.disposition, contact=close, opposite=opposite)
    if opposite and disposition is Disposition.UNFRIENDLY:
        why = "opposite Popularity"
    need = favors.need_to_ask(disposition, seat.campaign.edition, allowed=favor.override)
    order = RollOrder(
        attempt=Try(trait=stat, shift=favor.shift, edges=favor.edges, need=need),
        shifts=favors.shifts_for(favor.modifiers),
        purpose=favor.purpose,
        die=favor.die,
    )
    return Approach(whom, disposition, why, order)


def ask_favor(*, seat: Seat, character_id: UUID, favor: Favor) -> Entry:
    with changing(seat, character_id) as (draft, character):
        approach = approach_for(seat, character, favor)
        rolled = rolled_in(roll(seat=seat, character_id=character_id, order=approach.order))
        asked = (favor.identity, approach.whom, approach.disposition, bool(rolled.success))
        draft.report(FavorAsked(who_of(character), *asked))
    return draft.entry
