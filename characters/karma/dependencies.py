"""What rests on what in a team's pool, for undo and redo."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q

from campaigns.journal.dependencies import Dependency, changed
from campaigns.models import Change, Entry
from characters.bodies import build_of
from characters.karma.models import Pool, Standing
from characters.models import Posting


def in_pools(group: list[Entry]) -> Iterator[Dependency]:
    changes = Change.objects.filter(entry__in=group)
    posted = Posting.objects.filter(entry__in=group).values("account")
    # Archiving a member names no pool, but changes who shares in one.
    archived = Standing.objects.filter(character__in=changes.filter(field="archived").values("key"))
    moves = Change.objects.filter(key__in=archived.values("pk"), field="pool_id")
    joined = [key for key in moves.values_list("after", flat=True) if key]
    touched = Q(pk__in=changes.values("key")) | Q(account__in=posted) | Q(pk__in=joined)
    for pool in Pool.objects.filter(touched, campaign=group[0].campaign_id):
        yield from _in_pool(pool)


def _in_pool(pool: Pool) -> Iterator[Dependency]:
    key = str(pool.pk)
    standings = Standing.objects.filter(character__campaign=pool.campaign_id)
    joins = Change.objects.filter(key__in=standings.values("pk"), field="pool_id", after=key)
    # All who have ever been members.
    members = list(standings.filter(pk__in=joins.values("key")).select_related("character"))
    karma_moves = Q(Exists(Posting.objects.filter(entry=OuterRef("pk"), account=pool.account_id)))

    def come_or_go(whom: list[Standing]) -> Q:
        moved = Q(key__in=[s.pk for s in whom], field="pool_id")
        archived = Q(key__in=[s.character_id for s in whom], field="archived")
        return changed(moved & (Q(before=key) | Q(after=key)) | archived)

    # A leaver's share is the balance, divided among the members.
    leaves = changed(field="pool_id", before=key)
    yield Dependency(setters=karma_moves | come_or_go(members), readers=leaves)

    # Only a member gives, draws or sets the rule.
    for member in members:
        joins_or_leaves = changed(key=member.pk, field="pool_id")
        takes_part = changed(key=pool.pk) & changed(key__in=[member.pk, member.character_id])
        yield Dependency(setters=joins_or_leaves, readers=takes_part)

    # A draw is asked for and allowed only under the rule that calls for it.
    asks = changed(key=pool.pk) & changed(kind="standing", field__in=["asked", "allowance"])
    yield Dependency(setters=changed(key=pool.pk, field="rule"), readers=asks)

    # Leadership counts once, so what one leader brings or takes depends on the others.
    leaders = [each for each in members if build_of(each.character).has("Leadership")]
    leading = come_or_go(leaders) | changed(key=pool.pk, field="leadership")
    yield Dependency(setters=leading, readers=leading)
