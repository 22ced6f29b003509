"""Ending a game night, and seeing its front page into print."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from uuid import UUID

from msgspec.structs import replace

from campaigns.errors import Refusal, Stale
from campaigns.journal.lines import Line, describes
from campaigns.journal.writing import Draft, writing
from campaigns.seats import Seat
from characters.bodies import plain
from characters.editing.sections import tidy_text
from rules.editions import Edition
from rules.events import Event
from stories.nights.drafting import write_up
from stories.nights.facts import start_of_last_sitting
from stories.nights.models import Issue, Record
from stories.nights.phrases import paper_for
from stories.nights.selectors import issue_for, issues_of
from stories.nights.sources import check

MOST_ISSUES = 500


class Press(StrEnum):
    DRAFTED = "drafted"
    REDRAFTED = "drafted again"
    EDITED = "edited"
    PUBLISHED = "out"
    WITHDRAWN = "withdrawn"
    DISCARDED = "thrown away"


class IssueChanged(Event, frozen=True, tag="issue.changed"):
    """It has no headline, so the journal keeps nothing of one that is taken back."""

    number: int
    step: Press


@describes(IssueChanged)
def _changed(event: IssueChanged, edition: Edition) -> Line:
    return Line("The front page of game night {} is {}.", (event.number, event.step))


def end_night(*, seat: Seat) -> Issue:
    """Drafts what players saw since the last issue. A draft that is waiting is given instead."""
    seat.require_judge()
    with writing(seat) as draft:
        campaign, last = draft.campaign, issues_of(draft.campaign).first()
        if last and not last.published:
            return last
        if issues_of(campaign).count() >= MOST_ISSUES:
            raise Refusal(f"A campaign holds {MOST_ISSUES} issues at most.")
        issue = Issue(
            campaign=campaign,
            number=last.number + 1 if last else 1,
            paper=last.paper if last else paper_for(campaign.name),
            dated=campaign.game_date.date(),
            after=last.through if last else start_of_last_sitting(campaign),
            through=campaign.revision,
        )
        issue.record_values = plain(write_up(campaign, issue))
        draft.create(issue)
        draft.announce(IssueChanged(issue.number, Press.DRAFTED), public=False)
    return issue


@contextmanager
def _changing(seat: Seat, issue_id: UUID) -> Iterator[tuple[Draft, Issue]]:
    seat.require_judge()
    with writing(seat) as draft:
        before = issue_for(seat, issue_id)
        issue, was_out = draft.track(before.issue), before.is_out
        yield draft, issue
        if was_out or check([issue])[0].is_out:
            draft.refresh_players()


def _require(issue: Issue, version: str) -> None:
    if version != issue.version:
        raise Stale("Someone changed this page while you had it open.", field="version")


def edit_issue(
    *,
    seat: Seat,
    issue_id: UUID,
    version: str,
    paper: str | None = None,
    headline: str | None = None,
    story: str | None = None,
    pictured: bool | None = None,
    caption: str | None = None,
) -> Issue:
    """`version` is that of the issue as the edit began. What is left out stays as it is."""
    with _changing(seat, issue_id) as (draft, issue):
        wanted = (
            paper or issue.paper,
            headline or issue.headline,
            issue.story if story is None else tidy_text(story),
            issue.pictured if pictured is None else pictured,
        )
        record = _captioned(issue.record, caption)
        now = (issue.paper, issue.headline, issue.story, issue.pictured)
        if wanted != now or record != issue.record:
            _require(issue, version)
            issue.record_values = plain(record)
            issue.paper, issue.headline, issue.story, issue.pictured = wanted
            draft.announce(IssueChanged(issue.number, Press.EDITED), public=False)
    return issue


def _captioned(record: Record, caption: str | None) -> Record:
    """The picture still rests on its entry, under the new words."""
    if not (record.picture and caption):
        return record
    old = record.picture.caption
    sources = tuple(replace(s, words=caption) if s.words == old else s for s in record.sources)
    return replace(record, sources=sources, picture=replace(record.picture, caption=caption))


def redraft_issue(*, seat: Seat, issue_id: UUID, version: str | None = None) -> Issue:
    """In other words, from the journal as it now stands. The latest draft runs up to now."""
    with _changing(seat, issue_id) as (draft, issue):
        _require(issue, version or issue.version)
        if issue == issues_of(draft.campaign).first() and not issue.published:
            issue.through, issue.dated = draft.campaign.revision, draft.campaign.game_date.date()
        issue.take += 1
        issue.record_values = plain(write_up(draft.campaign, issue))
        draft.announce(IssueChanged(issue.number, Press.REDRAFTED), public=False)
    return issue


def publish_issue(*, seat: Seat, issue_id: UUID, anyway: bool = False) -> Issue:
    """One that is held back needs `anyway`, by which the Judge vouches for it as it stands."""
    with _changing(seat, issue_id) as (draft, issue):
        (now,) = check([issue])
        if now.fallen and not anyway:
            names = ", ".join(f"“{words}”" for words in now.held_back)
            raise Refusal(f"It tells of something since hidden or undone: {names}.")
        if not now.is_out:
            standing = tuple(each for each in now.record.sources if each not in now.fallen)
            issue.record_values = plain(replace(now.record, sources=standing))
            issue.published = True
            draft.announce(IssueChanged(issue.number, Press.PUBLISHED))
    return issue


def withdraw_issue(*, seat: Seat, issue_id: UUID) -> None:
    """A published one becomes a draft again, and a draft is thrown away."""
    with _changing(seat, issue_id) as (draft, issue):
        step = Press.WITHDRAWN if issue.published else Press.DISCARDED
        issue.present, issue.published = issue.published, False
        draft.announce(IssueChanged(issue.number, step), public=False)
