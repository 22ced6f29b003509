"""`python -m rules.odds.worker`: a job on standard input, and tallies, a line each, on output.

It knows nothing of the site. If whoever reads its output goes away, so does it.
"""

import os
import sys
import time

import msgspec

from rules.odds.simulation import Job, simulate

REPORT_SECONDS = 0.25
_NICENESS = 10


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    reported, tally = time.monotonic(), None
    for tally in simulate(job):
        if time.monotonic() - reported > REPORT_SECONDS:
            _report(tally)
            reported = time.monotonic()
    _report(tally)


def _report(tally: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(tally) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
