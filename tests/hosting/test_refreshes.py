import asyncio
import threading

import pytest

from uhweb.hosting import refreshes


def together(*pages):
    async def all_of_them():
        return await asyncio.gather(*map(refreshes.in_turn, pages))

    return asyncio.run(all_of_them())


def test_refreshes_are_drawn_on_one_thread(monkeypatch):
    monkeypatch.setattr(refreshes, "LONGEST_WAIT_SECONDS", 60)

    assert len(set(together(*[threading.get_ident] * 6))) == 1


def test_a_stuck_page_does_not_hold_up_the_next(monkeypatch):
    monkeypatch.setattr(refreshes, "LONGEST_WAIT_SECONDS", 0.05)
    next_is_drawn = threading.Event()

    outlasted_by_the_next, _ = together(lambda: next_is_drawn.wait(30), next_is_drawn.set)

    assert outlasted_by_the_next


def test_a_refresh_whose_reader_has_gone_is_not_drawn(monkeypatch):
    monkeypatch.setattr(refreshes, "LONGEST_WAIT_SECONDS", 60)
    slow_page_ends, drawn = threading.Event(), []

    async def hang_up_while_waiting():
        slow = asyncio.create_task(refreshes.in_turn(lambda: slow_page_ends.wait(30)))
        abandoned = asyncio.create_task(refreshes.in_turn(lambda: drawn.append("abandoned")))
        await asyncio.sleep(0)
        abandoned.cancel()
        await asyncio.wait([abandoned])
        slow_page_ends.set()
        await asyncio.gather(slow, refreshes.in_turn(lambda: drawn.append("wanted")))

    asyncio.run(hang_up_while_waiting())

    assert drawn == ["wanted"]


def test_an_error_reaches_its_own_request_and_spares_the_thread():
    with pytest.raises(ZeroDivisionError):
        together(lambda: 1 / 0)

    assert together(lambda: "drawn") == ["drawn"]


def test_a_stuck_line_spills_onto_only_a_few_threads(monkeypatch):
    monkeypatch.setattr(refreshes, "LONGEST_WAIT_SECONDS", 0.05)
    last_is_drawn = threading.Event()

    _, *used, _ = together(
        lambda: last_is_drawn.wait(30), *[threading.get_ident] * 50, last_is_drawn.set
    )

    assert len(set(used)) <= 1 + refreshes.SPARE_THREADS
