"""The hidden field by which an entry's row remembers its catalog name through a renaming."""

from typing import Any

from django import forms

from campaigns.web.fields import LineField
from rules.catalogs import CATALOGS


class _BoundOrigin(forms.BoundField):
    @property
    def data(self) -> str:
        """Blank while the entry still goes by that name."""
        sent = super().data or ""
        return "" if sent == (self.form["name"].data or "").strip() else sent

    def value(self) -> str:
        name = self.form["name"].value() or ""
        listed = CATALOGS[self.form.catalog].find(name)  # type: ignore[attr-defined]
        return super().value() or (name if listed else "")

    def as_field_group(self) -> Any:
        return self.as_widget()


class OriginField(LineField):
    """For a form with a `name` field and a `catalog`."""

    bound_field_class = _BoundOrigin

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput)
