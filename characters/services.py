"""Putting characters on the roster and taking them off it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from campaigns.errors import Forbidden, Refusal
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.bodies import who_of
from characters.events import Milestone, RosterChanged
from characters.karma.ledger import open_accounts
from characters.models import Character, Dossier, KarmaAccount, Kind, Visibility, Vitals
from rules.build import Build, Form, Item, dump_build
from rules.mechanics import Total
from rules.playable import playable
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


@dataclass(frozen=True)
class Newcomer:
    name: str
    build: Build
    kind: str
    unique: bool
    karma: int | None
    story: Mapping[str, Any]

    @property
    def opening_karma(self) -> int:
        return total_of(self.build, Total.KARMA).value if self.karma is None else self.karma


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
    newcomer = Newcomer(name, build, kind, unique, karma, story or {})
    return create_characters(seat=seat, newcomers=[newcomer], announce=announce)[0]


def create_characters(
    *, seat: Seat, newcomers: Sequence[Newcomer], announce: bool = True
) -> list[Character]:
    """Writes in bulk, because a large import holds the database's write lock throughout."""
    for newcomer in newcomers:
        _check_newcomer(seat, newcomer)
    with writing(seat) as draft:
        made = enroll(draft, newcomers)
        if announce:
            draft.report(*(RosterChanged(who_of(each), Milestone.CREATED) for each in made))
    return made


def enroll(draft: Draft, newcomers: Sequence[Newcomer]) -> list[Character]:
    """Puts them on the roster, for a caller that has checked who may."""
    present = Character.objects.filter(campaign=draft.campaign).count()
    if newcomers and present + len(newcomers) > MAX_CHARACTERS:
        raise Refusal(f"A campaign holds {MAX_CHARACTERS:,} characters at most.")
    edition = draft.campaign.edition
    as_played = (replace(each, build=playable(each.build, edition)) for each in newcomers)
    accounts = open_accounts(draft, [each.opening_karma for each in as_played], "Starting Karma")
    bodies = draft.create_all([Vitals(campaign=draft.campaign) for _ in newcomers])
    parts = zip(newcomers, accounts, bodies, strict=True)
    made = draft.create_all([_character(draft, *each) for each in parts])
    Dossier.objects.bulk_create(
        Dossier(character=character, **newcomer.story)
        for character, newcomer in zip(made, newcomers, strict=True)
    )
    return made


def _check_newcomer(seat: Seat, newcomer: Newcomer) -> None:
    check_ids(newcomer.build)
    if newcomer.story.get("judge_notes") and not seat.is_judge:
        raise Forbidden("Only the Judge can write the Judge’s notes.", field="judge_notes")
    if newcomer.kind == Kind.NPC and not seat.is_judge:
        raise Forbidden("Only the Judge can make an NPC.", field="kind")


def _character(draft: Draft, newcomer: Newcomer, account: KarmaAccount, body: Vitals) -> Character:
    is_npc = newcomer.kind == Kind.NPC
    return Character(
        campaign=draft.campaign,
        name=newcomer.name,
        kind=newcomer.kind,
        owner=None if is_npc or draft.seat.is_judge else draft.seat.user,
        visibility=Visibility.HIDDEN if is_npc else Visibility.SHOWN,
        unique=newcomer.unique or not is_npc,
        build=dump_build(newcomer.build),
        vitals=body,
        karma=account,
    )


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
