"""Hyperexhaustive powers: the column, the rest owed, and burnout."""

from msgspec.structs import replace

from rules.build import Conditional, Power
from rules.editions import Edition
from rules.errors import RuleError
from rules.feats import Feat, Need
from rules.harm.scene import Scene
from rules.harm.vitals import Body
from rules.hyper.events import Swing, Swung
from rules.hyper.state import Drain
from rules.loans import DAY, MONTH, WEEK
from rules.ranks import RANK_BY_LABEL, Rank
from rules.stats import Stat
from rules.table import Color
from rules.wording import span_text

RESTS = (DAY, WEEK, MONTH)
"""What the first, second and third use owe. The fourth burns the power out."""


def is_exhausting(power: Power | None) -> bool:
    return power is not None and power.conditional is Conditional.HYPEREXHAUSTIVE


def _uses(body: Body, power: Power) -> int:
    drain = body.hyper.drain_on(power)
    if drain and drain.rested_at is None:
        raise RuleError(f"{power.name} is burned out, unless the Judge restores it.")
    return drain.uses if drain else 0


def column_for(body: Body, power: Power, edition: Edition) -> Rank:
    return RANK_BY_LABEL[edition.hyperexhaustive_columns[_uses(body, power)]]


def would_burn_out(body: Body, power: Power) -> bool:
    drain = body.hyper.drain_on(power)
    return drain is not None and drain.uses == len(RESTS)


def price_of_use(body: Body, power: Power, edition: Edition) -> str:
    if not would_burn_out(body, power):
        return f"After this use, {power.name} needs {span_text(RESTS[_uses(body, power)])} of rest."
    risk = ", and risks a rank of Endurance" if edition.burnout_risks_endurance else ""
    return f"This use burns {power.name} out for good{risk}."


def strained(feat: Feat, body: Body, power: Power, edition: Edition) -> Feat:
    """The color needed follows from the working rank. The column is fixed, and always rolled."""
    column = column_for(body, power, edition)
    need = Need.GREEN if feat.need is Need.AUTOMATIC else feat.need
    return replace(feat, base=column, column=column, shifts=(), need=need)


def check_use(body: Body, power: Power, edition: Edition, *, burn_out: bool) -> None:
    price = price_of_use(body, power, edition)
    if would_burn_out(body, power) and not burn_out:
        raise RuleError(f"{price} Confirm that to go ahead.", field="burn_out")


def exert(scene: Scene, body: Body, power: Power) -> None:
    """Counts a use, whether it succeeded or not."""
    uses = _uses(body, power)
    rest = RESTS[uses] if uses < len(RESTS) else 0
    _set_drain(body, power.id, Drain(power.id, uses + 1, scene.now + rest if rest else None))
    swing = Swing.DRAINED if rest else Swing.BURNED_OUT
    scene.events.append(Swung(body.who, swing, power=power.name, seconds=rest))
    if not rest and scene.edition.burnout_risks_endurance:
        _risk_endurance(scene, body)


def _risk_endurance(scene: Scene, body: Body) -> None:
    roll = scene.roll("burnout", replace(body.feat(Stat.ENDURANCE), need=Need.RED))
    if roll.color is Color.RED:
        scene.events.append(Swung(body.who, Swing.ENDURANCE_KEPT, roll=roll))
        return
    score = body.resting_profile.build.score(Stat.ENDURANCE)
    lower = body.resting_profile.ranks[Stat.ENDURANCE].shifted(-1)
    burned = body.hyper.endurance_burned + max(score - lower.standard, 0)
    body.hyper = replace(body.hyper, endurance_burned=burned)
    scene.events.append(Swung(body.who, Swing.ENDURANCE_BURNED, rank=lower, roll=roll))


def _set_drain(body: Body, power_id: str, *drain: Drain) -> None:
    others = (other for other in body.hyper.drains if other.power != power_id)
    body.hyper = replace(body.hyper, drains=(*others, *drain))


def restore(scene: Scene, body: Body, power: Power) -> None:
    if body.hyper.drain_on(power) is None:
        raise RuleError(f"{power.name} is already rested.", field="trait")
    _set_drain(body, power.id)
    scene.events.append(Swung(body.who, Swing.RESTORED, power=power.name))


def restore_endurance(scene: Scene, body: Body) -> None:
    if not body.hyper.endurance_burned:
        raise RuleError(f"{body.who.name} has lost no Endurance to a burnout.", field="trait")
    body.hyper = replace(body.hyper, endurance_burned=0)
    scene.events.append(Swung(body.who, Swing.ENDURANCE_RESTORED))


def finish_resting(scene: Scene, body: Body) -> None:
    for drain in body.hyper.drains:
        if drain.rested_at is not None and drain.rested_at <= scene.now:
            _set_drain(body, drain.power)
            scene.events += (
                Swung(body.who, Swing.RESTED, power=power.name)
                for power in body.usual.build.powers
                if power.id == drain.power
            )
