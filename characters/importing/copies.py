"""Whether a name is one person's, like Baron Slag, or a type's, like Thug."""

import re
import tomllib
from importlib.resources import files

_WORDS = tomllib.loads(files(__package__).joinpath("copies.toml").read_text(encoding="utf-8"))
_TITLES, _ROLES, _KINDS, _SORTS = (
    frozenset(_WORDS[key].split()) for key in ("titles", "roles", "kinds", "sorts")
)
_NOUNS = _ROLES | _KINDS
_ASIDE = re.compile(r"[(\[].*|#?\s*\d+\s*$|\s[a-h]$")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f"))


def names_a_type(name: str) -> bool:
    """`Dock Thug 2` and `Giant Spider` do. `Doctor Lullaby` and `Iron Wolf` do not."""
    words = [_singular(w) for w in re.findall(r"[^\W\d_]+", _ASIDE.sub("", name[:200].casefold()))]
    if not words or (len(words) > 1 and words[0] in _TITLES):
        return False
    head = words[words.index("of", 1) - 1] if "of" in words[1:] else words[-1]
    plain = all(word in _NOUNS or word in _SORTS for word in words)
    return (
        head in _ROLES
        or words[0] in ("typical", "generic", "average")
        or (plain and not _NOUNS.isdisjoint(words))
    )


def _singular(word: str) -> str:
    stems = (word.removesuffix(end) + own for end, own in _PLURALS if word.endswith(end))
    return next((stem for stem in stems if stem in _NOUNS), word)
