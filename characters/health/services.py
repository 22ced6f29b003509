from collections.abc import Mapping
from uuid import UUID

from campaigns.seats import Seat
from characters.access import changing
from characters.bodies import body_of, store_vitals
from characters.chance import scene_in
from characters.karma.deaths import charge_for_deaths
from rules.harm.treatments import Treatment, needs_judge, treat


def treat_character(
    *,
    seat: Seat,
    character_id: UUID,
    treatment: Treatment,
    dice: Mapping[str, int | None] | None = None,
) -> None:
    with changing(seat, character_id) as (draft, character):
        body = body_of(character)
        if needs_judge(treatment, body):
            seat.require_judge()
        scene = scene_in(draft.campaign, dice)
        treat(scene, body, treatment)
        store_vitals(character.vitals, body.vitals)
        draft.report(*scene.events)
        charge_for_deaths(draft, character, scene.events)
        draft.entry.rolled = scene.dice.used
