"""What a fighter has done this turn, and what they do unless told otherwise."""

from enum import StrEnum

import msgspec

from rules.editions import Edition
from rules.feats import Roll
from rules.ranks import Rank


class Defense(StrEnum):
    NONE = "none"
    DODGE = "dodge"
    EVADE = "evade"
    BLOCK = "block"
    CATCH = "catch"
    LURE = "lure"


STANCES = (Defense.EVADE, Defense.BLOCK)


class Declaration(msgspec.Struct, frozen=True):
    move: str
    target: str = ""
    note: str = ""


class Fall(msgspec.Struct, frozen=True):
    stories: int
    """Still to go."""
    surface: Rank
    turns: int = 0


class Turn(msgspec.Struct, kw_only=True, omit_defaults=True):
    """What a fighter has done this turn, and the little that carries over from earlier ones."""

    initiative: int | None = None
    place: tuple[int, ...] = ()
    """Sorts the order, highest first."""
    actions: int = 1
    acted: int = 0
    began_able: bool = False
    holding: bool = False
    declared: Declaration | None = None
    rolled_for_extra: bool = False
    attacked: bool = False
    guarding: bool = False
    """Evaded or blocked, which forfeits the turn's attacks."""
    stance: Defense | None = None
    """Which of the two. It meets every attack that it can for the rest of the turn."""
    fumbled: bool = False
    """Failed to change a declared action."""
    dodges: int = 0
    field_down: bool = False
    openings: dict[str, int] = {}
    """Columns against each foe, from last turn's evasions."""
    next_openings: dict[str, int] = {}
    followed_up: bool = False
    in_sight: int = 0
    """Earlier turns spent in this fight, not hidden."""
    overdue: int = 0
    """Turns begun since death fell due."""
    fall: Fall | None = None
    breathless: int | None = None
    """Turns gone without air."""
    used: tuple[str, ...] = ()
    """What may be done once a turn, and has been."""
    shielding: bool = False
    """Stands ready to take a blow for those whose `shielded_by` names this one."""
    shielded_by: str = ""
    owes: bool = False
    """Stepped in front of someone with no action left, and so loses the next turn's."""
    stifled: bool = False
    """The lack of air is a hazard's doing."""
    dodging: bool = False
    dodge: Roll | None = None
    """The one roll of a dodge that lasts the turn, once an attack has called for it."""
    evading: str = ""
    """The id of the one foe, where no more can be evaded."""
    haste: int = 0
    """Columns on each attack, for having tried for extra ones."""

    def __post_init__(self) -> None:
        # Stored without a stance, only an evasion has left openings.
        if self.guarding and self.stance is None:
            self.stance = Defense.EVADE if self.next_openings else Defense.BLOCK

    def take_stance(self, stance: Defense) -> None:
        self.guarding, self.stance, self.acted = True, stance, self.actions


class Habits(msgspec.Struct, frozen=True, kw_only=True):
    """Standing orders, so that the table need not wait for an answer."""

    defense: Defense = Defense.DODGE
    ask_defense: bool = False
    ask_karma: bool = False
    attacks: int = 0
    """How many to roll for each turn. 0 is the best odds, or a hero's choice in a gamble."""
    always_dodges: bool = False
    """For a dodge that lasts the turn. That has a price, so `defense` alone never starts one."""

    def defense_in(self, edition: Edition) -> Defense:
        """The standing defense, as it is shown and chosen."""
        if not edition.dodge_lasts_a_turn:
            return self.defense
        if self.always_dodges:
            return Defense.DODGE
        return Defense.NONE if self.defense is Defense.DODGE else self.defense

    def defending(self, defense: Defense, edition: Edition) -> "Habits":
        """What already stands is left alone, so that it still holds under another edition."""
        if defense is self.defense_in(edition):
            return self
        if not edition.dodge_lasts_a_turn:
            return msgspec.structs.replace(self, defense=defense)
        stored = Defense.DODGE if defense is Defense.NONE else defense
        return msgspec.structs.replace(self, defense=stored, always_dodges=defense is Defense.DODGE)
