"""What becomes of a member's heroes when the member goes."""

from django.db.models import Q

from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from campaigns.services import personal_seat
from characters.access import visible_characters
from characters.bodies import who_of
from characters.copying import copy_character
from characters.models import Character
from characters.ownership import Claimed
from characters.services import set_archived


def settle_heroes(draft: Draft, leaver: Seat) -> None:
    """A borrowed hero goes back. Their own stay with the Judge, and they keep copies."""
    theirs = visible_characters(leaver).filter(Q(owner=leaver.user) | Q(lender=leaver.user))
    for hero in map(draft.track, theirs.order_by("created_at")):
        if hero.lender is None or hero.lender == leaver.user:
            _copy_home(leaver, hero)
            # The hero may go to another player, who should not find these.
            draft.track(hero.dossier).private_notes = ""
            hero.owner, hero.here_tonight = None, False
        else:
            hero.owner = hero.lender
        hero.lender = None
        draft.announce(Claimed(who_of(hero), hero.owner.username if hero.owner else ""))


def _copy_home(leaver: Seat, hero: Character) -> None:
    home = personal_seat(user=leaver.user)
    copy = copy_character(seat=leaver, character_id=hero.pk, into=home)
    set_archived(seat=home, character_id=copy.pk, archived=hero.archived)
