"""How an import's processor time grows with its size: `uv run benchmarks/imports.py`."""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import scratch_site  # noqa: F401 - before anything that needs Django

# isort: split

from django.contrib.auth.models import User

from campaigns.journal.undo import undo
from campaigns.services import create_campaign
from characters.exporting.files import WRITERS
from characters.exporting.sheets import sheets_for
from characters.importing.documents import preview_of
from characters.importing.files import read_file
from characters.importing.reading import MAX_BYTES, MAX_CHARACTERS, UnreadableError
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
    """Documents are read in a process of their own, whose time Windows leaves out."""
    start = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - start


def preview(data: bytes) -> None:
    for reading in read_file(data).readings:
        preview_of(reading)


def blocks(count: int) -> bytes:
    return "".join(BLOCK.format(number=number) for number in range(count)).encode()


def filled(piece: str, start: str = "", size: int = MAX_BYTES) -> bytes:
    return (start + piece * ((size - len(start)) // len(piece))).encode()


def documents_and_floods() -> dict[str, Callable[[], bytes]]:
    sys.path.append(str(Path(__file__).parent.parent))
    from tests.importing import documents as make  # noqa: PLC0415 - not an installed package

    villains = [BLOCK.format(number=number) for number in range(1000)]
    scores = dict.fromkeys("FASERIP", 10)
    roster = [["Name", *scores], *([f"Thug {n}", *scores.values()] for n in range(1000))]
    body = b"<w:body>"

    def word(xml: bytes) -> bytes:
        return make.with_entry(
            make.word(), "word/document.xml", lambda x: x.replace(body, body + xml)
        )

    def character(**more: object) -> bytes:
        return json.dumps(scores | more).encode()

    return {
        "1,000 stat blocks as a PDF": lambda: make.pdf(
            *zip(villains[::2], villains[1::2], strict=True)
        ),
        "1,000 stat blocks as a Word file": lambda: make.word("".join(villains)),
        "1,000 rows as ODS": lambda: make.ods(roster),
        "5 MB of real sheets": lambda: filled(
            villains[0] + "History: " + "He melts. " * 60 + "\n\n"
        ),
        "5 MB of one-letter lines": lambda: filled("a\n"),
        "5 MB of `a: b` lines": lambda: filled("a: b\n"),
        "200,000 lines of `a: b`": lambda: filled("a: b\n", size=1_000_000),
        "5 MB of nested JSON": lambda: filled("["),
        "JSON with 59,000 powers": lambda: character(
            powers=[{"name": f"p{n}"} for n in range(59_000)]
        ),
        "JSON with 290,000 keys": lambda: character(**{f"k{n}": 1 for n in range(290_000)}),
        "A zip of 1 GB": lambda: make.zipped({"word/document.xml": bytes(1 << 30)}),
        "An ODS row repeated a billion times": lambda: make.ods([make.ods_row(["x"], 10**9)]),
        "An ODS of 24 MB of empty cells": lambda: make.ods([["<table:table-cell/>"] * 250] * 5000),
        "A Word file of 24 MB of empty paragraphs": lambda: word(b"<w:p/>" * 4_000_000),
        "A PDF page that unpacks to 200 MB": lambda: make.pdf(b"BT /F 9 Tf (a) Tj ET " * 10**7),
    }


def attempt(name: str, data: bytes) -> None:
    refusals: list[str] = []

    def work() -> None:
        try:
            preview(data)
        except UnreadableError as error:
            refusals.append(str(error).partition(". ")[0])

    print(f"{name}: {timed(work):.2f} s", *refusals, sep=". ", flush=True)


def main() -> None:
    for name, make in documents_and_floods().items():
        attempt(name, make())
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
