"""Form fields for what the game asks people to type."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.models import NAME_LENGTH
from rules.dice import parse_die
from rules.errors import RuleError
from rules.feats import MAX_SHIFT
from rules.rank_text import parse_score


@contextmanager
def as_validation_error() -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise ValidationError(str(error)) from error


def validate_one_line(text: str) -> None:
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValidationError("Write this on one line, without control characters.")


class LineField(forms.CharField):
    def __init__(self, *, max_length: int = NAME_LENGTH, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, validators=[validate_one_line], **kwargs)


class SearchField(LineField):
    def __init__(self) -> None:
        super().__init__(required=False, label="Search", widget=forms.SearchInput)


class LongTextField(forms.CharField):
    """Markdown, in which typing @ offers something to link (static/js/mentions.js)."""

    def __init__(self, *, rows: int = 6, max_length: int = 20_000, **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        kwargs.setdefault("help_text", "Type @ to link someone or somewhere. Markdown works.")
        widget = forms.Textarea({"rows": rows, "data-mentions": ""})
        super().__init__(max_length=max_length, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength`, a browser cuts a long paste short and says nothing.
        return {}


class ScoreField(forms.Field):
    """A rank's name, its abbreviation or a number."""

    def __init__(self, *, signed: bool = False, **kwargs: Any) -> None:
        self.signed = signed
        attrs = {"list": "ranks", "autocomplete": "off", "autocapitalize": "none"}
        kwargs.setdefault("widget", forms.TextInput(attrs))
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        with as_validation_error():
            return parse_score(str(value), signed=self.signed)


class DieField(forms.Field):
    """A real die. Left blank, the app rolls it."""

    def __init__(self, sides: int = 100, **kwargs: Any) -> None:
        self.sides = sides
        attrs = {
            "inputmode": "numeric",
            "autocomplete": "off",
            "placeholder": f"d{sides}",
            "data-once": "",
        }
        super().__init__(required=False, widget=forms.TextInput(attrs), **kwargs)

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        with as_validation_error():
            return parse_die(str(value), self.sides)


class ShiftField(forms.IntegerField):
    """Columns added by hand, between the stepper's two buttons. Blank is none."""

    def __init__(self) -> None:
        super().__init__(min_value=-MAX_SHIFT, max_value=MAX_SHIFT, required=False, initial=0)
        self.widget.attrs["aria-label"] = "Column shift"

    def clean(self, value: Any) -> int:
        return super().clean(value) or 0
