"""The tactic for a fight with more in it than blows. docs/judging.md says it in words."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from rules import mechanics as kinds
from rules.combat.actions import Act, Treat
from rules.combat.allowing import obstacle
from rules.combat.blow import Blow
from rules.combat.bringing import conjured_by
from rules.combat.freeing import own_feat, state_chosen
from rules.combat.moves import BREAK_FREE, ESCAPE, RELOAD, Move, own_ways_out, sheet_moves
from rules.combat.restraints import karma_price
from rules.combat.results import healing_due
from rules.combat.state import Defense, Fight, Fighter
from rules.editions import Edition
from rules.harm.marks import Setting
from rules.harm.prices import has_fired
from rules.harm.toggles import Flip
from rules.harm.vitals import Body, Vitals
from rules.hyper.exhaustive import is_exhausting
from rules.karma import STAKE
from rules.mechanics import Aim, Flag, Restriction, Spread, Tag, WayOut
from rules.odds.tactic import KARMA_KEPT_FOR_SURVIVAL, Tactic, in_the_fight
from rules.odds.worth import Option, options_against, times_left
from rules.profile import Profile
from rules.stats import Stat

FOES_IN_AN_AREA = 3
"""A simulation has no map, so an area takes in this many foes, and no friend."""
MOST_COPIES = 3


def needs_powers(fight: Fight) -> bool:
    """Whether anyone has more than `Tactic` knows of. That one is quicker."""
    return any(map(_has_more_than_blows, fight.fighters.values())) or fight.options.count_ammunition


def _has_more_than_blows(fighter: Fighter) -> bool:
    kit = fighter.profile.kit
    limited = any(limit.rule.rule is not Restriction.SHOTS for limit in kit.limits)
    if fighter.marks or limited or kit.toggles or kit.triggers or kit.wards or kit.immunities:
        return True
    return any(_takes_thought(move, fighter.edition) for move in sheet_moves(fighter))


def _takes_thought(move: Move, edition: Edition) -> bool:
    if move.form is None or not move.hurts or move.spread is not Spread.ONE:
        return True
    dodged_beforehand = edition.dodge_lasts_a_turn and edition.dodge_stats[move.form] is not None
    return dodged_beforehand or not edition.repeats(move.form)


class PowerTactic(Tactic):
    """Each fighter gets free, switches on, helps friends, and then attacks as `Tactic` does."""

    def __init__(self, fight: Fight, random: Random, *, karma: bool) -> None:
        self._random, self._karma = random, karma
        self._targets: dict[str, str] = {}
        self._done: set[tuple[object, ...]] = set()
        """What is done once a fight or once a turn, and has been."""
        # By profiles' ids. Each entry keeps its profiles, so that their ids are not used again.
        self._options: dict[tuple[int, ...], tuple[list[Option], Profile, Profile]] = {}
        self._support: dict[int, tuple[list[Move], Profile]] = {}
        self._used: dict[str, set[str]] = {key: set() for key in fight.fighters}
        self._may_dodge = {
            key
            for key, fighter in fight.fighters.items()
            if fighter.habits.defense is Defense.DODGE and not fighter.habits.always_dodges
        }
        """Those with no standing order about a dodge that is chosen beforehand."""
        self._switches = {
            key: self._worth_switching_on(fight, fighter) for key, fighter in fight.fighters.items()
        }

    def moves_used(self) -> dict[str, list[str]]:
        return {key: sorted(moves) for key, moves in self._used.items()}

    def forget_targets(self) -> None:
        super().forget_targets()
        self._done.clear()

    def _against(
        self, own: Profile, other: Profile, *, dodging: bool = False, dodged: bool = False
    ) -> list[Option]:
        key = (id(own), id(other), dodging, dodged)
        if key not in self._options:
            options = options_against(own, other, dodging=dodging, dodged=dodged)
            self._options[key] = (options, own, other)
        return self._options[key][0]

    def _edge(self, own: Profile, foes: list[Fighter], *, dodging: bool = False) -> float:
        """How much faster this one hurts the foes than they hurt back."""

        def harm(options: list[Option]) -> float:
            return max((option.harm for option in options), default=0)

        dealt = sum(harm(self._against(own, foe.profile, dodging=dodging)) for foe in foes)
        taken = sum(harm(self._against(foe.profile, own, dodged=dodging)) for foe in foes)
        return dealt / (taken + 0.01)

    def before_a_turn(self, fight: Fight) -> None:
        """A dodge that lasts the turn is made where it saves more harm than it costs."""
        if not fight.edition.dodge_lasts_a_turn:
            return
        up = [fighter for fighter in fight.fighters.values() if in_the_fight(fighter)]
        for fighter in (each for each in up if each.id in self._may_dodge):
            own, foes = fighter.profile, [other for other in up if fight.opposed(fighter, other)]
            edge = self._edge(own, foes, dodging=True)
            fighter.habits = replace(fighter.habits, always_dodges=edge > self._edge(own, foes))

    def _worth_switching_on(self, fight: Fight, actor: Fighter) -> list[str]:
        foes = [other for other in fight.fighters.values() if other.side is not actor.side]
        costly = {power.id for power in actor.usual.build.powers if is_exhausting(power)}
        chosen: list[str] = []
        best = self._edge(actor.usual, foes)
        for toggle in actor.usual.kit.toggles:
            if toggle.rule.starts_on:
                chosen.append(toggle.id)
            elif toggle.is_power and toggle.item not in costly:
                settings = tuple(Setting(key, True) for key in (*chosen, toggle.id))
                body = Body(actor.who, actor.usual, Vitals(settings=settings))
                if body.able and (edge := self._edge(body.profile, foes)) > best:
                    best = edge
                    chosen.append(toggle.id)
        return chosen

    def _first_time(self, *deed: object) -> bool:
        first = deed not in self._done
        self._done.add(deed)
        return first

    def action_for(self, fight: Fight, actor: Fighter) -> Act | Treat | None:
        kit = actor.profile.kit
        for key in self._switches.get(actor.id, ()):
            off = key not in kit.switched_on and any(key == toggle.id for toggle in kit.toggles)
            if off and self._first_time(actor.id, key, fight.turn):
                self._used[actor.id].add(key)
                return Treat((actor.id,), Flip(key, True))
        action = (
            _getting_free(fight, actor, at_any_odds=False)
            or next(self._helping(fight, actor), None)
            or self._attack(fight, actor)
            or _getting_free(fight, actor, at_any_odds=True)
        )
        if action is None and has_fired(actor):
            return Act(actors=(actor.id,), move=RELOAD.id)
        if action and actor.id in self._used:
            self._used[actor.id].add(action.move)
        return action

    def _helping(self, fight: Fight, actor: Fighter) -> Iterator[Act]:
        profile = actor.profile
        if not profile.kit.uses:
            return
        if id(profile) not in self._support:
            costly = {power.id for power in profile.build.powers if is_exhausting(power)}
            moves = (m for m in sheet_moves(actor) if m.use and not m.is_attack)
            self._support[id(profile)] = ([m for m in moves if m.item not in costly], profile)
        for move in self._support[id(profile)][0]:
            act = _healing(fight, actor, move) or _copying(fight, actor, move)
            if act is None and (actor.id, move.id) not in self._done:
                act = _strengthening(fight, actor, move)
            if act and _is_open(fight, actor, move):
                self._done.add((actor.id, move.id))
                yield act

    def _attack(self, fight: Fight, actor: Fighter) -> Act | None:
        side = fight.side_of(actor)
        foes = [
            other
            for other in fight.fighters.values()
            if fight.side_of(other) is not side and in_the_fight(other)
        ]
        if actor.has(Flag.CHARMED):
            charms = (mark for mark in actor.marks if mark.has(Flag.CHARMED))
            spared = {mark.source.id for mark in charms if mark.source}
            foes = [other for other in foes if other.id not in spared]
        target = fight.fighters.get(self._targets.get(actor.id, ""))
        option = self._best(fight, actor, target, len(foes)) if target in foes else None
        untried = foes.copy()
        while option is None and untried:
            target = untried.pop(self._random.randrange(len(untried)))
            option = self._best(fight, actor, target, len(foes))
        if option is None or target is None:
            return None
        self._targets[actor.id], move = target.id, option.move
        targets = [target]
        if move.spread is not Spread.ONE:
            targets += [other for other in foes if other is not target][: FOES_IN_AN_AREA - 1]
            if _is_a_grenade(move):
                self._done.add((actor.id, move.id))
        spare = actor.purse.balance - karma_price(actor, move) - KARMA_KEPT_FOR_SURVIVAL
        return Act(
            actors=(actor.id,),
            targets=tuple(each.id for each in targets),
            move=move.id,
            karma=self._karma and spare >= STAKE and move.weapon is not None,
        )

    def _best(self, fight: Fight, actor: Fighter, target: Fighter, foes: int) -> Option | None:
        hindered = not target.able or any(mark.hostile for mark in target.vitals.marks)
        best, most = None, 0.0
        for option in self._against(actor.profile, target.profile, dodged=target.turn.dodging):
            move = option.move
            worth = option.harm * times_left(actor, move) if actor.turn.haste else option.harm
            worth += 0 if hindered else option.hindrance
            if move.spread is not Spread.ONE:
                worth *= 0 if (actor.id, move.id) in self._done else min(foes, FOES_IN_AN_AREA)
            if worth > most and _is_open(fight, actor, move):
                best, most = option, worth
        return best

    def may_have_dropped_anyone(self, fight: Fight, actor: Fighter) -> bool:
        """A power can drop, turn or dismiss someone other than its target."""
        return True

    def anyone_can_be_hurt(self, fight: Fight) -> bool:
        up = [f for f in fight.fighters.values() if in_the_fight(f)]
        waking = [f for f in fight.fighters.values() if f.vitals.wakes_at is not None]
        return any(f.vitals.marks for f in up) or any(
            any(option.decides for option in self._against(actor.profile, target.profile))
            or (self._switches.get(actor.id) and not fight.turn)
            for actor in (*up, *waking)
            for target in up
            if actor.side is not target.side
        )


def _is_a_grenade(move: Move) -> bool:
    """One is thrown in a fight, since nothing counts them."""
    thrown = move.weapon is None or Tag.THROWN in move.weapon.tags
    return thrown and not move.is_power and move.spread is Spread.AREA


def _is_open(fight: Fight, actor: Fighter, move: Move) -> bool:
    affordable = karma_price(actor, move) <= actor.purse.balance
    return affordable and not obstacle(fight, actor, move, by_judge=True)


def _getting_free(fight: Fight, actor: Fighter, *, at_any_odds: bool) -> Act | None:
    """At once from a hold or from acid. The controlled try on every other turn."""
    if actor.hold and actor.hold.full:
        return Act(actors=(actor.id,), move=ESCAPE.id)
    if not actor.vitals.marks or BREAK_FREE.id in actor.turn.used:
        return None
    act = Act(actors=(actor.id,), move=BREAK_FREE.id)
    if not (marks := own_ways_out(actor)):
        return None
    mark = state_chosen(marks, act)
    feat = own_feat(fight, act, actor, mark)
    if feat and not feat.chance():
        return None
    pressing = mark.way_out is not WayOut.RESIST or (mark.has(Flag.CONTROLLED) and fight.turn % 2)
    return act if at_any_odds or pressing else None


def _friends(fight: Fight, actor: Fighter, move: Move) -> list[Fighter]:
    assert move.use is not None
    aim = move.use.rule.aim
    others = [f for f in fight.fighters.values() if f is not actor and fight.allied(actor, f)]
    selves = [actor] if aim in (Aim.SELF, Aim.SELF_OR_FRIEND) else []
    return selves if aim is Aim.SELF else [*selves, *(f for f in others if not f.withdrawn)]


def _healing(fight: Fight, actor: Fighter, move: Move) -> Act | None:
    """For the friend who is worst off, once that one is down to half."""
    rule = move.use.rule.result(kinds.Mend) if move.use else None
    if rule is None or rule.endurance:
        return None
    for friend in sorted(_friends(fight, actor, move), key=lambda each: each.health):
        act = Act(actors=(actor.id,), targets=(friend.id,), move=move.id)
        needy = friend.health * 2 <= friend.profile.health
        if needy and healing_due(Blow(fight, act, actor, friend, move), rule):
            return act
    return None


def _copying(fight: Fight, actor: Fighter, move: Move) -> Act | None:
    rule = move.use.rule.result(kinds.Bring) if move.use else None
    if rule is None or not rule.copy or move.id in actor.turn.used or actor.has(Flag.CONJURED):
        return None
    wanted = len(conjured_by(fight, actor, move.item)) < min(rule.most, MOST_COPIES)
    return Act(actors=(actor.id,), move=move.id) if wanted else None


def _strengthening(fight: Fight, actor: Fighter, move: Move) -> Act | None:
    """Protection for the whole side if there is one, or a boost to one's own Strength."""
    given = move.use.rule.result(kinds.Give) if move.use else None
    if given is None:
        return None
    gives = {type(rule) for rule in given.state.gives}
    friends = [friend for friend in _friends(fight, actor, move) if in_the_fight(friend)]
    if move.spread is Spread.CHOSEN:
        wanted = kinds.Protection in gives and any(friend is not actor for friend in friends)
    else:
        friends = [actor] if actor in friends else []
        wanted = bool(friends and gives & {kinds.Protection, kinds.Rerank})
    if not wanted:
        return None
    targets = tuple(friend.id for friend in friends)
    return Act(actors=(actor.id,), targets=targets, move=move.id, choice=Stat.STRENGTH)
