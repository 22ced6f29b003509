from collections.abc import Callable, Mapping
from uuid import UUID

from campaigns.seats import Seat
from characters.access import changing
from characters.bodies import body_of, store_vitals
from characters.chance import scene_in
from characters.karma.deaths import charge_for_deaths
from characters.models import Character
from rules.harm.toggles import Flip
from rules.harm.treatments import Treatment, needs_judge, treat

Dice = Mapping[str, int | None] | None
FIGHT_SWITCHES: list[Callable[[Seat, Character, Flip, Dice], bool]] = []
"""Each may throw a switch by the rules of a fight that the character is in, and says if it did."""


def treat_character(
    *,
    seat: Seat,
    character_id: UUID,
    treatment: Treatment,
    dice: Dice = None,
) -> None:
    with changing(seat, character_id) as (draft, character):
        if isinstance(treatment, Flip) and any(
            switch(seat, character, treatment, dice) for switch in FIGHT_SWITCHES
        ):
            return
        body = body_of(character)
        if needs_judge(treatment, body):
            seat.require_judge()
        scene = scene_in(draft.campaign, dice)
        treat(scene, body, treatment)
        store_vitals(character.vitals, body.vitals)
        draft.report(*scene.events)
        charge_for_deaths(draft, character, scene.events)
        draft.entry.rolled = scene.dice.used
