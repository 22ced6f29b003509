from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaigns.seats import Seat
from characters.access import controls
from characters.bodies import played_build_of
from characters.karma.models import Standing
from characters.models import Character, Kind
from characters.selectors import roster
from rules.awards import Earner
from rules.week import PURSUITS, Pursuit
from rules.wording import gain_in_words
from stories.week.models import Pick
from stories.world.models import WorldEntry
from stories.world.selectors import open_leads

ICONS = {
    "patrol": "modern-city",
    "work": "money-stack",
    "commitment": "shaking-hands",
    "charity": "hearts",
    "train": "weight-lifting-up",
    "lead": "footsteps",
}


@dataclass(frozen=True)
class Offer:
    """A pursuit, with what it would earn one hero."""

    pursuit: Pursuit
    earner: Earner

    @property
    def icon(self) -> str:
        return ICONS[self.pursuit.key]

    @property
    def karma(self) -> int:
        return self.pursuit.earns(self.earner)[0]

    @property
    def popularity(self) -> int:
        return self.pursuit.earns(self.earner)[1]

    @property
    def if_missed(self) -> int | None:
        return self.pursuit.earns(self.earner, missed=True)[0] if self.pursuit.if_missed else None

    @property
    def words(self) -> str:
        return gain_in_words(self.karma, self.popularity)


@dataclass(frozen=True)
class Week:
    """A hero's coming week, as a seat may know it."""

    hero: Character
    earner: Earner
    pick: Pick | None
    detail: str
    """For the hero's player and the Judge, since it may tell of a secret identity."""
    lead: WorldEntry | None

    @property
    def chosen(self) -> Offer | None:
        pursuit = PURSUITS.get(self.pick.pursuit) if self.pick else None
        return Offer(pursuit, self.earner) if pursuit else None

    @property
    def offers(self) -> list[Offer]:
        return [Offer(pursuit, self.earner) for pursuit in PURSUITS.values()]

    @property
    def version(self) -> str:
        return (self.pick or Pick()).version


def known_leads(seat: Seat) -> QuerySet[WorldEntry]:
    return open_leads(seat).filter(shared=True).defer("text", "secret_text")


def weeks_of(seat: Seat, heroes: Sequence[Character]) -> list[Week]:
    picks = {p.character_id: p for p in Pick.objects.filter(character__in=heroes, present=True)}
    villainous = Standing.objects.filter(character__in=heroes, villain=True)
    villains = set(villainous.values_list("character", flat=True))
    wanted = [pick.lead for pick in picks.values() if pick.lead]
    leads: dict[UUID | None, WorldEntry] = {
        lead.pk: lead for lead in known_leads(seat).filter(pk__in=wanted)
    }
    weeks = []
    for hero in heroes:
        pick, earner = (
            picks.get(hero.pk),
            Earner(played_build_of(hero, seat.campaign.edition), hero.pk in villains),
        )
        detail = pick.detail if pick and controls(seat, hero) else ""
        weeks.append(Week(hero, earner, pick, detail, leads.get(pick.lead) if pick else None))
    return weeks


def team_weeks(seat: Seat) -> list[Week]:
    return weeks_of(seat, list(roster(seat).filter(kind=Kind.HERO)))


def picked_weeks(seat: Seat) -> list[Week]:
    return [week for week in team_weeks(seat) if week.chosen]
