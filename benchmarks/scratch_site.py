"""Importing this sets Django up on an empty site in a temporary folder."""

import os
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

_folder = TemporaryDirectory(prefix="uhweb-benchmark-", ignore_cleanup_errors=True)
os.environ.pop("DATABASE_URL", None)
os.environ |= {"DJANGO_SETTINGS_MODULE": "uhweb.settings", "UHWEB_DATA_DIR": _folder.name}
django.setup()
call_command("migrate", verbosity=0)
