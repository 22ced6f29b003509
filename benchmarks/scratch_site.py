"""Importing this sets Django up on an empty site in a temporary folder."""

import os
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command

_folder = TemporaryDirectory(prefix="uhweb-benchmark-", ignore_cleanup_errors=True)
# Never the DATABASE_URL of a real site, which this would fill with made-up campaigns.
os.environ["DATABASE_URL"] = os.environ.get("BENCHMARK_DATABASE_URL", "")
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"  # Playwright keeps an event loop on this thread.
os.environ |= {"DJANGO_SETTINGS_MODULE": "uhweb.settings", "UHWEB_DATA_DIR": _folder.name}
django.setup()
call_command("migrate", verbosity=0)
