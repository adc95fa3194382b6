"""Work that goes on in the background, whatever the visitor clicks. Nothing here draws."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from core.errors import InputError
from core.progress import Progress

T = TypeVar("T")
SECONDS_BETWEEN_LOOKS = 0.2


class Cancelled(BaseException):
    """Not an `Exception`, so that no library takes it for a fault of its own and retries."""


class Lane:
    """A bound on the jobs of one kind. Each kind has its own, so none waits behind another."""

    def __init__(self, running: int, waiting: int) -> None:
        self.turns = threading.Semaphore(running)
        self.places = threading.Semaphore(running + waiting)


class Job(Generic[T]):
    """It starts when its lane has a turn free. Once cancelled, it stops at its next report."""

    def __init__(self, lane: Lane, work: Callable[[Progress], T], doing: str) -> None:
        self.share_done, self.doing, self.cancelled = 0.0, doing, False
        self._outcome = Future[T]()
        if lane.places.acquire(blocking=False):
            # A daemon, so that stopping the server does not wait for it.
            threading.Thread(target=self._run, args=(lane, work, doing), daemon=True).start()
        else:
            self._outcome.set_exception(InputError("This server is busy. Try again in a minute."))

    def has_ended(self, within_seconds: float = 0) -> bool:
        return bool(wait([self._outcome], within_seconds).done)

    def result(self) -> T:
        """Raises whatever the work raised."""
        return self._outcome.result()

    def cancel(self) -> None:
        self.cancelled = True

    def _report(self, share_done: float, doing: str) -> None:
        if self.cancelled:
            raise Cancelled
        self.share_done, self.doing = min(share_done, 1.0), doing or self.doing

    def _run(self, lane: Lane, work: Callable[[Progress], T], doing: str) -> None:
        try:
            while not lane.turns.acquire(timeout=SECONDS_BETWEEN_LOOKS):
                self._report(0, "Waiting for an earlier job to finish")
            try:
                self._report(0, doing)
                self._outcome.set_result(work(self._report))
            finally:
                lane.turns.release()
        except BaseException as error:
            self._outcome.set_exception(error)
        finally:
            lane.places.release()


class SharedJob(Generic[T]):
    """One job for everybody who needs it. It is cancelled only when the last of them gives up."""

    def __init__(self, work: Callable[[Progress], T], doing: str) -> None:
        # A cancelled run may still be unwinding, or stuck on a dead line, when the next starts.
        self._start = lambda: Job(Lane(running=1, waiting=0), work, doing)
        self._job: Job[T] | None = None
        self._waiting, self._lock = 0, threading.Lock()

    def result(self, progress: Progress) -> T:
        """From another job's thread. A run that ended is not kept, so a failure is tried again."""
        with self._lock:
            if self._job is None or self._job.cancelled or self._job.has_ended():
                self._job = self._start()
            job, self._waiting = self._job, self._waiting + 1
        try:
            while not job.has_ended(SECONDS_BETWEEN_LOOKS):
                progress(job.share_done, job.doing)
            return job.result()
        finally:
            with self._lock:
                self._waiting -= 1
                if not self._waiting:
                    job.cancel()
