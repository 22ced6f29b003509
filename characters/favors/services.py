"""Asking a favor with a Popularity roll."""

from collections.abc import Callable
from dataclasses import dataclass, replace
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
from characters.story.links import Link, key_of, links_from
from rules import favors
from rules.build import Contact, Identity
from rules.editions import Edition
from rules.events import Event, Who
from rules.favors import Disposition
from rules.stats import Stat
from rules.tries import Try

ORGANIZATIONS: list[Callable[[Seat], dict[UUID, str]]] = []
"""Each gives the names of organizations that the heroes know of."""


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
    organization: UUID | None = None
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


def known_organizations(seat: Seat) -> dict[UUID, str]:
    return {key: name for find in ORGANIZATIONS for key, name in find(seat).items()}


def named_contacts(seat: Seat, character: Character) -> list[tuple[Contact, Link | None]]:
    """Each contact, with whoever it stands for among those that players know of."""
    contacts = profile_of(character).build.contacts
    named = any(contact.person for contact in contacts)
    links = links_from(replace(seat, is_judge=False), character.pk) if named else {}
    return [(each, links.get("build", {}).get(key_of(each.person))) for each in contacts]


def name_of(contact: Contact, link: Link | None) -> str:
    return link.name if link else contact.person or contact.name


def _whom(seat: Seat, character: Character, favor: Favor) -> tuple[str, UUID | None, list[Contact]]:
    """Who is asked, their id if they have one, and the contacts on the sheet that are they."""
    contacts = named_contacts(seat, character)
    if favor.contact:
        for contact, link in contacts:
            if contact.id == favor.contact:
                return name_of(contact, link), link.id if link else None, [contact]
        raise Refusal(f"{character} has no such contact.", field="contact")
    if favor.npc:
        name = known_npcs(seat).filter(pk=favor.npc).values_list("name", flat=True).first()
        if name is None:
            raise Refusal("The heroes know of no such character.", field="npc")
    elif favor.organization:
        name = known_organizations(seat).get(favor.organization)
        if name is None:
            raise Refusal("The heroes know of no such organization.", field="organization")
    else:
        return "", None, []
    asked = favor.npc or favor.organization
    theirs = [
        contact
        for contact, link in contacts
        if (link.id == asked if link else key_of(contact.person) == key_of(name))
    ]
    return name, asked, theirs


def approach_for(seat: Seat, character: Character, favor: Favor) -> Approach:
    if favor.override and not seat.is_judge:
        raise Forbidden("Only the Judge can allow that roll.", field="override")
    build, stat = profile_of(character).build, favors.POPULARITY_AS[favor.identity]
    whom, asked, contacts = _whom(seat, character, favor)
    close = any(favors.knows(contact, favor.identity) for contact in contacts)
    why = "a contact" if close else "this contact knows only the other identity" if contacts else ""
    npc, opposite = known_npcs(seat).filter(pk=asked).first() if asked else None, favor.opposite
    if npc and may_read_sheet(seat, npc):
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
