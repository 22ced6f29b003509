"""States, uses, triggers and traits in plain words. `rules.descriptions` words all the rest.

What lies inside something follows it as a sentence of its own, so that nothing nests.
"""

from collections.abc import Callable, Iterable
from typing import assert_never

import msgspec

from rules import mechanics as kinds
from rules.attack_forms import DamageClass
from rules.editions import Edition
from rules.mechanics import Aim, Flag, Lasts, Mechanic, Moment, Restriction, Spread, Tag, Warding
from rules.power_terms import FLAGS, HAZARD_WORDS, LIMITS, MOMENTS, SPREADS, WAYS_OUT
from rules.ranks import rank_of, shifted_score
from rules.stats import Stat
from rules.wording import counted, listed, mid_sentence, signed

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

_ONE = {
    Aim.FOE: "a foe",
    Aim.ANYONE: "the target",
    Aim.FRIEND: "a friend",
    Aim.SELF_OR_FRIEND: "the user or a friend",
    Aim.SELF: "the user",
}
_EACH = {
    Aim.FOE: "each chosen foe",
    Aim.FRIEND: "each chosen friend",
    Aim.SELF_OR_FRIEND: "the user or any chosen friend",
}
_OTHER_PARTY = {Moment.BREAKS: "its maker", Moment.IS_HIT: "the attacker"}


def _joined(parts: Iterable[str], between: str = " ") -> str:
    return between.join(filter(None, parts))


def _sentences(*parts: str) -> str:
    return _joined((part[:1].upper() + part[1:] for part in parts), ". ")


def _harms(against: Iterable[DamageClass], tags: Iterable[Tag], *more: str) -> str:
    hazards = (HAZARD_WORDS.get(tag, tag.replace("_", " ")) for tag in tags)
    return listed([*against, *hazards, *filter(None, more)])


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

    def points(self, of: str) -> str:
        """`20 Health`, or `Health equal to the power's rank`."""
        return f"{of} equal to {self.amount}" if self.number is None else f"{self.number} {of}"

    def stats(self, stats: Iterable[Stat]) -> str:
        return listed([*dict.fromkeys(map(self.edition.full_name, stats))])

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
                return f"Immune to {_harms(against, tags, 'holds' * holds)}{but}"
            case kinds.Ward():
                return self._ward(mechanic)
            case kinds.Frailty(against, tags, columns):
                return f"Takes {signed(columns)} CS damage from {_harms(against, tags)}"
            case kinds.Reach(areas):
                return f"Melee and wrestling reach {counted(areas, 'area')}"
            case kinds.Luck(good, on_attackers, every):
                rolls = "attackers’ rolls" if on_attackers else "their own rolls"
                often = f"one in {every} of " if every > 1 else ""
                die = "higher" if good else "lower"
                return f"The {die} die counts as the tens on {often}{rolls}"
            case kinds.Basis(stat):
                return f"Works at the rank of {self.stats([stat])}"
            case kinds.Limit():
                return _limit(mechanic)
            case kinds.Ammunition():
                return _ammunition(mechanic)
            case kinds.Use():
                return self._use(mechanic)
            case kinds.Toggle(state, starts_on):
                how = "On unless switched off" if starts_on else "Switch on"
                traits, more = self._inside(state)
                ends = self._ends(state, fight="for the fight")
                name = f"{how}: {mid_sentence(state.name)}"
                return _sentences(name, traits, *more, ends and f"It lasts {ends}")
            case kinds.Trigger():
                return self._trigger(mechanic, [mechanic.moment])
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
        above = f"if its rank is above {self.stats([tier.above])}" if tier.above else ""
        when = _joined([band, above], ", ")
        return _sentences(_joined([when, self.all_of(tier.gives)], ": "))

    def _rerank(self, rule: kinds.Rerank) -> str:
        what, rank = self.stats(rule.on) or "a chosen ability", self.at(rule.number).rank
        if rule.columns < 0:
            text = f"{signed(rule.columns)} CS to {what}"
        elif rule.lowers:
            text = f"Lowers {what} to {rank}"
        else:
            least = f", by at least {rule.columns} CS" if rule.columns else ""
            text = f"Raises {what} to {rank}{least}"
        fed = f"and the points lost go to {self.stats(rule.feeds)}" if rule.feeds else ""
        return _joined([text, fed, "with Health to match" * rule.moves_health], ", ")

    def _ward(self, ward: kinds.Ward) -> str:
        what, own = _harms(ward.against, ward.tags), self.at(ward.amount)
        if not what and ward.does is Warding.RESIST:
            return "Resists one kind of harm, once its owner names it"
        if not what:
            return f"Resistance {self._size} against energy, until its owner names a kind"
        damage = f"{what} damage, up to {own.amount},"
        return {
            Warding.RESIST: f"Resistance {own._size} against {what}",
            Warding.ABSORB: f"Is healed by {damage} even past full Health",
            Warding.REFLECT: f"Stops {damage} and sends it at a foe",
        }[ward.does]

    @property
    def _size(self) -> str:
        return f"of {self.amount}" if self.number is None else self.amount

    def _inside(self, state: kinds.State) -> tuple[str, list[str]]:
        """What a state does: its short traits as one list, and the rest as sentences."""
        plain = Wording(self.number, 0, self.edition, self.inner)
        traits, more = [], []
        moments: dict[tuple[kinds.Use, str], list[kinds.Trigger]] = {}
        for part in state.gives:
            if isinstance(part, kinds.Trigger):
                moments.setdefault((part.use, _struck_by(part)), []).append(part)
            elif isinstance(part, kinds.Tier | kinds.Use | kinds.Toggle):
                more.append(plain.line(part))
            else:
                traits.append(part)
        more += (plain._trigger(same[0], [t.moment for t in same]) for same in moments.values())
        if state.fades:
            more.append(f"It is {state.fades} CS weaker each turn")
        if state.way_out is kinds.WayOut.ESCAPE and self.number is not None:
            more.append(f"It holds with {self.rank} Strength")
        shift = f"{signed(state.columns)} CS on all rolls" if state.columns else ""
        return _joined([shift, self.all_of(traits)], "; "), more

    def _ends(self, state: kinds.State, *, fight: str = "") -> str:
        hours = self.at(state.count)
        lasting = {
            Lasts.TURNS: f"for {_turns(state.count)}",
            Lasts.BREATH: "for as long as a held breath",
            Lasts.HOURS: f"for {hours.points('hour' if hours.number == 1 else 'hours')}",
            Lasts.FIGHT: fight,
        }.get(state.lasts, "")
        lasting = _joined([lasting, "while kept up" * state.kept_up], ", ")
        return _joined([lasting, WAYS_OUT.get(state.way_out, "")], " or ")

    def _trigger(self, trigger: kinds.Trigger, moments: list[Moment]) -> str:
        use = trigger.use
        when = listed([mid_sentence(MOMENTS[moment]) for moment in dict.fromkeys(moments)])
        rank = "the hit" if trigger.moment is Moment.BREAKS else ""
        return self.at(use.number, use.columns)._outcome(use, when, _struck_by(trigger), rank)

    def _use(self, use: kinds.Use) -> str:
        own, (whom, touch) = self.at(use.number, use.columns), _whom(use)
        contact = ("a touch that hits" if touch else "a hit") if use.form else "a touch" * touch
        gates = _joined([contact, self._power_roll(use.roll) if use.roll else ""], " and ")
        # With no number, a state's own mechanics cannot show that the rank is shifted.
        shifted = own.number is None and use.columns and use.result(kinds.Give, kinds.Fill)
        text = _sentences(
            own._outcome(use, gates and f"on {gates}", whom),
            *(_needs(use.roll) if use.roll else ()),
            "It works only on a machine" * (use.only_on == (Flag.MACHINE,)),
            f"It works at {signed(use.columns)} CS" if shifted and not use.resisted_by else "",
            f"A hero pays {use.karma} Karma" if use.karma else "",
            "Each reuse within an hour is −1 CS" * use.tiring,
            "Whoever resists is safe for a day" * use.one_try_a_day,
        )
        return titled(use.name, text, stunt=use.stunt)

    def _power_roll(self, roll: kinds.PowerRoll) -> str:
        what = f"the user’s {self.stats([roll.stat])} roll" if roll.stat else "a power roll"
        which = f"the {'lowest' if roll.lowest else 'highest'} of " * (len(roll.against) > 1)
        return f"{what} against {which}{self.stats(roll.against)}" if roll.against else what

    def _outcome(self, use: kinds.Use, when: str, whom: str, rank: str = "") -> str:
        """`rank` stands in for the use's own, where that is not what is resisted."""
        about = "" if use.aim is Aim.SELF else "them" if use.resisted_by else whom
        befalls = [*filter(None, map(self._result, use.results))]
        aside = [_aside(r, about) for r in use.results if isinstance(r, kinds.Ask | kinds.Bring)]
        text = listed(befalls)
        if use.resisted_by:
            roll = f"rolls {self.stats([use.resisted_by])} against {rank or self.rank}"
            text = f"{roll} or {text}" if text else roll
        joint = ", and " if befalls else ", or "
        text = _joined([when, _joined([text and f"{whom} {text}", listed(aside)], joint)], ", ")
        notes: list[str] = []
        for result in use.results:
            if isinstance(result, kinds.Give | kinds.Fill):
                traits, more = self._inside(result.state)
                if traits and result is use.results[-1] and not aside:
                    text = f"{text}: {traits}"
                elif traits:
                    notes.append(f"{result.state.name}: {traits}")
                notes += more
            elif isinstance(result, kinds.Carry):
                notes.append("The user can take along all that they can lift")
                notes.append(
                    "A passenger rolls Endurance or is stunned for 1 turn" * result.jarring
                )
        return _sentences(text, *notes)

    def _result(self, result: kinds.Result) -> str:  # noqa: C901 (one branch for each kind)
        """What befalls the target, who is always one person. Blank for a result that does not."""
        match result:
            case kinds.Hurt(deals, columns, armor_counts, drains):
                text = f"takes {self.at(None, columns).points(f'{deals} damage')}"
                return text + ", less armor" * armor_counts + ", which heals the user" * drains
            case kinds.Mend(daily, endurance):
                healed = f"regains Health, up to {self.amount}{' a day' * daily}, or stops dying"
                return "regains a lost rank of Endurance" if endurance else healed
            case kinds.Transfer(to_user):
                way = "passes damage to the user" if to_user else "takes over a friend’s damage"
                return f"{way}, up to {self.amount}"
            case kinds.Daze(turns, knocks_out):
                return f"is {'out cold' if knocks_out else 'stunned'} for {_turns(turns)}"
            case kinds.Weaken():
                return "loses a rank of Endurance"
            case kinds.Jolt():
                return "makes a slam check and a stun check"
            case kinds.Give(state) | kinds.Fill(state):
                return _joined([f"is {mid_sentence(state.name)}", self._ends(state)])
            case kinds.Renew():
                return "goes through it all again"
            case kinds.End(tags, falling):
                ends = f"is rid of the effects of {_harms((), tags)}" if tags else ""
                return _joined([ends, "stops falling" * falling], " and ") or "is rid of nothing"
            case kinds.Borrow(takes):
                way = "loses one power to" if takes else "has one power copied by"
                return f"{way} the user for 1d10 turns, at no more than {self.rank}"
            case kinds.Carry():
                return "goes anywhere, even out of a hold"
            case kinds.Ask() | kinds.Bring():
                return ""
            case _:
                assert_never(result)


def _aside(result: kinds.Ask | kinds.Bring, about: str) -> str:
    if isinstance(result, kinds.Ask):
        return _joined(["the Judge privately answers a question", about and f"about {about}"])
    shift = f" at {signed(result.columns)} CS" if result.columns else ""
    most = f"and can have {result.most} at once" if result.most > 1 else "one at a time"
    return f"the user brings in {'a copy' if result.copy else 'a chosen NPC'}{shift}, {most}"


def _needs(roll: kinds.PowerRoll) -> list[str]:
    cases = zip(roll.needs or (), ("a lower rank", "an equal", "a higher"), strict=False)
    needs = [f"{need} against {case}" for need, case in cases]
    needs += [f"{roll.screened} against a screen"] if roll.screened else []
    return [f"The roll is {listed(needs)}"] if needs else []


def _struck_by(trigger: kinds.Trigger) -> str:
    if trigger.use.aim is Aim.SELF:
        return "the character"
    return _OTHER_PARTY.get(trigger.moment, "the target")


def _whom(use: kinds.Use) -> tuple[str, bool]:
    """Who is reached, as a singular subject, and whether that is by a touch."""
    touch = use.range == 0 or bool(use.range is None and use.form and not use.form.row.ranged)
    within = f"within {counted(use.range, 'area')}" if use.range else ""
    if use.spread is Spread.AROUND:
        return f"everyone else {'in the same area' if touch else within or 'in range'}", False
    if use.aim is Aim.SELF and use.spread is Spread.ONE:
        return _ONE[use.aim], False
    whom = {
        Spread.ONE: _ONE[use.aim],
        Spread.BURST: "each of up to three together",
        Spread.AREA: "anyone in an area" if use.result(kinds.Fill) else SPREADS[Spread.AREA],
        Spread.CHOSEN: _EACH.get(use.aim, "each one chosen"),
    }[use.spread]
    return _joined([whom, within]), touch


def titled(name: str, text: str, *, stunt: bool) -> str:
    title = f"{name} (stunt)" if stunt else name
    return f"{title}. {text}" if title else text


def _turns(turns: int | None) -> str:
    return "1d10 turns" if turns is None else counted(turns, "turn") if turns else "this turn"


def _limit(limit: kinds.Limit) -> str:
    if limit.rule is Restriction.SHOTS:
        return f"{counted(limit.uses, 'shot')}, where ammunition is counted"
    if limit.rule is not Restriction.CHARGES:
        return LIMITS[limit.rule]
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
