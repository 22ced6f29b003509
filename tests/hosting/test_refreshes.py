import asyncio
import threading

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
