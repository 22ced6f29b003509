from typing import Any

from django.db.models import Case, CharField, QuerySet, Value, When

from campaigns.seats import Seat
from combat.models import Combatant
from stories.rogues.selectors import gallery, rogues_in
from stories.subjects import Subject


def _first_met(seat: Seat) -> QuerySet[Combatant]:
    """A rogue has no row of its own, so it is searched as its first combatant."""
    rogues = gallery(seat)
    names = (When(pk=r.id, then=Value(" ".join([r.name, *r.aliases]))) for r in rogues)
    rows = Combatant.objects.filter(pk__in=[rogue.id for rogue in rogues])
    return rows.annotate(name=Case(*names, default=Value(""), output_field=CharField()))


class _Rogues(Subject):
    """Lists the rogues themselves, so that the gallery is read once for all that are found."""

    def without_texts(self, rows: QuerySet[Any]) -> Any:
        found = {row.pk: row for row in rows.select_related("encounter__campaign")}
        campaigns = {row.encounter.campaign for row in found.values()}
        return [rogue for each in campaigns for rogue in rogues_in(each) if rogue.pk in found]


ROGUE = _Rogues(
    "rogue",
    lambda rogue: f"Rogues’ gallery · {rogue.label}",
    rows=_first_met,
    icon="manacles",
    face=lambda seat, rogue: rogue.face,
)
