"""Matching what someone types against a text, whatever the word form or the everyday word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache

from rules.datafiles import read_toml
from rules.folding import folded

_FILLER = {"a", "an", "and", "for", "i", "is", "my", "of", "the", "to"}
_FILLER |= {"can", "do", "does", "far", "how", "many", "much", "what"}
_LONGEST_WORD = 40

Stems = tuple[str, ...]


class Match(IntEnum):
    """How well a text answers a term. Higher is better."""

    NONE = 0
    BEGINNING = 1
    """Of a longer word, as while it is still being typed."""
    SYNONYM = 2
    WORD = 3


def words_in(*texts: str) -> list[str]:
    text = " ".join(texts).casefold().replace("&", " and ").replace("armour", "armor")
    return re.findall(r"[^\W_]+", text)


def _stem(word: str) -> str:
    return word if len(word) > _LONGEST_WORD else _stem_of_word(word)


@lru_cache(maxsize=20_000)
def _stem_of_word(word: str) -> str:
    import snowballstemmer  # noqa: PLC0415 - large, and seldom needed

    # A stemmer keeps its place in the word, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def _stems(words: list[str]) -> Stems:
    return tuple(map(_stem, words))


class Wording:
    """The words of some texts, ready to be searched."""

    def __init__(self, *texts: str) -> None:
        self.words = frozenset(words_in(*map(folded, texts)))
        self.stems = frozenset(map(_stem, self.words))


@dataclass(frozen=True)
class Term:
    """A word of a search, or a phrase that has synonyms."""

    words: tuple[str, ...]
    stems: Stems
    synonyms: tuple[Stems, ...]

    def match(self, wording: Wording) -> Match:
        if wording.stems.issuperset(self.stems):
            return Match.WORD
        if any(map(wording.stems.issuperset, self.synonyms)):
            return Match.SYNONYM
        begins = all(
            not typed.isdigit() and any(word.startswith(typed) for word in wording.words)
            for typed in self.words
        )
        return Match.BEGINNING if begins else Match.NONE


@cache
def _synonyms() -> dict[Stems, tuple[Stems, ...]]:
    meanings: dict[Stems, tuple[Stems, ...]] = {}
    for meant, everyday in read_toml("synonyms.toml").items():
        for said in (_stems(words_in(text)) for text in everyday):
            meanings[said] = (*meanings.get(said, ()), _stems(words_in(meant)))
    return meanings


def terms_in(text: str) -> list[Term]:
    """Words such as `the` count only where there are no others."""
    terms = list(dict.fromkeys(_terms(words_in(folded(text)))))
    return [term for term in terms if not _FILLER.issuperset(term.words)] or terms


def _terms(words: list[str]) -> Iterator[Term]:
    synonyms, stems, start = _synonyms(), _stems(words), 0
    longest = max(map(len, synonyms))
    while start < len(words):
        ends = range(min(start + longest, len(words)), start, -1)
        end = next((end for end in ends if stems[start:end] in synonyms), start + 1)
        phrase = stems[start:end]
        yield Term(tuple(words[start:end]), phrase, synonyms.get(phrase, ()))
        start = end
