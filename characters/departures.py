"""What becomes of a member's heroes when the member goes, or the campaign does."""

from django.db.models import Q

from campaigns.jobs.progress import counted
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from campaigns.services import personal_seat
from characters.access import visible_characters
from characters.bodies import who_of
from characters.copying import copy_character
from characters.karma.models import Standing
from characters.karma.pools import leave_pool
from characters.models import Character, Kind
from characters.notices.services import notify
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


def send_heroes_home(judge: Seat) -> None:
    """Before a campaign is deleted. The Judge keeps those with no player, unless on offer."""
    heroes = visible_characters(judge).filter(kind=Kind.HERO, offered=False)
    pooled = Standing.objects.filter(character__in=heroes, pool__isnull=False)
    for hero_id in pooled.order_by("character__archived").values_list("character", flat=True):
        leave_pool(seat=judge, character_id=hero_id)
    for hero in counted("Sending heroes home", list(heroes.order_by("created_at"))):
        player = hero.lender or hero.owner
        keeper = Seat(player, judge.campaign, is_judge=False) if player else judge
        with writing(personal_seat(user=keeper.user)) as home:
            copy = _copy_home(keeper, hero)
            if keeper.user != judge.user and not hero.archived:
                notify(home, copy, f"The Judge deleted {judge.campaign}. You keep {copy}.")
            # This is the only copy left.
            home.entry.undoable = False


def _copy_home(leaver: Seat, hero: Character) -> Character:
    home = personal_seat(user=leaver.user)
    copy = copy_character(seat=leaver, character_id=hero.pk, into=home)
    set_archived(seat=home, character_id=copy.pk, archived=hero.archived)
    return copy
