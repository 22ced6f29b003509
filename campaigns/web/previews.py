"""Showing what a form would do before it is sent."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest

from rules.errors import RuleError

PREVIEW = "preview"


def previewed(preview: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """What stands in the way is shown in the preview's place, before anything is sent."""
    try:
        return preview()
    except RuleError as error:
        errors = getattr(error, "errors", {"": [str(error)]})
        return {"problem": " ".join(text for texts in errors.values() for text in texts)}


def sent(request: HttpRequest, initial: dict[str, Any]) -> Any:
    """A form's data: what was posted, what is being previewed, or what it opens with."""
    if request.method == "POST":
        return request.POST
    return request.GET if PREVIEW in request.GET else initial
