from rules.dice import Dice
from rules.editions import CORE, Edition
from rules.events import Event
from rules.feats import Feat, Roll
from rules.harm.vitals import TURN, Body, Mark
from rules.options import Options


class Scene:
    """Where harm happens: the time, the table's rules, the dice, and what has happened so far."""

    __slots__ = ("dice", "edition", "events", "now", "options", "suffix")

    def __init__(self, dice: Dice, options: Options, now: int = 0, edition: Edition = CORE) -> None:
        self.dice = dice
        self.options = options
        self.now = now
        self.edition = edition
        self.events: list[Event] = []
        self.suffix = ""
        """Keeps dice's names apart when one action has several victims."""

    @property
    def fight_id(self) -> str:
        """Blank between fights."""
        return ""

    def after(self, turns: int) -> int:
        """When something ends that begins now and lasts so many turns."""
        return self.now + TURN * turns

    def die(self, sides: int, name: str) -> int:
        return self.dice.roll(sides, name + self.suffix)

    def d10(self, name: str) -> int:
        return self.die(10, name)

    def roll(self, name: str, feat: Feat) -> Roll:
        return feat.roll(self.die(100, name))

    def ran_out(self, body: Body, mark: Mark) -> None:
        """In a fight, that can set off a trigger."""

    def roll_for_life(self, body: Body, name: str, feat: Feat) -> Roll:
        """A roll that can kill. A fight first offers the chance to declare Karma."""
        return self.roll(name, feat)
