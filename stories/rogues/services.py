from uuid import UUID

from django.utils import timezone

from campaigns.errors import Stale
from campaigns.journal.lines import Line, Name, describes
from campaigns.journal.writing import writing
from campaigns.seats import Seat
from rules.editions import Edition
from rules.events import Event, Who
from stories.rogues.models import Fate, RogueRuling
from stories.rogues.selectors import read_gallery, rogue_among


class RogueRuled(Event, frozen=True, tag="rogue.ruled"):
    who: Who
    fate: str

    def for_players(self) -> Event | None:
        if self.who.hidden or self.fate == Fate.LEFT_OUT:
            return None
        return RogueRuled(self.who.public(), self.fate)


@describes(RogueRuled)
def _ruled(event: RogueRuled, edition: Edition) -> Line:
    if event.fate == Fate.LEFT_OUT:
        return Line("{} is left out of the rogues’ gallery.", (Name(event.who.name),))
    return Line("Word is that {} is {}.", (Name(event.who.name), Fate(event.fate).label.lower()))


def set_fate(*, seat: Seat, rogue_id: UUID, fate: str, was: str = "") -> None:
    """`was` is the fate that the Judge saw, so that two Judges do not cross."""
    seat.require_judge()
    with writing(seat) as draft:
        rogue = rogue_among(read_gallery(draft.campaign), rogue_id)
        if was and rogue.fate not in (was, fate):
            raise Stale(f"Someone has just set {rogue.name} to {rogue.fate.label.lower()}.")
        if rogue.fate == fate and (rogue.ruled or not rogue.masked):
            return
        ruling = RogueRuling.objects.filter(campaign=draft.campaign, key=rogue.key, present=True)
        row = ruling.first() or draft.create(RogueRuling(campaign=draft.campaign, key=rogue.key))
        row = draft.track(row)
        row.fate, row.ruled_at = fate, timezone.now()
        combatant = rogue.meetings[0].rows[0]
        draft.uses(combatant)
        draft.report(RogueRuled(Who(str(combatant.pk), rogue.name, veiled=True), fate))
        draft.refresh_players()
