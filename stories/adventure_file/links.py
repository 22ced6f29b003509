"""A file links by name alone, and a campaign may have two things of one name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from uuid import UUID

from campaigns.seats import Seat
from characters.story.links import begins_with, key_of
from stories.mentions.models import Mention
from stories.mentions.names import Named, Names

MOST_FORMER_NAMES = 50


def former_names(seat: Seat, ids: Iterable[UUID]) -> dict[UUID, list[str]]:
    """For each of these rows, the words by which the rest link it that are no longer its name."""
    leaving = set(ids)
    mentions = Mention.objects.filter(source__in=leaving, target__in=leaving, active=True)
    typed: dict[UUID | None, set[str]] = defaultdict(set)
    for target, words in mentions.values_list("target", "words"):
        typed[target].add(words)
    return {
        named.row.pk: sorted(old)[:MOST_FORMER_NAMES]
        for named in Names(seat).all
        if (old := typed[named.row.pk] - {key_of(named.name), key_of(named.in_full)})
    }


def link_by_former_names(seat: Seat, ids: Iterable[UUID], former: Mapping[str, UUID]) -> None:
    """`former` has the rows that texts name by other words than their own."""
    if not former:
        return
    arrived, named = set(ids), {each.row.pk: each for each in Names(seat).all}
    keys = {key_of(words): key for words, key in former.items() if key in named}
    longest_first = sorted(keys, key=len, reverse=True)
    for mention in Mention.objects.filter(source__in=arrived).exclude(target__in=arrived):
        if words := next((each for each in longest_first if begins_with(mention.words, each)), ""):
            mention.words, mention.target = words, keys[words]
            mention.target_kind = named[keys[words]].subject.kind
            mention.save()


def link_among_themselves(seat: Seat, ids: Iterable[UUID]) -> None:
    """Where the campaign had a namesake already, a text still means what came with it."""
    arrived = set(ids)
    own: dict[str, Named] = {}
    for named in reversed([each for each in Names(seat).all if each.row.pk in arrived]):
        own |= {key_of(named.name): named, key_of(named.in_full): named}
    strays = Mention.objects.filter(source__in=arrived).exclude(target__in=arrived)
    for words in own.keys() & set(strays.values_list("words", flat=True)):
        target = own[words]
        strays.filter(words=words).update(target=target.row.pk, target_kind=target.subject.kind)
