"""How everyone stood in a fight that is over. Their sheets have gone on changing since."""

from collections.abc import Iterable
from copy import copy

from campaigns.models import Change
from combat.models import Combatant, Encounter
from rules.harm.vitals import State

_ON_THE_ROW = ("hold",)


def wound_back(
    encounter: Encounter, rows: Iterable[Combatant], *, to_the_last_blow: bool = False
) -> dict[str, Combatant]:
    """Copies of the rows, as the fight's ending left them. What was done in it since is kept.

    `to_the_last_blow` also takes back the ending, which wakes and frees people. It revives nobody.
    """
    twins = {str(row.pk): copy(row) for row in rows}
    for row in twins.values():
        row.vitals = copy(row.vitals)
    ending = (
        Change.objects.filter(key=encounter.pk, field="finished_at")
        .order_by("-entry__sequence")
        .values_list("entry__sequence", flat=True)
        .first()
    )
    if ending is None:
        return twins
    holders = {each.pk: each for row in twins.values() for each in (row, row.vitals)}
    since = Change.objects.filter(
        key__in=holders, entry__sequence__gte=ending if to_the_last_blow else ending + 1
    ).exclude(field__in=("", "present"))
    columns = ("key", "field", "before", "entry__topic", "entry__sequence")
    kept = set()
    for key, field, before, topic, sequence in since.order_by("-entry__sequence").values_list(
        *columns
    ):
        holder = holders[key]
        if isinstance(holder, Combatant) and field not in _ON_THE_ROW:
            continue
        died = to_the_last_blow and field == "state" and getattr(holder, field) == State.DEAD
        if died or (topic == encounter.pk and sequence != ending):
            kept.add((key, field))
        if (key, field) not in kept:
            setattr(holder, field, before)
    return twins
