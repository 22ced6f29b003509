"""Scenes as the Judge's pages draw them. Any number of them take the same few queries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import UUID

import msgspec

from campaigns.seats import Seat
from characters.access import visible_characters
from characters.calls.models import Call
from characters.calls.selectors import Tally, tallies_of, visible_calls
from characters.models import Character
from combat.awards.outcome import outcome_of
from combat.models import Encounter
from combat.props import prop_in
from combat.scenes.editing import task_from
from combat.scenes.models import SceneProp
from combat.table import load_table
from rules.awards import DEEDS, figure_of
from rules.combat.props import Countdown, Task
from rules.editions import Edition
from rules.ranks import rank_of
from rules.stats import Stat
from rules.wording import counted, signed
from stories.adventures.models import Cue, CueKind, Scene, When
from stories.adventures.plans import (
    AwardPlan,
    CallPlan,
    CountdownPlan,
    FoilPlan,
    RevealPlan,
    SchemePlan,
    TimePlan,
    plan_of,
)
from stories.adventures.selectors import fight_of, place_of, scheme_to_foil, visible_cues
from stories.handouts.selectors import with_holders
from stories.mentions.reading import rendered
from stories.notes.models import Note
from stories.notes.selectors import visible_notes
from stories.schemes.models import Scheme
from stories.schemes.selectors import visible_schemes
from stories.world.models import WorldEntry
from stories.world.selectors import visible_entries

LOOKS = {
    CueKind.CALL: ("rolling-dices", "Call for it", "Called"),
    CueKind.CLUE: ("finger-print", "Give it", "Given"),
    CueKind.HANDOUT: ("newspaper", "Give it", "Given"),
    CueKind.COUNTDOWN: ("stopwatch", "Start it", "Started"),
    CueKind.SCHEME: ("hourglass", "Start it", "Started"),
    CueKind.AWARD: ("laurels", "Award it", "Awarded"),
    CueKind.FOIL: ("hourglass", "Foil it", "Foiled"),
    CueKind.REVEAL: ("compass", "Reveal it", "Revealed"),
    CueKind.TIME: ("hourglass", "Let it pass", "Passed"),
}
"""Its icon, its button, and the stamp on one that is done."""
_FOR_A_FIGHT = (CueKind.CALL, CueKind.COUNTDOWN)


@dataclass(frozen=True)
class CueCard:
    cue: Cue
    icon: str
    verb: str
    stamp: str
    """Blank until it is done."""
    title: str
    gist: str = ""
    outcomes: Sequence[tuple[str, str]] = ()
    """Each is when, and then what."""
    secret: bool = False
    note: Note | None = None
    tally: Tally | None = None
    news: str = ""
    """How it stands, once begun."""
    moot: bool = False
    """The scene has gone another way. The Judge may still play it."""

    @property
    def condition(self) -> str:
        return "" if self.cue.when == When.ALWAYS else self.cue.get_when_display()

    @property
    def goes_with_a_fight(self) -> bool:
        """It is played before or during the scene's fight, and not afterward."""
        when = self.cue.when
        return when == When.BEFORE or (when == When.ALWAYS and self.cue.kind in _FOR_A_FIGHT)

    @property
    def undecided(self) -> bool:
        """A call that nobody has made yet, and that someone has still to roll."""
        tally = self.tally
        return bool(tally and tally.awaited and not tally.call.over and not self.verdict)

    @property
    def repeats(self) -> bool:
        return not self.note and self.cue.kind not in (CueKind.FOIL, CueKind.REVEAL)

    @property
    def verdict(self) -> str:
        """Which of a call's outcomes has come about, if that is settled."""
        if self.tally is None:
            return ""
        if self.tally.successes:
            return "Success"
        failed = [part.status == "failed" for part in self.tally.parts]
        return "Failure" if (any if self.tally.call.over else all)(failed) else ""


@dataclass
class SceneCard:
    scene: Scene
    place: WorldEntry | None
    fight: Encounter | None
    cast: list[Character]
    cues: list[CueCard] = field(default_factory=list)
    won: bool | None = None
    """None until the fight is over, or a roll is made or missed."""


def _roll(edition: Edition, stat: Stat, intensity: str, shift: int = 0) -> str:
    parts = [edition.full_name(stat), f"{signed(shift)} CS" if shift else ""]
    return " ".join(filter(None, [*parts, intensity and f"against {intensity}"]))


def _rank(score: int | None) -> str:
    return "" if score is None else rank_of(score).label


def task_in_words(task: Task, edition: Edition) -> str:
    roll = _roll(edition, task.stat, "" if task.intensity is None else task.intensity.label)
    times = f", {task.successes} times" if task.successes > 1 else ""
    return f"{task.name or 'To stop it'}: {roll}{times}"


def _words(plan: Any, edition: Edition) -> tuple[str, list[str], dict[str, str]]:
    """A plan's title, its gist, and its outcomes. Blanks are dropped afterwards."""
    match plan:
        case CallPlan():
            roll = _roll(edition, plan.stat, _rank(plan.intensity), plan.shift)
            outcomes = {"Success": plan.success, "Failure": plan.failure}
            return plan.purpose or roll, [plan.purpose and roll], outcomes
        case CountdownPlan():
            job = task_from(msgspec.structs.asdict(plan))
            task = task_in_words(job, edition) if job else ""
            harm = f"{plan.damage} damage." if plan.damage else ""
            end = [plan.consequence, harm, plan.starts and f"{plan.starts} starts."]
            return (
                plan.name,
                [counted(plan.turns, "turn"), task, "Decides the fight" if plan.decisive else ""],
                {"At 0": " ".join(filter(None, end))},
            )
        case FoilPlan():
            return f"Foil “{plan.name}”", ["Stops it on the game clock"], {}
        case TimePlan():
            return f"{counted(plan.amount, plan.unit[:-1])} later", ["Moves the game clock"], {}
        case SchemePlan():
            gist = [f"{counted(plan.amount, plan.unit[:-1])} on the game clock"]
            if plan.task:
                gist.append(task_in_words(plan.task, edition))
            loss = f" Each hero loses {plan.popularity} Popularity." if plan.popularity else ""
            return plan.name, gist, {"At 0": (plan.consequence + loss).strip()}
    assert isinstance(plan, AwardPlan)
    deed = DEEDS.get(plan.deed or "")
    karma = signed(plan.amount) if plan.amount else figure_of(deed) if deed else ""
    whom = "each" if plan.each or (deed and deed.personal) else "to share"
    fame = f"{signed(plan.popularity)} Popularity" if plan.popularity else ""
    title = plan.reason or (deed.label if deed else "An award")
    return title, [karma and f"{karma} Karma {whom}", fame], {}


def _card(
    cue: Cue, note: Note | None, world: Mapping[UUID, WorldEntry], edition: Edition
) -> CueCard:
    icon, verb, stamp = LOOKS[CueKind(cue.kind)]
    if note:
        given = note.shared or note.holders
        return CueCard(cue, icon, verb, stamp if given else "", note.title, note=note)
    plan = plan_of(cue)
    if isinstance(plan, RevealPlan):
        entries = [world[key] for key in plan.reveals if key in world]
        known = all(entry.shared for entry in entries)
        names = " · ".join(entry.name for entry in entries) or "Nothing left to reveal"
        kinds = " · ".join(dict.fromkeys(entry.get_kind_display() for entry in entries))
        return CueCard(cue, icon, verb, stamp if known else "", names, kinds)
    title, gist, outcomes = _words(plan, edition)
    return CueCard(
        cue,
        icon,
        verb,
        stamp if cue.done else "",
        title,
        " · ".join(filter(None, gist)),
        [pair for pair in outcomes.items() if pair[1]],
        getattr(plan, "secret", False),
    )


def cards_of(seat: Seat, scenes: Sequence[Scene], *, texts: bool = False) -> list[SceneCard]:
    """With `texts`, each scene and note has its `html`."""
    cues = list(visible_cues(seat).filter(scene__in=scenes))
    people = visible_characters(seat).in_bulk({key for scene in scenes for key in scene.cast})
    noted = visible_notes(seat).filter(pk__in=[cue.note_id for cue in cues if cue.note_id])
    notes = {note.pk: note for note in with_holders(noted)}
    plans = (plan_of(cue) for cue in cues if cue.kind == CueKind.REVEAL)
    keys = [key for plan in plans if isinstance(plan, RevealPlan) for key in plan.reveals]
    world = visible_entries(seat).defer("text", "secret_text").in_bulk(keys) if keys else {}
    if texts:
        rendered(seat, scenes, "read_aloud", "notes", aloud=["read_aloud"])
        rendered(seat, list(notes.values()), "text", aloud=["text"])
    cards = {}
    for scene in scenes:
        cast = [people[key] for key in map(UUID, scene.cast) if key in people]
        cards[scene.pk] = SceneCard(scene, place_of(scene), fight_of(scene), cast)
    for cue in cues:
        note = notes[cue.note_id] if cue.note_id else None
        cards[cue.scene_id].cues.append(_card(cue, note, world, seat.campaign.edition))
    return list(cards.values())


def card_in_play(seat: Seat, scene: Scene) -> SceneCard:
    """With what has come of each cue so far."""
    (card,) = cards_of(seat, [scene], texts=True)

    def made(kind: CueKind) -> list[UUID]:
        return [each.cue.made for each in card.cues if each.cue.kind == kind and each.cue.made]

    # The tracker asks on every refresh, and even a query for nothing is slow to build.
    tallies: dict[UUID, Tally] = {}
    news: dict[UUID, str] = {}
    if keys := made(CueKind.CALL):
        calls: list[Call] = list(visible_calls(seat).filter(pk__in=keys))
        tallies = {tally.call.pk: tally for tally in tallies_of(seat, calls)}
    if keys := made(CueKind.COUNTDOWN):
        props = SceneProp.objects.filter(pk__in=keys, present=True)
        news |= {row.pk: _countdown_news(row) for row in props}
    if keys := made(CueKind.SCHEME):
        news |= {row.pk: _scheme_news(row) for row in visible_schemes(seat).filter(pk__in=keys)}
    card.cues = [
        replace(each, tally=tallies.get(key), news=news.get(key, ""))
        if (key := each.cue.made)
        else each
        for each in card.cues
    ]
    card.won = _won(seat, card)
    card.cues = [replace(each, moot=_moot(seat, card, each)) for each in card.cues]
    return card


def _won(seat: Seat, card: SceneCard) -> bool | None:
    if card.fight is None:
        verdicts = {each.verdict for each in card.cues if each.tally}
        return True if "Success" in verdicts else False if verdicts == {"Failure"} else None
    if not card.fight.over:
        return None
    outcome = outcome_of(seat, load_table(card.fight, seat.campaign))
    return outcome.won if outcome.team else None


def _moot(seat: Seat, card: SceneCard, each: CueCard) -> bool:
    if each.stamp or (card.fight and not card.fight.over):
        return False
    if card.won is not None and each.cue.when == (When.FAILURE if card.won else When.SUCCESS):
        return True
    plan = plan_of(each.cue)
    return isinstance(plan, FoilPlan) and scheme_to_foil(seat, plan) is None


def _countdown_news(row: SceneProp) -> str:
    countdown = prop_in(row)
    assert isinstance(countdown, Countdown)
    if countdown.over:
        return "Stopped" if countdown.stopped else "Ran out"
    return f"{counted(countdown.left, 'turn')} left"


def _scheme_news(scheme: Scheme) -> str:
    return scheme.get_outcome_display() or "Running"
