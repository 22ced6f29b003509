from typing import Any

from django.db.models import Case, CharField, QuerySet, Value, When

from campaigns.seats import Seat
from combat.models import Combatant
from stories.rogues.selectors import gallery, rogue_among
from stories.subjects import Listing, Subject


def _first_met(seat: Seat) -> QuerySet[Combatant]:
    """A rogue has no row of its own, so it is searched as its first combatant."""
    rogues = gallery(seat)
    names = (When(pk=r.id, then=Value(" ".join([r.name, *r.aliases]))) for r in rogues)
    rows = Combatant.objects.filter(pk__in=[rogue.id for rogue in rogues])
    return rows.annotate(name=Case(*names, default=Value(""), output_field=CharField()))


class _Rogues(Subject):
    def listing(self, seat: Seat, row: Any, where: str = "", excerpt: str = "") -> Listing:
        rogue = rogue_among(gallery(seat), row.pk)
        label, url = f"Rogues’ gallery · {rogue.label}", rogue.get_absolute_url()
        return Listing(rogue.id, self.kind, label, rogue.name, url, "manacles", rogue.face, "", "")


ROGUE = _Rogues("rogue", "Rogue", rows=_first_met)
