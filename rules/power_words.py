"""States, uses, triggers and traits in plain words. `rules.descriptions` words all the rest."""

from collections.abc import Callable, Iterable
from typing import assert_never

import msgspec

from rules import mechanics as kinds
from rules.attack_forms import DamageClass
from rules.editions import Edition
from rules.mechanics import Aim, Flag, Lasts, Mechanic, Moment, Restriction, Spread, Tag, Warding
from rules.ranks import rank_of, shifted_score
from rules.stats import Stat
from rules.wording import counted, mid_sentence, signed

Described = (
    kinds.Has
    | kinds.Exposure
    | kinds.Rerank
    | kinds.Immunity
    | kinds.Ward
    | kinds.Frailty
    | kinds.Reach
    | kinds.Luck
    | kinds.Basis
    | kinds.Limit
    | kinds.Ammunition
    | kinds.Use
    | kinds.Toggle
    | kinds.Trigger
    | kinds.Tier
)

FLAGS = {
    Flag.HELPLESS: "Can neither act nor defend",
    Flag.CANNOT_ACT: "Can only move and defend",
    Flag.CANNOT_MOVE: "Cannot move",
    Flag.CANNOT_STRIKE: "Makes no physical or energy attack",
    Flag.HELD: "Is held fast",
    Flag.POWERLESS: "Has no powers",
    Flag.CONTROLLED: "Fights for the user",
    Flag.CONJURED: "Serves the user, and vanishes on dropping",
    Flag.AFRAID: "Will not attack, and may flee",
    Flag.ENRAGED: "Attacks whoever is nearest",
    Flag.CHARMED: "Will not attack the user",
    Flag.UNSEEN: "Blindsides each foe once",
    Flag.NEEDS_NO_SIGHT: "Needs no sight to find a foe",
    Flag.SEES_IN_THE_DARK: "Sees in the dark",
    Flag.NEVER_BLINDSIDED: "Cannot be blindsided",
    Flag.NEVER_DROWNS: "Never drowns",
    Flag.CANNOT_DIE: "Cannot die, but loses all Karma instead",
    Flag.MACHINE: "Is a machine",
    Flag.CHANGES_FORM: "Changes to an alternate form",
}
HAZARD_WORDS = {tag: tag.value for tag in kinds.HAZARDS} | {
    Tag.MENTAL: "mental powers",
    Tag.EMOTION: "emotional powers",
    Tag.TOXIN: "toxins",
    Tag.SENSORY: "attacks on the senses",
    Tag.CORROSIVE: "corrosives",
}
SPREADS = {
    Spread.ONE: "",
    Spread.BURST: "up to three together",
    Spread.AREA: "everyone in an area",
    Spread.AROUND: "everyone else in range",
    Spread.CHOSEN: "any number",
}
_AIMS = {
    Aim.FOE: "a foe",
    Aim.ANYONE: "anyone",
    Aim.FRIEND: "a friend",
    Aim.SELF_OR_FRIEND: "self or a friend",
    Aim.SELF: "",
}
_ANY_NUMBER = {
    Aim.FOE: "any number of foes",
    Aim.FRIEND: "any number of friends",
    Aim.SELF_OR_FRIEND: "self and any friends",
}
MOMENTS = {
    Moment.BEGINS: "At first",
    Moment.EACH_TURN: "Each turn",
    Moment.RUNS_OUT: "When it runs out",
    Moment.BREAKS: "When it breaks",
    Moment.IS_HIT: "When hit",
    Moment.HITS: "On a hit",
    Moment.IS_USED: "After each use",
}
_OTHER_PARTY = {Moment.BREAKS: "for its maker", Moment.IS_HIT: "for the attacker"}
WAYS_OUT = {
    kinds.WayOut.RESIST: "until resisted",
    kinds.WayOut.ESCAPE: "until escaped or broken",
    kinds.WayOut.ACTION: "until an action ends it",
    kinds.WayOut.AID: "until treated",
}
_LIMITS = {
    Restriction.TOUCH: "Only by touch",
    Restriction.ALWAYS_ON: "Cannot be switched off",
    Restriction.ITEM: "In an item that can be grabbed away",
    Restriction.HANDS: "Useless while holding someone or held",
    Restriction.FULL_STRENGTH: "Cannot be held back",
    Restriction.UNRELIABLE: "Fails on 1 to 5 of a d10",
    Restriction.LIVING_ONLY: "Does nothing to machines",
    Restriction.MACHINES_ONLY: "Works only on machines",
}


def _joined(parts: Iterable[str], between: str = " ") -> str:
    return between.join(filter(None, parts))


def _harms(against: Iterable[DamageClass], tags: Iterable[Tag]) -> str:
    return ", ".join([*against, *(HAZARD_WORDS.get(tag, tag.replace("_", " ")) for tag in tags)])


class Wording(msgspec.Struct, frozen=True):
    number: int | None
    """That of the power that carries the mechanic, where it is known."""
    columns: int
    """How far an unknown number has been shifted."""
    edition: Edition
    inner: Callable[[Mechanic, int | None], str]
    """Words any mechanic at a number."""

    def at(self, stated: int | None = None, columns: int = 0) -> "Wording":
        number = self.number if stated is None else stated
        if number is None:
            return Wording(None, self.columns + columns, self.edition, self.inner)
        return Wording(shifted_score(number, columns), 0, self.edition, self.inner)

    @property
    def amount(self) -> str:
        shift = f" {signed(self.columns)} CS" if self.columns else ""
        return f"the power's rank{shift}" if self.number is None else str(self.number)

    @property
    def rank(self) -> str:
        return self.amount if self.number is None else rank_of(self.number).label

    def stats(self, stats: Iterable[Stat], between: str = " and ") -> str:
        return between.join(dict.fromkeys(map(self.edition.full_name, stats)))

    def all_of(self, mechanics: Iterable[Mechanic]) -> str:
        return _joined((mid_sentence(self.inner(each, self.number)) for each in mechanics), "; ")

    def line(self, mechanic: Described) -> str:  # noqa: C901 (one branch for each kind)
        """Blank for a tier that the power's number is not in."""
        match mechanic:
            case kinds.Has(flag):
                return FLAGS[flag]
            case kinds.Exposure():
                whose = "by or against" if mechanic.both_ways else "against"
                what = "ranged attacks" if Tag.RANGED in mechanic.when else "attacks"
                return f"{signed(mechanic.columns)} CS on {what} {whose} them"
            case kinds.Rerank():
                return self._rerank(mechanic)
            case kinds.Immunity(against, tags, holds, unless):
                but = f", but not to {_harms((), unless)}" if unless else ""
                return f"Immune to {_joined([_harms(against, tags), 'holds' * holds], ', ')}{but}"
            case kinds.Ward():
                return self._ward(mechanic)
            case kinds.Frailty(against, tags, columns):
                return f"Takes {signed(columns)} CS damage from {_harms(against, tags)}"
            case kinds.Reach(areas):
                return f"Melee and wrestling reach {counted(areas, 'area')}"
            case kinds.Luck(good, on_attackers, every):
                rolls = "attackers’ rolls" if on_attackers else "own rolls"
                often = f"one in {every} of " if every > 1 else ""
                return f"The {'higher' if good else 'lower'} die is the tens on {often}{rolls}"
            case kinds.Basis(stat):
                return f"Works at the rank of {self.stats([stat])}"
            case kinds.Limit():
                return _limit(mechanic)
            case kinds.Ammunition():
                return _ammunition(mechanic)
            case kinds.Use():
                return self._use(mechanic)
            case kinds.Toggle(state, starts_on):
                return (
                    f"{'On unless switched off' if starts_on else 'Switch on'}: {self.state(state)}"
                )
            case kinds.Trigger(moment, use):
                who = "" if use.aim is Aim.SELF else _OTHER_PARTY.get(moment, "")
                own, rank = self.at(use.number, use.columns), "the hit" * (moment is Moment.BREAKS)
                return own.outcome(use, MOMENTS[moment], who, rank=rank)
            case kinds.Tier():
                return self._tier(mechanic)
            case _:
                assert_never(mechanic)

    def _tier(self, tier: kinds.Tier) -> str:
        if self.number is not None and not tier.holds(self.number):
            return ""
        band = ""
        if self.number is None and (tier.least or tier.most is not None):
            top = "up" if tier.most is None else f"to {rank_of(tier.most).label}"
            bottom = rank_of(max(tier.least, 1)).label
            band = f"at {bottom}" if top == f"to {bottom}" else f"from {bottom} {top}"
        when = _joined([band, f"if above {self.stats([tier.above])}" if tier.above else ""], ", ")
        text = _joined([when, self.all_of(tier.gives)], ": ")
        return text[:1].upper() + text[1:]

    def _rerank(self, rule: kinds.Rerank) -> str:
        what, rank = self.stats(rule.on) or "A chosen ability", self.at(rule.number).rank
        if rule.columns < 0:
            text = f"{what} {signed(rule.columns)} CS"
        elif rule.lowers:
            text = f"{what} down to {rank}"
        else:
            least = f" or by {rule.columns} CS, whichever is more" if rule.columns else ""
            text = f"{what} up to {rank}{least}"
        fed = f"the points lost going to {self.stats(rule.feeds)}" if rule.feeds else ""
        text = _joined([text, fed, "with Health to match" * rule.moves_health], ", ")
        # An ability's name keeps its capital in the middle of a sentence.
        return f"Has {mid_sentence(text) if not rule.on else text}"

    def _ward(self, ward: kinds.Ward) -> str:
        what, amount = _harms(ward.against, ward.tags), self.at(ward.amount).amount
        if not what and ward.does is Warding.RESIST:
            return "Resists nothing until its owner names what"
        if not what:
            return f"Resistance {self.amount} against energy, until its owner names a kind"
        return {
            Warding.RESIST: f"Resistance {amount} against {what}",
            Warding.ABSORB: f"Is healed by up to {amount} of {what} damage, even past full Health",
            Warding.REFLECT: f"Stops up to {amount} of {what} damage, and sends it at a foe",
        }[ward.does]

    def state(self, state: kinds.State, *, own: bool = True) -> str:
        shift = f"{signed(state.columns)} CS on all rolls" if state.columns else ""
        fading = f"{state.fades} CS weaker each turn" if state.fades else ""
        does = _joined([shift, self.all_of(state.gives), fading], "; ")
        lasting = {
            Lasts.TURNS: f"for {_turns(state.count)}",
            Lasts.BREATH: "for as long as a held breath",
            Lasts.HOURS: f"for {self.at(state.count).amount} hours",
            Lasts.FIGHT: "for the fight" if own else "",
        }.get(state.lasts, "")
        way_out = WAYS_OUT.get(state.way_out, "")
        if state.way_out is kinds.WayOut.ESCAPE and self.number is not None:
            way_out += f" against {self.rank} Strength"
        ends = [lasting, "while kept up" * state.kept_up, way_out]
        return _joined([mid_sentence(state.name), f"({does})" if does else "", _joined(ends, ", ")])

    def _use(self, use: kinds.Use) -> str:
        own = self.at(use.number, use.columns)
        gates = [
            _whom(use),
            "only a machine" if use.only_on == (Flag.MACHINE,) else "",
            own._power_roll(use.roll) if use.roll else "",
            "on a hit" if use.form else "",
        ]
        # With no number, a state's own mechanics cannot show that the rank is shifted.
        shifted = own.number is None and use.columns and use.result(kinds.Give, kinds.Fill)
        prices = [
            f"It works at {signed(use.columns)} CS" if shifted and not use.resisted_by else "",
            f"A hero pays {use.karma} Karma" if use.karma else "",
            "Each reuse within an hour is −1 CS" * use.tiring,
            "Once resisted, not again for a day" * use.one_try_a_day,
        ]
        text = own.outcome(use, *gates)
        text = _joined([text[:1].upper() + text[1:], *prices], ". ")
        return titled(use.name, text, stunt=use.stunt)

    def _power_roll(self, roll: kinds.PowerRoll) -> str:
        what = f"on a roll of {self.stats([roll.stat])}" if roll.stat else "on a power roll"
        which = f"the {'lowest' if roll.lowest else 'highest'} of " * (len(roll.against) > 1)
        against = f"against {which}{self.stats(roll.against, ', ')}" if roll.against else ""
        cases = zip(roll.needs or (), ("lower", "equal", "higher"), strict=False)
        needs = [f"{need} if {case}" for need, case in cases]
        needs += [f"{roll.screened} against a screen"] if roll.screened else []
        return _joined([what, against, f"({', '.join(needs)})" if needs else ""])

    def outcome(self, use: kinds.Use, *gates: str, rank: str = "") -> str:
        """`rank` stands in for the use's own, where that is not what is resisted."""
        if use.resisted_by:
            stat = self.stats([use.resisted_by])
            gates = (*gates, f"unless {stat} resists {rank or self.rank}")
        results = _joined((self._result(result) for result in use.results), ", and ")
        return _joined([_joined(gates, ", "), results], ": ")

    def _result(self, result: kinds.Result) -> str:  # noqa: C901 (one branch for each kind)
        match result:
            case kinds.Hurt(deals, columns, armor_counts, drains):
                text = f"{self.at(None, columns).amount} in {deals} damage"
                return text + " less armor" * armor_counts + ", which heals the user" * drains
            case kinds.Mend(daily, endurance):
                healed = f"heals {self.amount}{' a day' * daily}, or saves the dying"
                return "a lost rank of Endurance returns" if endurance else healed
            case kinds.Transfer(to_user):
                way = "to the user" if to_user else "onto them from a friend"
                return f"moves up to {self.amount} damage {way}"
            case kinds.Daze(turns, knocks_out):
                return f"{'out cold' if knocks_out else 'stunned'} for {_turns(turns)}"
            case kinds.Weaken():
                return "a rank of Endurance lost"
            case kinds.Jolt():
                return "a slam check and a stun check"
            case kinds.Give(state):
                return self.state(state, own=False)
            case kinds.Fill(state):
                return f"whoever is there is {self.state(state, own=False)}"
            case kinds.Renew():
                return "it begins again"
            case kinds.End(tags, falling):
                ends = f"ends the effects of {_harms((), tags)}" if tags else ""
                return _joined([ends, "stops a fall" * falling], " and ")
            case kinds.Borrow(takes):
                verb = "takes" if takes else "copies"
                return f"the user {verb} one power, up to {self.rank}, for 1d10 turns"
            case kinds.Carry(jarring):
                jar = "; a passenger rolls Endurance or is stunned a turn" * jarring
                return f"goes anywhere and out of any hold, with all the user can lift{jar}"
            case kinds.Bring(copy, most, columns):
                shift = f" at {signed(columns)} CS" if columns else ""
                return f"brings in {'a copy' if copy else 'a chosen NPC'}{shift}, {most} at most"
            case kinds.Ask():
                return "the Judge answers a question in private"
            case _:
                assert_never(result)


def _whom(use: kinds.Use) -> str:
    touch = use.range == 0 or (use.range is None and use.form and not use.form.row.ranged)
    reach = "by touch" if touch else f"within {counted(use.range, 'area')}" if use.range else ""
    whom = SPREADS[use.spread] or _AIMS[use.aim]
    if use.spread is Spread.AROUND and reach:
        whom, reach = "everyone else", "in the same area" if touch else reach
    elif use.spread is Spread.AREA and use.result(kinds.Fill):
        whom = "an area"
    elif use.spread is Spread.CHOSEN:
        whom = _ANY_NUMBER.get(use.aim, whom)
    return _joined([f"on {whom}", reach]) if whom else ""


def titled(name: str, text: str, *, stunt: bool) -> str:
    title = f"{name} (stunt)" if stunt else name
    return f"{title}. {text}" if title else text


def _turns(turns: int | None) -> str:
    return "1d10 turns" if turns is None else counted(turns, "turn") if turns else "this turn"


def _limit(limit: kinds.Limit) -> str:
    if limit.rule is Restriction.SHOTS:
        return f"{counted(limit.uses, 'shot')}, where ammunition is counted"
    if limit.rule is not Restriction.CHARGES:
        return _LIMITS[limit.rule]
    period = {0: "ever", 1: "a day"}.get(limit.days, f"in {limit.days} days")
    return f"{counted(limit.uses, 'use')} {period}"


def _ammunition(load: kinds.Ammunition) -> str:
    parts = [
        "armor piercing" * load.piercing,
        f"{load.deals} damage" if load.deals and load.deals is not DamageClass.STUN else "",
        "stuns" * (load.deals is DamageClass.STUN),
        "" if load.damage is None else f"at {load.damage}",
        f"with {load.form.row.label.lower()} results" if load.form else "",
    ]
    return _joined([f"Guns can fire {load.name} rounds", _joined(parts, ", ")], ": ")
