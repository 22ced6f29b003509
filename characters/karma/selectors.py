"""Ledgers and pools, as pages and the API show them."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet, Sum, Window

from campaigns.seats import Seat
from characters.access import controls
from characters.karma.models import Pool, Standing
from characters.karma.pools import open_pools
from characters.models import Character, KarmaAccount, Kind, Posting
from characters.selectors import roster

CHART_POINTS = 200


def ledger_of(account: KarmaAccount) -> QuerySet[Any]:
    """Newest first, each with the `balance` that it left."""
    postings = Posting.objects.filter(account_id=account.pk).select_related("entry")
    lines = postings.defer("entry__events", "entry__public_events").order_by("-pk")
    return lines.annotate(balance=Window(Sum("amount"), order_by="pk"))


@dataclass(frozen=True)
class Chart:
    """The balance after each change, as steps in a box 100 wide and 100 high."""

    steps: str
    peak: int
    changes: int
    start: datetime
    end: datetime


def chart_of(account: KarmaAccount) -> Chart | None:
    latest = list(ledger_of(account)[:CHART_POINTS])
    points = [(line.balance, line.entry.created_at) for line in reversed(latest)]
    if len(points) < 2:
        return None
    peak = max(balance for balance, _ in points)
    steps = "".join(
        f"V{100 - 100 * balance / max(peak, 1):.1f}H{100 * place / len(points):.1f}"
        for place, (balance, _) in enumerate(points, 1)
    )
    return Chart(f"M0 100{steps}", peak, len(points), points[0][1], points[-1][1])


@dataclass(frozen=True)
class Holder:
    character: Character
    standing: Standing
    controlled: bool


def heroes_with_standing(seat: Seat) -> list[Holder]:
    heroes = list(roster(seat).filter(kind=Kind.HERO))
    found = Standing.objects.filter(character__in=heroes).select_related("savings", "pool")
    standings = {standing.character_id: standing for standing in found}
    blank = Standing(savings=KarmaAccount())
    return [Holder(hero, standings.get(hero.pk, blank), controls(seat, hero)) for hero in heroes]


@dataclass(frozen=True)
class PoolView:
    pool: Pool
    members: list[Holder]
    ledger: QuerySet[Posting]


def pools_of(seat: Seat, heroes: list[Holder]) -> list[PoolView]:
    return [
        PoolView(
            pool,
            [hero for hero in heroes if hero.standing.pool_id == pool.pk],
            ledger_of(pool.account),
        )
        for pool in open_pools(seat)
    ]
