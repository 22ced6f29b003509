"""What deeds earn and cost in Karma."""

import msgspec

from rules.build import Build, Power
from rules.catalogs import POWERS
from rules.errors import RuleError
from rules.ranks import Rank, rank_of
from rules.stats import ABILITIES, Stat
from rules.wording import signed


class Deed(msgspec.Struct, frozen=True):
    key: str
    group: str
    label: str
    amount: int | None
    """None where the table gives no figure."""
    moral: bool = False
    """A villain loses what a hero would gain, and gains what a hero would lose."""
    personal: bool = False
    """Never divided among a team."""
    most: int | None = None
    """For one act."""

    @property
    def is_loss(self) -> bool:
        """For a hero."""
        return self is KILLING or (self.amount or 0) < 0


CRIMES = {
    "violent": ("a violent crime", 30, 15, -60, -15),
    "local_conspiracy": ("a local conspiracy", 30, 15, -60, -15),
    "destructive": ("a destructive crime", 20, 10, -40, -10),
    "robbery": ("a robbery", 20, 10, -40, -10),
    "national_offense": ("a national offense", 20, 10, -40, -10),
    "theft": ("a theft", 10, 5, -20, -5),
    "misdemeanor": ("a misdemeanor", 5, 5, -10, -5),
    "national_conspiracy": ("a national conspiracy", 40, 20, -80, -20),
    "global_conspiracy": ("a global conspiracy", 50, 25, -100, -25),
    "other": ("some other crime", 15, 5, -10, -5),
}
_PARTS = {
    "stop": ("Stopping a crime", "Stopped"),
    "arrest": ("Making an arrest", "Made an arrest for"),
    "commit": ("Committing a crime", "Committed"),
    "permit": ("Permitting a crime", "Permitted"),
}
_ACTION, _LIFE = "In action", "Everyday life"

FOE = Deed("foe", _ACTION, "Defeated a foe", None)
DEFEAT = Deed("public_defeat", _ACTION, "Defeated in public", -40, personal=True)
KILLING = Deed("killing", _ACTION, "A killing", None, moral=True, personal=True)
CHARITY = Deed("charity", _LIFE, "A charity appearance", None, moral=True, personal=True, most=20)

DEEDS = {
    deed.key: deed
    for deed in (
        Deed("rescue", _ACTION, "A rescue", 20, moral=True, most=100),
        FOE,
        DEFEAT,
        Deed("private_defeat", _ACTION, "Defeated in private", -20, personal=True),
        Deed("damage", _ACTION, "Property damage", -5, moral=True),
        KILLING,
        Deed("commitment_kept", _LIFE, "Kept a commitment", 5, personal=True),
        Deed("commitment_missed", _LIFE, "Missed a commitment", -10, personal=True),
        Deed("obligations", _LIFE, "Met the week’s obligations", 10, personal=True),
        CHARITY,
        Deed("role_play", _LIFE, "Role-play", 10, personal=True),
        *(
            Deed(f"{part}_{crime}", group, f"{verb} {name}", amounts[column], moral=True)
            for column, (part, (group, verb)) in enumerate(_PARTS.items())
            for crime, (name, *amounts) in CRIMES.items()
        ),
    )
}


def figure_of(deed: Deed) -> str:
    """What the table gives for a deed, in words where it has no number."""
    if deed is CHARITY:
        return f"Popularity, up to {deed.most}"
    if deed.amount is None:
        return "all Karma" if deed is KILLING else "their highest number"
    return signed(deed.amount)


class Earner(msgspec.Struct, frozen=True):
    build: Build
    villain: bool = False


def share_of(
    deed: Deed | None, earner: Earner, *, amount: int | None = None, count: int = 1, among: int = 1
) -> int | None:
    """One character's part of an award. None is the loss of everything.

    `amount` takes the place of the table's figure, and with no deed is given as it is. A deed that
    is a loss stays one whichever sign is typed. On any other, a minus takes Karma.
    """
    if amount is None and deed is KILLING:
        if not earner.villain:
            return None
        amount = DEEDS["commit_violent"].amount
    total = _by_the_table(deed, earner.build, count) if amount is None else amount * count
    if deed and deed.is_loss:
        total = abs(total) if deed.moral and earner.villain else -abs(total)
    elif deed and deed.moral and earner.villain:
        total = -abs(total)
    size = abs(total) // (1 if deed and deed.personal else among)
    return size if total > 0 else -size


def _by_the_table(deed: Deed | None, build: Build, count: int) -> int:
    each = deed.amount if deed else None
    if deed is CHARITY:
        each = max(build.score(Stat.PRIMARY_IDENTITY), 0)
    if deed is None or each is None:
        hint = "Give the foe’s highest rank number." if deed else "Give an amount."
        raise RuleError(hint, field="amount")
    return min(each * count, deed.most or each * count)


def worth_of(deed: Deed, count: int) -> int:
    """For one act, such as so many people rescued or areas wrecked."""
    total = (deed.amount or 0) * count
    return min(total, deed.most or total)


def worth_of_foe(build: Build) -> int:
    """The highest number among abilities and ranked powers, if it is Remarkable or better."""
    powers = (power.number for power in build.powers if not _has_fixed_rank(power))
    highest = max([*map(build.score, ABILITIES), *powers])
    return highest if rank_of(highest) >= Rank.REMARKABLE else 0


def _has_fixed_rank(power: Power) -> bool:
    """A typed or imported sheet may give an invulnerability a number, or call it a resistance."""
    entry = POWERS.find(power.origin_name)
    if power.rankless or entry is None:
        return power.rankless
    return entry.rankless or (entry.category == "Resistances" and power.rank >= Rank.CLASS_1000)
