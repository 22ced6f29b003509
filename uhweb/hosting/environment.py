"""What the settings take from the computer that they run on."""

import os
import sys
from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from uhweb.hosting.full_disk import open_sqlite

WINDOWS_FOLDER = "uhweb-data"  # Not "uhweb", which may well be the checkout.
_STORE_PYTHONS_COPIES = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/uhweb"


class Environment(environ.Env):  # type: ignore[misc]
    """Takes each value as it is written. `Env` reads `$abc` as the name of another variable."""

    def get_value(
        self, var: str, cast: Any = None, default: Any = None, parse_default: bool = False
    ) -> Any:
        if not (text := os.environ.get(var)):
            return default
        try:
            return self.parse_value(text, cast)
        except ValueError:
            raise ImproperlyConfigured(f"{var} cannot be {text!r}.") from None


def default_data_folder() -> Path:
    usual = user_data_path("uhweb", appauthor=False)
    return windows_data_folder(Path.home(), usual.parent) if sys.platform == "win32" else usual


def windows_data_folder(home: Path, local_app_data: Path) -> Path:
    """A new site goes outside AppData, and one that is already there is still found.

    The Microsoft Store's Python keeps what it adds to AppData in a private copy, which other
    Pythons do not see and uninstalling erases.
    """
    new = home / WINDOWS_FOLDER
    copies = sorted(local_app_data.glob(_STORE_PYTHONS_COPIES), key=os.path.getmtime, reverse=True)
    folders = [new, local_app_data / "uhweb", *copies]
    # A site on PostgreSQL has only its key.
    signs = (folder / name for name in ("uhweb.sqlite3", "secret-key") for folder in folders)
    return next((sign.parent for sign in signs if sign.exists()), new)


def database_at(url: str, data_folder: Path) -> dict[str, Any]:
    """With no URL, a SQLite file in the data folder. A URL's own options have the last word."""
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": data_folder / "uhweb.sqlite3"}
    database: dict[str, Any] = environ.Env.db_url_config(url) if url else own
    if not database:
        raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite:///.")
    if "sqlite" not in str(database["ENGINE"]):
        return database
    # Writers queue for the lock as they begin. With the defaults they fail with "locked".
    options = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "factory": open_sqlite,
    }
    return database | {"OPTIONS": options | database.get("OPTIONS", {})}
