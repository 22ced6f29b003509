"""Issues as a seat reads them. Players get those that are published and not held back."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import unescape
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest
from django.utils.html import strip_tags

from campaigns.live.shared_reads import shared_read
from campaigns.models import Campaign
from campaigns.seats import Seat, seat_at
from characters.faces import Face, face_for_name, face_of, neutral_face
from characters.models import Character
from characters.story.markdown import render_markdown
from rules.folding import name_order
from rules.wording import gain_in_words
from stories.nights.models import Figure, Issue, Picture
from stories.nights.sources import Checked, check


def issues_of(campaign: Campaign) -> QuerySet[Issue]:
    """Newest first, whoever may read them."""
    return Issue.objects.filter(campaign=campaign, present=True).order_by("-number", "-created_at")


def checked_issues(seat: Seat) -> list[Checked]:
    """For drawing a page."""
    campaign = seat.campaign
    every = shared_read(campaign, "issues", lambda: check(list(issues_of(campaign))))
    return [each for each in every if seat.is_judge or each.is_out]


def visible_issues(seat: Seat) -> QuerySet[Issue]:
    issues = issues_of(seat.campaign)
    if seat.is_judge:
        return issues
    return issues.filter(pk__in=[each.issue.pk for each in checked_issues(seat)])


def issue_for(seat: Seat, issue_id: UUID) -> Checked:
    for found in check(list(issues_of(seat.campaign).filter(pk=issue_id))):
        if seat.is_judge or found.is_out:
            return found
    raise Http404


def issue_at(request: HttpRequest, issue_id: UUID) -> tuple[Seat, Checked]:
    seat = seat_at(request, issue_id, through="issues")
    return seat, issue_for(seat, issue_id)


@dataclass(frozen=True)
class Tally:
    id: UUID
    name: str
    face: Face
    mine: bool
    karma: int
    popularity: int

    @property
    def words(self) -> str:
        return gain_in_words(self.karma, self.popularity)


@dataclass(frozen=True)
class FrontPage:
    issue: Issue
    held_back: list[str]
    picture: Picture | None
    doer: Face | None
    target: Face | None
    tallies: list[Tally]

    @property
    def mine(self) -> list[Tally]:
        return [tally for tally in self.tallies if tally.mine]

    @property
    def text(self) -> str:
        """To paste into a chat."""
        issue = self.issue
        dateline = f"{issue} · {issue.dated:%a} {issue.dated.day} {issue.dated:%b %Y}"
        told = render_markdown(issue.story).replace("</p>", "\n")
        parts = [
            f"{issue.paper.upper()}\n{dateline}",
            issue.headline.upper(),
            unescape(strip_tags(told)).strip(),
            f"{self.picture.sound.upper()} {self.picture.caption}" if self.picture else "",
            "\n".join(f"{tally.name}: {tally.words}" for tally in self.tallies),
        ]
        return "\n\n".join(filter(None, parts))


def front_pages(seat: Seat, checked: Sequence[Checked]) -> list[FrontPage]:
    """In one query."""
    pictures = filter(None, (each.record.picture for each in checked))
    wanted = {f.character for p in pictures for f in (p.doer, p.target) if f and f.character}
    wanted |= {gain.hero for each in checked for gain in each.record.gains}
    sheets = Character.objects.filter(campaign=seat.campaign).in_bulk(wanted)

    def face(figure: Figure | None) -> Face | None:
        if figure and figure.character and figure.character in sheets:
            return face_of(sheets[figure.character], public=True)
        if figure and figure.scenery:
            return face_for_name(figure.name, figure.scenery)
        return neutral_face() if figure else None

    pages = []
    for each in checked:
        picture = each.record.picture if each.issue.pictured else None
        faces = (face(picture.doer), face(picture.target)) if picture else (None, None)
        tallies = _tallies(seat, each, sheets)
        pages.append(FrontPage(each.issue, each.held_back, picture, *faces, tallies))
    return pages


def _tallies(seat: Seat, checked: Checked, sheets: dict[UUID, Character]) -> list[Tally]:
    """An award that has been undone drops out by itself."""
    gains = [gain for gain in checked.record.gains if gain.entry not in checked.undone]
    heroes = (sheets[key] for key in {gain.hero for gain in gains} if key in sheets)
    tallies = (
        Tally(
            hero.pk,
            hero.name,
            face_of(hero, public=True),
            mine=seat.is_user(hero.owner_id),
            karma=sum(gain.karma for gain in gains if gain.hero == hero.pk),
            popularity=sum(gain.popularity for gain in gains if gain.hero == hero.pk),
        )
        for hero in heroes
        if hero.present and not hero.is_npc
    )
    return sorted(
        (tally for tally in tallies if tally.words), key=lambda tally: name_order(tally.name)
    )
