"""An entry's lines, folded into as few words as a log can take in at a glance.

What follows from a blow joins its sentence, like blows are told once, and an area's targets are
tallied by what befell them. Whatever is folded away stays in the working.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from campaigns.journal.lines import Badge, Line, Name, joined

_FEWEST_TO_TALLY = 3
"""With no line that opens for them, as in a fire or for damage by hand."""


@dataclass
class Beat:
    """One paragraph."""

    lines: list[Line]
    badge: Badge | None = None
    name: str = ""
    """Whose face goes with it."""
    is_tally: bool = False
    remarks: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Step:
    """One row of the working. It has its line only if no beat says that in full."""

    roll: Badge | None
    line: Line | None
    details: list[str]


@dataclass(frozen=True)
class Brief:
    beats: list[Beat]
    working: list[Step]


Blow = list[Line]
"""A line, and those that follow from it for the same target."""


def brief_of(lines: Sequence[Line]) -> Brief:
    beats: list[Beat] = []
    working: list[Step] = []
    for run in _runs(_blows(_gathered(lines))):
        before = beats[-1].lines[0] if beats else Line("")
        opened = bool(before.doer) and not before.target and _doers(run) <= {before.doer}
        if _is_volley(run):
            told = _volley(run)
        elif len(run) > 1 and opened:
            told = _tallies(run)
            beats[-1].badge = beats[-1].badge or _shared_roll(run)
        elif len(run) >= _FEWEST_TO_TALLY:
            told = [*(_opening(doer, run) for doer in _doers(run)), *_tallies(run)]
        else:
            told = [_in_full(blow) for blow in run]
        folded = len(told) < len(run) or told[-1].is_tally
        for line in (line for blow in run for line in blow):
            working += _steps(line, folded=folded, shown=told)
        beats += told
    return Brief(beats, working)


def _gathered(lines: Sequence[Line]) -> list[Line]:
    """Lines with the same `together` become one, where the first of them stood."""
    alike: dict[object, list[Line]] = {}
    for index, line in enumerate(lines):
        alike.setdefault(line.together or index, []).append(line)
    return [_as_one(each) if each[1:] else each[0] for each in alike.values()]


def _as_one(lines: list[Line]) -> Line:
    names = [name for line in lines for name in line.subjects]
    details = [detail for line in lines for detail in line.details]
    words = (joined(names),) if names else ()
    return replace(lines[0], pattern=lines[0].together, words=words, details=details)


def _blows(lines: Sequence[Line]) -> list[Blow]:
    blows: list[Blow] = []
    implied = {line.implies for line in lines}
    for line in lines:
        if (line.target, line.upshot) in implied:
            continue
        first = blows[-1][0] if blows else None
        if first and line.target and line.target == first.target and line.doer in ("", first.doer):
            blows[-1].append(line)
        else:
            blows.append([line])
    return blows


def _runs(blows: list[Blow]) -> Iterator[list[Blow]]:
    """One doer at many targets, or many doers at one."""
    run: list[Blow] = []
    for blow in blows:
        longer = [*run, blow]
        if run and not (_is_sweep(longer) or _is_volley(longer)):
            yield run
            longer = [blow]
        run = longer
    if run:
        yield run


def _is_sweep(run: list[Blow]) -> bool:
    return all(blow[0].target for blow in run) and len(_doers(run)) < 2


def _doers(run: list[Blow]) -> set[str]:
    return {blow[0].doer for blow in run if blow[0].doer}


def _is_volley(run: list[Blow]) -> bool:
    """Only the last may have a sequel, so that nothing is told out of its order."""
    alike = all(blow[0].plural and blow[0].target == run[0][0].target for blow in run)
    return len(run) > 1 and alike and all(len(blow) == 1 for blow in run[:-1])


def _in_full(blow: Blow) -> Beat:
    first, *rest = blow
    sequels = (replace(line, pattern=line.sequel or line.pattern) for line in rest)
    name = next((word for word in first.words if isinstance(word, Name)), "")
    remarks = [detail for line in blow if not line.is_worked for detail in line.details]
    return Beat([first, *sequels], first.badge, first.doer or name, remarks=remarks)


def _volley(run: list[Blow]) -> list[Beat]:
    alike: dict[object, list[Blow]] = {}
    for blow in run:
        key = (blow[0].plural, blow[0].words[1:])
        alike[key] = [*alike.pop(key, []), blow]
    beats = []
    for blows in alike.values():
        beat = _in_full(blows[-1])
        if len(blows) > 1:
            line, doers = beat.lines[0], joined([blow[0].doer for blow in blows])
            beat.lines[0] = replace(line, pattern=line.plural, words=(doers, *line.words[1:]))
        beats.append(beat)
    return beats


def _tallies(run: list[Blow]) -> list[Beat]:
    fates: dict[str, list[str]] = {}
    for blow in run:
        fate = ", ".join(line.upshot for line in blow if line.upshot) or "affected"
        fates.setdefault(fate, []).append(blow[0].target)
    return [
        Beat([Line("{}: {}.", (joined(names), fate))], name=names[0], is_tally=True)
        for fate, names in fates.items()
    ]


def _opening(doer: str, run: list[Blow]) -> Beat:
    line = Line("{} strikes at {}.", (Name(doer), f"{len(run)} targets"))
    return Beat([line], _shared_roll(run), doer)


def _shared_roll(run: list[Blow]) -> Badge | None:
    badge = run[0][0].badge
    return badge if badge and badge.color and all(b[0].badge == badge for b in run) else None


def _steps(line: Line, *, folded: bool, shown: list[Beat]) -> list[Step]:
    roll = line.against or (line.badge if line.badge and line.badge.color else None)
    if folded:
        return [Step(roll, line, line.details)]
    if not line.is_worked:
        return []
    on_view = line.against or line.doer or any(beat.lines[0] is line for beat in shown)
    if on_view:
        return [Step(None, None, line.details)] if line.details else []
    # A veiled foe's check has a color but no details, so its sentence says what the roll was for.
    return [Step(roll, None if line.details else line, line.details)]
