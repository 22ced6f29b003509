"""Hyperkinetic abilities and powers: the surge, its control, and the comedown."""

from msgspec.structs import replace

from rules.build import Power
from rules.errors import RuleError
from rules.feats import Shift
from rules.harm.scene import Scene
from rules.harm.vitals import TURN, Body, State
from rules.hyper.events import Swing, Swung
from rules.hyper.state import Surge, power_in, score_of, stimuli_of
from rules.mechanics import Tag
from rules.ranks import RANK_BY_LABEL, Rank, rank_of
from rules.stats import Stat
from rules.weapons import Weapon

_BY_MUSCLE = frozenset({Tag.MELEE, Tag.THROWN})


def rank_now(body: Body, trait: str) -> Rank:
    return rank_of(abs(score_of(body.profile.build, trait)))


def control_shift(body: Body, *traits: str) -> Shift:
    """The worst penalty among those of these stats and powers that are surging."""
    unruly = [s.trait for s in body.surges if s.unruly and s.trait in traits]
    will = body.rank(Stat.WILLPOWER)
    excess = max((rank_now(body, trait) - will for trait in unruly), default=0)
    return Shift(-max(excess, 0), "control")


def control_in_attack(body: Body, power: Power | None, weapon: Weapon | None) -> Shift:
    """For the ability that aims the attack, and for the power or the Strength behind it."""
    traits = [power.id] if power else []
    if weapon:
        stat = weapon.stat_in(body.edition)
        traits += (stat, stat.primary)
        if power is None and weapon.tags & _BY_MUSCLE:
            traits += (Stat.STRENGTH, Stat.LOWER if weapon.id == "kick" else Stat.UPPER)
    return control_shift(body, *traits)


def switch_on(scene: Scene, body: Body, trait: str) -> None:
    """A stimulus that returns while the surge lingers takes up the climb where it stopped."""
    edition, surge = scene.edition, body.hyper.surge_of(trait)
    if trait not in stimuli_of(body.usual.build):
        raise RuleError("That is not a hyperkinetic ability or power.", field="trait")
    if body.vitals.state is State.DEAD:
        raise RuleError(f"{body.who.name} is dead.")
    if surge and surge.ends_at is None:
        raise RuleError("The stimulus is already on.", field="trait")
    if surge is None and body.hyper.spent_until is not None:
        raise RuleError(f"{body.who.name} cannot surge again until the comedown is over.")
    fresh = Surge(
        trait=trait,
        began=scene.now,
        climbed_at=scene.now,
        floor=RANK_BY_LABEL.get(edition.hyperkinetic_start, Rank.SHIFT_0),
        columns=0 if edition.hyperkinetic_start else 1,
        unruly=edition.hyperkinetic_control_penalty,
    )
    _set(body, trait, replace(surge, climbed_at=scene.now, ends_at=None) if surge else fresh)
    _tell(scene, body, trait, Swing.SURGED)


def switch_off(scene: Scene, body: Body, trait: str) -> None:
    surge = body.hyper.surge_of(trait)
    if surge is None or surge.ends_at is not None:
        raise RuleError("The stimulus is already off.", field="trait")
    if not scene.edition.hyperkinetic_aftermath:
        _set(body, trait)
        _tell(scene, body, trait, Swing.SUBSIDED)
        return
    turns = scene.d10("lingers")
    _set(body, trait, replace(surge, ends_at=scene.now + turns * TURN))
    _tell(scene, body, trait, Swing.LINGERS, turns * TURN)


def calm(scene: Scene, body: Body) -> None:
    """The Judge ends every surge and the comedown at once."""
    if not body.hyper.surges and body.hyper.spent_until is None:
        raise RuleError(f"{body.who.name} is neither surging nor spent.")
    body.hyper = replace(body.hyper, surges=(), spent_until=None)
    scene.events.append(Swung(body.who, Swing.CALMED))


def climb(scene: Scene, body: Body) -> None:
    """One column for each turn of stimulus that has gone by."""
    for surge in body.surges:
        turns = (scene.now - surge.climbed_at) // TURN
        before = rank_now(body, surge.trait)
        if surge.ends_at is None and turns > 0 and surge.columns < Rank.SHIFT_Z:
            columns = min(surge.columns + turns, int(Rank.SHIFT_Z))
            _set(body, surge.trait, replace(surge, columns=columns, climbed_at=scene.now))
            if rank_now(body, surge.trait) is not before:
                _tell(scene, body, surge.trait, Swing.CLIMBED)


def subside(scene: Scene, body: Body) -> None:
    for surge in body.hyper.surges:
        if surge.ends_at is not None and surge.ends_at <= scene.now:
            lasted = surge.ends_at - surge.began
            spent_until = max(body.hyper.spent_until or 0, surge.ends_at + lasted)
            body.hyper = replace(body.hyper, spent_until=spent_until)
            _set(body, surge.trait)
            _tell(scene, body, surge.trait, Swing.SUBSIDED, lasted)
    if body.hyper.spent_until is not None and body.hyper.spent_until <= scene.now:
        body.hyper = replace(body.hyper, spent_until=None)
        scene.events.append(Swung(body.who, Swing.RECOVERED))


def _set(body: Body, trait: str, *surge: Surge) -> None:
    surges = (*(other for other in body.hyper.surges if other.trait != trait), *surge)
    body.hyper = replace(body.hyper, surges=tuple(sorted(surges, key=lambda s: s.trait)))


def _tell(scene: Scene, body: Body, trait: str, swing: Swing, seconds: int = 0) -> None:
    # The trait may have left the sheet since, with an edit or a change of form.
    if trait in stimuli_of(body.usual.build):
        power = power_in(body.usual.build, trait)
        stat, name = (None, power.name) if power else (Stat(trait), "")
        scene.events.append(Swung(body.who, swing, stat, name, rank_now(body, trait), seconds))
