"""The icons that the picker offers."""

from dataclasses import dataclass

from characters.faces.emblems import emblem_of, power_names
from characters.faces.library import GROUPS, ICON_WORDS, words_of
from characters.models import Character


@dataclass(frozen=True)
class Choice:
    key: str
    group: str
    words: str

    @property
    def label(self) -> str:
        return self.key.replace("-", " ")


_CHOICES = {
    key: Choice(key, group, words)
    for group, icons in GROUPS.items()
    for key, words in icons.items()
}
_SEARCHED = {key: words_of(f"{key} {each.words}") for key, each in _CHOICES.items()}


def search_icons(search: str = "") -> list[Choice]:
    """Each word that was typed must begin a word of the icon's, but for a plural's s."""
    typed = [word.removesuffix("s") or word for word in words_of(search)]
    if search.strip() and not typed:
        return []
    return [
        _CHOICES[key]
        for key, words in _SEARCHED.items()
        if all(any(word.startswith(start) for word in words) for start in typed)
    ]


def offered_icons(character: Character, search: str = "") -> list[Choice]:
    """Each once. With no search, those that suit the character come first."""
    found = search_icons(search)
    if search.strip():
        return found
    themes = (character.name, *character.name.split(), *power_names(character))
    suiting = (key for theme in themes for key in ICON_WORDS.find(theme))
    keys = dict.fromkeys([emblem_of(character).icon, *suiting])
    suggested = [Choice(key, "Suggested", _CHOICES[key].words) for key in keys]
    return [*suggested, *(choice for choice in found if choice.key not in keys)]
