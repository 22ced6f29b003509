"""`rules.folding` inside a query, so that a paged list sorts and searches as one in memory does.

Nothing is stored, so no row can be out of step. SQLite calls the Python functions. PostgreSQL gets
the same steps in SQL, from tables made of them, and so needs no extension or particular locale.
"""

import unicodedata
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Func, TextField

from rules.folding import DIGITS, OPENERS, folded, name_order

__all__ = ["Folded", "NameOrder", "folded", "teach_sqlite"]

Sql = tuple[str, list[Any]]

_LAST_LETTER = 0x1EFFF
"""Nothing beyond has a case or is an accent."""
_COMMON = (range(0x20, 0x7F), range(0x410, 0x450), range(0x391, 0x3CA))
"""ASCII, Cyrillic and Greek."""


def teach_sqlite(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        for name, function in (("uhweb_folded", folded), ("uhweb_name_order", name_order)):
            connection.connection.create_function(
                name, 1, lambda text, f=function: text and f(text), deterministic=True
            )


class _Tables(NamedTuple):
    letters: str
    plain: str
    doubled: dict[str, str]
    accents: str


@cache
def _tables() -> _Tables:
    # `translate` looks through its table from the start, so common letters lead, changed or not.
    changes = {letter: folded(letter) for letter in map(chr, chain(*_COMMON))}
    for letter in map(chr, range(0x80, _LAST_LETTER)):
        if unicodedata.is_normalized("NFKD", letter) and (plain := folded(letter)) != letter:
            changes[letter] = plain
    single = {letter: plain for letter, plain in changes.items() if len(plain) == 1}
    doubled = {letter: plain for letter, plain in changes.items() if len(plain) > 1}
    accents = "".join(letter for letter, plain in changes.items() if not plain)
    return _Tables("".join(single), "".join(single.values()), doubled, f"[{accents}]")


class Folded(Func):
    """Compare it with words that went through `folded`."""

    function = "uhweb_folded"
    arity = 1
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Sql:
        source, given = compiler.compile(self.source_expressions[0])
        text, tables = f'({source})::text COLLATE "C"', _tables()
        slow = f"translate(regexp_replace(normalize({text}, NFKD), %s, '', 'g'), %s, %s)"
        params = [*given, tables.accents, tables.letters, tables.plain]
        for pair in tables.doubled.items():
            slow = f"replace({slow}, %s, %s)"
            params += pair
        is_ascii = f"octet_length({text}) = length({text})"
        return f"(CASE WHEN {is_ascii} THEN lower({text}) ELSE {slow} END)", [*given] * 3 + params


class NameOrder(Folded):
    """For `order_by`. Names that differ only in case or accents tie, so follow it with a key."""

    function = "uhweb_name_order"

    def as_postgresql(self, compiler: Any, connection: Any, **extra: Any) -> Sql:
        text, params = super().as_postgresql(compiler, connection)
        padded = f"regexp_replace(ltrim({text}, %s), '[0-9]+', %s, 'g')"
        trimmed = f"regexp_replace({padded}, %s, %s, 'g')"
        return trimmed, [*params, OPENERS, "0" * DIGITS + r"\&", f"0*([0-9]{{{DIGITS},}})", r"\1"]
