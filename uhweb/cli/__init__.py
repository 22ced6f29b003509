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
        sys.exit(_one_line(f"The database could not be used: {error}"))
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


def _one_line(message: str) -> str:
    return " ".join(["uhweb:", *message.split()])
