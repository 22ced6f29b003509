"""Whom a summons can bring in: stock NPCs that suit the power, and those that the Judge offers."""

from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from campaigns.folding import NameOrder
from campaigns.journal.writing import Draft
from campaigns.models import Campaign
from characters.bodies import profile_of
from characters.models import Character, Kind, Visibility
from characters.services import Newcomer, enroll
from characters.stock.catalog import StockNpc, stock, stock_npc
from rules.combat.actions import Act, Action
from rules.combat.moves import Move, move_for
from rules.combat.state import Fight, Recruit
from rules.events import Who
from rules.mechanics import Bring
from rules.profile import compile_profile
from rules.ranks import Rank
from rules.stats import ABILITIES

OFFERED_TAG = "summon"
_STOCK = "stock:"


@dataclass(frozen=True)
class Summonable:
    key: str
    name: str
    group: str


def _copies_in(campaign: Campaign) -> QuerySet[Character]:
    return campaign.characters.filter(present=True, kind=Kind.NPC, unique=False)


def _might(npc: StockNpc) -> Rank:
    return max(map(npc.build.rank, ABILITIES))


def summonable(campaign: Campaign, move: Move, *, public: bool) -> list[Summonable]:
    """Likeliest first. A player gets nothing that outclasses the power, unless it is offered."""
    rule = move.use.rule.result(Bring) if move.use else None
    if move.use is None or rule is None or rule.copy:
        return []
    roster = _copies_in(campaign).filter(archived=False).order_by(NameOrder("name"), "pk")
    offered = roster.filter(labels__tag_text__regex=rf"(^|,){OFFERED_TAG}(,|$)")
    offered = offered.exclude(visibility=Visibility.HIDDEN) if public else offered
    suited = [n for n in stock() if not n.unique and n.category in (rule.kinds or [n.category])]
    most = max(move.use.rank.shifted(1), min(map(_might, suited), default=Rank.SHIFT_0))
    suited.sort(key=lambda npc: (_might(npc) > most, -_might(npc)))
    others = () if public else roster.exclude(pk__in=offered)
    return [
        *(Summonable(str(npc.pk), npc.name, "Offered") for npc in offered),
        *(
            Summonable(_STOCK + npc.key, npc.name, npc.category)
            for npc in suited
            if _might(npc) <= most or not public
        ),
        *(Summonable(str(npc.pk), npc.name, "On the roster") for npc in others),
    ]


def fill_bench(fight: Fight, campaign: Campaign, action: Action, *, public: bool) -> None:
    """Reads the one sheet that the action names, if it names one that its maker may summon."""
    if not (isinstance(action, Act) and action.choice and action.actors):
        return
    key, move = action.choice, move_for(fight.fighter(action.actors[0], field="attacker"), action)
    if all(key != each.key for each in summonable(campaign, move, public=public)):
        return
    if npc := _stock_npc(key):
        kept = _kept_sheet(campaign, npc, shown=public)
        profile = (
            profile_of(kept, fight.edition)
            if kept
            else compile_profile(npc.build, edition=fight.edition)
        )
        fight.bench = {key: Recruit(Who(key, npc.name, veiled=not public), profile)}
    else:
        character = Character.objects.get(pk=UUID(key))
        who = Who(key, character.known_name, veiled=character.visibility != Visibility.SHOWN)
        fight.bench = {key: Recruit(who, profile_of(character, fight.edition))}


def _stock_npc(key: str) -> StockNpc | None:
    return stock_npc(key.removeprefix(_STOCK)) if key.startswith(_STOCK) else None


def _kept_sheet(campaign: Campaign, npc: StockNpc, *, shown: bool) -> Character | None:
    visibility = Visibility.SHOWN if shown else Visibility.HIDDEN
    return _copies_in(campaign).filter(name=npc.name, archived=True, visibility=visibility).first()


def sheet_for(draft: Draft, key: str, *, shown: bool) -> Character:
    """A stock NPC's sheet goes in the archive, off the roster, and serves every later summons."""
    npc = _stock_npc(key)
    if npc is None:
        return Character.objects.get(pk=key)
    if kept := _kept_sheet(draft.campaign, npc, shown=shown):
        draft.uses(kept)
        return kept
    story = {"biography": npc.summary}
    (character,) = enroll(draft, [Newcomer(npc.name, npc.build, Kind.NPC, False, None, story)])
    character.visibility = Visibility.SHOWN if shown else Visibility.HIDDEN
    character.archived = True
    return character
