"""The comic panel for a story of the log, made from only what its reader was told."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from uuid import UUID
from zlib import crc32

import msgspec
from django.utils import timezone

from campaigns.journal.lines import Badge, Line, line_of, load_event
from campaigns.journal.reading import Story
from characters.faces import Face
from combat.moments.spotting import VICTORY, Highlight, highlights
from combat.order_view import Order, Row
from combat.scenes.selectors import SceneView, Shown
from rules.combat.events import StageReached
from rules.combat.state import FIGHTING_SIDES, Side
from rules.editions import EDITIONS, Edition

STORIES_IT_LASTS = 4
"""A panel stays up until this many stories have come after it."""
_FRESH = timedelta(seconds=15)


class _Kind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    lead: str = ""
    sounds: tuple[str, ...] = ()


class _Harm(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    verb: str
    sounds: tuple[str, ...]


class Script(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kinds: dict[str, _Kind]
    harms: dict[str, _Harm]


@cache
def script() -> Script:
    text = files(__package__).joinpath("sounds.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), Script)


@dataclass(frozen=True)
class Moment:
    id: UUID
    """Its story's."""
    kind: str
    sound: str
    lead: str
    title: str
    caption: list[Line]
    badge: Badge | None
    doer: Face | None
    target: Face | None
    time: datetime
    is_latest: bool = True
    """Nothing has happened since."""

    @property
    def is_fresh(self) -> bool:
        return timezone.now() - self.time < _FRESH


def latest_moment(
    stories: Sequence[Story], order: Order, scene: SceneView | None = None
) -> Moment | None:
    """Stories come newest first. Undoing a moment does not bring back the one before it."""
    for story in stories[:STORIES_IT_LASTS]:
        if moment := moment_of(story, order, scene):
            return None if story.undone else replace(moment, is_latest=story is stories[0])
    return None


def moment_of(story: Story, order: Order, scene: SceneView | None = None) -> Moment | None:
    """The biggest thing in it. `order` and `scene` are the fight as the same reader sees it."""
    events = [load_event(stored) for stored in story.events]
    beaten = {who.id for e in events if isinstance(e, StageReached) for who in e.beaten}
    too_late = scene and any(clock.lost for clock in scene.clocks)
    victors = [] if too_late else _victors(order, beaten)
    worthy = (each for each in highlights(events) if each.kind != VICTORY or victors)
    best = min(worthy, key=lambda each: list(script().kinds).index(each.kind), default=None)
    if best is None:
        return None
    edition, effort = EDITIONS[story.edition_key], best.effort
    kind, harm = script().kinds[best.kind], script().harms[effort.harm if effort else "plain"]
    sounds, faces = kind.sounds or harm.sounds, {e.id: e.face for e in pictured(order, scene)}
    doer, target = (faces.get(who.id) if who else None for who in (best.doer, best.target))
    if best.kind == VICTORY:
        doer, target, *_ = *(row.face for row in victors), None
    told, *after = story.lines[events.index(best.event) :]
    sequel = [line for line in after[:1] if line.upshot and line.target == told.target]
    return Moment(
        id=story.id,
        kind=best.kind,
        sound=sounds[_variation(best, edition) % len(sounds)],
        lead=kind.lead or (f"{effort.doer.name} {harm.verb}…" if effort else ""),
        title=kind.title,
        caption=[told, *sequel],
        badge=(line_of(effort.event, edition).badge if effort else None) or told.badge,
        doer=doer,
        target=target,
        time=story.time,
    )


def pictured(order: Order, scene: SceneView | None) -> list[Row | Shown]:
    return [*((*scene.pieces, *scene.clocks) if scene else ()), *order.rows]


def _victors(order: Order, beaten: set[str]) -> list[Row]:
    left = (row for row in order.rows if row.id not in beaten)
    standing = [row for row in left if row.standing and row.side in FIGHTING_SIDES]
    had_foes = any(row.side is Side.FOES for row in order.rows)
    won = had_foes and all((row.fights_for or row.side) is Side.HEROES for row in standing)
    return standing if won else []


def _variation(highlight: Highlight, edition: Edition) -> int:
    """From what players are told, so that the whole table hears one sound, and it hides nothing."""
    events = [highlight.event, *([highlight.effort.event] if highlight.effort else [])]
    lines = (line_of(told, edition) for event in events if (told := event.for_players()))
    words = " ".join(f"{line.text}{line.badge and line.badge.face}" for line in lines)
    return crc32(words.encode(errors="replace"))
