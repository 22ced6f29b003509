"""Keeps a released name importable from the module that it has left."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def moved_to(home: str, *names: str) -> Callable[[str], Any]:
    """Makes the old module's `__getattr__`.

    `home` is imported only when one of `names` is asked for, so it may be in a higher layer. Where
    it is in a lower one, import the names instead and list them in `__all__`.
    """

    def find(name: str) -> Any:
        if name not in names:
            raise AttributeError(name)
        return getattr(import_module(home), name)

    return find
