"""Putting characters on the roster and taking them off it."""

from collections.abc import Callable, Mapping, Sequence
from uuid import UUID

from django.contrib.auth.models import User

from campaigns.errors import Forbidden, Refusal
from campaigns.journal.writing import writing
from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.bodies import who_of
from characters.events import Milestone, RosterChanged
from characters.karma.ledger import post
from characters.models import Character, Dossier, KarmaAccount, Kind, Visibility, Vitals
from rules.build import Build, Form, Item, dump_build
from rules.mechanics import Total
from rules.totals import total_of

MAX_CHARACTERS = 10_000

LEAVING_CHECKS: list[Callable[[Character], None]] = []
"""Each may refuse to let a character be archived, for instance in the middle of a fight."""


def check_ids(build: Build) -> None:
    """Rolls, attacks and the editor find an entry by its id."""
    changed = [power for form in build.forms for power in form.powers]
    lists: list[Sequence[Item | Form]] = [(*build.items(), *changed), build.contacts, build.forms]
    lists += (power.limitations for power in build.all_powers())
    if any(len({entry.id for entry in entries}) < len(entries) for entries in lists):
        raise Refusal("Two entries on the sheet have the same id.")


def create_character(
    *,
    seat: Seat,
    name: str,
    build: Build,
    kind: str = Kind.HERO,
    unique: bool = False,
    karma: int | None = None,
    story: Mapping[str, object] | None = None,
    announce: bool = True,
) -> Character:
    """A player's hero is theirs, and a Judge's has no player yet. An NPC starts hidden.

    `story` holds any of the Dossier's fields. Without `announce`, the caller tells the journal.
    """
    check_ids(build)
    story = story or {}
    if story.get("judge_notes") and not seat.is_judge:
        raise Forbidden("Only the Judge can write the Judge’s notes.", field="judge_notes")
    is_npc = kind == Kind.NPC
    if is_npc and not seat.is_judge:
        raise Forbidden("Only the Judge can make an NPC.", field="kind")
    owner: User | None = None if seat.is_judge else seat.user
    with writing(seat) as draft:
        campaign = draft.campaign
        if Character.objects.filter(campaign=campaign).count() >= MAX_CHARACTERS:
            raise Refusal(f"A campaign holds {MAX_CHARACTERS:,} characters at most.")
        character = draft.create(
            Character(
                campaign=campaign,
                name=name,
                kind=kind,
                owner=owner,
                visibility=Visibility.HIDDEN if is_npc else Visibility.SHOWN,
                unique=unique or not is_npc,
                build=dump_build(build),
                vitals=draft.create(Vitals(campaign=campaign)),
                karma=KarmaAccount.objects.create(campaign=campaign),
            )
        )
        Dossier.objects.create(character=character, **story)
        opening = total_of(build, Total.KARMA).value if karma is None else karma
        post(draft, character.karma, opening, "Starting Karma")
        if announce:
            draft.report(RosterChanged(who_of(character), Milestone.CREATED))
    return character


def set_visibility(*, seat: Seat, character_id: UUID, visibility: str) -> None:
    seat.require_judge()
    with changing(seat, character_id) as (draft, character):
        if not character.is_npc:
            raise Refusal("The whole table can always see a hero.", field="visibility")
        if character.visibility != visibility:
            character.visibility = visibility
            draft.report(RosterChanged(who_of(character), Milestone(visibility)))
            draft.refresh_players()


def set_archived(*, seat: Seat, character_id: UUID, archived: bool) -> None:
    """A character is never deleted."""
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        if character.archived == archived:
            return
        if archived:
            for check in LEAVING_CHECKS:
                check(character)
        character.archived = archived
        milestone = Milestone.ARCHIVED if archived else Milestone.RESTORED
        draft.report(RosterChanged(who_of(character), milestone))
