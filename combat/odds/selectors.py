from dataclasses import dataclass
from uuid import UUID

import msgspec
from msgspec.structs import replace

from campaigns.seats import Seat
from combat.access import table_for
from combat.odds.models import OddsRun, Status
from combat.odds.services import live_runs
from rules.odds.forecast import Forecast, forecast_of
from rules.odds.simulation import Job, Tally
from rules.odds.snapshot import Snapshot, snapshot_of


@dataclass(frozen=True)
class Report:
    status: str
    job: Job
    tally: Tally
    forecast: Forecast | None
    stale: bool = False
    """The fight has changed since the run began."""

    @property
    def cut_short(self) -> bool:
        return self.status != Status.RUNNING and self.tally.fights < self.job.fights

    @property
    def tallest_bar(self) -> float:
        return max(bar.percent for bar in self.forecast.lengths) if self.forecast else 0


def latest_report(seat: Seat, encounter_id: UUID) -> Report | None:
    seat.require_judge()
    run = OddsRun.objects.filter(encounter=encounter_id, encounter__campaign=seat.campaign).first()
    if run is None:
        return None
    lost = run.status == Status.RUNNING and not live_runs().filter(pk=run.pk).exists()
    job, tally = msgspec.convert(run.job, Job), msgspec.convert(run.tally, Tally, str_keys=True)
    forecast = forecast_of(job, tally) if tally.fights else None
    present = snapshot_of(table_for(seat, encounter_id).fight)
    stale = _what_counts(present, job) != _what_counts(job.snapshot, job)
    return Report(Status.FAILED if lost else run.status, job, tally, forecast, stale)


def _what_counts(snapshot: Snapshot, job: Job) -> bytes:
    """A new name, the time of day and Karma that the run does not spend change no odds."""
    entries = tuple(
        replace(entry, name="", karma=entry.karma if job.karma else 0) for entry in snapshot.entries
    )
    bare = replace(snapshot, entries=entries, now=0, turn_began=0)
    return msgspec.json.encode(bare, order="deterministic")
