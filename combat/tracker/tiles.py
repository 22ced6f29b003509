"""Which of the panel's tiles are in view. Every power is, so that it takes two taps."""

from dataclasses import dataclass, replace

from characters.faces import icon_for_action, icon_for_name, icon_for_power
from characters.switches import switches_of
from combat.table import Table
from combat.tracker.controls import Offer
from combat.tracker.powers_at_hand import PowersAtHand, may_dodge
from combat.tracker.scene_offers import UP_FRONT
from rules.combat.moves import (
    BLOCK,
    DODGE,
    EVADE,
    EXTRA_ATTACKS,
    GRAPPLE,
    SCENE_MOVES,
    Move,
    SceneMove,
)
from rules.combat.order import Unit
from rules.combat.state import DODGING, Fighter
from rules.wording import columns_text

_ROOMS = (4, 5, 8, 11, 15)
"""How many tiles fill a phone's grid. Past the first, one more cell holds More."""
_BARE_HANDS = ("punch", "kick")
_HANDY = (SceneMove.RAM, SceneMove.HURL, SceneMove.HOSTAGE)
_NAMED_UNDER_MORE = 3
_SHORT_NAME = 12


@dataclass(frozen=True)
class FreeTile:
    """What takes no action, and so is done by its one tap."""

    route: str
    subject: str
    fields: dict[str, str]
    key: str
    label: str
    icon: str
    detail: str = ""
    on: bool | None = None
    """For a switch."""
    stuck: bool = False
    burns_out: bool = False


@dataclass(frozen=True)
class Tiles:
    front: list[Offer]
    more: list[Offer]
    free: list[FreeTile]

    @property
    def layout(self) -> str:
        count = len(self.front) + len(self.free)
        sizes = zip(("roomy", "snug", "dense", "packed"), _ROOMS, strict=False)
        return next((name for name, room in sizes if count <= room), "packed crammed")

    @property
    def more_label(self) -> str:
        short = (o.label for o in self.more if not o.barred and len(o.label) <= _SHORT_NAME)
        names = ", ".join(list(short)[:_NAMED_UNDER_MORE])
        return f"{names.capitalize()} and more" if names else "More"


def dodge_tiles(table: Table, unit: Unit) -> list[FreeTile]:
    """A switch for all of a group. It stays once it is on, or a second tap would find another."""
    able = ",".join(fighter.id for fighter in unit if may_dodge(table, fighter))
    tile = FreeTile(
        route="act",
        subject=str(table.encounter.pk),
        fields={"actors": able, "move": DODGE.id},
        key="dodge",
        label=DODGE.name,
        icon=icon_for_action(DODGE, unit[0].profile.build),
        detail=f"shots · {columns_text(DODGING)}",
        on=not able,
        stuck=not able,
    )
    return [tile] if able or unit[0].dodging else []


def free_tiles(powers: PowersAtHand, *, group: bool) -> list[FreeTile]:
    body = powers.body
    items = {item.id: item for item in body.profile.build.items()}
    switches = [
        FreeTile(
            route="switch-group" if group else "treat",
            subject=body.id,
            fields={"do": "flip", "power": line.id, "on": str(not line.on).lower()},
            key=f"flip-{line.id}",
            label=line.label,
            icon=icon_for_power(items.get(line.item, line.power)),
            detail=line.note,
            on=line.on,
            stuck=line.stuck,
            burns_out=line.burns_out,
        )
        for line in switches_of(body)
    ]
    forms = [
        FreeTile(
            "change-form",
            powers.character_id,
            {"form_id": form.value},
            f"form-{form.value}",
            form.label,
            icon_for_name(form.label),
            "change form",
        )
        for form in powers.forms
        if not form.chosen
    ]
    releases = [
        FreeTile(
            "release",
            body.id,
            {"power": key},
            f"release-{key}",
            f"Let go of {name}",
            icon_for_power(items.get(key, name)),
        )
        for key, name in powers.kept_up.items()
    ]
    return [*switches, *forms, *releases]


def arrange(
    actor: Fighter, offers: list[Offer], pressing: list[Move], free: list[FreeTile]
) -> Tiles:
    """A power's first use comes before any power's second, and bare hands fill what is left."""
    usable = [offer for offer in offers if not offer.barred]
    firsts: dict[str, Offer] = {}
    for offer in usable:
        if offer.source:
            firsts.setdefault(offer.source, offer)
    urgent = {move.id for move in pressing}.union(UP_FRONT)
    needed = {o.value for o in offers if o.chosen} | {o.value for o in usable if o.value in urgent}
    needed |= {offer.value for offer in firsts.values()}
    needed |= {o.value for o in usable if o.value == EXTRA_ATTACKS.id}
    seconds = [offer.value for offer in usable if offer.source and offer.value not in needed]
    needed.update(seconds[: max(_ROOMS[2] - len(needed) - len(free), 0)])
    room = next((room for room in _ROOMS if len(needed) + len(free) <= room), 0) - len(free)
    stances = () if actor.turn.attacked else (EVADE.id, BLOCK.id)
    open_now = {offer.value for offer in usable}
    for key in (*_HANDY, _BARE_HANDS[0], *seconds, *_BARE_HANDS, *stances, GRAPPLE.id):
        if len(needed) < room and key in open_now:
            needed.add(key)
    front = [offer for offer in offers if offer.value in needed]
    first = urgent.difference(UP_FRONT)
    front.sort(key=lambda o: (o.value not in first, not o.source, o.value not in urgent))
    front[-1] = replace(front[-1], last=True)
    more = [offer for offer in offers if offer.value not in needed]
    return Tiles(front, sorted(more, key=lambda offer: offer.value not in SCENE_MOVES), free)
