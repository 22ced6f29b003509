"""What Leadership adds to a pool. It follows from who is in the pool, however that changed."""

from django.db.models import Q, Sum

from campaigns.journal.writing import Draft
from characters.bodies import build_of, who_of
from characters.karma.events import KarmaKept, Step
from characters.karma.ledger import post
from characters.karma.models import Pool, Standing
from characters.models import Character
from rules.events import Who
from rules.karma import LEADERSHIP

_REASON = "Leadership"


def members_of(pool: Pool) -> list[Character]:
    members = Standing.objects.filter(pool=pool, character__present=True, character__archived=False)
    return [standing.character for standing in members.select_related("character")]


def settle_leadership(draft: Draft, character: Character | None, pool: Pool) -> None:
    """What was spent of the bonus stays owed, so a leader who comes back does not renew it."""
    _settle(draft, character, pool, added=pool.leadership)


def _settle(draft: Draft, character: Character | None, pool: Pool, *, added: int) -> None:
    draft.flush()
    pool.account.refresh_from_db(fields=["balance"])
    led = any(build_of(member).has("Leadership") for member in members_of(pool))
    change = max((LEADERSHIP if led else 0) - added, -pool.account.balance)
    pool.leadership = added + change
    if change:
        post(draft, pool.account, change, _REASON)
        who = who_of(character) if character else Who("", pool.name)
        step = Step.LED if change > 0 else Step.UNLED
        draft.report(KarmaKept(who, step, pool.name, abs(change)))


def inherit_debt(draft: Draft, pool: Pool) -> None:
    """A new pool owes what an abandoned one did, or founding again would renew the bonus."""
    abandoned = Pool.objects.filter(campaign=draft.campaign, present=True, members=None)
    if old := abandoned.filter(leadership__gt=0).exclude(pk=pool.pk).first():
        old = draft.track(old)
        owed = old.leadership
        post(draft, old.account, owed, f"Owed by {pool} instead")
        post(draft, old.account, -owed, _REASON)
        post(draft, pool.account, owed, _REASON)
        post(draft, pool.account, -owed, f"Already spent in {old}")
        old.leadership, pool.leadership = 0, owed


def keep_leadership_settled(draft: Draft) -> None:
    """Runs at the end of every entry, so that no way of changing a sheet or a roster is missed."""
    pools = Pool.objects.filter(campaign=draft.campaign, present=True)
    if draft.entry.reverses:
        for pool in map(draft.track, pools):
            _settle(draft, None, pool, added=_added_so_far(draft, pool))
    elif changed := draft.changed("character", "build", "archived"):
        for pool in pools.filter(members__character__in=changed).distinct():
            settle_leadership(draft, None, draft.track(pool))


def _added_so_far(draft: Draft, pool: Pool) -> int:
    """An undo out of order restores the field to a figure that the ledger has since left."""
    undone = Q(entry__in=draft.campaign.entries.exclude(undone_by=None))
    postings = pool.account.postings.filter(reason=_REASON).exclude(undone)
    return int(postings.aggregate(added=Sum("amount", default=0))["added"])
