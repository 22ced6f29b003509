"""Characters as one seat may see them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from msgspec.structs import replace

from campaigns.errors import Refusal
from campaigns.folding import NameOrder
from campaigns.seats import Seat
from characters.access import controls, keeps, may_read_sheet, visible_characters
from characters.bodies import body_of
from characters.faces.emblems import Emblem, Face, emblem_of, pick_emblem
from characters.health.display import Chip, Gauge, chips_of
from characters.models import Character, Kind, Visibility
from rules.harm.conditions import Condition, conditions_of
from rules.harm.vitals import Body
from rules.profile import Profile


@dataclass(frozen=True)
class Numbers:
    body: Body
    health: Gauge
    negative_health: Gauge
    mental_health: Gauge
    karma: int
    conditions: list[Chip]

    @property
    def profile(self) -> Profile:
        return self.body.profile


@dataclass(frozen=True)
class Card:
    id: UUID
    url: str
    name: str
    portrait_url: str
    kind: str
    player: str | None
    visibility: str
    archived: bool
    offered: bool
    here_tonight: bool
    mine: bool
    controlled: bool
    editable: bool
    unique: bool | None
    numbers: Numbers | None
    """None for an NPC whom this seat knows only by name."""
    emblem: Emblem | None = None

    @property
    def face(self) -> Face:
        emblem = self.emblem or pick_emblem(self.name)
        return emblem.face(foe=self.kind == Kind.NPC, portrait=self.portrait_url)

    @property
    def side(self) -> str:
        return "foes" if self.kind == Kind.NPC else "heroes"


def _conditions(body: Body, *, public: bool) -> Iterator[Condition]:
    """A sheet cannot tell whether a foe has since been masked, so it names none to players."""
    for condition in conditions_of(body):
        source = condition.mark.source if condition.mark else None
        if source is None or source.id == body.who.id or source.name == body.who.name:
            yield replace(condition, source="")
        else:
            secret = public and (source.veiled or source.hidden or source.alias)
            yield replace(condition, source="" if secret else source.name)


def numbers_of(body: Body, karma: int, now: int, *, public: bool = True) -> Numbers:
    return Numbers(
        body=body,
        health=Gauge(body.health, body.profile.health),
        negative_health=Gauge(body.negative_health, body.profile.negative_health),
        mental_health=Gauge(body.mental_health, body.profile.mental_health),
        karma=karma,
        conditions=chips_of(_conditions(body, public=public), now=now),
    )


def card_of(seat: Seat, character: Character) -> Card:
    numbers = None
    if may_read_sheet(seat, character):
        body, karma = body_of(character, seat.campaign.edition), character.karma.balance
        numbers = numbers_of(body, karma, seat.campaign.clock, public=not seat.is_judge)
    return Card(
        id=character.pk,
        url=character.get_absolute_url(),
        name=character.name,
        portrait_url=character.portrait_url,
        kind=character.kind,
        player=character.owner.username if character.owner else None,
        visibility=character.visibility,
        archived=character.archived,
        offered=character.offered,
        here_tonight=character.here_tonight,
        mine=seat.is_user(character.owner_id),
        controlled=controls(seat, character),
        editable=keeps(seat, character),
        unique=character.unique if seat.is_judge else None,
        numbers=numbers,
        emblem=emblem_of(character),
    )


def roster(seat: Seat, *, archived: bool = False) -> QuerySet[Character]:
    characters = visible_characters(seat).filter(archived=archived)
    return characters.order_by("kind", NameOrder("name"), "created_at")


def chosen_from_roster(seat: Seat, ids: Collection[UUID]) -> list[Character]:
    chosen = list(roster(seat).filter(pk__in=ids))
    if len(chosen) < len(set(ids)):
        raise Refusal("One of those characters is not on the roster.", field="characters")
    return chosen


def readable_roster(seat: Seat, *, archived: bool = False) -> QuerySet[Character]:
    """Those whose sheets this seat may read."""
    characters = roster(seat, archived=archived)
    return characters if seat.is_judge else characters.filter(visibility=Visibility.SHOWN)


def controlled_by(seat: Seat) -> QuerySet[Character]:
    return roster(seat) if seat.is_judge else roster(seat).filter(owner=seat.user)
