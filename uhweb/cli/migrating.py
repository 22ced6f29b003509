import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from uhweb.backups import shelf
from uhweb.backups.files import refuse_if_newer
from uhweb.hosting.data_folder import locked
from uhweb.hosting.full_disk import live_sqlite_file

_LOCK_NUMBER = int.from_bytes(b"uhweb")


def migrate_if_needed() -> None:
    """Commands started together take turns, and the later ones find nothing to do."""
    with locked(settings.DATA_DIR / "migrate.lock"), _locked_across_machines():
        executor = MigrationExecutor(connection)
        applied = set(executor.loader.applied_migrations)
        refuse_if_newer(applied, "The database")
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and live_sqlite_file():
                print(f"Backed up to {shelf.shelve(shelf.BEFORE_UPGRADE)}", file=sys.stderr)
            print("Preparing the database...", file=sys.stderr)
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _locked_across_machines() -> Iterator[None]:
    """Machines that share a PostgreSQL database share no folder to lock."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_LOCK_NUMBER])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_LOCK_NUMBER])
