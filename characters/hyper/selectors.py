"""Rank conditionals as the sheet, the tracker and the API show them."""

from dataclasses import dataclass
from enum import StrEnum

from rules.build import Conditional, Power
from rules.descriptions import score_text
from rules.editions import Edition
from rules.harm.vitals import SPENT, TURN, Body
from rules.hyper.exhaustive import column_for, is_exhausting, price_of_use, would_burn_out
from rules.hyper.kinetic import control_shift, rank_now
from rules.hyper.state import power_in, score_of, stimuli_of
from rules.ranks import Rank
from rules.stats import Stat
from rules.wording import columns_text, counted, shift_text, span_text


class Status(StrEnum):
    CALM = "calm"
    SURGING = "surging"
    LINGERING = "lingering"
    SPENT = "spent"
    RESTED = "rested"
    RESTING = "resting"
    BURNED_OUT = "burned_out"


@dataclass(frozen=True)
class HyperLine:
    trait: str
    name: str
    written: str
    status: Status
    rank: Rank | None
    """What a surging trait stands at, or the column of a hyperexhaustive power's next use."""
    text: str
    until: int | None = None
    warning: str = ""


@dataclass(frozen=True)
class Price:
    text: str
    burns_out: bool
    confirmed: bool


def price_of(body: Body, power: Power | None, edition: Edition, confirmed: bool) -> Price | None:
    if power is None or not is_exhausting(power):
        return None
    return Price(price_of_use(body, power, edition), would_burn_out(body, power), confirmed)


def hyper_lines(body: Body, edition: Edition, now: int) -> list[HyperLine]:
    build = body.usual.build
    lines = [_kinetic(body, trait, edition, now) for trait in stimuli_of(build)]
    lines += (_exhaustive(body, p, edition, now) for p in build.powers if is_exhausting(p))
    if burned := body.hyper.endurance_burned:
        text = f"{counted(burned, 'point')} lost to a burnout."
        lines.append(HyperLine(Stat.ENDURANCE, "Endurance", "", Status.BURNED_OUT, None, text))
    return lines


def _time_left(until: int, now: int) -> str:
    return span_text(max(until - now, TURN))


def _kinetic(body: Body, trait: str, edition: Edition, now: int) -> HyperLine:
    build, surge, rank = body.usual.build, body.hyper.surge_of(trait), rank_now(body, trait)
    power, stimulus, until = power_in(build, trait), stimuli_of(build)[trait], None
    if surge and surge.ends_at is not None:
        status, until = Status.LINGERING, surge.ends_at
        text = f"Lingers at {rank.label} for {_time_left(until, now)}."
    elif surge:
        status = Status.SURGING
        text = f"Now {rank.label}{', and climbing each turn' if rank < Rank.SHIFT_Z else ''}."
    elif body.hyper.spent_until is not None:
        status, until = Status.SPENT, body.hyper.spent_until
        left, price = _time_left(until, now), columns_text(SPENT)
        text = f"Spent for {left}: {price} on every roll, and no new surge."
    else:
        status, text = Status.CALM, f"Set off by: {stimulus}" if stimulus else "Not surging."
    if (control := control_shift(body, trait)).columns:
        text += f" {shift_text(control)}."
    name = power.name if power else edition.full_name(Stat(trait))
    written = score_text(abs(score_of(build, trait)), Conditional.HYPERKINETIC, edition)
    return HyperLine(trait, name, written, status, rank, text, until)


def _exhaustive(body: Body, power: Power, edition: Edition, now: int) -> HyperLine:
    named = (power.id, power.name, score_text(power.number, power.conditional, edition))
    drain = body.hyper.drain_on(power)
    if drain and drain.rested_at is None:
        return HyperLine(*named, Status.BURNED_OUT, None, "Burned out.")
    column = column_for(body, power, edition)
    if drain is None or drain.rested_at is None:
        return HyperLine(*named, Status.RESTED, column, f"Rested. Rolls on {column.label}.")
    owed = _time_left(drain.rested_at, now)
    text = f"Needs {owed} of rest. Used before then, it rolls on {column.label}."
    warning = "One more use burns it out." if would_burn_out(body, power) else ""
    return HyperLine(*named, Status.RESTING, column, text, drain.rested_at, warning)
