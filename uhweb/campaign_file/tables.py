"""Which tables a campaign file holds, and how each of them leads to its campaign."""

from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import Field, Model

from campaigns.belongings import belongings
from campaigns.models import Campaign

FORMAT = "uhweb-campaign"
VERSION = 2
"""Raise it when a table or field is added, so that an older site refuses the file by its version.

A field that a file lacks takes its default. A rename needs a step in `reading.py`.
"""

_PACKAGES = ("campaigns", "characters", "combat", "stories", "uhweb")
_APPS_OF_THE_SITE = ("accounts", "hosting", "journal", "sharing")
"""Accounts, the site's own settings, the search cache and links. A new app travels by default."""

LEFT_BEHIND = {
    # These belong to accounts, or are secret links, and mean nothing on another site.
    "campaigns.invitation",
    "campaigns.membership",
    "characters.herodraft",
    "characters.pendingimport",
    "combat.tablelink",
    "combat.oddsrun",
    "notes.receipt",
}


def tables() -> dict[str, type[Model]]:
    """By label. Each comes after those that it refers to."""
    ours = (app for app in apps.get_app_configs() if app.name.partition(".")[0] in _PACKAGES)
    models = (m for app in ours if app.label not in _APPS_OF_THE_SITE for m in app.get_models())
    carried = (model for model in models if model._meta.label_lower not in LEFT_BEHIND)
    places = {model: place for place, model in enumerate(belongings())}
    return {m._meta.label_lower: m for m in sorted(carried, key=lambda m: places.get(m, -1))}


def carried_fields(model: type[Model]) -> "list[Field[Any, Any]]":
    """All but references to accounts, row counters and the site's own bookkeeping."""
    meta = model._meta
    local = (meta.auto_field, Campaign._meta.get_field("erase_after"))
    return [f for f in meta.concrete_fields if f.related_model is not User and f not in local]


def path_to_campaign(model: type[Model]) -> str:
    """The shortest lookup through references that every row has."""
    if model not in belongings():
        raise LookupError(f"{model._meta.label} belongs to no campaign. Add it to LEFT_BEHIND.")
    return belongings()[model]
