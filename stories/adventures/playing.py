"""Making what was prepared happen. Each tap is one entry, so one undo takes it back."""

from collections.abc import Callable, Collection, Sequence
from html import unescape
from itertools import cycle
from uuid import UUID

import msgspec
from django.utils.html import strip_tags
from django.utils.text import Truncator

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.models import NAME_LENGTH
from campaigns.seats import Seat
from characters.bodies import plain
from characters.calls.services import call_for_roll
from characters.karma.awards import Award, hand_out, present_heroes
from characters.models import Kind
from characters.popularity.services import Verdict, pronounce
from characters.selectors import roster
from characters.story.markdown import render_markdown
from combat.changes import changing
from combat.encounters.combatants import Entrant, add_combatants, remove_combatant
from combat.encounters.services import change_encounter
from combat.maps.board import Board
from combat.maps.drawn import DRAWN_MAPS
from combat.maps.models import Token
from combat.models import Encounter
from combat.scenes.making import make_countdown
from combat.scenes.services import add_props
from rules.areas import Cell, Spot
from rules.combat.state import Side
from rules.ranks import rank_of
from stories.adventures.models import Scene
from stories.adventures.plans import (
    AwardPlan,
    CallPlan,
    CountdownPlan,
    FoilPlan,
    RevealPlan,
    TimePlan,
    plan_of,
)
from stories.adventures.selectors import fight_of, scheme_to_foil
from stories.adventures.services import changing_cue, changing_scene
from stories.handouts.services import give_handout
from stories.mentions.copying import copy_links
from stories.mentions.reading import links_among
from stories.notes.models import NoteKind
from stories.notes.services import write_note
from stories.schemes.services import end_scheme, start_scheme
from stories.world.selectors import visible_entries
from stories.world.services import share_entry

_TITLE_WORDS = 6

CLOCK_MOVERS: list[Callable[[Seat, TimePlan], None]] = []
"""The game clock belongs to a higher package."""


def read_out(*, seat: Seat, scene_id: UUID, again: bool = False) -> None:
    """Gives everyone the read-aloud text, as a handout."""
    with changing_scene(seat, scene_id) as (_, scene):
        if scene.read_out and not again:
            raise Refusal("The players have had that already.")
        text, links = scene.read_aloud, links_among(seat, [scene.pk], aloud=["read_aloud"])
        words = unescape(strip_tags(render_markdown(text, links[scene.pk]["read_aloud"]))).split()
        if not words:
            raise Refusal("This scene has nothing to read aloud.")
        # Not the scene's name, which may give the plot away.
        opening = Truncator(" ".join(words)).words(_TITLE_WORDS, truncate="…")
        title = Truncator(opening).chars(NAME_LENGTH)
        note = write_note(seat=seat, kind=NoteKind.HANDOUT, title=title, text=text, shared=True)
        copy_links(scene.pk, "read_aloud", to=note.pk, kind="note", as_text="text")
        scene.read_out = True


def play_cue(*, seat: Seat, cue_id: UUID, again: bool = False) -> None:
    """For everyone who is here tonight. Without `again`, two Judges' taps count once."""
    with changing_cue(seat, cue_id) as (draft, cue):
        if cue.done and not again:
            raise Refusal("That has been done already.")
        match plan := plan_of(cue):
            case None:
                assert cue.note_id is not None
                give_handout(seat=seat, note_id=cue.note_id)
                return
            case RevealPlan():
                for entry in visible_entries(seat).filter(pk__in=plan.reveals):
                    share_entry(seat=seat, entry_id=entry.pk)
                return
            case FoilPlan():
                _foil(seat, plan)
            case TimePlan():
                _let_time_pass(seat, plan)
            case CallPlan():
                cue.made = _call(seat, plan)
            case CountdownPlan():
                cue.made = _count_down(seat, cue.scene, plan)
            case AwardPlan():
                _award(draft, plan)
            case _:
                cue.made = start_scheme(seat=seat, plan=plan).pk
        cue.done = True


def _team(seat: Seat) -> list[UUID]:
    if team := list(present_heroes(seat).values_list("pk", flat=True)):
        return team
    raise Refusal("No hero is here tonight. Tick them on the campaign’s page.")


def _call(seat: Seat, plan: CallPlan) -> UUID:
    return call_for_roll(
        seat=seat,
        stat=plan.stat,
        heroes=_team(seat),
        shift=plan.shift,
        intensity=None if plan.intensity is None else rank_of(plan.intensity),
        purpose=plan.purpose,
        secret=plan.secret,
    ).pk


def _count_down(seat: Seat, scene: Scene, plan: CountdownPlan) -> UUID:
    fields = msgspec.structs.asdict(plan)
    made = add_props(
        seat=seat, encounter_id=_fight(scene).pk, make=lambda fight: make_countdown(fight, fields)
    )
    return UUID(made[0])


def _award(draft: Draft, plan: AwardPlan) -> None:
    team = _team(draft.seat)
    if plan.deed or plan.amount:
        karma = Award(
            characters=team,
            deed=plan.deed or "",
            amount=plan.amount or None,
            each=plan.each,
            reason=plan.reason,
        )
        hand_out(draft, karma)
    if plan.popularity:
        pronounce(draft, Verdict(characters=team, amount=plan.popularity, reason=plan.reason))
    if not draft.entry.events:
        raise Refusal("That would change nothing.")


def _let_time_pass(seat: Seat, plan: TimePlan) -> None:
    for move in CLOCK_MOVERS:
        move(seat, plan)


def _foil(seat: Seat, plan: FoilPlan) -> None:
    scheme = scheme_to_foil(seat, plan)
    if scheme is None:
        raise Refusal(f"No scheme called “{plan.name}” is running, so there is none to foil.")
    end_scheme(seat=seat, scheme_id=scheme.pk, foiled=True)


def _fight(scene: Scene) -> Encounter:
    if fight := fight_of(scene):
        return fight
    raise Refusal("This scene has no fight. Add one first.")


def open_fight(*, seat: Seat, scene_id: UUID, heroes: Collection[UUID] | None = None) -> Encounter:
    """Shows it to the players, with these heroes in it: by default, all who are here tonight.

    A fight that has begun is left as it is.
    """
    with changing_scene(seat, scene_id) as (_, scene):
        fight = _fight(scene)
        if fight.status in ("draft", "ready"):
            team = _team(seat) if heroes is None else list(heroes)
            if not team:
                raise Refusal("Choose who fights.", field="heroes")
            bring_heroes(seat, fight, team)
            change_encounter(seat=seat, encounter_id=fight.pk, draft=False)
    return fight


def bring_heroes(
    seat: Seat, fight: Encounter, team: Collection[UUID], spots: Sequence[Spot] = ()
) -> None:
    """These and no others. Newcomers stand at `spots`, or else where the heroes were put."""
    heroes = list(roster(seat).filter(kind=Kind.HERO, pk__in=team).values_list("pk", flat=True))
    if len(heroes) < len(set(team)):
        raise Refusal("Only heroes on the roster can be sent in.", field="heroes")
    with changing(seat, fight.pk) as (draft, table):
        rows = {row.character_id: row for row in table.rows.values() if not row.character.is_npc}
        board = table.board
        if board and not spots:
            placed = (board.spot(str(row.pk)) for row in rows.values())
            spots = list(filter(None, placed)) or board.entrances or _entrances(board)
        for absent in rows.keys() - heroes:
            remove_combatant(seat=seat, encounter_id=fight.pk, combatant_id=rows[absent].pk)
        if entrants := [Entrant(character=key) for key in heroes if key not in rows]:
            added = add_combatants(seat=seat, encounter_id=fight.pk, entrants=entrants)
            for key, spot in zip(added if board else (), cycle(spots)):
                draft.create(Token(combatant_id=UUID(key), spot=plain(spot)))


def _entrances(board: Board) -> list[Spot]:
    grid, drawn = board.grid, DRAWN_MAPS.get(board.row.drawn)
    if drawn:
        return [drawn.grid.named(area).middle() for area in drawn.starts[Side.HEROES]]
    return [Cell(0, (grid.rows - 1) // 2).middle()]
