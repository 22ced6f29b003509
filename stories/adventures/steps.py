"""What a Judge should do next in a scene, which is its blue button."""

from collections.abc import Iterator
from typing import Literal

from stories.adventures.display import CueCard, SceneCard
from stories.adventures.models import CueKind, Status, When

Step = CueCard | Literal["fight", "karma", "finish"]


def next_step(card: SceneCard) -> Step | None:
    if card.scene.status != Status.WAITING:
        return None
    fight = card.fight
    if fight and not fight.over:
        early = (each for each in _open_cues(card) if each.cue.when == When.BEFORE)
        return "fight" if fight.turn else next(early, "fight")
    left = (each for each in _open_cues(card) if not _too_late(card, each))
    return next(left, "karma" if fight and not fight.awarded else "finish")


def _open_cues(card: SceneCard) -> Iterator[CueCard]:
    """Not a roll that the Judge has passed by: the players found another way.

    So a scene that is talked through with no roll at all counts as a success.
    """
    played = (n for n, each in enumerate(card.cues) if each.cue.done)
    reached = max(played, default=0)
    for number, each in enumerate(card.cues):
        passed = each.cue.kind == CueKind.CALL and number < reached
        unearned = each.cue.when == When.FAILURE and card.won is None
        if not (passed or unearned or each.moot) and (not each.stamp or each.undecided):
            yield each


def _too_late(card: SceneCard, each: CueCard) -> bool:
    """It went with a fight that is over, or that the scene no longer has."""
    if each.cue.kind == CueKind.COUNTDOWN:
        return True
    return each.goes_with_a_fight and card.fight is not None
