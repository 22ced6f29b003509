"""Calling for a roll. Each answer is an ordinary roll from the hero's sheet."""

from collections.abc import Collection, Sequence
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.access import require_control
from characters.calls.events import CallClosed, RollCalled
from characters.calls.models import Call, Summons
from characters.calls.selectors import attempt_of, call_for, callable_heroes, summonses_of
from characters.rolls.services import RollOrder, roll
from rules.ranks import Rank
from rules.stats import Stat

MOST_HEROES = 50


def call_for_roll(
    *,
    seat: Seat,
    stat: Stat,
    heroes: Collection[UUID] | None = None,
    shift: int = 0,
    intensity: Rank | None = None,
    purpose: str = "",
    secret: bool = False,
) -> Call:
    """By default, from every hero who is here tonight. A secret call is rolled at once."""
    seat.require_judge()
    if intensity is not None and not intensity.numbers:
        raise Refusal(f"{intensity.label} is not an intensity.", field="intensity")
    with writing(seat) as draft:
        team = callable_heroes(seat)
        called = team.filter(here_tonight=True) if heroes is None else team.filter(pk__in=heroes)
        if heroes is not None and len(called) != len(set(heroes)):
            raise Refusal("Only heroes on the roster can be called on.", field="heroes")
        if not 0 < len(called) <= MOST_HEROES:
            raise Refusal(f"Choose from 1 to {MOST_HEROES} heroes.", field="heroes")
        call = draft.create(
            Call(
                campaign=draft.campaign,
                stat=stat.value,
                shift=shift,
                intensity="" if intensity is None else intensity.label,
                purpose=purpose,
                secret=secret,
            )
        )
        for hero in called:
            draft.create(Summons(call=call, character=hero))
        names = tuple(hero.name for hero in called)
        draft.announce(RollCalled(stat, names, purpose), public=not secret)
        if secret:
            roll_for_the_rest(seat=seat, call_id=call.pk)
    return call


def answer_call(
    *,
    seat: Seat,
    call_id: UUID,
    hero: UUID,
    edges: Sequence[str] = (),
    karma: bool = False,
    die: int | None = None,
) -> None:
    with writing(seat) as draft:
        call = _open_call(seat, call_id)
        summons = summonses_of(call).filter(character=hero).first()
        if summons is None:
            raise Refusal("That hero was not called on.", field="hero")
        require_control(seat, summons.character)
        if summons.roll:
            raise Refusal(f"{summons.character} has already rolled.")
        _roll(draft, summons, edges=edges, karma=karma, die=die)


def roll_for_the_rest(*, seat: Seat, call_id: UUID) -> None:
    seat.require_judge()
    with writing(seat) as draft:
        for summons in summonses_of(_open_call(seat, call_id)).filter(roll=None):
            _roll(draft, summons)


def close_call(*, seat: Seat, call_id: UUID) -> None:
    """Those who have not rolled are no longer asked."""
    seat.require_judge()
    with writing(seat) as draft:
        call = draft.track(_open_call(seat, call_id))
        call.closed = True
        draft.announce(CallClosed(Stat(call.stat)), public=not call.secret)
        draft.entry.routine = True


def _open_call(seat: Seat, call_id: UUID) -> Call:
    call = call_for(seat, call_id)
    if call.closed:
        raise Refusal("The Judge has ended that call.")
    if call.over:
        raise Refusal("That call is over an hour old, and has lapsed.")
    return call


def _roll(
    draft: Draft,
    summons: Summons,
    *,
    edges: Sequence[str] = (),
    karma: bool = False,
    die: int | None = None,
) -> None:
    call = summons.call
    order = RollOrder(
        attempt=attempt_of(call, tuple(edges)),
        purpose=call.purpose,
        karma=karma,
        die=die,
        secret=call.secret,
    )
    draft.track(summons).roll = roll(
        seat=draft.seat, character_id=summons.character_id, order=order
    ).group
    draft.uses(call)
