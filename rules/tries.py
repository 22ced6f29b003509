"""A roll straight from the sheet: any ability, half or power, with what the player adds."""

from enum import StrEnum

import msgspec

from rules.attack_forms import AttackForm
from rules.build import Power
from rules.edges import Edge, strongest
from rules.editions import HALF_BY_CODE, Edition
from rules.errors import RuleError
from rules.events import Event, Seen, Who
from rules.feats import Feat, Need, Override, Shift, prepare
from rules.harm.vitals import Body
from rules.hyper.exhaustive import is_exhausting, strained
from rules.hyper.kinetic import control_in_attack, control_shift
from rules.hyper.state import power_in
from rules.ranks import Rank, rank_of
from rules.stats import Stat
from rules.weapons import Weapon

_NO_KARMA_ON = (Stat.RESOURCES, Stat.POPULARITY)
_RAW_EFFORT = (Stat.STRENGTH, Stat.ENDURANCE)


class Training(StrEnum):
    NOT_NEEDED = ""
    SIMILAR = "similar"
    LACKING = "lacking"


class Try(msgspec.Struct, frozen=True, kw_only=True):
    trait: str
    """An ability, a half's abbreviation, a power's id or name, or an `attack_key`."""
    shift: int = 0
    edges: tuple[str, ...] = ()
    """The ids of the talents and quirks that the player says apply."""
    training: Training = Training.NOT_NEEDED
    intensity: Rank | None = None
    need: Need | None = None
    override: Override | None = None


class Trait(msgspec.Struct, frozen=True):
    """What is rolled: a stat, a power, or an attack, which is aimed with a stat."""

    stat: Stat | None
    power: Power | None
    rank: Rank
    edges: tuple[Edge, ...]
    weapon: Weapon | None = None
    shifts: tuple[Shift, ...] = ()
    """Those that the weapon is known to bring."""

    @property
    def key(self) -> str:
        if self.weapon:
            return attack_key(self.weapon)
        return self.power.id if self.power else str(self.stat)

    @property
    def power_name(self) -> str:
        """For an attack, its own name, whether or not a power is behind it."""
        named = self.weapon or self.power
        return named.name if named else ""

    @property
    def form(self) -> AttackForm | None:
        return self.weapon.form if self.weapon else None

    @property
    def takes_karma(self) -> bool:
        return self.stat is None or self.stat.primary not in _NO_KARMA_ON

    @property
    def optional_edges(self) -> tuple[Edge, ...]:
        return tuple(edge for edge in self.edges if not self._is_certain(edge))

    def _is_certain(self, edge: Edge) -> bool:
        # A shift on one half is only offered on a roll of the whole ability.
        on = edge.bonus.on
        return edge.always and (not on or (self.stat in on) or self._primary() in on)

    def _primary(self) -> Stat | None:
        return self.stat.primary if self.stat else None


class Rolled(Event, frozen=True, tag="character.rolled"):
    who: Who
    stat: Stat | None
    power: str
    purpose: str
    success: bool | None
    """None while the player decides how much Karma to spend."""
    roll: Seen | None = None
    unrolled: Feat | None = None
    """An automatic or impossible try, which takes no die."""
    form: AttackForm | None = None
    """Of an attack, whose name is in `power`."""

    def for_players(self) -> Event | None:
        who = self.who
        if who.hidden:
            return None
        if who.veiled:
            return Rolled(
                who.public(), self.stat, "", self.purpose, self.success, who.roll(self.roll)
            )
        return Rolled(
            who.public(),
            self.stat,
            self.power,
            self.purpose,
            self.success,
            self.roll,
            self.unrolled,
            self.form,
        )


def attack_key(weapon: Weapon) -> str:
    return f"attack-{weapon.id.replace('.', '-')}"


def _attack(body: Body, weapon: Weapon) -> Trait:
    profile, stat = body.profile, weapon.stat_in(body.edition)
    power = power_in(profile.build, weapon.item)
    rank = rank_of(weapon.damage) if weapon.as_strength else profile.rank_for(stat, weapon.tags)[0]
    # Only the player can tell whether a shift applies that is described in words alone.
    asked = (e for e in profile.edges if e.fits(stat) and e.bonus.note and not e.bonus.when)
    shifts = profile.shifts_for(stat, weapon.tags, weapon.name)
    return Trait(stat, power, rank, tuple(asked), weapon, tuple(shifts))


def trait_of(body: Body, key: str) -> Trait:
    edges = body.profile.edges
    stat = HALF_BY_CODE.get(key) or next((stat for stat in Stat if stat == key), None)
    if stat is not None:
        return Trait(stat, None, body.rank(stat), tuple(e for e in edges if e.fits(stat)))
    for power in body.profile.build.powers:
        if key == power.id or key.casefold() == power.name.casefold():
            return Trait(
                None, power, power.rank, tuple(e for e in edges if e.fits_power(power.name))
            )
    for weapon in body.profile.weapons:
        if key == attack_key(weapon):
            return _attack(body, weapon)
    raise RuleError(f"{body.who.name} has no such ability or power.", field="trait")


def set_up(body: Body, attempt: Try, edition: Edition, *extra: Shift) -> Feat:
    trait = trait_of(body, attempt.trait)
    require_working(body, trait)
    if attempt.intensity is not None and not attempt.intensity.numbers:
        raise RuleError(f"{attempt.intensity.label} is not an intensity.", field="intensity")
    if not {edge.id for edge in trait.edges}.issuperset(attempt.edges):
        raise RuleError("That talent or quirk does not fit this roll.", field="edges")
    left_off = {edge.id for edge in trait.optional_edges}.difference(attempt.edges)
    chosen = [edge.shift for edge in trait.edges if edge.id not in left_off]
    training = {
        Training.NOT_NEEDED: Shift(0),
        Training.SIMILAR: Shift(edition.similar_skill_shift, "only a similar talent"),
        Training.LACKING: Shift(edition.unskilled_shift, "no talent"),
    }
    if trait.power and is_exhausting(trait.power):
        usual = prepare(
            trait.rank,
            intensity=attempt.intensity,
            need=attempt.need,
            override=attempt.override,
            edition=edition,
        )
        return strained(usual, body, trait.power, edition)
    feat = prepare(
        trait.rank,
        (
            *strongest([*chosen, *trait.shifts]),
            training[attempt.training],
            *extra,
            *body.hindrances(),
            _control(body, trait, attempt),
            Shift(attempt.shift),
        ),
        intensity=attempt.intensity,
        need=attempt.need,
        override=attempt.override,
        edition=edition,
    )
    return body.lucky(feat) if trait.takes_karma else msgspec.structs.replace(feat, karma_rate=0)


def require_working(body: Body, trait: Trait) -> None:
    if trait.power and trait.power.id in body.profile.kit.dormant:
        raise RuleError(f"{body.who.name} is without {trait.power.name} just now.", field="trait")


def _control(body: Body, trait: Trait, attempt: Try) -> Shift:
    if trait.power or trait.weapon:
        return control_in_attack(body, trait.power, trait.weapon)
    assert trait.stat is not None
    if attempt.intensity is not None and trait.stat.primary in _RAW_EFFORT:
        return Shift(0)
    return control_shift(body, trait.stat, trait.stat.primary)
