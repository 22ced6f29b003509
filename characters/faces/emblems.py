"""A face is an icon on two colors, or a portrait. One that nobody chose is worked out when read.

Powers help to choose it only on a sheet that players can see, so an emblem gives none away.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Literal

import msgspec

from characters.faces.library import COLOR_WORDS, ICON_WORDS, ICONS, LOOKS, Shape
from characters.models import Character, Visibility

Ring = Literal["heroes", "foes", "scene"]

_TELLING_POWERS = 3


class Face(msgspec.Struct, frozen=True):
    icon: str
    ground: str
    ink: str
    shape: Shape = "round"
    ring: Ring = "heroes"
    portrait: str = ""
    """A URL. The picture takes the icon's place."""


class Emblem(msgspec.Struct, frozen=True):
    """Keys of icons.toml and of the colors in looks.toml."""

    icon: str
    colors: str

    def face(self, *, foe: bool, portrait: str = "") -> Face:
        colors = LOOKS.colors[self.colors]
        if foe:
            return Face(self.icon, colors.ground, colors.ink, "square", "foes", portrait)
        return Face(self.icon, colors.ground, colors.ink, portrait=portrait)


def _one_of(keys: Sequence[str], name: str, purpose: bytes) -> str:
    """Each key draws a lot, so adding one to the data changes few emblems."""
    seed = name.casefold().encode(errors="replace")
    return max(keys, key=lambda key: blake2b(seed + key.encode(), person=purpose).digest())


@lru_cache(maxsize=4096)
def pick_emblem(name: str, powers: tuple[str, ...] = ()) -> Emblem:
    """By the name if it suggests anything, or else by one of the first few powers."""
    theme = name
    if not ICON_WORDS.find(name):
        telling = [power for power in powers if ICON_WORDS.find(power)][:_TELLING_POWERS]
        theme = _one_of(telling, name, b"power") if telling else name
    icons = ICON_WORDS.find(theme) or LOOKS.spare
    colors = COLOR_WORDS.find(theme) or list(LOOKS.colors)
    return Emblem(_one_of(icons, name, b"icon"), _one_of(colors, name, b"colors"))


def power_names(character: Character) -> tuple[str, ...]:
    """Strongest first, and of the usual form, so that a change of form keeps the face."""
    powers = sorted(character.build.get("powers", ()), key=lambda power: -power["number"])
    return tuple(power.get("catalog_name") or power["name"] for power in powers)


def automatic_emblem(character: Character) -> Emblem:
    """Powers count only once players may read the sheet, or the emblem would give one away."""
    shown = character.visibility == Visibility.SHOWN
    return pick_emblem(character.known_name, power_names(character) if shown else ())


def emblem_of(character: Character) -> Emblem:
    """A key that this version lacks, as from a newer one's file, counts as no choice."""
    picked = automatic_emblem(character)
    icon, colors = character.emblem_icon, character.emblem_colors
    return Emblem(
        icon if icon in ICONS else picked.icon, colors if colors in LOOKS.colors else picked.colors
    )


def face_of(character: Character, *, public: bool = False) -> Face:
    """It costs no query. Players get no portrait of an NPC who is hidden from their roster."""
    secret = public and character.visibility == Visibility.HIDDEN
    portrait = "" if secret else character.portrait_url
    return emblem_of(character).face(foe=character.is_npc, portrait=portrait)


def neutral_face() -> Face:
    """The same for everyone who goes by an alias."""
    return Face("uncertainty", "#bab5c6", "#32134f", "square", "foes")


@lru_cache(maxsize=1024)
def face_for_name(name: str, kind: str = "thing") -> Face:
    """For scenery, of one of the kinds in looks.toml."""
    look = LOOKS.scenery.get(kind, LOOKS.scenery["thing"])
    icon = next(iter(ICON_WORDS.find(name)), look.icon)
    return Face(icon, look.ground, look.ink, look.shape, "scene")
