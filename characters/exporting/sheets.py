"""What an export holds of a character: no more than its reader may see."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import Q

from campaigns.errors import Forbidden
from campaigns.jobs.progress import counted
from campaigns.seats import Seat
from characters.access import may_read_sheet
from characters.bodies import build_of
from characters.importing.progress import StuntRecord
from characters.karma.models import Standing
from characters.models import Character
from characters.selectors import roster
from characters.story.selectors import story_for
from characters.stunts.models import Stunt
from rules.build import Build
from rules.editions import Edition


@dataclass(frozen=True)
class Sheet:
    name: str
    build: Build
    karma: int
    facts: dict[str, Any]
    """Kind, story and the like, by their names in the API."""
    advancement_pool: int = 0
    stunts: Sequence[StuntRecord] = ()
    edition: Edition | None = None
    """Its campaign's. `build` is whole all the same."""


def sheet_for(seat: Seat, character: Character) -> Sheet:
    if not may_read_sheet(seat, character):
        raise Forbidden("The heroes know only this character’s name.")
    return _sheets(seat, [character], Q(character=character))[0]


def sheets_for(seat: Seat) -> list[Sheet]:
    readable = [c for c in roster(seat).select_related("dossier") if may_read_sheet(seat, c)]
    return _sheets(seat, readable, Q(character__campaign=seat.campaign))


def sheets_of(seat: Seat, characters: list[Character]) -> list[Sheet]:
    """For a caller that has checked who may read them."""
    return _sheets(seat, characters, Q(character__in=characters))


def _sheets(seat: Seat, characters: list[Character], theirs: Q) -> list[Sheet]:
    """A roster of any size takes the same two queries."""
    standings = {
        s.character_id: s for s in Standing.objects.filter(theirs).select_related("savings")
    }
    learned = Stunt.objects.filter(theirs, present=True, dropped=False)
    in_order = learned.order_by("character_id", "created_at")
    stunts = {key: list(rows) for key, rows in groupby(in_order, lambda stunt: stunt.character_id)}
    return [
        _sheet(seat, c, standings.get(c.pk), stunts.get(c.pk, []))
        for c in counted("Gathering", characters)
    ]


def _sheet(
    seat: Seat, character: Character, standing: Standing | None, stunts: list[Stunt]
) -> Sheet:
    facts = {"kind": character.kind} | story_for(seat, character)
    if seat.is_judge and character.is_npc:
        facts["unique"] = character.unique
    savings, build = 0, build_of(character)
    # The team's Karma page shows these for every hero, and for no NPC.
    if standing and (seat.is_judge or not character.is_npc):
        savings = standing.savings.balance
        facts |= {"villain": True} if standing.villain else {}
    records = [_record(stunt, build) for stunt in stunts]
    karma, edition = character.karma.balance, seat.campaign.edition
    return Sheet(character.name, build, karma, facts, savings, records, edition)


def _record(stunt: Stunt, build: Build) -> StuntRecord:
    """The power may have been renamed since, or have gone."""
    ids = {power.id: power.name for power in build.all_powers()}
    power = ids.get(stunt.power_id, stunt.power_name)
    namesakes = [key for key, name in ids.items() if name.casefold() == power.casefold()]
    return StuntRecord(
        name=stunt.name,
        power=power,
        which=namesakes.index(stunt.power_id) + 1 if stunt.power_id in ids else 1,
        attempts=stunt.attempts,
        allowed=stunt.allowed,
    )
