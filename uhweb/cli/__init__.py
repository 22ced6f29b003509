"""The `uhweb` command. Progress goes to stderr and results to stdout; a failure is one line."""

import os
import sqlite3
import sys
from argparse import Namespace
from io import TextIOWrapper

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import Error as DatabaseError
from django.utils.module_loading import import_string

from rules.errors import RuleError
from uhweb.cli.arguments import parse
from uhweb.hosting.full_disk import is_for_want_of_room, live_sqlite_file


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        # Redirected on Windows, it has a code page that lacks most of the world's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = parse(sys.argv[1:])
    try:
        _set_up_django(arguments)
        if not getattr(arguments, "migrates_itself", False):
            import_string("uhweb.cli.migrating.migrate_if_needed")()
        import_string(arguments.handler)(arguments)
    except (DatabaseError, sqlite3.Error) as error:
        sys.exit(_one_line(_if_full(error) or f"The database could not be used: {error}"))
    except (RuleError, ImproperlyConfigured, OSError, UnicodeError) as error:
        sys.exit(_one_line(str(error)))
    except KeyboardInterrupt:
        sys.exit(130)


def _set_up_django(arguments: Namespace) -> None:
    """Options reach the settings through the environment, which workers inherit."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "uhweb.settings"
    if getattr(arguments, "lan", False):
        os.environ["UHWEB_LAN"] = "true"
    if getattr(arguments, "public_url", None):
        os.environ["UHWEB_PUBLIC_URL"] = arguments.public_url
    django.setup()


def _if_full(error: Exception) -> str:
    if not is_for_want_of_room(error):
        return ""
    place = live.parent if (live := live_sqlite_file()) else "the database"
    return f"The disk that holds {place} is full. Free some space, and try again."


def _one_line(message: str) -> str:
    return " ".join(["uhweb:", *message.split()])
