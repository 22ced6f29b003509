"""`{% remember row seat.is_judge %}…{% endremember %}` renders once for each set of values.

Most of a live page is the same from one refresh to the next. Unlike Django's `{% cache %}`, the
block sees nothing but the values that it lists, and they are its whole key. So it cannot go stale,
and a forgotten name cannot show one reader what was drawn for another.
"""

from hashlib import blake2b
from typing import Any

import msgspec
from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.safestring import SafeString

from campaigns.templatetags.ui import FIELDS_TO_COME, REMEMBERING, action_fields
from rules.caching import SizedCache

register = template.Library()

CHARACTERS_KEPT = 4_000_000

_drawn: SizedCache[str] = SizedCache(CHARACTERS_KEPT)


class _Listed(dict[str, Any]):
    """Stands for an object of which only some attributes were listed."""

    def __init__(self, unlisted: list[str]) -> None:
        self.unlisted = unlisted

    def __missing__(self, name: str) -> None:
        self.unlisted.append(name)


class _Enclosure(template.Context):
    """Notes the names that were asked for in vain, since `{% if %}` would swallow an error."""

    def __init__(self, values: dict[str, Any], outer: template.Context) -> None:
        super().__init__({REMEMBERING: True})
        self.outer, self.template, self.render_context = outer, outer.template, outer.render_context
        self.unlisted: list[str] = []
        for name, value in values.items():
            *owners, last = name.split(".")
            place: Any = self.dicts[-1]
            for owner in owners:
                place = place.setdefault(owner, _Listed(self.unlisted))
            place[last] = value

    def __getitem__(self, name: Any) -> Any:
        if name not in self and name in self.outer:
            self.unlisted.append(str(name))
        return super().__getitem__(name)

    def new(self, values: Any = None) -> template.Context:
        """A form in an inclusion tag or an `include … only` is inside the block too."""
        return super().new({**(values or {}), REMEMBERING: True})


def _marked_text(value: object) -> tuple[str, str]:
    """Only plain data may be listed. A model or a request holds more than a key could show."""
    if isinstance(value, str):
        return type(value).__name__, str.__str__(value)
    raise TypeError(f"A remembered block cannot take a {type(value).__name__}.")


class RememberNode(template.Node):
    def __init__(self, names: list[str], nodelist: NodeList) -> None:
        self.paths = {name: name.split(".") for name in names}
        self.nodelist = nodelist

    def render(self, context: template.Context) -> SafeString:
        values = [_value_at(path, context) for path in self.paths.values()]
        first, *rest = self._html(values, context).split(FIELDS_TO_COME)
        return SafeString("".join([first, *(action_fields(context) + part for part in rest)]))

    def _html(self, values: list[object], context: template.Context) -> str:
        try:
            packed = msgspec.msgpack.encode(values, enc_hook=_marked_text)
        except (OverflowError, UnicodeEncodeError):  # JSON columns hold more than MessagePack can.
            return self._render_anew(values, context)
        key = (self, blake2b(packed, digest_size=20).digest())
        html = _drawn.get(key)
        if html is None:
            html = self._render_anew(values, context)
            _drawn.keep(key, html, len(html))
        return html

    def _render_anew(self, values: list[object], context: template.Context) -> str:
        enclosure = _Enclosure(dict(zip(self.paths, values, strict=True)), context)
        html = self.nodelist.render(enclosure)
        if enclosure.unlisted:
            raise template.TemplateSyntaxError(f"remember must list {enclosure.unlisted[0]!r}.")
        return html


def _value_at(path: list[str], context: template.Context) -> object:
    try:
        value = context[path[0]]  # Unlike `get`, this is noticed by an enclosing block.
    except KeyError:
        return None
    for name in path[1:]:
        value = value[name] if isinstance(value, dict) else getattr(value, name, None)
    return value


@register.tag
def remember(parser: Parser, token: Token) -> RememberNode:
    nodelist = parser.parse(["endremember"])
    parser.delete_first_token()
    return RememberNode(token.split_contents()[1:], nodelist)
