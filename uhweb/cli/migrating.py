import sys

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from uhweb.hosting.data_folder import locked


def migrate_if_needed() -> None:
    """Commands started together take turns, and the later ones find nothing to do."""
    with locked(settings.DATA_DIR / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print("Preparing the database...", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)
