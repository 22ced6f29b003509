"""Everything that can be done in a fight. An action that waits on a question is stored."""

from enum import StrEnum

import msgspec

from rules.attack_forms import AttackForm
from rules.combat.props import Wielded
from rules.combat.state import Declaration, Defense
from rules.harm.treatments import Treatment
from rules.mechanics import Outcome
from rules.ranks import Rank
from rules.stats import Stat
from rules.table import Color


class _Action(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Act(_Action, frozen=True, kw_only=True):
    """An attack, or any other use of a turn."""

    actors: tuple[str, ...]
    """Several attack one by one, spread over the targets."""
    targets: tuple[str, ...] = ()
    """One actor takes on several at once with a single roll."""
    move: str = ""
    form: AttackForm | None = None
    """With no `move`: the actor's best attack of this form."""
    shift: int = 0
    edges: tuple[str, ...] = ()
    tactics: tuple[str, ...] = ()
    areas: int | None = None
    """The range, or the length of a charge."""
    distances: dict[str, dict[str, int]] = {}
    """In place of `areas`, from a map: by actor, then by target."""
    damage: int | None = None
    """Less than the attack's own pulls it. Anything else is the Judge's privilege."""
    worst_color: Color | None = None
    note: str = ""
    """The spot of a called shot, the thing grabbed, or what a free-form action is for."""
    thrower: str = ""
    """The ally who hurls a charger."""
    karma: bool = False
    burn_out: bool = False
    """Confirms the use that burns a hyperexhaustive power out."""
    choice: str = ""
    """What a move lets its user pick: see `restraints.choices_for`."""
    places: tuple[str, ...] = ()
    """The areas of the map that it is aimed at, fills or leads to."""
    aimed: bool = False
    """`targets` already lists everyone whom its area or its range takes in."""
    hold_back: bool = False
    """Karma is to lower a kill result by a color, without asking."""
    risky: bool = False
    """An order that risks death, which someone controlled resists first."""
    into: str = ""
    """The thing that a slam is to send its victim toward."""
    prop: str = ""
    """The target, if it is no person. `scene.staging` fills in this and the next."""
    wielded: Wielded | None = None

    trait: str = ""
    intensity: Rank | None = None
    resisted_by: Stat = Stat.WILLPOWER
    outcome: Outcome = Outcome.STUN

    # The Judge's alone.
    defense: Defense | None = None
    behind: int = Rank.EXCELLENT.standard
    """The material strength of what a lured charger runs into."""
    long_shot: bool = False
    """Allows a roll that would be impossible."""
    force: bool = False


class Declare(_Action, frozen=True):
    actors: tuple[str, ...]
    declaration: Declaration
    attacks: int = 0
    karma: bool = False


class Advance(_Action, frozen=True):
    """The Judge's Next: starts the fight, rolls initiative, passes on, or begins a new turn."""

    moment: str = ""


class NewTurn(_Action, frozen=True):
    """Wraps up now, whoever has yet to act."""


class Pass(_Action, frozen=True):
    actors: tuple[str, ...]


class HoldAction(_Action, frozen=True):
    actors: tuple[str, ...]


class Reorder(_Action, frozen=True):
    fighter: str
    earlier: bool


class SetInitiative(_Action, frozen=True):
    fighter: str
    die: int


class SetActions(_Action, frozen=True):
    fighter: str
    left: int


class Reinforce(_Action, frozen=True):
    fighters: tuple[str, ...]


class Treat(_Action, frozen=True):
    fighters: tuple[str, ...]
    treatment: Treatment
    strikes_as: AttackForm | None = None
    """Damage then meets each one's protection, as an attack of this form would."""


class Cling(_Action, frozen=True):
    """Karma spent by someone dying: to hold on for a turn, or for a new check."""

    fighter: str
    new_check: bool = False


class Peril(StrEnum):
    FALL = "fall"
    BREATH = "breath"
    MISHAP = "mishap"


class Imperil(_Action, frozen=True):
    """Starts a fall or a held breath, or lands a teleporter inside something."""

    fighter: str
    peril: Peril
    count: int = 0
    """The stories to fall, or the turns already gone without air."""
    material: Rank = Rank.GOOD
    """What the ground is made of, or the strength of the solid at its thickness."""
    at_once: bool = False
    """A fall lands now, and not over the turns that it takes."""


class Release(_Action, frozen=True):
    """Stops keeping a power up, which ends all that it did."""

    fighter: str
    power: str
    """Its id."""


class ClearArea(_Action, frozen=True):
    """The Judge ends what fills an area."""

    area: str
    name: str


class Crash(_Action, frozen=True):
    """The Judge has a moving vehicle hit a thing, or anything else of some material."""

    vehicle: str
    into: str = ""
    material: Rank = Rank.EXCELLENT


class Settle(_Action, frozen=True):
    """Follows through on a change made outside the engine, such as a move or an edit."""


class Dismiss(_Action, frozen=True):
    """Takes fighters out of the fight for good, with all that the fight put on them."""

    fighters: tuple[str, ...]


class Finish(_Action, frozen=True):
    stabilize: bool = True


Action = (
    Act
    | Declare
    | Advance
    | NewTurn
    | Pass
    | HoldAction
    | Reorder
    | SetInitiative
    | SetActions
    | Reinforce
    | Treat
    | Cling
    | Imperil
    | Release
    | ClearArea
    | Crash
    | Settle
    | Dismiss
    | Finish
)
