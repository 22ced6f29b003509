"""How everyone stood as their fight ended.

It is read from the journal's changes. Ending a fight wakes and frees people, and a villain's sheet
goes on changing afterwards, in ways that players may not know of.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Campaign, Change
from combat.models import Combatant
from rules.harm.conditions import Kind
from rules.harm.vitals import State
from rules.mechanics import Flag
from stories.rogues.models import Fate

_IN_HAND = (Flag.HELD, Flag.HELPLESS, Flag.CONTROLLED)
_GAVE_UP = (Kind.SURRENDERED, Kind.RESTRAINED)


def changes_in_effect(campaign: Campaign) -> QuerySet[Change]:
    """Oldest first."""
    changes = Change.objects.filter(entry__campaign=campaign)
    return changes.filter(entry__undone_by=None, entry__reverses=None).order_by(
        "entry__sequence", "pk"
    )


def fates_of(campaign: Campaign, rows: Sequence[Combatant]) -> dict[UUID, Fate]:
    """For each row of a finished fight: dead, beaten (as jailed), or neither."""
    ended = [row for row in rows if row.encounter.finished_at]
    fights = {row.encounter_id for row in ended}
    changes = changes_in_effect(campaign).filter(
        Q(key__in=fights, field="finished_at")
        | Q(key__in={row.vitals_id for row in ended}, field__in=("state", "stunned_until", "marks"))
        | Q(key__in=[row.pk for row in ended], field="hold"),
        entry__topic__in=fights,
    )
    found = list(changes.values_list("entry", "entry__topic", "key", "field", "before", "after"))
    endings = {entry for entry, _, _, field, _, _ in found if field == "finished_at"}
    stood: dict[tuple[UUID | None, UUID], dict[str, Any]] = defaultdict(dict)
    fixed = set()
    for entry, fight, key, field, before, after in found:
        if after == State.DEAD or before == State.DEAD:
            stood[fight, key][field] = after
        elif (fight, key, field) not in fixed:
            stood[fight, key][field] = before if entry in endings else after
        if entry in endings:
            fixed.add((fight, key, field))
    return {
        row.pk: _fate(row, stood[row.encounter_id, row.vitals_id] | stood[row.encounter_id, row.pk])
        for row in ended
    }


def _fate(row: Combatant, stood: dict[str, Any]) -> Fate:
    state = stood.get("state", State.UP)
    if state == State.DEAD:
        return Fate.DEAD
    if row.withdrawn:
        return Fate.JAILED if row.withdrawn in _GAVE_UP else Fate.AT_LARGE
    gifts = (g for mark in stood.get("marks", ()) for g in mark.get("state", {}).get("gives", ()))
    beaten = (
        state != State.UP
        or stood.get("stunned_until") is not None
        or (stood.get("hold") or {}).get("full")
        or any(gift.get("flag") in _IN_HAND for gift in gifts)
    )
    return Fate.JAILED if beaten else Fate.AT_LARGE
