from typing import Any

from django import forms

from campaigns.api.support import File, Shape
from campaigns.web.fields import as_validation_error
from characters.portraits.limits import ACCEPT, KINDS, MAX_MEGABYTES
from stories.pictures.services import webp_from


class PictureField(forms.FileField):
    """Cleans to WebP bytes, or None. That is slow, so it happens before the campaign is locked."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("required", False)
        kwargs.setdefault("help_text", f"Up to {MAX_MEGABYTES} MB. Its location data is removed.")
        super().__init__(widget=forms.FileInput({"accept": ACCEPT}), **kwargs)

    def clean(self, data: Any, initial: Any = None) -> bytes | None:
        upload = super().clean(data, initial)
        with as_validation_error():
            return webp_from(upload) if upload else None


class PictureUpload(Shape):
    picture = File(help_text=f"{KINDS}, up to {MAX_MEGABYTES} MB.")
