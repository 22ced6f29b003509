"""Noticing an ambush in time."""

from msgspec.structs import replace

from rules.combat.blow import Blow
from rules.combat.events import Noticed
from rules.combat.play import Play
from rules.combat.tactics import TACTICS
from rules.mechanics import Tag
from rules.stats import Stat

_SURPRISE_CHECK = frozenset({Tag.SURPRISE_CHECK})


def after_noticing(play: Play, blow: Blow) -> Blow:
    """The blow without its ambush, if the target sees it coming. One roll covers a volley."""
    target = blow.target
    if not (blow.act.tactics and target.able and any(tactic.noticeable for tactic in blow.tactics)):
        return blow
    if target.id not in play.noticed:
        roll = play.roll_for(target, "notice", target.feat(Stat.AWARENESS, _SURPRISE_CHECK))
        play.noticed[target.id] = roll.success
        play.events.append(Noticed(target.who, blow.actor.who, roll, roll.success))
    if not play.noticed[target.id]:
        return blow
    left = tuple(key for key in blow.act.tactics if not TACTICS[key].noticeable)
    return replace(blow, act=replace(blow.act, tactics=left))
