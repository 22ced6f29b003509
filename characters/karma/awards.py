"""The Judge awards or takes Karma for several characters in one step."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.access import keeping_players_current
from characters.bodies import played_build_of, who_of
from characters.karma.accounts import lose, split_loss
from characters.karma.events import Awarded, Share
from characters.karma.ledger import post
from characters.karma.models import Standing
from characters.models import Character, Kind
from characters.selectors import chosen_from_roster, roster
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

    @property
    def told(self) -> str:
        """The reason in the ledger."""
        label = DEEDS[self.deed].label if self.deed else "From the Judge"
        return self.reason or (label if self.count == 1 else f"{label} ×{self.count}")


def earners(seat: Seat) -> QuerySet[Character]:
    return roster(seat).filter(unique=True)


def present_heroes(seat: Seat) -> QuerySet[Character]:
    return roster(seat).filter(kind=Kind.HERO, here_tonight=True)


def shares_for(seat: Seat, award: Award) -> list[tuple[Character, int | None]]:
    """What each would get. None is the loss of everything."""
    if award.characters is None:
        team = list(present_heroes(seat))
    else:
        team = chosen_from_roster(seat, award.characters)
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
                Earner(played_build_of(character), character.pk in villains),
                amount=award.amount,
                count=award.count,
                among=among,
            ),
        )
        for character in team
    ]


def forecast(seat: Seat, award: Award) -> list[Share]:
    """What `give_award` would move."""
    return next(forecast_each(seat, [award]))


def forecast_each(seat: Seat, awards: Sequence[Award]) -> Iterator[list[Share]]:
    """Each award finds the balances as the last one left them, and so does each teammate."""
    members = Standing.objects.filter(character__campaign=seat.campaign, pool__isnull=False)
    pool_of = dict(members.values_list("character", "pool"))
    left: dict[UUID | None, int] = dict(members.values_list("pool", "pool__account__balance"))
    for award in awards:
        shares = []
        for character, amount in shares_for(seat, award):
            pool, has = pool_of.get(character.pk), left.get(character.pk, character.karma.balance)
            if amount is not None and amount > 0:
                share = Share(who_of(character), amount)
            else:
                own, pooled = split_loss(amount and -amount, has, left.get(pool, 0))
                share = Share(who_of(character), -own, pooled)
            left[character.pk], left[pool] = has + share.amount, left.get(pool, 0) - share.from_pool
            shares.append(share)
        yield shares


def give_award(*, seat: Seat, award: Award) -> Sequence[Share]:
    seat.require_judge()
    with writing(seat) as draft:
        shares = hand_out(draft, award)
        if not shares:
            raise Refusal("That would change nothing.", field="amount")
    return shares


def hand_out(draft: Draft, award: Award) -> Sequence[Share]:
    """Gives the shares that moved any Karma."""
    reason, shares = award.told, []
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
