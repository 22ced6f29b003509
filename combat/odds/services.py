"""Runs a simulation in a process of its own, so that the live table never waits for it.

The database carries progress and cancellation, so any web process can show or stop a run.
"""

import logging
import threading
from collections import deque
from collections.abc import Iterator
from datetime import timedelta
from secrets import randbelow
from typing import IO, Any
from uuid import UUID

import msgspec
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.errors import Refusal
from campaigns.rates import count_use
from campaigns.seats import Seat
from characters.bodies import plain
from combat.access import table_for
from combat.odds.models import OddsRun, Status
from rules.combat.state import FIGHTING_SIDES, Phase
from rules.odds.processes import hand_over, spare_cores, start_worker
from rules.odds.simulation import Job
from rules.odds.snapshot import snapshot_of

MAX_SEED = 999_999_999
MAX_AT_ONCE = 4
HEARTBEAT_SECONDS = 0.25
SILENCE = timedelta(seconds=6)
"""A run with no heartbeat for this long went down with its server."""

logger = logging.getLogger(__name__)


def live_runs() -> QuerySet[OddsRun]:
    return OddsRun.objects.filter(status=Status.RUNNING, heard_at__gte=timezone.now() - SILENCE)


@transaction.atomic
def plan_run(
    *,
    seat: Seat,
    encounter_id: UUID,
    fights: int = 1000,
    seed: int | None = None,
    karma: bool = False,
) -> OddsRun:
    """Takes the place of the encounter's last run, which stops if it was still going."""
    seat.require_judge()
    fight = table_for(seat, encounter_id).fight
    if fight.phase is Phase.OVER:
        raise Refusal("This fight is over.")
    if not {fighter.side for fighter in fight.fighters.values()}.issuperset(FIGHTING_SIDES):
        raise Refusal("Odds need someone on each side.")
    count_use("odds", seat.user.pk, refusal="That is a lot of odds at once. Wait a minute.")
    OddsRun.objects.filter(encounter=encounter_id).delete()
    if live_runs().count() >= MAX_AT_ONCE:
        raise Refusal("The site is busy with other fights’ odds. Try again in a moment.")
    seed = randbelow(MAX_SEED) if seed is None else seed
    job = Job(snapshot=snapshot_of(fight), fights=fights, seed=seed, karma=karma)
    defaults = {"job": plain(job), "heard_at": timezone.now()}
    return OddsRun.objects.get_or_create(encounter_id=encounter_id, defaults=defaults)[0]


def see_through(run: OddsRun) -> None:
    """Returns when the run is done, or has been canceled or replaced."""
    still_wanted = OddsRun.objects.filter(pk=run.pk, status=Status.RUNNING)
    # One run at a time has the spare cores. Any that begin meanwhile make do with one each.
    cores = 1 if live_runs().exclude(pk=run.pk).exists() else spare_cores()
    status = Status.FAILED
    try:
        with start_worker(f"--cores={cores}") as worker:
            assert worker.stdout
            hand_over(run.job, worker)
            for news in _heartbeats(worker.stdout):
                if not still_wanted.update(heard_at=timezone.now(), **news):
                    worker.kill()
        status = Status.DONE if worker.returncode == 0 else Status.FAILED
    except OSError:
        logger.exception("The process for fight odds could not be run.")
    finally:
        still_wanted.update(status=status)


def _heartbeats(output: IO[bytes]) -> Iterator[dict[str, Any]]:
    """The newest tally, if there is one. It beats however long the worker is silent."""
    lines: deque[bytes] = deque(maxlen=1)
    heard, over = threading.Event(), threading.Event()

    def listen() -> None:
        try:
            for line in output:
                if line.endswith(b"\n"):
                    lines.append(line)
                    heard.set()
        finally:
            over.set()
            heard.set()

    threading.Thread(target=listen, name="odds-output", daemon=True).start()
    while not over.is_set() or lines:
        heard.wait(HEARTBEAT_SECONDS)
        heard.clear()
        yield {"tally": msgspec.json.decode(lines.pop())} if lines else {}


def see_through_in_background(run: OddsRun) -> None:
    def supervise() -> None:
        try:
            see_through(run)
        finally:
            connection.close()

    transaction.on_commit(threading.Thread(target=supervise, name="odds", daemon=True).start)


def cancel_run(*, seat: Seat, encounter_id: UUID) -> None:
    seat.require_judge()
    OddsRun.objects.filter(encounter=encounter_id, status=Status.RUNNING).update(
        status=Status.CANCELED
    )
