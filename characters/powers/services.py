from collections.abc import Mapping
from dataclasses import replace
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.models import Entry
from campaigns.seats import Seat
from characters.access import changing
from characters.bodies import plain, store_vitals
from characters.chance import new_dice
from characters.inquiries.services import open_inquiry, question_in
from characters.karma.accounts import spend
from characters.karma.deaths import charge_for_deaths
from characters.models import Character
from characters.powers.staging import UseOrder, stage
from characters.services import LEAVING_CHECKS
from characters.stunts.known import count_try
from rules.combat.acting import act
from rules.combat.play import Answer, Play, Question, by_default
from rules.combat.power_events import Inquired, StuntTried
from rules.combat.upkeep import settle
from rules.events import Event
from rules.harm.scene import Scene


class _Downtime(Play):
    def after(self, turns: int) -> int:
        """No turn is under way for a duration to cover as well."""
        return Scene.after(self, turns)


def check_between_fights(character: Character) -> None:
    for check in LEAVING_CHECKS:
        try:
            check(character)
        except Refusal as fighting:
            raise Refusal(f"{fighting} Use the power there, where it takes a turn.") from fighting


def _just_enough_karma(question: Question) -> Answer:
    """A power roll only passes or fails, so there is one sensible amount to spend."""
    roll = question.roll
    enough = (offer for offer in question.offers if roll and roll.feat.need.met_by(offer.color))
    return next((Answer(offer.color) for offer in enough), by_default(question))


def use_power(
    *, seat: Seat, character_id: UUID, order: UseOrder, dice: Mapping[str, int | None] | None = None
) -> Entry:
    with changing(seat, character_id) as (draft, character):
        check_between_fights(character)
        staged = stage(replace(seat, campaign=draft.campaign), character, order)
        blow, purse = staged.blow, staged.blow.actor.purse
        assert blow.move.use is not None
        rule = blow.move.use.rule
        play = _Downtime(blow.fight, new_dice(dice), policy=_just_enough_karma)
        had = purse.balance
        act(play, blow.act)
        # Only for a backlash: settling would also judge states that belong to real fights.
        if play.due:
            settle(play)
        draft.report(*play.events)
        draft.entry.rolled = play.dice.used
        spend(draft, character, had - purse.balance, f"Used {blow.move.name}")
        for key, each in staged.characters.items():
            vitals = blow.fight.fighters[key].vitals
            if each is character or not rule.only_asks:
                store_vitals(draft.track(each.vitals), vitals)
            elif each.unique:
                draft.track(each.vitals).tallies = plain(vitals.tallies)
            draft.uses(each)
            charge_for_deaths(draft, each, play.events)
        for event in play.events:
            _follow(draft, character, event)
    return draft.entry


def _follow(draft: Draft, character: Character, event: Event) -> None:
    match event:
        case StuntTried():
            count_try(draft, character, event.power, event.stunt)
        case Inquired():
            open_inquiry(draft, character, question_in(event))
