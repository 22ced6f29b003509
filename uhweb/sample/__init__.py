"""A campaign to try things in: four heroes to claim, their foes, and a fight ready to run."""

import tomllib
from importlib.resources import files

from django.contrib.auth.models import User
from django.db import transaction

from campaigns.api.support import valid
from campaigns.seats import Seat, seat_of
from campaigns.services import create_campaign
from characters.api.shapes import NewCharacter, build_from
from characters.ownership import set_offered
from characters.services import create_character
from combat.encounters.combatants import Entrant
from combat.encounters.services import create_encounter


@transaction.atomic
def create_sample_campaign(*, user: User, action_key: str = "") -> Seat:
    sample = tomllib.loads(files(__name__).joinpath("harbor_watch.toml").read_text("utf-8"))
    seat = create_campaign(user=user, name=sample["name"], action_key=action_key)
    if seat.campaign.revision > 1:
        return seat  # A second tap found the campaign that the first one made.
    entrants = []
    for written in sample["characters"]:
        data = valid(NewCharacter, written)
        build = build_from(data)
        character = create_character(seat=seat, build=build, **data)
        if not character.is_npc:
            set_offered(seat=seat, character_id=character.pk, offered=True)
            entrants.append(Entrant(character=character.pk))
        elif (staging := sample["fight"]["foes"].get(character.name)) is not None:
            entrants.append(Entrant(character=character.pk, **staging))
    create_encounter(seat=seat, name=sample["fight"]["name"], entrants=entrants)
    # Setting the stage is not play: Undo should not take it apart, nor the logs fill with it.
    seat.campaign.entries.filter(sequence__gt=1).update(undoable=False, routine=True)
    return seat_of(user, seat.campaign.pk)
