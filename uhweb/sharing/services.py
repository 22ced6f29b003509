"""Read-only links for people outside the group. Neither making nor revoking one is undone."""

from dataclasses import replace
from uuid import UUID

from django.shortcuts import get_object_or_404

from campaigns.errors import Forbidden, Refusal
from campaigns.journal.lines import Line, Name, describes
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.access import character_for, require_keeping
from characters.models import Character, Visibility
from rules.editions import Edition
from rules.events import Event
from uhweb.sharing.models import ShareLink
from uhweb.sharing.selectors import links_of


class LinkChanged(Event, frozen=True, tag="share_link.changed"):
    name: str
    """Blank for the roster."""
    revoked: bool


@describes(LinkChanged)
def _link_changed(event: LinkChanged, edition: Edition) -> Line:
    pattern = "The link to {} is revoked." if event.revoked else "A read-only link to {} is made."
    return Line(pattern, (Name(event.name) if event.name else "the roster",))


def share(*, seat: Seat, character_id: UUID | None = None) -> ShareLink:
    """There is one link to each thing, so asking again gives the same one."""
    with writing(seat) as draft:
        character = character_for(seat, character_id) if character_id else None
        if character is None:
            seat.require_judge()
        else:
            require_keeping(seat, character)
            if character.visibility != Visibility.SHOWN:
                raise Refusal("Show the players the whole sheet first.", field="character")
        link, made = ShareLink.objects.get_or_create(campaign=draft.campaign, character=character)
        if made:
            _tell(draft, character, revoked=False)
    return link


def revoke(*, seat: Seat, link_id: UUID) -> None:
    with writing(seat) as draft:
        link = get_object_or_404(ShareLink, campaign=draft.campaign, pk=link_id)
        if link not in links_of(seat):
            raise Forbidden("Only the character’s player or the Judge can revoke that link.")
        _tell(draft, link.character, revoked=True)
        link.delete()


def revoke_for_leaver(draft: Draft, leaver: Seat) -> None:
    """Or they could go on reading the heroes that they left behind."""
    for link in links_of(replace(leaver, is_judge=False)):
        _tell(draft, link.character, revoked=True)
        link.delete()


def _tell(draft: Draft, character: Character | None, *, revoked: bool) -> None:
    known = character is None or character.visibility == Visibility.SHOWN
    draft.announce(LinkChanged(character.name if character else "", revoked), public=known)
    draft.entry.undoable = False
