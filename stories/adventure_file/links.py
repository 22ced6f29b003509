"""A file links by name alone, and a campaign may have two things of one name."""

from collections.abc import Iterable
from uuid import UUID

from campaigns.seats import Seat
from characters.story.links import key_of
from stories.mentions.models import Mention
from stories.mentions.names import Named, Names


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
