"""Starting, changing and foiling schemes. What follows by itself is in `settling.py`."""

from collections.abc import Sequence
from uuid import UUID

from campaigns.errors import Refusal, Stale
from campaigns.journal.writing import Draft, writing
from campaigns.models import Campaign, Entry
from campaigns.seats import Seat
from characters.access import character_for, require_control
from characters.bodies import body_of, plain
from characters.models import Character
from characters.rolls.services import RollOrder, feat_for, roll
from rules.feats import Need
from rules.tries import Try
from stories.schemes.events import SchemeMoved, SchemeStep
from stories.schemes.models import PLANNED, Outcome, Scheme, SchemeTry
from stories.schemes.plans import Plan
from stories.schemes.selectors import current_schemes, in_words, scheme_for, tries_today

MOST_SCHEMES = 20


def _follow(scheme: Scheme, plan: Plan) -> None:
    for name in PLANNED:
        setattr(scheme, name, plain(getattr(plan, name)))


def _wind(scheme: Scheme, plan: Plan, campaign: Campaign) -> None:
    scheme.began, scheme.due = campaign.clock, campaign.clock + plan.seconds


def _tell(draft: Draft, scheme: Scheme, step: SchemeStep) -> None:
    left = "" if scheme.outcome else in_words(scheme.due - draft.campaign.clock)
    draft.report(SchemeMoved(scheme.who, step, left))


def start_scheme(*, seat: Seat, plan: Plan) -> Scheme:
    seat.require_judge()
    with writing(seat) as draft:
        if current_schemes(seat).count() >= MOST_SCHEMES:
            raise Refusal(f"A campaign shows {MOST_SCHEMES} schemes at most. Put one away first.")
        scheme = Scheme(campaign=draft.campaign)
        _follow(scheme, plan)
        # Wound after it is made, so that the journal sees it dated by the clock.
        _wind(draft.create(scheme), plan, draft.campaign)
        _tell(draft, scheme, SchemeStep.BEGUN)
    return scheme


def _running(seat: Seat, scheme_id: UUID) -> Scheme:
    scheme = scheme_for(seat, scheme_id)
    if scheme.outcome:
        raise Refusal(f"“{scheme}” is over.")
    return scheme


def change_scheme(
    *, seat: Seat, scheme_id: UUID, version: str, plan: Plan, rewind: bool = False
) -> Scheme:
    """With `rewind`, it is due after the plan's time from now. Otherwise its date stands."""
    seat.require_judge()
    with writing(seat) as draft:
        scheme = draft.track(_running(seat, scheme_id))
        if version != scheme.version:
            raise Stale("Someone changed this scheme while you were writing.")
        if plan.task and plan.task.successes <= scheme.successes:
            needed = f"The heroes have {scheme.successes} already. Ask for more, or call it off."
            raise Refusal(needed, field="successes")
        was_secret, seen = scheme.secret, _seen_by_players(scheme)
        _follow(scheme, plan)
        if rewind:
            _wind(scheme, plan, draft.campaign)
        if was_secret and not scheme.secret:
            _tell(draft, scheme, SchemeStep.BEGUN)
        elif version != scheme.version:
            left = in_words(scheme.due - draft.campaign.clock)
            shows = seen != _seen_by_players(scheme)
            event = SchemeMoved(scheme.who, SchemeStep.CHANGED, left)
            draft.announce(event, public=shows and not scheme.secret)
            if shows:
                draft.refresh_players()
    return scheme


def _seen_by_players(scheme: Scheme) -> object:
    return None if scheme.secret else (scheme.name, scheme.began, scheme.due, scheme.task)


def end_scheme(*, seat: Seat, scheme_id: UUID, foiled: bool = False) -> None:
    """Stops one that is running, with no consequence. One that is over is put away."""
    seat.require_judge()
    with writing(seat) as draft:
        scheme = draft.track(scheme_for(seat, scheme_id))
        if scheme.cleared:
            raise Refusal("That is already put away.")
        if scheme.outcome:
            scheme.cleared = draft.entry.routine = True
            _tell(draft, scheme, SchemeStep.CLEARED)
        elif foiled:
            foil(draft, scheme)
        else:
            scheme.outcome, scheme.cleared = Outcome.CALLED_OFF, True
            _tell(draft, scheme, SchemeStep.CALLED_OFF)


def foil(draft: Draft, scheme: Scheme) -> None:
    _tell(draft, scheme, SchemeStep.FOILED)
    scheme.outcome = Outcome.FOILED


def order_for(
    campaign: Campaign,
    scheme: Scheme,
    hero: Character,
    *,
    shift: int = 0,
    edges: Sequence[str] = (),
    karma: bool = False,
    die: int | None = None,
) -> RollOrder:
    """The roll that a try would be, or the reason why there is none."""
    task = scheme.roll
    if scheme.outcome:
        raise Refusal(f"“{scheme}” is over.")
    if task is None or scheme.secret:
        raise Refusal("No roll is on offer against this scheme.")
    if hero.is_npc or hero.archived:
        raise Refusal("Only a hero on the roster can try.")
    if not body_of(hero).conscious:
        raise Refusal(f"{hero} is in no state to try.")
    if tries_today(campaign).filter(scheme=scheme, character=hero).exists():
        raise Refusal(f"{hero} has had today’s try. The next comes with a new game day.")
    attempt = Try(trait=task.stat.value, shift=shift, edges=tuple(edges), intensity=task.intensity)
    return RollOrder(attempt=attempt, purpose=task.name or scheme.name, karma=karma, die=die)


def try_task(
    *,
    seat: Seat,
    scheme_id: UUID,
    character_id: UUID,
    shift: int = 0,
    edges: Sequence[str] = (),
    karma: bool = False,
    die: int | None = None,
) -> Entry:
    """An ordinary roll from the sheet. It is counted once any Karma has been spent on it."""
    with writing(seat) as draft:
        scheme, hero = scheme_for(seat, scheme_id), character_for(seat, character_id)
        require_control(seat, hero)
        order = order_for(
            draft.campaign, scheme, hero, shift=shift, edges=edges, karma=karma, die=die
        )
        if feat_for(seat, hero, order).need is Need.IMPOSSIBLE:
            raise Refusal(f"That is beyond {hero}, so the day’s try is not spent on it.")
        roll(seat=seat, character_id=character_id, order=order)
        made = draft.create(SchemeTry(scheme=scheme, character=hero))
        made.tried_at, made.roll = draft.campaign.clock, draft.entry.group
        draft.uses(scheme)
    return draft.entry
