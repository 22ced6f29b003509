"""The dice method, saved at each step."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from msgspec.structs import replace

from campaigns.seats import Seat
from characters import chance
from characters.builder.drafts import changing_draft, start_draft
from characters.builder.models import HeroDraft, Way
from rules.creation import dice_method
from rules.creation.dice_method import Progress
from rules.creation.draft import Draft, Step, dump_draft, load_draft

MAX_SEED = 2**53 - 1
"""The largest whole number that JSON carries exactly."""
_SHORT_SEED = 999_999


def progress_of(draft: HeroDraft) -> Progress:
    return dice_method.progress_of(_dice_of(draft))


def roll(*, seat: Seat, draft_id: UUID, key: str, die: int | None = None) -> None:
    _change(seat, draft_id, lambda dice: dice_method.roll(dice, key, chance.new_dice(), real=die))


def reroll(*, seat: Seat, draft_id: UUID, key: str, die: int | None = None) -> None:
    with changing_draft(seat, draft_id, Way.DICE) as draft:
        if not _is_repeat(seat, draft):
            _store(draft, dice_method.reroll(_dice_of(draft), key, chance.new_dice(), real=die))


def roll_step(*, seat: Seat, draft_id: UUID, step: Step, die: int | None = None) -> None:
    source = chance.new_dice()
    _change(seat, draft_id, lambda dice: dice_method.roll_step(dice, step, source, real=die))


def choose(*, seat: Seat, draft_id: UUID, key: str, value: str) -> None:
    _change(seat, draft_id, lambda dice: dice_method.choose(dice, key, value))


def choose_origin(*, seat: Seat, draft_id: UUID, origin: str) -> None:
    _change(seat, draft_id, lambda dice: dice_method.choose_origin(dice, origin))


def fill(*, seat: Seat, draft_id: UUID, step: Step | None = None) -> None:
    """Rolls and chooses what is left of one step, or of them all."""
    _change(seat, draft_id, lambda dice: dice_method.fill(dice, chance.source, step=step).draft)


def roll_everything(*, seat: Seat, draft_id: UUID, seed: int | None = None) -> None:
    """Replaces whatever the draft held with a whole new character."""
    with changing_draft(seat, draft_id, Way.DICE) as draft:
        if _is_repeat(seat, draft):
            return
        draft.thrown_back += bool(draft.document)
        draft.seed_chosen = seed is not None
        draft.seed = chance.source.randint(1, _SHORT_SEED) if seed is None else seed
        options, edition = seat.campaign.options, seat.campaign.edition
        hero = dice_method.roll_everything(
            draft.seed, options, villain=draft.is_npc, edition=edition
        )
        _store(draft, hero.draft)


@transaction.atomic
def start_rolled(*, seat: Seat, kind: str, seed: int | None = None) -> HeroDraft:
    """A new draft with everything rolled, to look over and keep."""
    mine = seat.user.hero_drafts.filter(campaign=seat.campaign, discarded=False)
    if seat.action_key and (made := mine.filter(writer=seat.action_key).first()):
        return made
    draft = start_draft(seat=seat, way=Way.DICE, kind=kind)
    roll_everything(seat=seat, draft_id=draft.pk, seed=seed)
    draft.refresh_from_db()
    return draft


def _dice_of(draft: HeroDraft) -> Draft:
    options, edition = draft.campaign.options, draft.campaign.edition
    if draft.document:
        return replace(load_draft(draft.document), edition_key=edition.key)
    return dice_method.new_draft(options, villain=draft.is_npc, edition=edition)


def _change(seat: Seat, draft_id: UUID, change: Callable[[Draft], Draft]) -> None:
    with changing_draft(seat, draft_id, Way.DICE) as draft:
        _store(draft, change(_dice_of(draft)))


def _store(draft: HeroDraft, dice: Draft) -> None:
    draft.document, draft.name = dump_draft(dice), dice.choices.get("name", "")


def _is_repeat(seat: Seat, draft: HeroDraft) -> bool:
    """A double tap or a retry must not throw a second die away."""
    repeat = bool(seat.action_key) and draft.writer == seat.action_key
    draft.writer = seat.action_key
    return repeat
