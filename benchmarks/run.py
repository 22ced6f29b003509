"""Every benchmark: `uv run benchmarks/run.py`. Each file that it names also runs by itself.

It needs Chromium on the PATH. Streams are also tried on PostgreSQL, where Debian's is installed.
"""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
BENCHMARKS = ("pages.py", "delivery.py", "streams.py", "crowd.py", "fight_odds.py", "imports.py")
ON_THE_THROWAWAY = 'BENCHMARK_DATABASE_URL="$DATABASE_URL" exec "$0" "$1"'


def main() -> None:
    for name in BENCHMARKS:
        subprocess.run([sys.executable, HERE / name], check=True)
    if any(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        streams = ["sh", "-c", ON_THE_THROWAWAY, sys.executable, HERE / "streams.py"]
        subprocess.run([HERE.parent / ".ci/with-postgresql", *streams], check=True)


if __name__ == "__main__":
    main()
