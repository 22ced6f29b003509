"""Takes the parts out of a document, in a process that can be stopped."""

import sys
import warnings
from importlib import import_module
from threading import BoundedSemaphore

import msgspec

from campaigns.processes import limit_memory, output_of
from characters.importing.extracting.kinds import damaged, unpacked_size
from characters.importing.extracting.parts import Part, too_large
from characters.importing.reading import UnreadableError

MAX_SECONDS = 20.0
MAX_MEMORY = 1 << 30
_SMALL_WORKBOOK = 200_000
_AT_ONCE = BoundedSemaphore(2)


def parts_of(kind: str, data: bytes) -> list[Part]:
    if kind == "xlsx" and unpacked_size(data) < _SMALL_WORKBOOK:
        # Nothing in so little XML takes as long as starting a process does.
        return _extracted(kind, data)
    try:
        with _AT_ONCE:
            output = output_of(__name__, kind, data, seconds=MAX_SECONDS)
    except TimeoutError:
        raise too_large(f"takes more than {MAX_SECONDS:g} seconds to read") from None
    if output is None:
        raise too_large("is damaged, or needs too much memory")
    answer: list[Part] | str = msgspec.json.decode(output, type=list[Part] | str)
    if isinstance(answer, str):
        raise UnreadableError(answer)
    return answer


def _extracted(kind: str, data: bytes) -> list[Part]:
    # The libraries are large and seldom needed, so each is loaded with its own module.
    module = import_module(f"{__package__}.from_{kind}")
    try:
        with warnings.catch_warnings(action="ignore"):
            parts: list[Part] = module.parts_in(data)
    except (UnreadableError, MemoryError):
        raise
    except Exception:  # The libraries let through whatever their zip and XML parsers raise.
        raise damaged(kind) from None
    return parts


def _main() -> None:
    limit_memory(MAX_MEMORY)
    answer: list[Part] | str
    try:
        answer = _extracted(sys.argv[1], sys.stdin.buffer.read())
    except UnreadableError as error:
        answer = str(error)
    sys.stdout.buffer.write(msgspec.json.encode(answer))


if __name__ == "__main__":
    _main()
