"""The Judge awards or takes Karma for several characters in one step."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.access import keeping_players_current
from characters.bodies import build_of, who_of
from characters.karma.accounts import lose, split_loss
from characters.karma.events import Awarded, Share
from characters.karma.ledger import post
from characters.karma.models import Standing
from characters.models import Character, Kind
from characters.selectors import roster
from rules.awards import DEEDS, Earner, share_of

MAX_COUNT = 100


@dataclass(frozen=True, kw_only=True)
class Award:
    characters: Sequence[UUID] | None = None
    """By default, the heroes who are here tonight."""
    deed: str = ""
    amount: int | None = None
    count: int = 1
    each: bool = False
    """Everyone gets the whole amount."""
    reason: str = ""


def earners(seat: Seat) -> QuerySet[Character]:
    return roster(seat).filter(unique=True)


def present_heroes(seat: Seat) -> QuerySet[Character]:
    return roster(seat).filter(kind=Kind.HERO, here_tonight=True)


def shares_for(seat: Seat, award: Award) -> list[tuple[Character, int | None]]:
    """What each would get. None is the loss of everything."""
    if award.characters is None:
        team = list(present_heroes(seat))
    else:
        team = list(roster(seat).filter(pk__in=award.characters))
        if len(team) < len(set(award.characters)):
            raise Refusal("One of those characters is not on the roster.", field="characters")
    if not team:
        raise Refusal("Choose who shares it.", field="characters")
    villainous = Standing.objects.filter(character__in=team, villain=True)
    villains = set(villainous.values_list("character", flat=True))
    deed, among = DEEDS.get(award.deed), 1 if award.each else len(team)
    return [
        (
            character,
            share_of(
                deed,
                Earner(build_of(character), character.pk in villains),
                amount=award.amount,
                count=award.count,
                among=among,
            ),
        )
        for character in team
    ]


def forecast(seat: Seat, award: Award) -> list[Share]:
    """What `give_award` would move. Teammates' losses come out of one pool in turn."""
    amounts = shares_for(seat, award)
    members = Standing.objects.filter(character__in=[c for c, _ in amounts], pool__isnull=False)
    pool_of = dict(members.values_list("character", "pool"))
    left: dict[UUID | None, int] = dict(members.values_list("pool", "pool__account__balance"))
    shares = []
    for character, amount in amounts:
        if amount is not None and amount > 0:
            shares.append(Share(who_of(character), amount))
            continue
        pool = pool_of.get(character.pk)
        own, pooled = split_loss(amount and -amount, character.karma.balance, left.get(pool, 0))
        left[pool] = left.get(pool, 0) - pooled
        shares.append(Share(who_of(character), -own, pooled))
    return shares


def give_award(*, seat: Seat, award: Award) -> Sequence[Share]:
    seat.require_judge()
    with writing(seat) as draft:
        shares = hand_out(draft, award)
        if not shares:
            raise Refusal("That would change nothing.", field="amount")
    return shares


def hand_out(draft: Draft, award: Award) -> Sequence[Share]:
    """Gives the shares that moved any Karma."""
    label = DEEDS[award.deed].label if award.deed else "From the Judge"
    reason = award.reason or (label if award.count == 1 else f"{label} ×{award.count}")
    shares = []
    for character, amount in shares_for(draft.seat, award):
        with keeping_players_current(draft, character):
            if amount is not None and amount > 0:
                post(draft, character.karma, amount, reason)
                share = Share(who_of(character), amount)
            else:
                own, pooled = lose(draft, character, amount and -amount, reason)
                share = Share(who_of(character), -own, pooled)
        if share.amount or share.from_pool:
            draft.uses(character)
            shares.append(share)
    if shares:
        draft.report(Awarded(reason, tuple(shares)))
    return shares
