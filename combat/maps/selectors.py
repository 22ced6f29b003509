"""The map, with only what its reader may see. Pages and the API both use it."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import Http404

from campaigns.seats import Seat
from characters.faces import Face
from combat.access import plays
from combat.maps.board import Board, Slam
from combat.maps.events import at_height
from combat.maps.models import MapPicture
from combat.maps.tokens import may_move_now, place_name
from combat.order_view import active_of, face_in, group_name, name_for, unit_name
from combat.props import Shown
from combat.table import Table
from rules.areas import Spot
from rules.combat.order import in_view, queue, unit_of, units, up_now
from rules.combat.state import Fighter, Phase, Side
from rules.harm.conditions import Kind
from rules.reach import Pace, paces_of


@dataclass(frozen=True)
class Piece:
    id: str
    name: str
    side: Side
    spot: Spot | None
    """None while it is off the map."""
    place: str
    movable: bool
    hidden: bool
    up: bool
    down: bool
    grouped: bool
    slam: Slam | None
    slam_place: str
    states: tuple[str, ...] = ()
    """What it has switched on, and whether it rides."""
    group: str = ""
    """The id of the first of the copies that it acts with."""
    group_name: str = ""
    group_size: int = 0
    """How many of them are standing."""
    face: Face | None = None
    is_thing: bool = False
    rescued: bool = False

    @property
    def is_wreck(self) -> bool:
        return self.is_thing and self.down


@dataclass(frozen=True)
class Reach:
    name: str
    side: Side
    starts: dict[str, Spot]
    """Where each of those acting stood before moving this turn."""
    paces: list[Pace]


def pieces_for(seat: Seat, table: Table, board: Board, link: str = "") -> list[Piece]:
    public, fight, grid = not seat.is_judge, table.fight, board.grid
    up = up_now(fight, public=public) if table.encounter.running else []
    seen = sorted(in_view(fight, public=public), key=lambda f: f.position)
    groups = {member.id: unit for unit in units(seen) if len(unit) > 1 for member in unit}

    def piece(fighter: Fighter) -> Piece:
        spot = board.spot(fighter.id)
        movable = plays(seat, table, fighter) and may_move_now(seat, table)
        offered = movable and fight.phase is not Phase.OVER
        slam = board.slam(fighter.id, public=public) if offered else None
        active = active_of(fighter, veiled=public and fighter.who.veiled)
        group = groups.get(fighter.id, [])
        ride = fight.vehicle_of(fighter.id)
        aboard = ["Aboard"] if ride and not ride.hidden else []
        return Piece(
            id=fighter.id,
            name=name_for(fighter, public=public),
            side=fight.side_of(fighter),
            spot=spot,
            place=at_height(place_name(grid, spot), spot.height) if spot else "off the map",
            movable=movable,
            hidden=fighter.who.hidden,
            up=fighter in up,
            down=not fighter.conscious or fighter.withdrawn is not None,
            grouped=seat.is_judge and len(unit_of(fight, fighter)) > 1,
            slam=slam,
            slam_place=place_name(grid, slam.to) if slam else "",
            states=(*(on.state for on in active if not on.as_usual), *aboard),
            rescued=fighter.withdrawn is Kind.RESCUED,
            group=group[0].id if group else "",
            group_name=group_name(table, fighter, public=public) if group else "",
            group_size=sum(member.standing for member in group),
            face=face_in(table, fighter, public=public, link=link),
        )

    # In the order of joining: by initiative, tokens would trade places every turn.
    return [piece(f) for f in seen]


def things_for(seat: Seat, board: Board, scene: Iterable[Shown]) -> list[Piece]:
    """Things and vehicles, which only the Judge moves."""
    return [
        Piece(
            id=thing.id,
            name=thing.name,
            side=Side.BYSTANDERS,
            spot=thing.spot,
            place=place_name(board.grid, thing.spot) if thing.spot else "off the map",
            movable=seat.is_judge,
            hidden=thing.hidden,
            up=False,
            down=thing.over,
            grouped=False,
            slam=None,
            slam_place="",
            face=thing.face,
            is_thing=True,
        )
        for thing in scene
        if thing.kind != "hazard"
    ]


def reach_for(seat: Seat, table: Table, board: Board) -> Reach | None:
    """A foe's speed would tell a rank, so it is the Judge's alone."""
    public = not seat.is_judge
    unit = [
        fighter
        for fighter in _acting(seat, table)
        if fighter.standing
        and not (fighter.hold or fighter.rooted)
        and not (public and fighter.who.veiled)
    ]
    starts = {fighter.id: start for fighter in unit if (start := board.start(fighter.id))}
    if not starts:
        return None
    paces = paces_of(unit[0], table.fight.edition)
    return Reach(unit_name(table, unit, public=public), table.fight.side_of(unit[0]), starts, paces)


def _acting(seat: Seat, table: Table) -> list[Fighter]:
    """Whoever is up. While declaring, a player plans with their own hero's reach."""
    fight, public = table.fight, not seat.is_judge
    if not table.encounter.running:
        return []
    free = in_view(fight, public=True) if fight.phase is Phase.DECLARE else []
    mine = [f for f in free or up_now(fight, public=True) if public and plays(seat, table, f)]
    return mine[:1] or next(iter(queue(fight, public=public)), [])


def picture_of(table: Table, digest: str | None = None) -> bytes:
    """Only the picture now on the map: an earlier one may have been a mistake."""
    current = table.board.row.picture if table.board else ""
    found = MapPicture.objects.filter(campaign=table.encounter.campaign_id, digest=current)
    picture = found.first() if digest in (None, current) else None
    if picture is None:
        raise Http404
    return bytes(picture.webp)
