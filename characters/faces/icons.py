"""The icon of a power, an action or a condition. Each function gives a key that exists."""

from functools import lru_cache

from characters.faces.library import ICON_WORDS, LOOKS
from rules.build import Build, Contact, Gear, Item, Quirk, Talent, Weakness
from rules.combat.moves import Move
from rules.harm.conditions import Kind

PLAIN = "sparkles"
_PLAIN_ITEMS: dict[type, str] = {Talent: "skills", Gear: "knapsack", Contact: "shaking-hands"}
_BY_KIND_ALONE: dict[type, str] = {Quirk: "finger-print", Weakness: "achilles-heel"}
"""Their names mislead: a Fan Club is no weapon."""


@lru_cache(maxsize=4096)
def icon_for_name(name: str, default: str = PLAIN) -> str:
    return next(iter(ICON_WORDS.find(name, whole_words=True)), default)


def icon_for_power(power: Item | str) -> str:
    """Or any other entry of a sheet. A renamed one keeps the icon of the one that it came from."""
    if isinstance(power, str):
        return icon_for_name(power)
    own = icon_for_name(power.name, _PLAIN_ITEMS.get(type(power), PLAIN))
    return _BY_KIND_ALONE.get(type(power)) or icon_for_name(power.origin_name, own)


def icon_for_action(move: Move | str, build: Build | None = None) -> str:
    """With the actor's build, a move whose name suggests nothing takes its power's icon."""
    if isinstance(move, str):
        return LOOKS.actions.get(move) or icon_for_name(move.replace("_", " "))
    if move.id in LOOKS.actions:
        return LOOKS.actions[move.id]
    source = next((item for item in build.items() if item.id == move.item), None) if build else None
    if source and source.name == move.name and (own := icon_for_name(source.origin_name, "")):
        return own
    return (
        icon_for_name(move.name, "")
        or (icon_for_name(source.origin_name, "") if source else "")
        or (LOOKS.attack_forms[move.weapon.form] if move.weapon else PLAIN)
    )


def icon_for_condition(kind: str, name: str = "") -> str:
    """Only a custom condition goes by its name. That of a hold is the holder's."""
    plain = LOOKS.conditions.get(kind, LOOKS.conditions[Kind.CUSTOM])
    return icon_for_name(name, plain) if kind == Kind.CUSTOM else plain
