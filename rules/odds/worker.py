"""`python -m rules.odds.worker`: a job on standard input, and tallies, a line each, on output.

With `--first` and `--step` it is another worker's helper, and gives each of those fights' endings.
It knows nothing of the site. If whoever reads its output goes away, so does it.
"""

import argparse
import os
import signal
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import closing

import msgspec

from rules.odds.processes import shared_endings
from rules.odds.simulation import Job, Simulation, tallied

FIRST_REPORT_SECONDS = 0.1
REPORT_SECONDS = 0.25
_NICENESS = 10

_writing = threading.Lock()


def main(arguments: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cores", type=int, default=1, help="the most processes to play in")
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--step", type=int)
    asked = parser.parse_args(arguments)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    if not (text := sys.stdin.buffer.read()):
        sys.exit(1)  # It was canceled before it was handed the job.
    job = msgspec.json.decode(text, type=Job)
    if asked.step:
        for ending in map(Simulation(job).play, range(asked.first, job.fights, asked.step)):
            _report(ending)
    else:
        _lead(job, asked.cores)


def _lead(job: Job, cores: int) -> None:
    due, tally = time.monotonic() + FIRST_REPORT_SECONDS, None
    with closing(shared_endings(job, cores)) as endings:
        for tally in tallied(job, endings):
            if time.monotonic() > due:
                _report(tally)
                due = time.monotonic() + REPORT_SECONDS
    _report(tally)


def _report(news: object) -> None:
    _write(msgspec.json.encode(news) + b"\n")


def _write(text: bytes) -> None:
    with _writing:
        try:
            while text:
                text = text[os.write(sys.stdout.fileno(), text) :]
        except OSError:
            os._exit(1)


def _watch_reader() -> None:
    """One huge fight can take many seconds. A space, which JSON ignores, tests the pipe."""
    while True:
        time.sleep(REPORT_SECONDS)
        _write(b" ")


if __name__ == "__main__":
    # Ctrl+C in the server's terminal reaches every worker, and needs no traceback from each.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_watch_reader, daemon=True).start()
    main(sys.argv[1:])
    _writing.acquire()  # No space may follow the last line.
