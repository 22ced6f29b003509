from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class VersionedStaticFiles(StaticFilesStorage):
    """Puts a digest of each file in its URL, so browsers may keep it for good."""

    def url(self, name: str | None) -> str:
        version = _version(name) if name else ""
        return f"{super().url(name)}?v={version}" if version else super().url(name)


@cache
def _version(name: str) -> str:
    found = finders.find(name)
    is_file = isinstance(found, str) and Path(found).is_file()
    return sha256(Path(str(found)).read_bytes()).hexdigest()[:10] if is_file else ""
