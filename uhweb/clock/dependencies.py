"""Whatever is dated by the game clock rests on every move of it, by hand or in a fight."""

from django.db.models import Q

from campaigns.journal.dependencies import Dependency, changed
from campaigns.models import Entry

ON_THE_CLOCK = {
    "vitals": ("wakes_at", "stunned_until", "marks", "settings", "tallies", "mending", "hyper"),
    "standing": ("resources_rolled_at",),
    "loan": ("present", "payments"),
    "encounter": ("turn", "turn_began", "zones"),
    "scheme": ("began", "due"),
    "scheme_try": ("tried_at",),
}
"""By kind, the fields that are given a game time, or that change only once one has come."""


def on_the_clock(group: list[Entry]) -> list[Dependency]:
    fields = (Q(kind=kind, field__in=names) for kind, names in ON_THE_CLOCK.items())
    dated = changed(Q(*fields, _connector=Q.OR), ~Q(after=[]), after__isnull=False)
    return [Dependency(setters=changed(kind="campaign", field="clock"), readers=dated)]
