"""A file links by name alone, as a text does, so names are what must be got right."""

from collections.abc import Iterable
from uuid import UUID

from campaigns.seats import Seat
from characters.story.links import Links, key_of, marks_in, phrases_after
from stories.mentions.models import Mention
from stories.mentions.names import Named, Names


def with_todays_names(text: str, links: Links) -> str:
    """A text keeps the words that were typed, though what they link to has been renamed."""
    for at in reversed(list(marks_in(text)) if links else []):
        words = next((each for each in phrases_after(text, at) if key_of(each) in links), "")
        link = links.get(key_of(words))
        if link and key_of(link.name) not in (key_of(words), key_of(words.rpartition(" (")[0])):
            text = text[: at + 1] + link.name + text[at + 1 + len(words) :]
    return text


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
