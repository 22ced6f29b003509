"""Every benchmark: `uv run benchmarks/run.py`. Each file that it names also runs by itself.

It needs Chromium on the PATH. Streams and long jobs are also tried on PostgreSQL, where Debian's
is installed.
"""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
BENCHMARKS = ("pages.py", "delivery.py", "streams.py", "crowd.py", "fight_odds.py", "imports.py")
ON_THE_THROWAWAY = 'BENCHMARK_DATABASE_URL="$DATABASE_URL" exec "$0" "$1"'


def main() -> None:
    for name in (*BENCHMARKS, "long_jobs.py"):
        subprocess.run([sys.executable, HERE / name], check=True)
    if any(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        for name in ("streams.py", "long_jobs.py"):
            command = ["sh", "-c", ON_THE_THROWAWAY, sys.executable, HERE / name]
            subprocess.run([HERE.parent / ".ci/with-postgresql", *command], check=True)


if __name__ == "__main__":
    main()
