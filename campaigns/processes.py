"""Runs a library in a process of its own, which is the only way to stop it when time is up.

The child imports this too, so nothing here knows Django.
"""

import os
import subprocess
import sys
from contextlib import suppress


def output_of(module: str, argument: str, data: bytes, *, seconds: float) -> bytes | None:
    """None if it crashed or ran out of memory. Raises TimeoutError once it has been stopped."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", module, argument],
            input=data,
            capture_output=True,
            timeout=seconds,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    return None if done.returncode else done.stdout


def limit_memory(most: int) -> None:
    """For the child to call."""
    if sys.platform == "linux":
        import resource  # noqa: PLC0415 - Windows has none, and macOS ignores this limit

        with suppress(ValueError):  # The host has set a lower one.
            resource.setrlimit(resource.RLIMIT_AS, (most, most))
