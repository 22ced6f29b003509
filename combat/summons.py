"""Whom a summons can bring in: the roster's ordinary NPCs, and the stock ones."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaigns.journal.writing import Draft
from campaigns.models import Campaign
from characters.bodies import profile_of
from characters.models import Character, Kind, Visibility
from characters.services import Newcomer, enroll
from characters.stock.catalog import StockNpc, stock, stock_npc
from rules.combat.actions import Act, Action
from rules.combat.state import Fight, Recruit
from rules.events import Who
from rules.profile import compile_profile

_STOCK = "stock:"


@dataclass(frozen=True)
class Summonable:
    key: str
    name: str
    group: str


def _on_roster(campaign: Campaign, *, public: bool) -> QuerySet[Character]:
    npcs = campaign.characters.filter(present=True, kind=Kind.NPC, unique=False, archived=False)
    return npcs.exclude(visibility=Visibility.HIDDEN) if public else npcs


def summonable(campaign: Campaign, *, public: bool) -> list[Summonable]:
    """A sheet on the roster stands in for the stock NPC of its name."""
    own = _on_roster(campaign, public=public).order_by("name").values_list("pk", "name")
    names = {name for _, name in own}
    spare = (npc for npc in stock() if not (npc.unique or npc.name in names))
    return [
        *(Summonable(str(key), name, "On the roster") for key, name in own),
        *(Summonable(_STOCK + npc.key, npc.name, npc.category) for npc in spare),
    ]


def fill_bench(fight: Fight, campaign: Campaign, action: Action, *, public: bool) -> None:
    """Reads the one sheet that the action names, if it names one that its maker may summon."""
    key = action.choice if isinstance(action, Act) else ""
    if npc := _stock_npc(key):
        fight.bench = {
            key: Recruit(Who(key, npc.name, veiled=not public), compile_profile(npc.build))
        }
    elif character := _sheet(campaign, key, public=public):
        who = Who(key, character.name, veiled=character.visibility != Visibility.SHOWN)
        fight.bench = {key: Recruit(who, profile_of(character))}


def _stock_npc(key: str) -> StockNpc | None:
    npc = stock_npc(key.removeprefix(_STOCK)) if key.startswith(_STOCK) else None
    return npc if npc and not npc.unique else None


def _sheet(campaign: Campaign, key: str, *, public: bool) -> Character | None:
    try:
        return _on_roster(campaign, public=public).filter(pk=UUID(key)).first()
    except ValueError:
        return None


def sheet_for(draft: Draft, key: str, *, shown: bool) -> Character:
    """A stock NPC joins the roster once it has answered."""
    npc = _stock_npc(key)
    if npc is None:
        return Character.objects.get(pk=key)
    story = {"biography": npc.summary}
    (character,) = enroll(draft, [Newcomer(npc.name, npc.build, Kind.NPC, False, None, story)])
    character.visibility = Visibility.SHOWN if shown else Visibility.HIDDEN
    return character
