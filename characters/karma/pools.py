"""Team pools. Only heroes are members, so nothing about a pool is secret."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.errors import Forbidden, Refusal
from campaigns.folding import NameOrder
from campaigns.journal.writing import Draft
from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.bodies import who_of
from characters.karma.accounts import tracked_standing
from characters.karma.events import KarmaKept, Step
from characters.karma.leadership import inherit_debt, members_of
from characters.karma.leadership import settle_leadership as settle_leadership
from characters.karma.ledger import transfer
from characters.karma.models import DrawRule, Pool, Standing
from characters.models import Character, KarmaAccount
from characters.notices.services import notify

MOST_POOLS = 200


def open_pools(seat: Seat) -> QuerySet[Pool]:
    """One that everyone has left is gone."""
    pools = Pool.objects.filter(campaign=seat.campaign, present=True)
    in_use = pools.filter(Q(members__isnull=False) | Q(account__balance__gt=0))
    return in_use.distinct().select_related("account").order_by(NameOrder("name"), "pk")


@contextmanager
def _as_member(seat: Seat, character_id: UUID) -> Iterator[tuple[Draft, Character, Standing, Pool]]:
    with changing(seat, character_id) as (draft, character):
        standing = tracked_standing(draft, character)
        if standing.pool is None:
            raise Refusal(f"{character} is not in a pool.")
        draft.uses(standing.pool)
        yield draft, character, standing, draft.track(standing.pool)


def found_pool(*, seat: Seat, character_id: UUID, name: str, rule: str = DrawRule.FREELY) -> Pool:
    with changing(seat, character_id) as (draft, character):
        if any(pool.name.casefold() == name.casefold() for pool in open_pools(seat)):
            raise Refusal("A pool already has that name.", field="name")
        if open_pools(seat).count() >= MOST_POOLS:
            raise Refusal(f"A campaign has {MOST_POOLS} pools at most.")
        account = KarmaAccount.objects.create(campaign=draft.campaign)
        pool = draft.create(Pool(campaign=draft.campaign, name=name, rule=rule, account=account))
        inherit_debt(draft, pool)
        _enter(draft, character, pool, Step.FOUNDED)
    return pool


def join_pool(*, seat: Seat, character_id: UUID, pool_id: UUID) -> None:
    with changing(seat, character_id) as (draft, character):
        pool = open_pools(seat).filter(pk=pool_id).first()
        if pool is None:
            raise Refusal("There is no such pool.", field="pool")
        draft.uses(pool)
        _enter(draft, character, draft.track(pool), Step.JOINED)


def _enter(draft: Draft, character: Character, pool: Pool, step: Step) -> None:
    require_keeping(draft.seat, character)
    if character.is_npc:
        raise Refusal("A pool is for heroes.")
    standing = tracked_standing(draft, character)
    if standing.pool:
        raise Refusal(f"{character} is already in {standing.pool}.")
    standing.pool = pool
    draft.report(KarmaKept(who_of(character), step, pool.name))
    settle_leadership(draft, character, pool)


def leave_pool(*, seat: Seat, character_id: UUID) -> None:
    """The leaver takes an equal share, rounded down. What Leadership adds is not shared out."""
    with _as_member(seat, character_id) as (draft, character, standing, pool):
        require_keeping(seat, character)
        share = share_on_leaving(pool, character)
        if share and is_bound(seat, pool):
            raise Forbidden(
                f"The Judge approves all that leaves {pool}, a share too. "
                f"Ask the Judge to take {character} out."
            )
        transfer(draft, pool.account, character.karma, share, f"{character} left", f"Left {pool}")
        standing.pool, standing.asked, standing.allowance = None, 0, 0
        draft.report(KarmaKept(who_of(character), Step.LEFT, pool.name, share))
        settle_leadership(draft, character, pool)


def is_bound(seat: Seat, pool: Pool) -> bool:
    """Whether the seat needs the Judge's word. Heroes outside any campaign have no Judge."""
    return pool.rule == DrawRule.APPROVAL and not (seat.is_judge or seat.campaign.is_personal)


def share_on_leaving(pool: Pool, character: Character) -> int:
    return max(pool.account.balance - pool.leadership, 0) // len({character, *members_of(pool)})


def give_to_pool(*, seat: Seat, character_id: UUID, amount: int) -> None:
    with _as_member(seat, character_id) as (draft, character, _, pool):
        require_keeping(seat, character)
        reasons = (f"Given to {pool}", f"From {character}")
        transfer(draft, character.karma, pool.account, amount, *reasons)
        draft.report(KarmaKept(who_of(character), Step.GAVE, pool.name, amount))
        settle_leadership(draft, character, pool)


def set_rule(*, seat: Seat, character_id: UUID, rule: str) -> None:
    with _as_member(seat, character_id) as (draft, character, _, pool):
        require_keeping(seat, character)
        if pool.rule == rule:
            return
        if is_bound(seat, pool):
            raise Forbidden(f"Only the Judge can let members draw on {pool} freely.", field="rule")
        pool.rule = rule
        for standing in map(draft.track, pool.members.all()):
            standing.asked = standing.allowance = 0
        step = Step.OPENED if rule == DrawRule.FREELY else Step.GUARDED
        draft.report(KarmaKept(who_of(character), step, pool.name))


def ask_to_draw(*, seat: Seat, character_id: UUID, amount: int) -> None:
    """No Karma moves until a roll needs it. The Judge's own request needs no answer."""
    with _as_member(seat, character_id) as (draft, character, standing, pool):
        if pool.rule == DrawRule.FREELY:
            raise Refusal(f"Members draw on {pool} freely, as they roll.")
        if amount > pool.account.balance:
            raise Refusal(f"{pool} has {pool.account.balance} left.", field="amount")
        if amount == standing.asked and not seat.is_judge:
            raise Refusal("That is already waiting for the Judge.", field="amount")
        standing.asked = amount
        if seat.is_judge:
            decide_draw(seat=seat, character_id=character_id, approve=True)
        else:
            draft.report(KarmaKept(who_of(character), Step.ASKED, pool.name, amount))


def decide_draw(*, seat: Seat, character_id: UUID, approve: bool) -> None:
    seat.require_judge()
    with _as_member(seat, character_id) as (draft, character, standing, pool):
        amount, standing.asked = standing.asked, 0
        if not amount:
            raise Refusal("No draw is waiting.")
        if approve:
            standing.allowance += amount
        else:
            text = f"The Judge turned down {character}’s draw of {amount} Karma from {pool}."
            notify(draft, character, text)
        step = Step.APPROVED if approve else Step.REFUSED
        draft.report(KarmaKept(who_of(character), step, pool.name, amount))
