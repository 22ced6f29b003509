"""A campaign to try things in: four heroes to claim, and a first evening's adventure for them."""

import tomllib
from datetime import time
from functools import cache
from importlib.resources import files
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from campaigns.api.support import valid
from campaigns.seats import Seat, seat_of
from campaigns.services import create_campaign
from characters.api.shapes import NewCharacter, build_from
from characters.editing.sections import story_in
from characters.emblems.services import set_emblem
from characters.ownership import set_offered
from characters.services import create_character
from rules.options import POINT_BUDGETS
from stories.adventure_file.reading import Fields, read_document
from stories.adventure_file.services import import_adventure
from uhweb.clock.services import set_start

_OPENING = time(23, 0)
"""As the first scene says, and a day before the tide table’s high water."""


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(name).read_text("utf-8"))


@cache
def _adventure() -> Fields:
    here = files(__name__).iterdir()
    pictures = {file.name: file.read_bytes() for file in here if file.name.endswith(".webp")}
    return read_document(_read("drowned_bell.toml"), pictures)


def create_sample_campaign(*, user: User, action_key: str = "") -> Seat:
    sample, given = _read("harbor_watch.toml"), _adventure()
    with transaction.atomic():
        seat = create_campaign(
            user=user,
            name=sample["name"],
            points_budget=POINT_BUDGETS["City"],
            action_key=action_key,
        )
        if seat.campaign.revision > 1:
            return seat  # A second tap found the campaign that the first one made.
        set_start(seat=seat, start_date=seat.campaign.starts_at.date(), start_time=_OPENING)
        for written in sample["characters"]:
            _add_hero(seat, written)
        import_adventure(seat=seat, given=given)
        # Setting the stage is not play: Undo should not take it apart, nor the logs fill with it.
        seat.campaign.entries.filter(sequence__gt=1).update(undoable=False, routine=True)
    return seat_of(user, seat.campaign.pk)


def _add_hero(seat: Seat, written: dict[str, Any]) -> None:
    data = valid(NewCharacter, written)
    build = build_from(data)
    hero = create_character(seat=seat, name=data["name"], build=build, story=story_in(data))
    set_emblem(seat=seat, character_id=hero.pk, **written["emblem"])
    set_offered(seat=seat, character_id=hero.pk, offered=True)
