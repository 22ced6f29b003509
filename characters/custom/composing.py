"""An effect is a tree, which the composer shows one part at a time.

Nothing is stored between requests. Each carries the whole effect, and the path to the open part.
"""

from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.errors import Refusal
from characters.custom.effect_fields import EffectForm, checked
from characters.custom.effects import FORMS
from characters.custom.starters import FOR_A_STATE, FOR_A_USE, Menu
from characters.custom.use_forms import OwnStateForm
from rules.descriptions import describe
from rules.editions import Edition
from rules.mechanics import Fill, Give, Mechanic, State, Tier, Toggle, Trigger, Use, parts_of
from rules.playable import is_played

_INNER: dict[type, str] = {Toggle: "state", Give: "state", Fill: "state", Trigger: "use"}
"""These hold one part, which is shown with them."""
_LISTS: dict[type, str] = {State: "gives", Tier: "gives", Use: "results"}
_HEADINGS: dict[type, str] = {State: "While it lasts", Tier: "At those ranks", Use: "What follows"}
_UNREADABLE = "That part of the effect is no longer there. Close this and open it again."


@dataclass(frozen=True)
class Child:
    index: int
    text: str
    changeable: bool


def _holder(part: Any) -> Any:
    return getattr(part, _INNER[type(part)]) if type(part) in _INNER else part


def _children(part: Any) -> tuple[Any, ...]:
    return parts_of(_holder(part))


def _with_children(part: Any, children: tuple[Any, ...]) -> Any:
    holder = _holder(part)
    fields = msgspec.to_builtins(holder) | {_LISTS[type(holder)]: msgspec.to_builtins(children)}
    holder = checked(fields, type(holder))
    return replace(part, **{_INNER[type(part)]: holder}) if type(part) in _INNER else holder


def _put(tree: Any, path: tuple[int, ...], part: Any) -> Any:
    if not path:
        return part
    children = list(_children(tree))
    children[path[0]] = _put(children[path[0]], path[1:], part)
    return _with_children(tree, tuple(children))


def _has_choices(part: Any) -> bool:
    return bool(part.__struct_fields__)


@dataclass(frozen=True)
class Composer:
    effect: Mechanic
    path: tuple[int, ...]
    edition: Edition

    @property
    def trail(self) -> list[Any]:
        """From the whole effect down to the open part."""
        parts: list[Any] = [self.effect]
        for index in self.path:
            if index >= len(_children(parts[-1])):
                raise Refusal(_UNREADABLE)
            parts.append(_children(parts[-1])[index])
        return parts

    @property
    def part(self) -> Any:
        return self.trail[-1]

    @property
    def title(self) -> str:
        return "Something you do" if isinstance(self.part, Use) else FORMS[type(self.part)].title

    @property
    def sentence(self) -> str:
        return describe(self.effect, edition=self.edition)

    @property
    def json(self) -> str:
        return msgspec.json.encode(self.effect).decode()

    def forms(self, data: Any = None) -> list[EffectForm]:
        part, holder = self.part, _holder(self.part)
        outer = FORMS[type(part)](data, edition=self.edition, mechanic=part)
        if holder is part:
            return [outer]
        inner = OwnStateForm if isinstance(part, Toggle) else FORMS[type(holder)]
        return [outer, inner(data, edition=self.edition, mechanic=holder, prefix="inner")]

    @property
    def heading(self) -> str:
        """Of the list that the open part holds. Blank if it holds none."""
        return _HEADINGS.get(type(_holder(self.part)), "")

    @property
    def menu(self) -> Menu:
        return FOR_A_USE if isinstance(_holder(self.part), Use) else FOR_A_STATE

    @property
    def children(self) -> list[Child]:
        def text(child: Any) -> str:
            holder = _holder(self.part)
            alone = Use((child,), aim=holder.aim) if isinstance(holder, Use) else child
            return describe(alone, edition=self.edition)

        played = ((i, c) for i, c in enumerate(_children(self.part)) if is_played(c, self.edition))
        return [Child(i, text(c), _has_choices(c)) for i, c in played]

    @property
    def may_remove(self) -> bool:
        """A use keeps at least one result."""
        return len(_children(self.part)) > isinstance(_holder(self.part), Use)

    def filled_in(self, data: Any) -> "Composer":
        part, *inner = (form.mechanic() for form in self.forms(data))
        return self._with(replace(part, **{_INNER[type(part)]: inner[0]}) if inner else part)

    def after(self, step: str) -> "Composer":
        """`up`, `open:INDEX`, `remove:INDEX` or `add:KIND`."""
        verb, _, which = step.partition(":")
        children = _children(self.part)
        index = next((i for i in range(len(children)) if str(i) == which), None)
        if verb == "up":
            return self._at(self.path[:-1])
        if verb == "open" and index is not None:
            return self._at((*self.path, index))
        if verb == "remove" and index is not None:
            return self._holding((*children[:index], *children[index + 1 :]))
        if verb == "add" and self.heading and (starter := self.menu.find(which)):
            grown = self._holding((*children, starter.part))
            return grown._at((*self.path, len(children))) if _has_choices(starter.part) else grown
        raise Refusal(_UNREADABLE)

    def _at(self, path: tuple[int, ...]) -> "Composer":
        return Composer(self.effect, path, self.edition)

    def _holding(self, children: tuple[Any, ...]) -> "Composer":
        return self._with(_with_children(self.part, children))

    def _with(self, part: Any) -> "Composer":
        return Composer(_put(self.effect, self.path, part), self.path, self.edition)
