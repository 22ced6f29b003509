"""One text for every edition: which lines an edition shows, how it words them, and on whose word.

A condition is a field of `Edition`, or `field=value`.

    "Title [if quirks]"       shown only where it holds; `unless` is the opposite
    "Title [by loan_months]"  always shown, but it states that field
    [if halves: this|that]    inside a text; the second part may be left out

A half, written as the core edition writes it, is given the edition's own name.
"""

import re

from rules.editions import CORE, EDITIONS, HOUSE_RULES, Edition
from rules.stats import SECONDARIES

ONE_SOURCE = "one source"
HOUSE_RULE = "house rule"

_TAG = re.compile(r" \[(if|unless|by) ([\w=]+)]")
_CHOICE = re.compile(r"\[(if|unless) ([\w=]+): ([^]|]*)\|?([^]]*)]")


def _holds(word: str, condition: str, edition: Edition) -> bool:
    field, _, wanted = condition.partition("=")
    value = getattr(edition, field)
    return word == "by" or (str(value) == wanted if wanted else bool(value)) == (word == "if")


def applies(tagged: str, edition: Edition) -> bool:
    return all(_holds(word, condition, edition) for word, condition in _TAG.findall(tagged))


def untagged(tagged: str) -> str:
    return _TAG.sub("", tagged)


def fields_in(tagged: str) -> list[str]:
    return [condition.partition("=")[0] for _, condition in _TAG.findall(tagged)]


def phrased(text: str, edition: Edition) -> str:
    text = _CHOICE.sub(lambda part: part[3 if _holds(part[1], part[2], edition) else 4], text)
    for half in SECONDARIES:
        text = text.replace(CORE.full_name(half), edition.full_name(half))
    return text


def sourced(usual: str, edition: Edition, *fields: str) -> tuple[str, tuple[str, ...]]:
    """The source of a rule that states these fields, and the marks that go beside it."""
    lenders = {field: key for rule, key in edition.borrowed for field in HOUSE_RULES[rule]}
    source, marks = usual, []
    for field in fields:
        owner = EDITIONS[lenders.get(field, edition.key)]
        if owner.source != CORE.source and getattr(edition, field) != getattr(CORE, field):
            source = owner.source
        marks += [ONE_SOURCE] * (field in owner.one_source) + [HOUSE_RULE] * (field in lenders)
    return source, tuple(dict.fromkeys(marks))
