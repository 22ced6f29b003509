"""A form's real dice, from the same rows as the API's."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from django.forms import Form

from campaigns.web.fields import DieField
from rules.real_dice import RealDie

F = TypeVar("F", bound=type[Form])


def with_dice(dice: Iterable[RealDie]) -> Callable[[F], F]:
    """Gives a form class a field for each die, under the die's name."""

    def add_fields(form: F) -> F:
        form.base_fields.update({die.name: DieField(die.sides, label=die.label) for die in dice})
        return form

    return add_fields
