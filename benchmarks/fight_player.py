"""Plays fights for fight_odds.py, with whichever revision's `rules` is on PYTHONPATH.

The first line of input is a job, and each further line a number of fights. Each is answered with
the processor time and the tally so far.
"""

import sys
import time
from collections import deque
from itertools import islice

import msgspec

from rules.odds.simulation import Job, simulate


def main() -> None:
    try:
        job = msgspec.json.decode(input(), type=Job)
    except msgspec.ValidationError as error:
        sys.exit(f"This revision cannot play that fight: {error}")
    start = time.process_time()
    tallies = simulate(job)
    print("[0, {}]", flush=True)
    for line in sys.stdin:
        (tally,) = deque(islice(tallies, int(line)), maxlen=1)
        print(msgspec.json.encode((time.process_time() - start, tally)).decode(), flush=True)


if __name__ == "__main__":
    main()
