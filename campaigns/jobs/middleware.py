import gc
import sys
import time
from collections.abc import Callable
from hashlib import sha256
from threading import Lock

from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from campaigns.jobs import board
from campaigns.jobs.locks import wait_for_sqlite
from campaigns.jobs.progress import reporting_to

JOB_HEADER = "X-Job"
"""A name that a page makes up for its request, and asks after while it waits."""

_REPORT_SECONDS = 0.25
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()
_EAGER_SWITCH_SECONDS = 0.0001
_USUAL_THRESHOLDS = gc.get_threshold()
_PATIENT_THRESHOLDS = (*_USUAL_THRESHOLDS[:2], 1000)
"""Lesser rounds since the last full one, so a job can still meet one, as do jobs end to end."""

_long_jobs: set["_Job"] = set()
_changing = Lock()


def progress_key(request: HttpRequest) -> str:
    name = request.headers.get(JOB_HEADER, "")
    return name and sha256(f"{request.user.pk} {name}".encode()).hexdigest()


class _Job:
    """A request, which counts as long once it has reported progress for a while."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self._due = time.monotonic() + _REPORT_SECONDS

    def hear(self, step: str, done: int, total: int) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _REPORT_SECONDS
        self._count_as_long(True)
        if key := progress_key(self._request):
            board.pin(key, {"step": step, "done": done, "total": total})

    def end(self) -> None:
        if self in _long_jobs:
            self._count_as_long(False)
            if key := progress_key(self._request):
                board.take_down(key)

    def _count_as_long(self, is_long: bool) -> None:
        with _changing:
            (_long_jobs.add if is_long else _long_jobs.discard)(self)
            _share_the_interpreter(beside_a_job=bool(_long_jobs))


def _share_the_interpreter(*, beside_a_job: bool) -> None:
    # Another request gives up the interpreter's lock at every row that it reads. Beside a job it
    # would wait the usual 5 ms each time to get it back.
    sys.setswitchinterval(_EAGER_SWITCH_SECONDS if beside_a_job else _USUAL_SWITCH_SECONDS)
    # A full round of the collector stops every thread while it goes through all that the job
    # holds, for half a second at the largest. Young garbage is still collected.
    gc.set_threshold(*(_PATIENT_THRESHOLDS if beside_a_job else _USUAL_THRESHOLDS))


class JobsMiddleware:
    """It stands close to the view. A session saved afterward must wait, and not say `Busy`."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        job = _Job(request)
        try:
            with reporting_to(job.hear), connection.execute_wrapper(wait_for_sqlite):
                return self.get_response(request)
        finally:
            job.end()
