import sys
from argparse import Namespace

from uhweb.backups.files import write_backup
from uhweb.backups.restoring import restore_backup


def backup(arguments: Namespace) -> None:
    write_backup(arguments.file)
    print(arguments.file)


def restore(arguments: Namespace) -> None:
    if set_aside := restore_backup(arguments.file):
        print(f"The data that was here is now in {set_aside}", file=sys.stderr)
    print(f"Restored {arguments.file}")
