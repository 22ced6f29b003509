"""The newspaper's stock of words, and the grammar that fits names into them."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from zlib import crc32

import msgspec

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve"
_AGREEMENT = re.compile(r"\[([^|\]]*)\|([^|\]]*)\]")
_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#@!]")
_PLURALS = (
    (r"man$", "men"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=ie|ol)f$", "ves"),
    (r"(ss|x|z|ch|sh)$", r"\1es"),
    (r"(?<=[a-rt-z])$", "s"),
)


class Copy(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    papers: tuple[str, ...]
    headlines: dict[str, tuple[str, ...]]
    sentences: dict[str, tuple[str, ...]]


@cache
def stock() -> Copy:
    text = files(__package__).joinpath("copy.toml").read_text("utf-8")
    return msgspec.convert(tomllib.loads(text), Copy)


def lot(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def paper_for(campaign_name: str) -> str:
    """`The Harbor Beacon`, for Harbor Watch."""
    words = (word for word in re.findall(r"\w{3,20}", campaign_name) if word.lower() != "the")
    papers = stock().papers
    return f"The {next(words, 'City')} {papers[lot(campaign_name) % len(papers)]}"


def number(count: int) -> str:
    words = _NUMBERS.split()
    return words[count] if count < len(words) else str(count)


def plural(name: str) -> str:
    """Right for most names of henchmen. The Judge can mend the rest."""
    head, of, rest = name.partition(" of ")
    for ending, changed in _PLURALS:
        if re.search(ending, head):
            return re.sub(ending, changed, head, count=1) + of + rest
    return name


def in_a_sentence(name: str) -> str:
    """`the spring tide`. `Pen` gives back the capital where a sentence begins with it."""
    return re.sub(r"^(The|An?) (?=\w)", lambda found: found[0].lower(), name)


def escaped(text: str) -> str:
    """Users' text, so that Markdown leaves it as it is."""
    return _MARKUP.sub(r"\\\g<0>", text)


def bold(name: str) -> str:
    return f"**{escaped(name)}**"


@dataclass
class Pen:
    """Goes round each list, so that neither the next issue nor the next paragraph repeats."""

    turn: int
    used: Counter[str] = field(default_factory=Counter)

    def write(self, lists: dict[str, tuple[str, ...]], key: str, many: bool, **words: str) -> str:
        lines = lists[key]
        # A second use goes backward, clear of what the next issue will take.
        line = lines[(self.turn + lot(key) - 2 * self.used[lines[0]]) % len(lines)]
        self.used[lines[0]] += 1
        text = _AGREEMENT.sub(r"\2" if many else r"\1", line).format(**words)
        text = re.sub(r"^\*\*(the|an?) ", lambda found: found[0].title(), text)
        return text[0].upper() + text[1:]

    def headline(self, key: str, *, many: bool = False, **words: str) -> str:
        return self.write(stock().headlines, key, many, **words)

    def sentence(self, key: str, *, many: bool = False, **words: str) -> str:
        return self.write(stock().sentences, key, many, **words)
