"""An unbound form's controls are always the same HTML, so a busy page need not render them anew."""

from collections.abc import Callable, Hashable
from functools import cache

from django.forms import Form
from django.utils.safestring import SafeString


class Control(SafeString):
    label: str


@cache
def blank_controls(form_class: Callable[..., Form], **arguments: Hashable) -> dict[str, Control]:
    """By field name. They have no ids, so wrap each in its label."""
    controls = {}
    for field in form_class(auto_id=False, **arguments):
        controls[field.name] = Control(str(field))
        controls[field.name].label = str(field.label)
    return controls
