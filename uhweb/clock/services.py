from collections.abc import Sequence
from datetime import date, time

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.models import Entry
from campaigns.seats import Seat
from characters.bodies import store_vitals
from characters.chance import scene_in
from characters.downtime.events import ClockMoved, FellDue, StartSet
from characters.karma.deaths import charge_for_deaths
from characters.resources.selectors import falling_due
from combat.access import running_encounters
from stories.adventures.plans import TimePlan
from stories.week.services import Settlement, settle_weeks
from uhweb.clock.passing import LATEST_START_YEAR, Move, live_through, patients_in
from uhweb.clock.selectors import paused_encounters


def move_clock(*, seat: Seat, move: Move, week: Sequence[Settlement] = ()) -> Entry:
    """`week` has the Judge's word on those heroes' picks that this move settles."""
    seat.require_judge()
    with writing(seat) as draft:
        campaign, until = draft.campaign, move.end(draft.campaign)
        if fight := running_encounters(seat).first():
            raise Refusal(f"“{fight}” is under way. End or pause it first.")
        draft.announce(ClockMoved(move.seconds, campaign.date_at(until)))
        _let_everyone_rest(draft, move)
        draft.report(*map(FellDue, falling_due(Seat(seat.user, campaign, is_judge=True), until)))
        settle_weeks(draft, week)
        for fight in paused_encounters(seat):
            # Its turn still takes 6 seconds when it resumes.
            draft.track(fight).turn_began += move.seconds
        campaign.clock = until
    return draft.entry


def move_on_cue(seat: Seat, plan: TimePlan) -> None:
    """The heroes' picks for the week stay as they are: settling those takes the Judge's word."""
    move_clock(seat=seat, move=Move(plan.amount, plan.unit))


def _let_everyone_rest(draft: Draft, move: Move) -> None:
    scene = scene_in(draft.campaign)
    for patient in patients_in(draft.campaign):
        live_through(scene, patient, move)
        store_vitals(draft.track(patient.row), patient.body.vitals)
        for event in scene.events:
            draft.tell(event, players=None if patient.secret else event.for_players())
        if patient.character:
            charge_for_deaths(draft, patient.character, scene.events)
        # A sheet lists its entries, which must not show later that an NPC had been hurt.
        if scene.events and patient.character and not patient.secret:
            draft.uses(patient.character)
    draft.entry.rolled = scene.dice.used


def set_start(*, seat: Seat, start_date: date, start_time: time) -> None:
    seat.require_judge()
    if start_date.year > LATEST_START_YEAR:
        raise Refusal(f"The year {LATEST_START_YEAR} is the latest.", field="start_date")
    with writing(seat) as draft:
        campaign, before = draft.campaign, draft.campaign.starts_at
        start_time = time(start_time.hour, start_time.minute)
        if (start_date, start_time) != (before.date(), before.time()):
            campaign.start_date, campaign.start_time = start_date, start_time
            draft.announce(StartSet(campaign.starts_at))
