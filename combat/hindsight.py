"""How everyone stood in a fight that is over. Their sheets have gone on changing since."""

from collections.abc import Iterable
from copy import copy
from typing import Any
from uuid import UUID

from campaigns.models import Change
from characters.models import Character
from combat.models import Combatant, Encounter
from rules.harm.vitals import State

_ONLY = {Combatant: ("hold",), Character: ("build", "form_id")}
"""The fields that are wound back. Of the vitals, all are."""


def wound_back(
    encounter: Encounter, rows: Iterable[Combatant], *, to_the_last_blow: bool = False
) -> dict[str, Combatant]:
    """Copies of the rows, as the fight's ending left them. What was done in it since is kept.

    `to_the_last_blow` also takes back the ending, which wakes and frees people. Whoever was
    dying then, and is dead now, stays dead.
    """
    twins = {str(row.pk): copy(row) for row in rows}
    sheets = {row.character_id: copy(row.character) for row in twins.values()}
    for row in twins.values():
        row.vitals, row.character = copy(row.vitals), sheets[row.character_id]
    dead = [row.vitals for row in twins.values() if row.vitals.state == State.DEAD]
    holders = {each.pk: each for row in twins.values() for each in (row, row.vitals, row.character)}
    _take_back(encounter, holders, with_the_ending=to_the_last_blow)
    for vitals in dead if to_the_last_blow else ():
        if vitals.state == State.DYING:
            vitals.state = State.DEAD
    return twins


def _take_back(encounter: Encounter, holders: dict[UUID, Any], *, with_the_ending: bool) -> None:
    ending = (
        Change.objects.filter(key=encounter.pk, field="finished_at")
        .order_by("-entry__sequence")
        .values_list("entry__sequence", flat=True)
        .first()
    )
    if ending is None:
        return
    since = (
        Change.objects.filter(
            key__in=holders, entry__sequence__gte=ending if with_the_ending else ending + 1
        )
        .exclude(field__in=("", "present"))
        .order_by("-entry__sequence")
        .values_list("key", "field", "before", "entry__topic", "entry__sequence")
    )
    kept = set()
    for key, field, before, topic, sequence in since:
        if topic == encounter.pk and sequence != ending:
            kept.add((key, field))
        if (key, field) not in kept and field in _ONLY.get(type(holders[key]), (field,)):
            setattr(holders[key], field, before)
