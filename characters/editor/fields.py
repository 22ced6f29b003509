from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.web.fields import LineField, ScoreField, validate_one_line
from characters.editing.sections import MAX_PARTS, PHRASE_LENGTH, tidy_text
from rules.ranks import rank_word


class TextField(forms.CharField):
    def __init__(self, *, rows: int, **kwargs: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": rows}), **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy_text(super().to_python(value) or "")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength`, a browser cuts a long paste short and says nothing.
        return {}


class LinesField(TextField):
    """One phrase on each line."""

    def clean(self, value: Any) -> tuple[str, ...]:
        lines = tuple(filter(None, map(str.strip, super().clean(value).split("\n"))))
        if len(lines) > MAX_PARTS or any(len(line) > PHRASE_LENGTH for line in lines):
            raise ValidationError(f"Write up to {MAX_PARTS} lines of {PHRASE_LENGTH} characters.")
        for line in lines:
            validate_one_line(line)
        return lines

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, tuple) else value


def phrase_field(label: str, **kwargs: Any) -> LineField:
    return LineField(label=label, max_length=PHRASE_LENGTH, required=False, **kwargs)


def rank_field(label: str, *, required: bool = True, signed: bool = False) -> ScoreField:
    messages = {"required": "Give a rank, such as Good, or a number."}
    field = ScoreField(label=label, required=required, signed=signed, error_messages=messages)
    field.widget.attrs |= {"data-rank": "", "spellcheck": "false", "enterkeyhint": "next"}
    return field


def rank_readout(form: forms.Form, name: str) -> str:
    if name in form.errors:
        return "Type a rank or number"
    score = form.cleaned_data[name]
    return "" if score is None else score_readout(score)


def score_readout(score: int) -> str:
    return f"{rank_word(score)} ({score})"
