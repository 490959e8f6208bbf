"""Carries a driver's work units to Dask, and their results back."""

import math
import queue
import time
import uuid
from typing import TYPE_CHECKING, NamedTuple

from . import _engine
from ._worker import Settings, run_unit

if TYPE_CHECKING:
    from distributed import Client, Future

POLL_SECONDS = 0.5
# A result that takes longer to fetch has gone with its worker. Dask runs its unit again.
FETCH_SECONDS = 5
# Dask itself runs a unit again if its worker dies, and gives up after a few deaths. It is then sent anew this often.
MAX_RESENDS = 3

# An adaptive cluster grows only while there are more tasks than threads, and more than 5 seconds of them for each thread.
# Twice as much lets it double.
BACKLOG_UNITS_PER_THREAD = 2
BACKLOG_SECONDS_PER_THREAD = 10
# If so many units are still less than that, they are so short that the driver could not keep more threads busy.
MAX_SHORT_UNITS = 1024
# The weight of the latest unit in the mean of their times.
SMOOTHING = 0.25
# Sending more in one go would keep results waiting.
MAX_SENT_AT_ONCE = 32


class Sent(NamedTuple):
    unit: str
    board: int
    resends: int = 0


class Dispatcher:
    def __init__(self, driver: _engine.Driver, client: "Client", settings: Settings) -> None:
        self.driver = driver
        self.client = client
        self.settings = settings
        self.out: dict[Future[tuple[str, float]], Sent] = {}
        self.ended: queue.SimpleQueue[Future[tuple[str, float]]] = queue.SimpleQueue()
        # Why a board was given up, unless it was for lack of memory.
        self.errors: dict[int, Exception] = {}
        self.threads = 1
        self.counted_at = -math.inf
        self.unit_seconds = 1.0

    def advance(self) -> bool:
        """Tops up the backlog, and takes in a unit that has ended. False if none has for a moment."""
        if time.monotonic() - self.counted_at >= POLL_SECONDS:
            self.threads = max(1, sum(self.client.nthreads().values()))
            self.counted_at = time.monotonic()
        has_more_to_send = self.top_up()
        try:
            future = self.ended.get(block=not has_more_to_send, timeout=POLL_SECONDS)
        except queue.Empty:
            return False
        self.receive(future)
        return True

    def backlog(self) -> int:
        """How many units should be out."""
        to_fill_the_time = math.ceil(self.threads * BACKLOG_SECONDS_PER_THREAD / self.unit_seconds)
        return max(self.threads * BACKLOG_UNITS_PER_THREAD, min(to_fill_the_time, MAX_SHORT_UNITS))

    def top_up(self) -> bool:
        """Whether there may be more to send."""
        for _ in range(MAX_SENT_AT_ONCE):
            if len(self.out) >= self.backlog():
                return False
            split = self.driver.split(self.threads)
            if split is None:
                return False
            self.send(Sent(*split))
        return True

    def send(self, sent: Sent) -> None:
        future = self.client.submit(run_unit, sent.unit, self.settings, key=f"jiugong-{uuid.uuid4().hex}")
        self.out[future] = sent
        future.add_done_callback(self.ended.put)

    def receive(self, future: "Future[tuple[str, float]]") -> None:
        from distributed import KilledWorker, TimeoutError

        sent = self.out.pop(future, None)
        if sent is None:
            # It was released.
            return
        try:
            result, seconds = future.result(timeout=FETCH_SECONDS)
            self.driver.merge(result)
            self.unit_seconds += SMOOTHING * (max(seconds, 0.001) - self.unit_seconds)
        except TimeoutError:
            self.out[future] = sent
            future.add_done_callback(self.ended.put)
        except _engine.LimitError:
            self.driver.give_up(sent.board)
        except Exception as error:  # noqa: BLE001 (it is raised when its board is asked for)
            if isinstance(error, KilledWorker) and sent.resends < MAX_RESENDS:
                self.send(sent._replace(resends=sent.resends + 1))
            else:
                self.driver.give_up(sent.board)
                self.errors[sent.board] = error
        if self.driver.is_done(sent.board):
            self.release([future for future, other in self.out.items() if other.board == sent.board])

    def receive_the_rest(self) -> None:
        """Takes in the units that have ended, and lets go of the others."""
        for future in [future for future in self.out if future.status == "finished"]:
            self.receive(future)
        self.release(list(self.out))

    def release(self, futures: "list[Future[tuple[str, float]]]") -> None:
        for future in futures:
            del self.out[future]
            future.release()
