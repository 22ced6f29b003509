"""Ending a state by effort: one's own, or an ally's."""

from msgspec.structs import replace

from rules.combat.actions import Act
from rules.combat.blow import Blow
from rules.combat.moves import Special, own_ways_out, ways_to_help
from rules.combat.play import Play
from rules.combat.power_events import Struggled
from rules.combat.state import Fight, Fighter
from rules.feats import Feat, Need, Override, Shift
from rules.harm.marks import Mark
from rules.harm.states import end_state
from rules.mechanics import Flag, Tag, WayOut
from rules.ranks import rank_of
from rules.stats import Stat

_ESCAPE = frozenset({Tag.ESCAPE})


def state_chosen(marks: list[Mark], act: Act) -> Mark:
    """The one that is named, or else the first."""
    return min(marks, key=lambda mark: mark.name != act.choice)


def stat_to_escape(mark: Mark) -> Stat | None:
    if mark.way_out is WayOut.ESCAPE:
        return Stat.STRENGTH
    return mark.resisted_by or Stat.WILLPOWER if mark.way_out is WayOut.RESIST else None


def own_feat(fight: Fight, act: Act, victim: Fighter, mark: Mark) -> Feat | None:
    """None where the action is enough."""
    stat, rank = stat_to_escape(mark), rank_of(mark.number)
    if stat is None:
        return None
    if mark.way_out is WayOut.ESCAPE:
        stronger_by = Shift(victim.rank(Stat.STRENGTH) - rank, "Strength")
        return replace(victim.feat(stat, _ESCAPE, stronger_by, Shift(act.shift)), need=Need.YELLOW)
    return victim.feat(
        stat,
        frozenset({Tag.RESIST, *mark.tags}),
        Shift(act.shift),
        intensity=rank,
        override=Override() if act.long_shot else None,
        edition=fight.edition,
    )


def helpers_feat(blow: Blow, mark: Mark) -> Feat | None:
    """Strength or the helper's hardest attack, against the bond's rank."""
    if mark.way_out is not WayOut.ESCAPE:
        return None
    helper = blow.actor
    force = rank_of(max(w.damage for w in helper.profile.weapons if not w.as_strength))
    return helper.feat(
        Stat.STRENGTH,
        frozenset(),
        *blow.burdens,
        Shift(blow.act.shift),
        intensity=rank_of(mark.number),
        override=Override() if blow.act.long_shot else None,
        edition=blow.fight.edition,
        rank_instead=max(force, helper.rank(Stat.STRENGTH)),
    )


def break_free(play: Play, act: Act, victim: Fighter) -> None:
    victim.turn.used += (Special.BREAK_FREE,)
    mark = state_chosen(own_ways_out(victim), act)
    _struggle(play, victim, victim, mark, own_feat(play.fight, act, victim, mark), karma=act.karma)


def free_another(play: Play, blow: Blow) -> None:
    # Another of the same group may have done it already.
    if marks := ways_to_help(blow.target):
        mark = state_chosen(marks, blow.act)
        feat = helpers_feat(blow, mark)
        _struggle(play, blow.actor, blow.target, mark, feat, karma=blow.act.karma)


def defies(play: Play, victim: Fighter) -> bool:
    """Whether someone controlled throws off an order that risks their life. It takes no action."""
    mark = victim.mark_with(Flag.CONTROLLED)
    if mark is None or mark.way_out is not WayOut.RESIST:
        return False
    feat = own_feat(play.fight, Act(actors=()), victim, mark)
    return _struggle(play, victim, victim, mark, feat, karma=False, names=("resist",))


def _struggle(
    play: Play,
    roller: Fighter,
    victim: Fighter,
    mark: Mark,
    feat: Feat | None,
    *,
    karma: bool,
    names: tuple[str, ...] = ("resist", "attack"),
) -> bool:
    roll, success = None, feat is None or feat.need is Need.AUTOMATIC
    if feat and feat.need.color:
        roll = play.roll_for(roller, play.named(*names), feat, declared=karma)
        success = roll.success
    helper = None if roller is victim else roller.who
    stat = stat_to_escape(mark) if feat else None
    play.events.append(Struggled(victim.who, mark.name, success, helper, stat, roll, mark.source))
    if success:
        end_state(play, victim, mark, quietly=True)
    return success
