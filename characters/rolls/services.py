"""Rolling from a sheet. With Karma declared, the die waits on the character until it is spent."""

import sys
from dataclasses import dataclass
from uuid import UUID

import msgspec

from campaigns.errors import Forbidden, Refusal
from campaigns.journal.lines import load_event
from campaigns.journal.writing import Draft
from campaigns.models import Entry
from campaigns.seats import Seat
from characters.access import changing, visible_characters
from characters.bodies import body_of, plain, store_vitals, who_of
from characters.chance import new_dice
from characters.hyper.services import using_power
from characters.karma.accounts import reach_of, spend
from characters.models import Character
from rules import karma
from rules.errors import RuleError
from rules.feats import Feat, Need, Roll, Shift, buddy_shift
from rules.table import Color
from rules.tries import Rolled, Trait, Try, set_up, trait_of

_REASON = "Spent on a roll"
_ANY_PRICE = sys.maxsize


@dataclass(frozen=True, kw_only=True)
class RollOrder:
    attempt: Try
    buddy: UUID | None = None
    purpose: str = ""
    karma: bool = False
    die: int | None = None
    secret: bool = False
    shifts: tuple[Shift, ...] = ()
    burn_out: bool = False


class OpenRoll(msgspec.Struct, frozen=True):
    id: UUID
    """The entry that declared Karma."""
    event: Rolled
    secret: bool

    @property
    def roll(self) -> Roll:
        assert isinstance(self.event.roll, Roll)
        return self.event.roll

    def offers(self, balance: int) -> tuple[karma.Offer, ...]:
        return karma.offers(self.roll.feat, self.roll.die, balance + karma.STAKE)


def open_roll_of(character: Character) -> OpenRoll | None:
    return msgspec.convert(character.open_roll, OpenRoll) if character.open_roll else None


def feat_for(seat: Seat, character: Character, order: RollOrder) -> Feat:
    if order.attempt.override and not seat.is_judge:
        raise Forbidden("Only the Judge can allow that roll.", field="override")
    body = body_of(character)
    trait = trait_of(body, order.attempt.trait)
    help_given = [_help(seat, character, trait, order.buddy)] if order.buddy else []
    return set_up(body, order.attempt, seat.campaign.edition, *order.shifts, *help_given)


def _help(seat: Seat, character: Character, trait: Trait, buddy_id: UUID) -> Shift:
    buddy = visible_characters(seat).exclude(pk=character.pk).filter(pk=buddy_id).first()
    if buddy is None or who_of(buddy).veiled:
        raise Refusal("Choose a teammate to help.", field="buddy")
    try:
        theirs = trait_of(body_of(buddy), trait.stat or trait.power_name)
    except RuleError as error:
        raise Refusal(f"{buddy.name} does not have that power.", field="buddy") from error
    return buddy_shift(trait.rank, theirs.rank, buddy.name)


def roll(*, seat: Seat, character_id: UUID, order: RollOrder) -> Entry:
    with changing(seat, character_id) as (draft, character):
        if order.secret:
            seat.require_judge()
        feat = feat_for(seat, character, order)
        trait = trait_of(body_of(character), order.attempt.trait)
        stat = trait.stat and seat.campaign.edition.rolled(trait.stat)
        event = Rolled(
            who_of(character), stat, trait.power_name, order.purpose, None, form=trait.form
        )
        if feat.need.color is None:
            success = feat.need is Need.AUTOMATIC
            _tell(
                draft, msgspec.structs.replace(event, success=success, unrolled=feat), order.secret
            )
            return draft.entry
        draft.entry.rolled = True
        thrown = feat.roll(new_dice({"die": order.die}).d100("die"))
        _count_toward_luck(character, trait)
        waiting = OpenRoll(
            draft.entry.pk, msgspec.structs.replace(event, roll=thrown), order.secret
        )
        with using_power(
            draft, character, trait.power, burn_out=order.burn_out, secret=order.secret
        ):
            if order.karma:
                _declare(draft, character, waiting)
            else:
                _settle(draft, waiting, 0)
    return draft.entry


def _count_toward_luck(character: Character, trait: Trait) -> None:
    """A luck quirk falls on every tenth roll, in a fight or out of one."""
    body = body_of(character)
    if body.profile.kit.luck and trait.takes_karma:
        body.count_roll()
        store_vitals(character.vitals, body.vitals)


def rolled_in(entry: Entry) -> Rolled:
    """The roll that an entry tells of."""
    return next(event for event in map(load_event, entry.events) if isinstance(event, Rolled))


def _declare(draft: Draft, character: Character, waiting: OpenRoll) -> None:
    if character.open_roll:
        raise Refusal("Finish spending Karma on the last roll first.", field="karma")
    if waiting.secret and not waiting.event.who.veiled:
        raise Refusal("Players would see the Karma go. Roll openly to spend it.", field="karma")
    character.karma.refresh_from_db(fields=["balance"])
    reach = reach_of(character).total
    karma.check_declaration(waiting.roll.feat, reach)
    spend(draft, character, karma.STAKE, _REASON)
    if len(waiting.offers(reach - karma.STAKE)) == 1:
        _settle(draft, waiting, karma.STAKE)
        return
    character.open_roll = plain(waiting)
    _tell(draft, waiting.event, waiting.secret)
    draft.entry.routine = True


def spend_karma(*, seat: Seat, character_id: UUID, roll_id: UUID, color: Color) -> Entry:
    with changing(seat, character_id) as (draft, character):
        waiting = open_roll_of(character)
        if waiting is None or waiting.id != roll_id:
            raise Refusal("That roll is already settled.")
        cost = karma.price_of(color, waiting.offers(_ANY_PRICE))
        # A teammate may have drawn on the pool since the offer was shown.
        reach_of(character).require(character.name, cost - karma.STAKE, field="color", more=True)
        spend(draft, character, cost - karma.STAKE, _REASON)
        character.open_roll = None
        draft.entry.group = waiting.id
        draft.entry.rolled = True
        _settle(draft, waiting, cost)
    return draft.entry


def _settle(draft: Draft, waiting: OpenRoll, spent: int) -> None:
    final = waiting.roll.feat.roll(waiting.roll.die, spent)
    event = msgspec.structs.replace(waiting.event, roll=final, success=final.success)
    _tell(draft, event, waiting.secret)


def _tell(draft: Draft, event: Rolled, secret: bool) -> None:
    draft.tell(event, players=None if secret else event.for_players())
