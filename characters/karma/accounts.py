"""The Karma that a character can reach: their own, their team's pool and their savings."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from characters.karma.ledger import post
from characters.karma.models import DrawRule, Pool, Standing
from characters.models import Character, KarmaAccount


def standing_of(character: Character) -> Standing:
    """For reading. A character who has none yet gets a blank one, which is not saved."""
    found = Standing.objects.select_related("savings", "pool__account").filter(character=character)
    return found.first() or Standing(character=character, savings=KarmaAccount())


def tracked_standing(draft: Draft, character: Character) -> Standing:
    standing = standing_of(character)
    if standing._state.adding:
        standing.savings = KarmaAccount.objects.create(campaign=draft.campaign)
        standing.save(force_insert=True)
    return draft.track(standing)


def _drawable(standing: Standing) -> int:
    pool = standing.pool
    return _allowed(pool.rule, pool.account.balance, standing.allowance) if pool else 0


def _allowed(rule: str, balance: int, allowance: int) -> int:
    return balance if rule == DrawRule.FREELY else min(balance, allowance)


def drawable_by(characters: Iterable[Character]) -> dict[UUID, int]:
    """What each pool member may draw right now, by character."""
    members = Standing.objects.filter(character__in=characters, pool__isnull=False)
    rows = members.values_list("character", "pool__rule", "pool__account__balance", "allowance")
    return {key: _allowed(rule, balance, allowance) for key, rule, balance, allowance in rows}


@dataclass(frozen=True)
class Reach:
    """What a roll may cost. The advancement pool is never part of it."""

    own: int
    pooled: int
    pool: Pool | None

    @property
    def total(self) -> int:
        return self.own + self.pooled

    def require(
        self, name: str, amount: int, *, field: str | None = None, more: bool = False
    ) -> None:
        """`more` is for what follows a stake that is already paid."""
        if amount <= self.total:
            return
        has = f"{name} has {self.own}"
        if self.pool and self.pooled < self.pool.account.balance:
            has += f", and the Judge has approved {self.pooled} from {self.pool}"
        elif self.pool:
            has += f", and {self.pool} has {self.pooled} left"
        raise Refusal(f"That takes {amount} {'more ' if more else ''}Karma. {has}.", field=field)


def reach_of(character: Character) -> Reach:
    standing = standing_of(character)
    return Reach(character.karma.balance, _drawable(standing), standing.pool)


def spend(draft: Draft, character: Character, amount: int, reason: str) -> None:
    """Own Karma goes first, and the rest is drawn under the pool's rule."""
    if not amount:
        return
    character.karma.refresh_from_db(fields=["balance"])
    drawn = max(amount - character.karma.balance, 0)
    if drawn:
        reach = reach_of(character)
        reach.require(character.name, amount)
        assert reach.pool is not None
        post(draft, reach.pool.account, -drawn, f"{character.name}: {reason}")
        draft.uses(reach.pool)
        if reach.pool.rule == DrawRule.APPROVAL:
            tracked_standing(draft, character).allowance -= drawn
            draft.flush()
    post(draft, character.karma, drawn - amount, reason)


def split_loss(amount: int | None, own: int, pooled: int) -> tuple[int, int]:
    """Own Karma goes first, then the pool's, down to 0; None takes all. Gives what each loses."""
    if amount is None:
        return own, pooled
    return min(amount, own), min(max(amount - own, 0), pooled)


def lose(draft: Draft, character: Character, amount: int | None, reason: str) -> tuple[int, int]:
    """Posts a loss, divided by `split_loss`."""
    character.karma.refresh_from_db(fields=["balance"])
    pool = standing_of(character).pool
    own, pooled = split_loss(amount, character.karma.balance, pool.account.balance if pool else 0)
    post(draft, character.karma, -own, reason)
    if pool and pooled:
        post(draft, pool.account, -pooled, f"{character.name}: {reason}")
        draft.uses(pool)
    return own, pooled
