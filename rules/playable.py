"""A build as an edition plays it. What it lacks is set aside, and stays on the stored sheet."""

from typing import TypeVar

from msgspec.structs import replace

from rules.build import Build, Form
from rules.editions import Edition

_Shape = TypeVar("_Shape", Build, Form)


def playable(build: Build, edition: Edition) -> Build:
    """For rolling and showing, never for storing."""
    if edition.halves and edition.quirks and edition.rank_conditionals:
        return build
    return replace(
        _trimmed(build, edition),
        forms=tuple(_trimmed(form, edition) for form in build.forms),
        quirks=build.quirks if edition.quirks else (),
        hyperkinetic=build.hyperkinetic if edition.rank_conditionals else {},
    )


def _trimmed(shape: _Shape, edition: Edition) -> _Shape:
    powers = shape.powers
    if not edition.rank_conditionals:
        powers = tuple(replace(power, conditional=None, stimulus="") for power in powers)
    halves = {half: n for half, n in shape.secondaries.items() if edition.rolled(half) is half}
    return replace(shape, secondaries=halves, powers=powers)
