"""How an import's processor time grows with its size: `uv run benchmarks/imports.py`."""

import time
from collections.abc import Callable
from functools import partial

import scratch_site  # noqa: F401 - before anything that needs Django

# isort: split

from django.contrib.auth.models import User

from campaigns.journal.undo import undo
from campaigns.services import create_campaign
from characters.exporting.files import WRITERS
from characters.exporting.sheets import sheets_for
from characters.importing.documents import preview_of
from characters.importing.files import read_file
from characters.importing.reading import MAX_CHARACTERS
from characters.importing.services import Existing, import_characters, rows_for

BLOCK = """Slagheap {number}
The thing from the foundry
Real Name: Otto Brandt

Fighting: Excellent (20)
Agility: Remarkable (30)
Strength: Typical (6)
Endurance: Incredible (40)
Reason: Good (10)
Intuition: Good (10)
Psyche: Poor (4)

Health: 96
Karma: 24
Resources: Poor
Popularity: -20

Known Powers:
Body Armor: Remarkable against physical attacks and Good against energy.
Plasma Beam: He hurls molten slag for Incredible damage, out to five areas.
Resistance to Fire: Am

Talents: Martial Arts A, E, Engineering
Contacts: Crime

"""


def timed(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def preview(data: bytes) -> None:
    for reading in read_file(data).readings:
        preview_of(reading)


def blocks(count: int) -> bytes:
    return "".join(BLOCK.format(number=number) for number in range(count)).encode()


def main() -> None:
    for count in (100, 1000, 5000):
        print(f"Preview {count:,} stat blocks: {timed(partial(preview, blocks(count))):.2f} s")
    seat = create_campaign(user=User.objects.create_user("judge"), name="Benchmark")
    rows = rows_for(seat, read_file(blocks(1000)).readings)
    print(f"Save 1,000: {timed(lambda: import_characters(seat=seat, rows=rows)):.2f} s")
    sheets = sheets_for(seat)
    for extension in ("csv", "xlsx", "json"):
        seconds = timed(partial(preview, WRITERS[extension](sheets)))
        print(f"Preview those 1,000 as {extension}: {seconds:.2f} s")
    print(f"Undo them: {timed(lambda: undo(seat=seat)):.2f} s")
    import_characters(seat=seat, rows=rows)
    changed = read_file(blocks(MAX_CHARACTERS).replace(b"-20", b"-30")).readings
    most = rows_for(seat, changed, existing=Existing.REPLACE)
    locked: list[float] = []
    import_characters(seat=seat, rows=most, once_locked=lambda: locked.append(time.process_time()))
    print(f"Replace 1,000 and add 4,000: {time.process_time() - locked[0]:.2f} s under the lock")


if __name__ == "__main__":
    main()
