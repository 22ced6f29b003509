"""What a column may hold, where its field does not say it all. Each is what its form allows.

Any other column is checked by its field's type, length, choices and validators. A JSON column must
be named here, or a test fails.
"""

import datetime as dt
from collections.abc import Callable
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.db.models import Model
from msgspec import Meta

from campaigns.api.support import valid
from campaigns.api.views import CampaignOptions
from campaigns.journal.lines import load_event
from campaigns.journal.registry import KINDS
from campaigns.models import NAME_LENGTH, Campaign, Change, Entry
from characters.advancement.models import AdvancementRequest
from characters.api.shapes import NewCharacter, build_reply
from characters.builder.models import CreationRecord
from characters.builder.records import Record
from characters.calls.models import Call
from characters.custom.shapes import ITEM_SHAPES, item_reply
from characters.inquiries.models import ANSWER_LENGTH, Inquiry
from characters.karma.services import MAX_AWARD
from characters.models import Character, CustomEntry, Portrait, Posting, Vitals
from characters.notices.models import Notice
from characters.portraits.pictures import MAX_MEGABYTES, digest_of, is_safe_to_show
from characters.resources.models import Loan
from characters.rolls.services import OpenRoll
from characters.roster.models import Labels
from characters.roster.services import MOST_TAGS, TAG_LENGTH
from characters.services import check_ids
from characters.stunts.models import Stunt
from combat.differences import services as differences
from combat.encounters.combatants import MAX_COMBATANTS
from combat.maps.board import SetOut, Slam
from combat.maps.drawn import DRAWN_MAPS
from combat.maps.models import AreaMap, MapPicture, Token
from combat.maps.services import LABEL_LENGTH
from combat.models import Combatant, Encounter
from combat.play.pending import Pending
from combat.props import prop_in
from combat.scenes.models import SceneProp
from rules import growth
from rules.areas import MAX_SIDE, MAX_STORIES, Area, Spot
from rules.awards import CRIMES, DEEDS
from rules.build import ITEM_TYPES, load_build
from rules.combat import state
from rules.combat.props import MAX_SUCCESSES, MAX_TURNS, Task
from rules.combat.zones import MAX_ZONES
from rules.differences import Difference
from rules.editions import EDITIONS
from rules.feats import MAX_SHIFT
from rules.harm import vitals
from rules.harm.conditions import MAX_MARKS, Kind
from rules.harm.marks import Mark, Setting, Tally
from rules.harm.states import MAX_STATES
from rules.hyper.state import Hyper
from rules.options import Options
from rules.ranks import LADDER, MAX_SCORE, Rank
from rules.stats import Stat
from rules.week import PURSUITS
from stories.adventures import plans
from stories.adventures.models import Cue, Scene
from stories.adventures.services import MOST_CAST, NOTE_KINDS
from stories.mentions.models import Mention
from stories.nights import models as nights
from stories.notes import services as notes
from stories.notes.models import Note
from stories.schemes.models import Scheme, SchemeTry
from stories.schemes.plans import MOST_REVEALS
from stories.week.models import Pick
from stories.world.models import Remark, WorldEntry
from stories.world.services import REMARK_LENGTH
from uhweb.campaign_file.values import (
    LARGEST,
    LARGEST_RECORDED,
    LONGEST,
    RECORDED,
    line,
    one_of,
    passing,
    several,
    text,
    whole,
)
from uhweb.clock.passing import END_OF_TIME, LATEST_START_YEAR

_SHEET = NewCharacter()


def _as_a_sheet(document: dict[str, Any]) -> None:
    build = load_build(document)
    _SHEET.run_validation(build_reply(build) | {"name": "-"})
    check_ids(build)


def _as_settings(options: Options) -> None:
    valid(CampaignOptions, msgspec.to_builtins(options))


def _as_a_start(day: dt.date) -> None:
    if day.year > LATEST_START_YEAR:
        raise ValueError(f"the latest start is in {LATEST_START_YEAR}")


def _as_tags(tag_text: str) -> None:
    tags = [tag.strip() for tag in tag_text.split(",") if tag.strip()]
    if len(tags) > MOST_TAGS or any(len(tag) > TAG_LENGTH for tag in tags):
        raise ValueError(f"there may be {MOST_TAGS} tags of {TAG_LENGTH} characters")


def _as_events(events: list[dict[str, Any]]) -> None:
    for event in events:
        load_event(event)


def _as_an_item(entry: CustomEntry) -> None:
    item = msgspec.convert(entry.item, ITEM_TYPES[entry.catalog])
    valid(ITEM_SHAPES[entry.catalog], item_reply(item))


def _as_a_cue(cue: Cue) -> object:
    if (cue.note_id is None) == (cue.kind in NOTE_KINDS):
        raise ValueError("a clue or a handout has a note, and no other cue has")
    return plans.plan_of(cue)


def _as_a_picture(picture: Portrait | MapPicture) -> None:
    if picture.digest != digest_of(picture.webp):
        raise ValueError("the picture does not match its digest")
    if not is_safe_to_show(picture.webp):
        raise ValueError("the picture is cut short, too large, or not a still WebP")


_DIGEST = Annotated[str, Meta(pattern=r"^([0-9a-f]{32})?\Z")]
_EVENTS = Annotated[list[dict[str, Any]], RECORDED, _as_events]
_GAME_TIME = whole(-1, LARGEST)
_NAME_OR_BLANK = line(NAME_LENGTH)
_SCORE = whole(0, MAX_SCORE)
_SHIFT = whole(-MAX_SHIFT, MAX_SHIFT)
_WEBP = Annotated[bytes, Meta(max_length=MAX_MEGABYTES * 1024 * 1024)]
_ACROSS = Annotated[float, Meta(ge=-MAX_SIDE, le=2 * MAX_SIDE)]
_FEW = whole(0, 1000)

PICTURES: dict[type[Model], list[tuple[type[Model], str]]] = {
    Portrait: [(Character, "portrait"), (Note, "picture"), (WorldEntry, "picture")],
    MapPicture: [(AreaMap, "picture")],
}
"""The columns that hold the digests of each table of pictures."""

COLUMNS: dict[type[Model], dict[str, Any]] = {
    Campaign: {
        "edition_key": one_of(EDITIONS),
        "option_values": passing(Options, _as_settings),
        "clock": whole(0, END_OF_TIME),
        "start_date": passing(dt.date, _as_a_start),
        "revision": whole(0, LARGEST),
        "public_revision": whole(0, LARGEST),
    },
    Entry: {
        "format_version": whole(1, Entry.FORMAT_VERSION),
        "events": _EVENTS,
        "public_events": _EVENTS,
        "first_told": _EVENTS,
    },
    # Each side is checked as the column that it was a value of.
    Change: {
        "kind": passing(str, KINDS.__getitem__),
        "before": Annotated[Any, RECORDED],
        "after": Annotated[Any, RECORDED],
    },
    CreationRecord: {"document": Annotated[Record, RECORDED]},
    Vitals: {
        "state": one_of(vitals.State),
        "wakes_at": _GAME_TIME,
        "stunned_until": _GAME_TIME,
        "marks": several(Mark, MAX_MARKS + MAX_STATES),
        "mending": vitals.Mending,
        "hyper": Hyper,
        "settings": list[Setting],
        "tallies": list[Tally],
    },
    Posting: {"reason": text(200)},
    Character: {
        "build": passing(dict[str, Any], _as_a_sheet),
        "portrait": _DIGEST,
        "open_roll": OpenRoll,
    },
    Portrait: {"webp": _WEBP},
    CustomEntry: {"catalog": one_of(ITEM_TYPES), "item": dict[str, Any]},
    AdvancementRequest: {"plan": growth.Plan, "price": whole(0, LARGEST_RECORDED)},
    Stunt: dict.fromkeys(("power_id", "power_name"), _NAME_OR_BLANK),
    Notice: {"text": text(LONGEST)},
    Inquiry: {"answer": text(ANSWER_LENGTH)},
    Loan: {
        "months": whole(1, 10_000),
        "intensity": one_of(Rank),
        "taken_at": _GAME_TIME,
        "payments": list[bool],
    },
    Call: {
        "stat": one_of(Stat),
        "shift": _SHIFT,
        "intensity": one_of(["", *(rank.label for rank in LADDER if rank.numbers)]),
    },
    Labels: {"tag_text": passing(text(LONGEST), _as_tags)},
    AreaMap: {
        "areas": Annotated[dict[str, Area], Meta(max_length=MAX_SIDE**2)],
        "picture": _DIGEST,
        "drawn": one_of(["", *DRAWN_MAPS]),
        "aspect": Annotated[float, Meta(gt=0, le=10_000)],
        "entrances": several(Spot, MAX_COMBATANTS),
    },
    Token: {"spot": Spot, "set_out": SetOut, "slam": Slam},
    MapPicture: {"webp": _WEBP},
    SceneProp: {"details": dict[str, Any], "spot": Spot},
    Encounter: {
        "phase": one_of(state.Phase),
        "turn_began": _GAME_TIME,
        "mode": one_of(state.InitiativeMode),
        "procedure": state.Procedure,
        "pending": Pending,
        "zones": several(state.Zone, MAX_ZONES),
        "numbers_given": dict[str, whole(0, 10**9)],  # type: ignore[misc]
        "crime": one_of(["", *CRIMES]),
    },
    Combatant: {
        "side": one_of(state.Side),
        "withdrawn": one_of(["", *Kind]),
        "turn": state.Turn,
        "hold": state.Hold,
        "habits": state.Habits,
        "last": state.Declaration,
        "plight": Task,
        "difference": Difference,
    },
    Scene: {"cast": several(UUID, MOST_CAST)},
    Cue: {"plan": dict[str, Any]},
    Mention: {"words": text(LONGEST)},
    nights.Issue: {"story": text(nights.STORY_LENGTH), "record_values": nights.Record},
    Scheme: {
        "began": _GAME_TIME,
        "due": _GAME_TIME,
        "reveals": several(UUID, MOST_REVEALS),
        "task": Task,
    },
    SchemeTry: {"tried_at": _GAME_TIME},
    Pick: {"pursuit": one_of(["", *PURSUITS])},
    WorldEntry: {"picture": _DIGEST},
    Remark: {"text": text(REMARK_LENGTH, blank=False)},
    Note: {"text": text(notes.TEXT_LENGTH), "picture": _DIGEST},
}

STRUCTS: dict[type[msgspec.Struct], dict[str, Any]] = {
    Area: {"label": line(LABEL_LENGTH)},
    Spot: {"x": _ACROSS, "y": _ACROSS, "height": whole(0, MAX_STORIES)},
    Mark: {"shift": _SHIFT},
    state.Turn: {"actions": _FEW, "acted": _FEW, "dodges": _FEW},
    state.Habits: {"attacks": _FEW},
    Pending: {"so_far": _EVENTS, "public_so_far": _EVENTS},
    Difference: {
        "name": _NAME_OR_BLANK,
        "health": whole(0, differences.MAX_HEALTH),
        "gear": several(Any, differences.MAX_GEAR),
    },
    plans.CallPlan: {"intensity": _SCORE, "shift": _SHIFT, "purpose": _NAME_OR_BLANK},
    plans.CountdownPlan: {
        "name": _NAME_OR_BLANK,
        "turns": whole(1, MAX_TURNS),
        "intensity": _SCORE,
        "successes": whole(1, MAX_SUCCESSES),
        "damage": _SCORE,
    },
    plans.AwardPlan: {"deed": one_of(DEEDS), "amount": whole(-MAX_AWARD, MAX_AWARD)},
}
"""The same for the fields of a struct, wherever it is stored."""

ROWS: dict[type[Model], Callable[[Any], object]] = {
    CustomEntry: _as_an_item,
    Cue: _as_a_cue,
    MapPicture: _as_a_picture,
    Portrait: _as_a_picture,
    SceneProp: prop_in,
    Scheme: lambda scheme: scheme.plan,
}
"""For columns that depend on one another. A struct that one returns is checked in turn."""
