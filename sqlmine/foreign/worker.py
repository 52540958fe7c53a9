"""A thread that makes a driver's calls, so that Ctrl-C and `--timeout` are heard whatever it waits for."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlmine.core.clock import Clock

Returned = TypeVar("Returned")

_POLL_SECONDS = 0.05
_PARTING_SECONDS = 2


class Worker:
    """Unlike a pool's thread, this one does not keep the process from ending.

    One that `is_inline` is the caller's own thread, for a connection that must stay in it.
    """

    def __init__(self, clock: Clock, *, is_inline: bool = False) -> None:
        self._clock, self._is_inline = clock, is_inline
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._last: Future[Any] | None = None
        if not is_inline:
            threading.Thread(target=self._serve, daemon=True).start()

    @property
    def is_busy(self) -> bool:
        return bool(self._last and not self._last.done())

    def start(self, call: Callable[[], Returned]) -> Future[Returned]:
        future: Future[Returned] = Future()
        self._last = future
        if self._is_inline:
            future.set_result(call())
        else:
            self._calls.put((call, future))
        return future

    def result(self, future: Future[Returned]) -> Returned:
        self._clock.check()
        while not wait([future], _POLL_SECONDS).done:
            self._clock.check()
        return future.result()

    def call(self, call: Callable[[], Returned]) -> Returned:
        return self.result(self.start(call))

    def finish(self, close: Callable[[], object]) -> None:
        """`close` runs last. If the driver is stuck, it is left to do so later."""
        wait([self.start(close)], _PARTING_SECONDS)
        self._calls.put(None)

    def _serve(self) -> None:
        while task := self._calls.get():
            call, future = task
            try:
                future.set_result(call())
            except BaseException as error:
                future.set_exception(error)
            del task, call, future  # or it would hold a batch while it waits
