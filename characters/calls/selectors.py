"""Calls for a roll, and their results, as one seat may see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone

from campaigns.folding import NameOrder
from campaigns.journal.lines import Badge, Line, load_event
from campaigns.journal.reading import entries_for, story_of
from campaigns.seats import Seat, seat_at
from characters.access import controls
from characters.bodies import body_of
from characters.calls.models import PATIENCE, Call, Summons
from characters.karma.accounts import Reach, reach_of
from characters.models import Character, Kind
from characters.rolls.forms import edge_choices
from characters.rolls.selectors import KarmaQuestion, karma_question
from characters.selectors import roster
from rules.feats import Feat
from rules.karma import STAKE
from rules.ranks import RANK_BY_LABEL
from rules.stats import Stat
from rules.tries import Rolled, Try, set_up, trait_of
from rules.wording import signed

_Results = dict[tuple[UUID | None, str], tuple[bool | None, Line]]
"""By the roll's group of entries and the hero's id."""


@dataclass(frozen=True)
class Part:
    """A hero who was called, and how it went."""

    hero: Character
    status: str
    """waiting, deciding (on Karma), succeeded or failed."""
    roll: UUID | None
    badge: Badge | None
    working: list[str]
    may_roll: bool
    question: KarmaQuestion | None


@dataclass(frozen=True)
class Tally:
    call: Call
    title: str
    parts: list[Part]
    stat: Stat | None = None
    """As the edition rolls it."""

    @property
    def successes(self) -> int:
        return sum(part.status == "succeeded" for part in self.parts)

    @property
    def awaited(self) -> list[Part]:
        return [part for part in self.parts if part.status == "waiting"]


@dataclass(frozen=True)
class Prompt:
    """What a player is asked to roll."""

    call: Call
    title: str
    hero: Character
    feat: Feat
    edges: list[tuple[str, str]]
    reach: Reach
    may_declare: bool


def callable_heroes(seat: Seat) -> QuerySet[Character]:
    return roster(seat).filter(kind=Kind.HERO)


def visible_calls(seat: Seat) -> QuerySet[Call]:
    calls = Call.objects.filter(campaign=seat.campaign, present=True).order_by("-created_at")
    return calls if seat.is_judge else calls.filter(secret=False)


def call_for(seat: Seat, call_id: UUID) -> Call:
    call = visible_calls(seat).filter(pk=call_id).first()
    if call is None:
        raise Http404
    return call


def call_at(request: HttpRequest, call_id: UUID) -> tuple[Seat, Call]:
    seat = seat_at(request, call_id, through="calls")
    return seat, call_for(seat, call_id)


def summonses_of(call: Call) -> QuerySet[Summons]:
    return _on_the_roster(call.summonses.all())


def _on_the_roster(summonses: QuerySet[Summons]) -> QuerySet[Summons]:
    called = summonses.filter(character__present=True, character__archived=False)
    rows = called.select_related("character__karma", "character__owner")
    return rows.order_by(NameOrder("character__name"), "character__created_at")


def attempt_of(call: Call, edges: tuple[str, ...] = ()) -> Try:
    intensity = RANK_BY_LABEL.get(call.intensity)
    return Try(trait=call.stat, shift=call.shift, intensity=intensity, edges=edges)


def title_of(seat: Seat, call: Call) -> str:
    """`Intuition −1 CS against Good`"""
    name = seat.campaign.edition.full_name(Stat(call.stat))
    against = call.intensity and f"against {call.intensity}"
    return " ".join(filter(None, [name, f"{signed(call.shift)} CS" if call.shift else "", against]))


def tally_of(seat: Seat, call: Call) -> Tally:
    return tallies_of(seat, [call])[0]


def tallies_of(seat: Seat, calls: Sequence[Call]) -> list[Tally]:
    summonses = list(_on_the_roster(Summons.objects.filter(call__in=calls)))
    entries = entries_for(seat).filter(group__in=[s.roll for s in summonses if s.roll])
    results: _Results = {}
    for entry in entries.reverse():
        story = story_of(seat, entry)
        for event, told in zip(map(load_event, story.events), story.lines, strict=True):
            if isinstance(event, Rolled):
                results[entry.group, event.who.id] = (event.success, told)
    return [_tally(seat, c, [s for s in summonses if s.call_id == c.pk], results) for c in calls]


def _tally(seat: Seat, call: Call, summonses: list[Summons], results: _Results) -> Tally:
    statuses = {None: "deciding", True: "succeeded", False: "failed"}
    parts = []
    for summons in summonses:
        hero = summons.character
        success, line = results.get((summons.roll, str(hero.pk)), (None, None))
        status, mine = statuses[success] if line else "waiting", controls(seat, hero)
        parts.append(
            Part(
                hero=hero,
                status=status,
                roll=summons.roll,
                badge=line.badge if line else None,
                working=line.details if line else [],
                may_roll=mine and line is None and not call.over,
                question=karma_question(hero) if seat.is_judge and status == "deciding" else None,
            )
        )
    return Tally(call, title_of(seat, call), parts, seat.campaign.edition.rolled(Stat(call.stat)))


def awaited_summonses(seat: Seat) -> QuerySet[Summons]:
    """Oldest first."""
    return Summons.objects.filter(
        call__in=visible_calls(seat).filter(closed=False, created_at__gt=timezone.now() - PATIENCE),
        roll=None,
        character__present=True,
        character__archived=False,
    ).order_by("call__created_at", "character__created_at")


def current_call(seat: Seat) -> Call | None:
    """The latest one that someone has still to answer."""
    return visible_calls(seat).filter(pk__in=awaited_summonses(seat).values("call")).first()


def prompt_for(seat: Seat) -> Prompt | None:
    """Even for a hero who is marked away: the Judge named them, and their player is looking."""
    mine = awaited_summonses(seat).filter(character__owner=seat.user)
    summons = mine.select_related("call", "character__karma", "character__vitals").first()
    if summons is None:
        return None
    call, hero = summons.call, summons.character
    body = body_of(hero, seat.campaign.edition)
    trait, reach = trait_of(body, call.stat), reach_of(hero)
    return Prompt(
        call=call,
        title=title_of(seat, call),
        hero=hero,
        feat=set_up(body, attempt_of(call), seat.campaign.edition),
        edges=edge_choices(trait, body.edition),
        reach=reach,
        may_declare=trait.takes_karma and reach.total >= STAKE,
    )
