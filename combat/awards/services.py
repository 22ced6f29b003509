"""Ending a fight and settling its Karma and Popularity."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.lines import Line, describes, load_event
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.karma.awards import Award, forecast_each, hand_out
from characters.karma.events import Awarded
from characters.notices.services import notify
from characters.popularity.services import Verdict, foresee, pronounce
from combat.access import encounter_for
from combat.awards.earnings import Earnings, added_up
from combat.models import Encounter
from combat.play.services import perform
from combat.table import Table, load_table
from rules.awards import DEEDS, KILLING
from rules.combat.actions import Finish
from rules.editions import Edition
from rules.events import Event


class FightAwarded(Event, frozen=True, tag="encounter.awarded"):
    name: str


@describes(FightAwarded)
def _awarded(event: FightAwarded, edition: Edition) -> Line:
    return Line("Karma is settled for {}.", (event.name,))


def _in_order(awards: Sequence[Award]) -> list[Award]:
    """The ticked ones. Losses come out of what was earned, and a killing takes all that is left."""

    def place(award: Award) -> tuple[bool, bool]:
        deed = DEEDS.get(award.deed)
        return deed is KILLING, (award.amount or 0) < 0 or bool(deed and deed.is_loss)

    return sorted(
        (each for each in awards if each.characters is None or each.characters), key=place
    )


def totals_for(
    seat: Seat, table: Table, awards: Sequence[Award], popularity: Sequence[Verdict]
) -> list[Earnings]:
    """What `confirm_awards` would give each hero."""
    ticked = _in_order(awards)
    shares = zip(ticked, forecast_each(seat, ticked), strict=True)
    events = [Awarded(award.told, tuple(some)) for award, some in shares]
    return added_up(table, [*events, *foresee(seat, popularity)])


def confirm_awards(
    *,
    seat: Seat,
    encounter_id: UUID,
    awards: Sequence[Award],
    popularity: Sequence[Verdict] = (),
    crime: str | None = None,
    finish: Finish | None = None,
) -> None:
    """Once a fight, in one entry. Empty lists settle it with nothing.

    With `finish`, the same entry first ends a fight that is still going.
    """
    seat.require_judge()
    with writing(seat) as draft:
        encounter = draft.track(encounter_for(seat, encounter_id))
        if encounter.awarded:
            raise Refusal("This fight’s Karma is already settled. Undo that to change it.")
        if finish and not encounter.over:
            perform(seat=seat, encounter_id=encounter_id, action=finish)
        if not encounter.over:
            raise Refusal("End the fight first.")
        encounter.awarded = True
        encounter.crime = encounter.crime if crime is None else crime
        draft.announce(FightAwarded(encounter.name))
        for award in _in_order(awards):
            hand_out(draft, award)
        for verdict in popularity:
            pronounce(draft, verdict)
        _tell_the_players(draft, encounter)


def _tell_the_players(draft: Draft, encounter: Encounter) -> None:
    table = load_table(encounter, draft.campaign)
    for earned in added_up(table, map(load_event, draft.entry.public_events)):
        if earned.reasons:
            lines = (f"{each.reason}: {each.figure}" for each in earned.reasons)
            text = "\n".join([f"{earned.hero.name}: {earned.total}", *lines])
            notify(draft, earned.hero, text, topic=encounter.pk)
