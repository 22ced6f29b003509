"""What `run` and `run.cmd` do."""

import os
import signal
import subprocess
import sys

from environment import PYTHON, prepare


def main() -> None:
    prepare(for_tests=False)
    # -P: a folder named like one of uhweb's packages, in the current folder, is not imported.
    command = [str(PYTHON), "-P", "-m", "uhweb", *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no real exec. Ctrl-C reaches both processes, and this one waits for the other.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
