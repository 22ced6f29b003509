"""Emblems and icons. Each points into one sprite, which a browser fetches once."""

from functools import cache, lru_cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters import faces
from characters.health.display import Chip

register = template.Library()

register.filter("action_icon", faces.icon_for_action)
register.filter("face", faces.face_of)
register.filter("power_icon", faces.icon_for_power)

_SIDES = {
    "heroes": ("round", "heroes"),
    "foes": ("square", "foes"),
    "bystanders": ("round", "scene"),
}
"""The shape and the ring of each."""


@cache
def _sprite() -> str:
    return static("icons/sprite.svg")


@register.simple_tag
def icon_url(key: str) -> str:
    return f"{_sprite()}#{key}"


@register.simple_tag
def icon(key: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}"/></svg>', icon_url(key))


@register.simple_tag
def emblem(face: faces.Face | None, size: str = "m", count: int = 0, side: str = "") -> str:
    """Decoration, so put the name beside it. `side` is for one who fights for the other side."""
    return _drawn(face, size, count or 0, str(side)) if face else ""


@lru_cache(maxsize=2048)
def _drawn(face: faces.Face, size: str, count: int, side: str) -> SafeString:
    picture = face.portrait and format_html('<img src="{}" alt="">', face.portrait)
    return format_html(
        '<span class="emblem emblem-{} emblem-{} ring-{}" style="--ground:{};--mark:{}"'
        ' aria-hidden="true">{}{}</span>',
        size,
        *_SIDES.get(side, (face.shape, face.ring)),
        face.ground,
        face.ink,
        picture or icon(face.icon),
        format_html('<b class="emblem-count">×{}</b>', count) if count > 1 else "",
    )


@register.filter
def condition_icon(chip: Chip) -> str:
    return faces.icon_for_condition(chip.kind, chip.name)


@register.filter
def name_icon(name: str) -> str:
    return faces.icon_for_name(str(name))


@register.filter
def longest_word(name: str) -> int:
    """In letters. A banner's type shrinks so as not to break it."""
    return max(map(len, name.split()), default=1)
