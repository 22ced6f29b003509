from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from campaigns.errors import Refusal, Stale
from campaigns.journal.lines import Line, Name, describes
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.access import character_for, require_control
from characters.bodies import who_of
from characters.karma.awards import Award, hand_out
from characters.notices.services import notify
from characters.popularity.services import Verdict, pronounce
from rules.editions import Edition
from rules.events import Event, Who
from rules.week import PURSUITS
from rules.wording import gain_in_words
from stories.week.models import Pick
from stories.week.selectors import Week, known_leads, picked_weeks, weeks_of

MOST_KARMA, MOST_POPULARITY = 1000, 100


class WeekPlanned(Event, frozen=True, tag="week.planned"):
    who: Who
    pursuit: str

    def for_players(self) -> Event | None:
        return self


class WeekSpent(Event, frozen=True, tag="week.spent"):
    """A week that earned nothing. One that did is told by its award."""

    who: Who
    reason: str

    def for_players(self) -> Event | None:
        return self


@describes(WeekPlanned)
def _planned(event: WeekPlanned, edition: Edition) -> Line:
    if pursuit := PURSUITS.get(event.pursuit):
        return Line("{} plans to {} this week.", (Name(event.who.name), pursuit.label.lower()))
    return Line("{} has no plans for the week.", (Name(event.who.name),))


@describes(WeekSpent)
def _spent(event: WeekSpent, edition: Edition) -> Line:
    return Line("{}: {}.", (event.reason, Name(event.who.name)))


def pick_week(
    *,
    seat: Seat,
    character_id: UUID,
    pursuit: str = "",
    detail: str = "",
    lead: UUID | None = None,
    version: str = "",
) -> None:
    """A blank pursuit takes the pick back. `version` is that of the pick as it was shown."""
    with writing(seat) as draft:
        hero = character_for(seat, character_id)
        require_control(seat, hero)
        if hero.is_npc or hero.archived:
            raise Refusal("Only a hero on the roster has a week to plan.")
        lead = lead if pursuit == "lead" else None
        if lead and not known_leads(seat).filter(pk=lead).exists():
            raise Refusal("Choose one of the open leads.", field="lead")
        (week,) = weeks_of(seat, [hero])
        pick, wanted = week.pick or Pick(character=hero), (pursuit, pursuit and detail, lead)
        if wanted == (pick.pursuit, pick.detail, pick.lead):
            return
        if version not in ("", week.version):
            raise Stale("That week has just been changed or settled. Open it again.")
        pick = draft.track(pick) if week.pick else draft.create(pick)
        pick.pursuit, pick.detail, pick.lead = wanted
        draft.uses(hero)
        draft.report(WeekPlanned(who_of(hero), pursuit))
        draft.entry.routine = True


@dataclass(frozen=True, kw_only=True)
class Settlement:
    """The Judge's word on one hero's week. An amount that is left out is the rules' own."""

    character: UUID
    version: str = ""
    missed: bool = False
    karma: int | None = None
    popularity: int | None = None


def settle_weeks(draft: Draft, settlements: Sequence[Settlement]) -> None:
    """Inside the entry that moves the clock, so that one undo takes back both."""
    weeks = {week.hero.pk: week for week in picked_weeks(draft.seat)} if settlements else {}
    for settlement in settlements:
        week = weeks.pop(settlement.character, None)
        if week is None:
            raise Stale("That week is settled already, or its pick was taken back.")
        if settlement.version not in ("", week.version):
            raise Stale("A player has just changed their week. Look again before time passes.")
        _settle(draft, week, settlement)


def _settle(draft: Draft, week: Week, settlement: Settlement) -> None:
    assert week.chosen
    assert week.pick
    hero, pursuit = week.hero, week.chosen.pursuit
    if settlement.missed and not pursuit.if_missed:
        raise Refusal(f"{hero} has no commitment to miss.", field="week")
    reason = pursuit.if_missed.label if settlement.missed and pursuit.if_missed else pursuit.past
    karma, popularity = pursuit.earns(week.earner, missed=settlement.missed)
    karma = karma if settlement.karma is None else settlement.karma
    popularity = popularity if settlement.popularity is None else settlement.popularity
    shares = hand_out(draft, Award(characters=[hero.pk], amount=karma, reason=reason))
    swings = pronounce(draft, Verdict(characters=[hero.pk], amount=popularity, reason=reason))
    if not (shares or swings):
        draft.report(WeekSpent(who_of(hero), reason))
    gained = gain_in_words(sum(s.amount for s in shares), sum(s.amount for s in swings))
    notify(draft, hero, f"{hero}’s week. {reason}{f': {gained}' if gained else ''}.")
    pick = draft.track(week.pick)
    pick.pursuit, pick.detail, pick.lead = "", "", None
