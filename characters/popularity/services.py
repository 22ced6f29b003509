from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from uuid import UUID

import msgspec

from campaigns.errors import Refusal
from campaigns.journal.lines import Badge, Line, Name, describes
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.bodies import played_build_of, store_played, who_of
from characters.models import Character
from characters.selectors import chosen_from_roster
from rules.build import Identity
from rules.editions import Edition
from rules.events import Event, Who
from rules.popularity import REPUTES, Scores, moved, scores_of, with_scores
from rules.wording import signed

MAX_CHANGE = 1000


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What the city makes of a deed. Each character gets the whole of it."""

    characters: Sequence[UUID]
    deed: str = ""
    amount: int | None = None
    identity: Identity = Identity.HERO
    reason: str = ""


class Swing(msgspec.Struct, frozen=True):
    who: Who
    identity: Identity
    amount: int
    score: int


class PopularityMoved(Event, frozen=True, tag="popularity.moved"):
    reason: str
    swings: tuple[Swing, ...]

    def for_players(self) -> Event | None:
        seen = tuple(swing for swing in self.swings if not swing.who.veiled)
        return PopularityMoved(self.reason, seen) if seen else None


@describes(PopularityMoved)
def _moved(event: PopularityMoved, edition: Edition) -> Line:
    words: list[object] = [event.reason]
    for swing in event.swings:
        as_whom = " as a civilian" if swing.identity is Identity.CIVILIAN else ""
        words += [Name(swing.who.name), f"{signed(swing.amount)} Popularity{as_whom}"]
    amounts = {swing.amount for swing in event.swings}
    face = signed(*amounts) if len(amounts) == 1 else "★"
    pattern = "{}: " + ", ".join("{} {}" for _ in event.swings) + "."
    return Line(pattern, tuple(words), [], Badge(face, "Pop"))


def _event(verdict: Verdict, team: list[Character], scores: dict[UUID, Scores]) -> PopularityMoved:
    """Moves `scores`, which runs on from one verdict to the next."""
    repute, swings = REPUTES.get(verdict.deed), []
    for character in team:
        before = scores.setdefault(character.pk, scores_of(played_build_of(character)))
        scores[character.pk] = after = moved(before, verdict.identity, repute, verdict.amount)
        swings += [
            Swing(who_of(character), identity, score - before[identity], score)
            for identity, score in after.items()
            if score != before[identity]
        ]
    reason = verdict.reason or (repute.label if repute else "From the Judge")
    return PopularityMoved(reason, tuple(swings))


def foresee(seat: Seat, verdicts: Sequence[Verdict]) -> Iterator[PopularityMoved]:
    scores: dict[UUID, Scores] = {}
    return (_event(each, chosen_from_roster(seat, each.characters), scores) for each in verdicts)


def pronounce(draft: Draft, verdict: Verdict) -> Sequence[Swing]:
    team = [draft.track(each) for each in chosen_from_roster(draft.seat, verdict.characters)]
    scores: dict[UUID, Scores] = {}
    event = _event(verdict, team, scores)
    for character in team:
        build = played_build_of(character)
        if scores[character.pk] != scores_of(build):
            store_played(
                character, with_scores(build, scores[character.pk]), draft.campaign.edition
            )
            draft.uses(character)
    if event.swings:
        draft.report(event)
    return event.swings


def change_popularity(*, seat: Seat, verdict: Verdict) -> Sequence[Swing]:
    seat.require_judge()
    with writing(seat) as draft:
        swings = pronounce(draft, verdict)
        if not swings:
            raise Refusal("That would change nothing.")
    return swings
