"""What one stored value may be: the types that `holdings.py` is written in, and their check.

A holding is a msgspec type. A function among its annotations is called with the converted value.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

import msgspec
from django.core.exceptions import ValidationError
from msgspec import Meta
from rest_framework.exceptions import ValidationError as ShapeError

from characters.importing.services import first_fault
from rules.errors import RuleError
from rules.loans import DAY

LARGEST = 950 * 365 * DAY
"""Of any number in play. As a time on the game clock, it still falls within the calendar."""
LARGEST_RECORDED = 2**53
"""Of a number that is only told or kept, such as a seed or a price."""
LONGEST = 50_000
_DEEPEST = 60

MISREADINGS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    RuleError,
    ShapeError,
    TypeError,
    ValidationError,
    ValueError,
)
"""What a value of the wrong shape leads to, in the code that reads it."""

ID = re.compile(rb"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_PATTERN = re.compile(r"Expected `str` matching regex '.*'")
RECORDED = "recorded"
"""Among a holding's annotations, it allows numbers up to `LARGEST_RECORDED`."""


def cause_of(error: object) -> str:
    """In plainer words than a library's, where its own are a pattern or a structure."""
    if isinstance(error, ShapeError):
        return first_fault(error.detail).rstrip(".")
    if isinstance(error, KeyError):
        return f"{error} is unknown"
    words = _PATTERN.sub("It holds a character that it may not", str(error))
    return words.replace("$[0]", "$").removesuffix(" - at `$`").rstrip(".")


def whole(least: int, most: int) -> Any:
    return Annotated[int, Meta(ge=least, le=most)]


def text(most: int, *, blank: bool = True) -> Any:
    return Annotated[str, Meta(min_length=int(not blank), max_length=most, pattern=r"^[^\x00]*\Z")]


def line(most: int, *, blank: bool = True) -> Any:
    plain = r"^[^\x00-\x1f\x7f-\x9f]*\Z"
    return Annotated[str, Meta(min_length=int(not blank), max_length=most, pattern=plain)]


def one_of(values: Iterable[Any]) -> Any:
    return Literal[tuple(getattr(value, "value", value) for value in values)]


def several(kind: Any, most: int) -> Any:
    return Annotated[list[kind], Meta(max_length=most)]


def passing(kind: Any, *checks: Callable[[Any], object]) -> Any:
    return Annotated[(kind, *checks)]


def extras_of(holding: Any) -> tuple[Any, ...]:
    return get_args(holding)[1:] if get_origin(holding) is Annotated else ()


@cache
def _box_for(holding: Any) -> Any:
    """msgspec works out a struct's types once, and any other type at every call."""
    return msgspec.defstruct("Box", [("value", holding)], array_like=True)


def as_held(value: Any, holding: Any) -> Any:
    converted = msgspec.convert((value,), _box_for(holding)).value
    for extra in extras_of(holding):
        if callable(extra) and converted is not None:
            extra(converted)
    return converted


def check_plain(value: Any, largest: int = LARGEST, depth: int = 0) -> None:
    """The bounds on anything in a JSON column, which its struct need not repeat."""
    if isinstance(value, str):
        if len(value) > LONGEST or "\x00" in value:
            raise ValueError("a text is too long, or holds a NUL")
    elif isinstance(value, dict | list):
        if depth > _DEEPEST:
            raise ValueError("it is nested too deeply")
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            check_plain(part, largest, depth + 1)
    elif value is not None and not -largest <= value <= largest:
        raise ValueError("a number is too large")
