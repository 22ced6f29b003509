"""A stunt is proposed, allowed, and tried ten times. A failed try counts like any other."""

from dataclasses import replace
from uuid import UUID

from django.http import Http404

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.models import Entry
from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.bodies import build_of, profile_of, who_of
from characters.editing.sections import MAX_ITEMS, MAX_PARTS
from characters.karma.accounts import reach_of, spend
from characters.models import Character
from characters.notices.services import notify
from characters.rolls.services import RollOrder, roll
from characters.stunts.effects import imitation, with_effect
from characters.stunts.events import Step, StuntChanged
from characters.stunts.models import Stunt
from characters.stunts.selectors import stunts_of
from rules.build import Power, dump_build
from rules.catalogs import POWERS
from rules.editions import Edition
from rules.karma import STAKE
from rules.stunts import ATTEMPT_KARMA, stunt_need
from rules.tries import Try


def stunt_for(character: Character, stunt_id: UUID) -> Stunt:
    stunt = stunts_of(character).filter(pk=stunt_id).first()
    if stunt is None:
        raise Http404
    return stunt


def _report(draft: Draft, character: Character, stunt: Stunt, step: Step) -> None:
    draft.report(StuntChanged(who_of(character), step, stunt.name, stunt.power_name))


def propose_stunt(
    *, seat: Seat, character_id: UUID, power: str, name: str, like: str = "", columns: int = -1
) -> Stunt:
    """`power` is an id or a name. The Judge's own proposal is allowed at once.

    With `like`, the stunt does what that catalog power does, at its own power's rank shifted.
    """
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        powers = build_of(character).all_powers()
        used = next((p for p in powers if power.casefold() in (p.id, p.name.casefold())), None)
        if used is None:
            raise Refusal(f"{character} has no such power.", field="power")
        stunts = stunts_of(character)
        known = [*used.stunts, *(stunt.name for stunt in stunts if stunt.power_id == used.id)]
        if name.casefold() in map(str.casefold, known):
            raise Refusal("That stunt is already on the sheet.", field="name")
        if len(stunts) >= MAX_ITEMS:
            raise Refusal(f"A sheet holds {MAX_ITEMS} stunts at most.")
        if like:
            _give_effect(character, used, name, like, columns)
        stunt = Stunt(character=character, power_id=used.id, power_name=used.name, name=name)
        stunt.allowed = seat.is_judge
        draft.create(stunt)
        _report(draft, character, stunt, Step.ALLOWED if stunt.allowed else Step.PROPOSED)
    return stunt


def _give_effect(character: Character, power: Power, name: str, like: str, columns: int) -> None:
    """It does nothing until the stunt is allowed, so it needs no approval of its own."""
    entry = POWERS.find(like)
    effect = imitation(entry, name, columns) if entry else None
    if effect is None:
        raise Refusal("Choose a power that a stunt can imitate.", field="like")
    mechanics = with_effect(power, effect).mechanics
    if len(mechanics) > MAX_PARTS:
        raise Refusal(f"A power has {MAX_PARTS} effects at most.", field="like")
    character.build = dump_build(build_of(character).changing_power(power.id, mechanics=mechanics))


def decide_stunt(*, seat: Seat, character_id: UUID, stunt_id: UUID, approve: bool) -> None:
    seat.require_judge()
    with changing(seat, character_id) as (draft, character):
        stunt = draft.track(stunt_for(character, stunt_id))
        if stunt.allowed:
            raise Refusal("That stunt is already allowed.")
        stunt.allowed, stunt.dropped = approve, not approve
        _report(draft, character, stunt, Step.ALLOWED if approve else Step.REFUSED)
        if not approve:
            notify(draft, character, f"The Judge turned down {character}’s stunt, {stunt}.")


def drop_stunt(*, seat: Seat, character_id: UUID, stunt_id: UUID) -> None:
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        stunt = draft.track(stunt_for(character, stunt_id))
        stunt.dropped = True
        _report(draft, character, stunt, Step.DROPPED)


def order_for(character: Character, stunt: Stunt, edition: Edition, shift: int = 0) -> RollOrder:
    if not stunt.allowed:
        raise Refusal("The Judge has yet to allow this stunt.")
    if stunt.mastered:
        raise Refusal(f"{stunt} is mastered. It needs no roll and costs no Karma.")
    if all(power.id != stunt.power_id for power in profile_of(character).build.powers):
        raise Refusal(f"{character} does not have {stunt.power_name} just now.")
    need = stunt_need(stunt.attempts + 1, edition)
    return RollOrder(attempt=Try(trait=stunt.power_id, shift=shift, need=need), purpose=stunt.name)


def try_stunt(
    *,
    seat: Seat,
    character_id: UUID,
    stunt_id: UUID,
    shift: int = 0,
    karma: bool = False,
    die: int | None = None,
    burn_out: bool = False,
    number: int | None = None,
) -> Entry:
    """The fee adds nothing to the die. More Karma may be declared, as on any roll.

    `number` says which try is meant, so that sending it twice pays for one.
    """
    with changing(seat, character_id) as (draft, character):
        stunt = draft.track(stunt_for(character, stunt_id))
        if number not in (None, stunt.attempts + 1):
            raise Refusal(f"That was for try {number}, and the next is try {stunt.attempts + 1}.")
        order = order_for(character, stunt, draft.campaign.edition, shift)
        reach_of(character).require(character.name, ATTEMPT_KARMA + (STAKE if karma else 0))
        spend(draft, character, ATTEMPT_KARMA, f"Tried a stunt: {stunt}")
        order = replace(order, karma=karma, die=die, burn_out=burn_out)
        roll(seat=seat, character_id=character_id, order=order)
        stunt.attempts += 1
        tried = (stunt.name, stunt.power_name, stunt.attempts, order.attempt.need)
        draft.report(StuntChanged(who_of(character), Step.TRIED, *tried))
        if stunt.mastered:
            _report(draft, character, stunt, Step.MASTERED)
    return draft.entry
