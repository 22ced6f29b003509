"""One run of the engine: its dice, its events, and the questions that can interrupt it.

An interrupted action is not suspended. It is run again from the start, with the dice thrown so
far and the answers given so far, so all that has to be stored is plain data.
"""

from collections.abc import Callable, Mapping
from enum import StrEnum

import msgspec

from rules import karma
from rules.attack_forms import AttackForm
from rules.combat.state import Fight, Fighter
from rules.dice import Dice
from rules.events import Who
from rules.feats import Feat, Roll
from rules.harm.marks import Mark
from rules.harm.scene import Scene
from rules.harm.vitals import Body, after_turns
from rules.mechanics import Moment, Tag, Trigger
from rules.ready import Ready
from rules.table import Color

ROLL = "roll"
APPROVE = "approve"
REJECT = "reject"
LET_IT_STAND = "let_it_stand"
HOLD_BACK = "hold_back"
NOBODY = "nobody"
_NO_IDS: frozenset[str] = frozenset()


class Topic(StrEnum):
    APPROVAL = "approval"
    DEFENSE = "defense"
    DECLARE_KARMA = "declare_karma"
    SPEND_KARMA = "spend_karma"
    HOLD_BACK = "hold_back"
    REFLECT = "reflect"
    """The choices are fighters' ids, and `NOBODY`."""
    STEP_IN = "step_in"
    """Who takes a blow for a bystander. The choices are `NOBODY` and fighters' ids."""
    SLAM_INTO = "slam_into"
    """Where a slam sends its victim. The choices are things' ids, and `NOBODY`."""


class Question(msgspec.Struct, frozen=True, kw_only=True):
    key: str
    topic: Topic
    fighter: str
    choices: tuple[str, ...]
    """The first is what happens if nobody has a preference."""
    purpose: str = ""
    """The name of the roll at stake: attack, defense, check, zero_health and so on."""
    mortal: bool = False
    """Failing it means dying."""
    die: str = ""
    """The name under which a real die given with the answer is used."""
    attackers: tuple[Who, ...] = ()
    form: AttackForm | None = None
    feat: Feat | None = None
    roll: Roll | None = None
    offers: tuple[karma.Offer, ...] = ()


class Answer(msgspec.Struct, frozen=True):
    choice: str
    karma: bool = False


Policy = Callable[[Question], Answer]


def by_default(question: Question) -> Answer:
    return Answer(question.choices[0])


class Firing(msgspec.Struct, frozen=True):
    """A trigger that has been set off, and waits for the action to finish."""

    bearer: Fighter
    trigger: Ready[Trigger]
    other: Fighter | None = None
    mark: Mark | None = None
    """The state that carries it."""


class Interrupted(Exception):  # noqa: N818
    def __init__(self, question: Question) -> None:
        self.question = question


class Play(Scene):
    __slots__ = (
        "answers",
        "bounces",
        "broken",
        "by_judge",
        "defended",
        "due",
        "fight",
        "held_back",
        "no_karma_for",
        "noticed",
        "policy",
        "sweep",
        "thrown",
        "triggering",
    )

    def __init__(
        self,
        fight: Fight,
        dice: Dice,
        *,
        by_judge: bool = True,
        answers: Mapping[str, Answer] | None = None,
        policy: Policy | None = None,
    ) -> None:
        super().__init__(dice, fight.options, fight.now, fight.edition)
        self.fight = fight
        self.by_judge = by_judge
        self.policy = policy
        self.next_action()
        if answers:
            self.answers.update(answers)

    def next_action(self) -> None:
        """Forgets all that lasts for one action."""
        self.events, self.suffix = [], ""
        self.answers: dict[str, Answer] = {}
        self.no_karma_for = _NO_IDS
        """The blindsided."""
        self.defended = _NO_IDS
        self.noticed: dict[str, bool] = {}
        """For each target of an ambush, whether they saw it coming."""
        self.sweep: Roll | None = None
        """The one roll of an attack on several targets."""
        self.held_back = False
        """That roll has been lowered with Karma."""
        self.due: list[Firing] = []
        self.broken: list[tuple[Fighter, Mark, int]] = []
        """Barriers, with the damage that broke them. Each shelters all until the action ends."""
        self.bounces = 0
        self.thrown: dict[str, int] = {}
        self.triggering = False
        """A trigger may use a real die that the action itself had no use for."""

    @property
    def fight_id(self) -> str:
        return self.fight.id

    def die(self, sides: int, name: str) -> int:
        """A replay finds each die by its name, so a name that comes again is numbered."""
        if self.suffix and not self._is_spare(name):
            name += self.suffix
        if name not in self.thrown:
            self.thrown[name] = 1
            return self.dice.roll(sides, name)
        self.thrown[name] += 1
        return self.dice.roll(sides, f"{name}#{self.thrown[name]}")

    def named(self, *names: str) -> str:
        """Of the names that one die goes by, the one that a real die was given for, or the last."""
        given = (n for n in names if self.dice.has(n + self.suffix) or self._is_spare(n))
        return next(given, names[-1])

    def _is_spare(self, name: str) -> bool:
        return self.triggering and self.dice.has(name) and name not in self.thrown

    def set_off(
        self,
        bearer: Fighter,
        moment: Moment,
        other: Fighter | None = None,
        *,
        item: str = "",
        tags: frozenset[Tag] = frozenset(),
    ) -> None:
        """With `item`, only the triggers of that power, gear or state."""
        for trigger in bearer.profile.kit.triggers:
            rule = trigger.rule
            if rule.moment is moment and item in ("", trigger.item) and tags.issuperset(rule.when):
                mark = next((mark for mark in bearer.marks if mark.id == trigger.item), None)
                self.due.append(Firing(bearer, trigger, other, mark))

    def ran_out(self, body: Body, mark: Mark) -> None:
        self.set_off(self.fight.fighters[body.who.id], Moment.RUNS_OUT, item=mark.id)

    def after(self, turns: int) -> int:
        return after_turns(self.now, turns)

    def ask(self, question: Question) -> Answer:
        if question.key not in self.answers:
            if self.policy is None:
                raise Interrupted(question)
            self.answers[question.key] = self.policy(question)
        return self.answers[question.key]

    def can_spend(self, fighter: Fighter) -> bool:
        """Nothing may wait on a hidden fighter: the table would notice the pause."""
        barred = fighter.who.hidden or fighter.id in self.no_karma_for
        return not barred and fighter.purse.balance >= karma.STAKE

    def roll_for(
        self,
        fighter: Fighter,
        name: str,
        feat: Feat,
        *,
        declared: bool = False,
        form: AttackForm | None = None,
    ) -> Roll:
        roll = feat.roll(self.die(100, name))
        if fighter.profile.kit.luck:
            fighter.count_roll()
        if not declared:
            return roll
        karma.check_declaration(feat, fighter.purse.balance)
        offers = karma.offers(feat, roll.die, fighter.purse.balance)
        fighter.purse.balance -= karma.STAKE
        cost = karma.STAKE
        if len(offers) > 1:
            question = Question(
                key=f"spend:{name}{self.suffix}",
                topic=Topic.SPEND_KARMA,
                fighter=fighter.id,
                choices=tuple(offer.color for offer in offers),
                purpose=name,
                form=form,
                roll=roll,
                offers=offers,
            )
            cost = karma.price_of(Color(self.ask(question).choice), offers)
            fighter.purse.balance -= cost - karma.STAKE
        return feat.roll(roll.die, cost)

    def offer_karma(
        self, fighter: Fighter, name: str, feat: Feat, *, wanted: bool, mortal: bool = False
    ) -> Roll:
        """A roll that its fighter did not choose to make."""
        declared = False
        if wanted and self.can_spend(fighter):
            question = Question(
                key=f"declare:{name}{self.suffix}",
                topic=Topic.DECLARE_KARMA,
                fighter=fighter.id,
                choices=(ROLL,),
                purpose=name,
                mortal=mortal,
                die=name + self.suffix,
                feat=feat,
            )
            declared = self.ask(question).karma
        return self.roll_for(fighter, name, feat, declared=declared)

    def roll_for_life(self, body: Body, name: str, feat: Feat) -> Roll:
        fighter = self.fight.fighters[body.who.id]
        return self.offer_karma(fighter, name, feat, wanted=fighter.habits.ask_karma, mortal=True)
