import sys
from argparse import Namespace

from uhweb.backups import outcomes
from uhweb.backups.files import DiskFull, write_backup
from uhweb.backups.restoring import restore_backup
from uhweb.cli.migrating import migrate_if_needed
from uhweb.hosting.full_disk import is_for_want_of_room, live_sqlite_file


def backup(arguments: Namespace) -> None:
    try:
        migrate_if_needed()
    except Exception as error:
        # With no room to upgrade it, a SQLite file is still worth copying as it is.
        if not (live_sqlite_file() and (isinstance(error, DiskFull) or is_for_want_of_room(error))):
            raise
    with outcomes.noted(f"Saved as {arguments.file.absolute()}"):
        write_backup(arguments.file)
    print(arguments.file)


def restore(arguments: Namespace) -> None:
    if set_aside := restore_backup(arguments.file):
        print(f"The data that was here is now in {set_aside}", file=sys.stderr)
    print(f"Restored {arguments.file}")
