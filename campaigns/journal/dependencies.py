"""What an entry rests on, beyond the fields that it changed.

It is worked out from what the entry did, and not stored, so it holds for entries of any age.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns.models import Change, Entry


@dataclass(frozen=True)
class Dependency:
    """Something that some entries set and others read, such as the clock. Both filter entries.

    A setter cannot be undone under a later reader, and a reader cannot be redone once what it read
    has changed.
    """

    setters: Q
    readers: Q


DEPENDENCIES: list[Callable[[list[Entry]], Iterable[Dependency]]] = []
"""Each gives the dependencies in which an action's entries may have a part."""


def changed(*conditions: Q, **lookups: object) -> Q:
    """Filters entries to those with such a `Change`."""
    return Q(Exists(Change.objects.filter(*conditions, entry=OuterRef("pk"), **lookups)))


def dependencies_of(group: list[Entry]) -> list[Dependency]:
    return [dependency for find in DEPENDENCIES for dependency in find(group)]


def later_reader(group: list[Entry], dependency: Dependency) -> Entry | None:
    """The latest entry in effect that read what the group sets."""
    setter = _first(group, dependency.setters)
    return setter and _in_effect_after(setter).filter(dependency.readers).first()


def changed_setter(group: list[Entry], dependency: Dependency) -> Entry | None:
    """An entry that has been made, undone or redone since the group read what it sets."""
    reader = _first(group, dependency.readers)
    if reader is None:
        return None
    if later := _in_effect_after(reader).filter(dependency.setters).first():
        return later
    journal = Entry.objects.filter(campaign=reader.campaign_id)
    reversals = journal.filter(sequence__gt=reader.sequence, reverses__isnull=False)
    # Undone and then redone is no change.
    times = Counter(reversals.exclude(reverses=reader.group).values_list("reverses", flat=True))
    flipped = journal.filter(group__in=[key for key, count in times.items() if count % 2])
    earlier = flipped.filter(dependency.setters, sequence__lt=reader.sequence)
    return earlier.order_by("sequence").first()


def _first(group: list[Entry], condition: Q) -> Entry | None:
    ours = Entry.objects.filter(condition, pk__in=[entry.pk for entry in group])
    return ours.order_by("sequence").first()


def _in_effect_after(entry: Entry) -> QuerySet[Entry]:
    """Newest first, and none of its own group."""
    later = Entry.objects.filter(
        campaign=entry.campaign_id, sequence__gt=entry.sequence, undone_by=None, reverses=None
    )
    return later.exclude(group=entry.group).order_by("-sequence")
