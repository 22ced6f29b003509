"""Every difference between the editions. No other module asks which edition is in play."""

from bisect import bisect_right
from functools import cache, cached_property
from typing import Any, Literal

import msgspec

from rules.attack_forms import AttackForm
from rules.datafiles import read_toml
from rules.errors import RuleError
from rules.ranks import RANK_BY_LABEL, Rank
from rules.stats import ABBREVIATIONS, SECONDARIES, Stat
from rules.table import Color

_BAND_STARTS = (Rank.FEEBLE, Rank.REMARKABLE, Rank.SHIFT_X, Rank.CLASS_1000)


Dodged = Literal["ranged", "charge", "melee", "wrestling"]
_DODGED_WITH: dict[Dodged, Stat] = {
    "ranged": Stat.BALANCE,
    "charge": Stat.DEFENSE,
    "melee": Stat.DEFENSE,
    "wrestling": Stat.DEFENSE,
}

HOUSE_RULES = {
    "dodging": ("dodged_with", "dodge_lasts_a_turn"),
    "extra_attacks": (
        "most_attacks",
        "extra_attack_shift",
        "failed_extra_attack_shift",
        "extra_attack_forms",
    ),
    "initiative": ("initiative_by_sides", "initiative_steps"),
    "healing": ("heals_by_the_hour", "recovery_turns"),
}
"""What a table may take from another edition, with the fields that come along."""

Borrowed = tuple[tuple[str, str], ...]
"""Keys of `HOUSE_RULES`, each with the key of the edition that it is taken from."""


class Edition(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    key: str
    name: str
    summary: str
    roll_name: str
    lettered_shifts: bool
    """Whether the columns Shift A, B and C exist."""
    bands: tuple[str, ...]
    half_names: dict[Stat, tuple[str, str]]
    """The abbreviation and the word for each half that this edition renames."""
    lifts_with: Stat
    stunt_attempts: dict[Color, int]
    unskilled_shift: int
    similar_skill_shift: int
    loan_months: Literal["position", "number"]
    override_karma_rates: tuple[int, ...]
    """What the Judge may charge for a point on an impossible roll. 0 bars Karma."""
    override_moves_die: bool
    running: dict[str, float]
    """Areas a turn, from the named rank upward."""
    may_ask_hostiles: bool
    hyperexhaustive_prefix: str
    hyperexhaustive_columns: tuple[str, ...]
    burnout_risks_endurance: bool
    hyperkinetic_prefix: str
    hyperkinetic_start: str
    """The rank that a surge starts at, or blank for one column above the usual."""
    hyperkinetic_aftermath: bool
    hyperkinetic_control_penalty: bool

    halves: bool = True
    """Without them every roll uses the primary, though a civilian keeps a Popularity."""
    quirks: bool = True
    negative_health: bool = True
    mental_health: bool = True
    rank_conditionals: bool = True
    lowest_numbers: bool = False
    """A rolled rank always starts at the bottom of its range."""
    automatic_gap: int = 4
    """An intensity so many ranks below takes no roll."""
    tons_lifted: dict[str, int] = {}
    """By rank, where it is not as in rank_tables.csv."""
    runs_with: Stat = Stat.LOWER
    walking: float = 1
    """Areas a minute."""
    leaps_unaided: bool = False
    """Anyone can leap their Strength number in feet."""

    initiative_by_sides: bool = False
    initiative_steps: tuple[int, ...] = ()
    """The highest Intuition number that earns +0, +1 and so on. With none, it goes by rank."""
    most_attacks: int = 5
    extra_attack_shift: int = 0
    failed_extra_attack_shift: int = 0
    extra_attack_forms: tuple[AttackForm, ...] = ()
    """The only attacks that can be made more than once a turn. With none, all can."""
    rolled_on: dict[AttackForm, Stat] = {}
    """Where it is not as in attack_forms.toml."""
    most_charge_columns: int = 0
    """A charge gains a column for each area, up to this."""
    charge_bonus_stops: bool = True
    dodged_with: dict[Dodged, Stat] = msgspec.field(default_factory=_DODGED_WITH.copy)
    """A kind of attack that is left out cannot be dodged."""
    dodge_lasts_a_turn: bool = False
    """A dodge is chosen beforehand, is rolled once, and hinders the dodger."""
    evades_one_foe: bool = False
    escape_weighs_strength: bool = True
    full_hold_is_resisted: bool = True
    grand_slam_by: Literal["damage", "strength"] = "damage"
    may_kill_by_intensity: bool = True

    waking_takes_a_roll: bool = False
    lowered_endurance: Literal["standard", "highest"] = "standard"
    """Which of its numbers a rank of Endurance has, once someone has slipped to it."""
    recovery_turns: int = 0
    """So long after the last damage, once a day, the Endurance number comes back. 0 is never."""
    heals_by_the_hour: bool = False

    source: str = "book"
    """Where its differences from core come from."""
    one_source: tuple[str, ...] = ()
    """The fields whose values rest on a single report."""

    borrowed: Borrowed = ()
    """The house rules that have been laid over it."""

    def __hash__(self) -> int:
        return hash((self.key, self.borrowed))

    def borrowing(self, borrowed: Borrowed) -> "Edition":
        """With house rules in place of any that it had. One that changes nothing is dropped."""
        return _borrowing(self.key, borrowed)

    def rolled(self, stat: Stat) -> Stat:
        """What is rolled where a rule names this ability or half."""
        return stat if self.halves or stat is Stat.SECONDARY_IDENTITY else stat.primary

    @cached_property
    def attack_stats(self) -> dict[AttackForm, Stat]:
        return {form: self.rolled_on.get(form) or form.row.rolled_on for form in AttackForm}

    @cached_property
    def dodge_stats(self) -> dict[AttackForm, Stat | None]:
        """None where no dodge meets such an attack."""
        return {form: self.dodged_with.get(_dodged_as(form)) for form in AttackForm}

    @property
    def extra_attacks_are_a_gamble(self) -> bool:
        return self.failed_extra_attack_shift < 0

    def repeats(self, form: AttackForm | None) -> bool:
        """Whether extra attacks can be of this form."""
        return not self.extra_attack_forms or form in self.extra_attack_forms

    def check_column(self, rank: Rank, *, field: str | None = None) -> None:
        if rank < Rank.SHIFT_0 and not self.lettered_shifts:
            raise RuleError(f"The {self.name} edition has no {rank.label}.", field=field)

    def band(self, rank: Rank) -> str | None:
        if not self.bands or not Rank.FEEBLE <= rank < Rank.BEYOND:
            return None
        return self.bands[bisect_right(_BAND_STARTS, rank) - 1]

    def running_speed(self, rank: Rank) -> float:
        reached = (speed for start, speed in self.running.items() if RANK_BY_LABEL[start] <= rank)
        return max(reached, default=0)

    def half_code(self, half: Stat) -> str:
        """`off`, or `vgr`."""
        return self.half_names[half][0] if half in self.half_names else half.value

    def word(self, stat: Stat) -> str:
        """`fighting`, `offense`, or `vigor`."""
        stat = self.rolled(stat)
        if stat in self.half_names:
            return self.half_names[stat][1]
        return stat.name.lower().replace("_", " ")

    def short_name(self, stat: Stat) -> str:
        """`Ftg`, or `Ftg (off)`."""
        abbreviation, stat = ABBREVIATIONS[stat.primary], self.rolled(stat)
        return f"{abbreviation} ({self.half_code(stat)})" if stat.is_half else abbreviation

    def full_name(self, stat: Stat) -> str:
        """`Fighting`, or `Fighting (offense)`."""
        name = stat.primary.value.capitalize()
        return f"{name} ({self.word(stat)})" if self.rolled(stat).is_half else name


def _dodged_as(form: AttackForm) -> Dodged:
    if form.row.ranged or form.row.wrestling:
        return "ranged" if form.row.ranged else "wrestling"
    return "charge" if form is AttackForm.CHARGE else "melee"


def _load() -> dict[str, Edition]:
    stated: dict[str, dict[str, Any]] = {}
    for key, fields in read_toml("editions.toml").items():
        stated[key] = stated.get(fields.pop("inherits", ""), {}) | fields | {"key": key}
    return msgspec.convert(stated, dict[str, Edition])


EDITIONS = _load()
CORE = EDITIONS["core"]

HALF_BY_CODE = {
    edition.half_code(half): half
    for edition in EDITIONS.values()
    for half in SECONDARIES
    if edition.halves
}
"""Every edition's abbreviation for every half."""


@cache
def _borrowing(key: str, borrowed: Borrowed) -> Edition:
    edition = EDITIONS[key]
    for rule, lender in borrowed:
        taken = {field: getattr(EDITIONS[lender], field) for field in HOUSE_RULES[rule]}
        if any(getattr(edition, field) != value for field, value in taken.items()):
            noted = (*edition.borrowed, (rule, lender))
            edition = msgspec.structs.replace(edition, **taken, borrowed=noted)
    return edition
