"""Ledgers and pools, as pages and the API show them."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet, Sum, Window

from campaigns.models import Campaign, Change
from campaigns.seats import Seat
from characters.access import controls
from characters.bodies import played_build_of
from characters.karma.models import Pool, Standing
from characters.karma.pools import open_pools
from characters.models import Character, KarmaAccount, Kind, Posting
from characters.selectors import roster
from rules.stats import Stat

CHART_POINTS = 200
POOL_LINES = 30


def ledger_of(account: KarmaAccount) -> QuerySet[Any]:
    """Newest first, each with the `balance` that it left."""
    postings = Posting.objects.filter(account_id=account.pk).select_related("entry")
    lines = postings.defer("entry__events", "entry__public_events").order_by("-pk")
    return lines.annotate(balance=Window(Sum("amount"), order_by="pk"))


def dated(campaign: Campaign, lines: Iterable[Any]) -> list[Any]:
    """Gives each line its `game_date`: where the clock stood until it was next moved."""
    lines = list(lines)
    if not lines:
        return lines
    first = min(line.entry.sequence for line in lines)
    moves = Change.objects.filter(key=campaign.pk, field="clock", entry__sequence__gt=first)
    moves = moves.filter(entry__undone_by=None, entry__reverses=None)
    moves = moves.order_by("entry__sequence", "pk")
    later: list[tuple[int, Any]] = list(moves.values_list("entry__sequence", "before"))
    for line in lines:
        at = bisect_right(later, line.entry.sequence, key=lambda move: move[0])
        line.game_date = campaign.date_at(later[at][1] if at < len(later) else campaign.clock)
    return lines


@dataclass(frozen=True)
class Chart:
    """The balance after each change, as steps in a box 100 wide and 100 high."""

    steps: str
    peak: int
    changes: int
    start: datetime
    end: datetime
    """Both are game dates."""


def chart_of(account: KarmaAccount) -> Chart | None:
    latest = dated(account.campaign, ledger_of(account)[:CHART_POINTS])
    points = [(line.balance, line.game_date) for line in reversed(latest)]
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

    def is_in(self, pool: Pool) -> bool:
        return self.standing.pool_id == pool.pk

    @property
    def popularity(self) -> int:
        return played_build_of(self.character).score(Stat.PRIMARY_IDENTITY)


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
    ledger: list[Posting]
    """Its latest lines."""


def pools_of(seat: Seat, heroes: list[Holder]) -> list[PoolView]:
    return [
        PoolView(
            pool,
            [hero for hero in heroes if hero.is_in(pool)],
            dated(seat.campaign, ledger_of(pool.account)[:POOL_LINES]),
        )
        for pool in open_pools(seat)
    ]
