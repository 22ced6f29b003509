"""What `test` does: every check, or only those named, going on past a failure."""

import os
import shlex
import subprocess
import sys
from tempfile import TemporaryDirectory

from environment import PYTHON, ROOT, prepare, say

_IN_PARALLEL = ["pytest", "-q", "--numprocesses=auto", "--maxprocesses=4"]

CHECKS = {
    "lint": ["ruff", "check"],
    "format": ["ruff", "format", "--check"],
    "templates": ["djlint", "templates", "--lint"],
    "types": ["mypy"],
    "layers": ["lint-imports"],
    "migrations": ["python", "manage.py", "makemigrations", "--check", "--dry-run"],
    "unit": [*_IN_PARALLEL, "-m", "not system"],
    "system": [*_IN_PARALLEL, "-m", "system"],
    "browser": ["pytest", "-q", "-rfEs", "tests/browser"],
}
# Parts of `unit` and `system`, so they run only when they are named.
SELECTIONS = {
    "quick": [*_IN_PARALLEL, "-m", "not system and not database"],
    "database": [*_IN_PARALLEL, "-m", "database"],
}
_COMMANDS = CHECKS | SELECTIONS


def main() -> None:
    names = sys.argv[1:] or list(CHECKS)
    if not set(names) <= set(_COMMANDS):
        sys.exit(f"Usage: scripts/test [{' | '.join(_COMMANDS)}]...")
    prepare(for_tests=True)
    # Containers often set this, and then every process that a test starts compiles Django anew.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Some checks load the settings, which must not touch a real site's data.
    with TemporaryDirectory(prefix="uhweb-checks-", ignore_cleanup_errors=True) as data_folder:
        os.environ["UHWEB_DATA_DIR"] = data_folder
        failed = [name for name in names if not _passes(name)]
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}")
    say("\nNo check failed.")


def _passes(name: str) -> bool:
    program, *arguments = _COMMANDS[name]
    say(f"\n== {name}: {shlex.join(_COMMANDS[name])}")
    return subprocess.call([PYTHON.parent / program, *arguments], cwd=ROOT) == 0


if __name__ == "__main__":
    main()
