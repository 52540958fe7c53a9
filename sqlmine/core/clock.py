"""A run's two limits in time: `--timeout`, and `--wait` for a file that somebody else holds."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar

from sqlmine.core.errors import EngineError, FileHeldError, TimeLimitError
from sqlmine.core.interrupts import interrupts_deferred

WAIT_SECONDS = 60
_RETRY_SECONDS = 0.05
_default_wait: ContextVar[float] = ContextVar("default_wait", default=WAIT_SECONDS)
Opened = TypeVar("Opened")


@contextmanager
def waiting_by_default(seconds: float | None) -> Iterator[None]:
    """So that a command's --wait also covers reading back the result that it prints."""
    token = _default_wait.set(WAIT_SECONDS if seconds is None else seconds)
    try:
        yield
    finally:
        _default_wait.reset(token)


class Clock:
    def __init__(self, wait: float | None = None, timeout: float | None = None) -> None:
        self._wait = _default_wait.get() if wait is None else float(wait)
        self._timeout = math.inf if timeout is None else float(timeout)
        self._deadline = time.monotonic() + self._timeout
        self._until_published = ExitStack()

    def check(self) -> None:
        """Raises only once, so that the clean-up can run."""
        if time.monotonic() >= self._deadline:
            self.stop()
            raise TimeLimitError(f"stopped at --timeout {self._timeout:g} s, and published nothing") from None

    def stop(self) -> None:
        self._deadline = math.inf

    @contextmanager
    def limiting(self, cancel: Callable[[], None]) -> Iterator[None]:
        """Around one statement, which `cancel` can end from another thread."""
        if self._deadline == math.inf:
            yield
            return
        self.check()
        ended = threading.Event()

        def watch(seconds: float) -> None:
            # Again and again: a statement that has not quite begun does not hear it.
            while not ended.wait(seconds):
                with suppress(EngineError):
                    cancel()
                seconds = _RETRY_SECONDS

        left = min(self._deadline - time.monotonic(), threading.TIMEOUT_MAX)
        watcher = threading.Thread(target=watch, args=[left], daemon=True)
        watcher.start()
        try:
            yield
        except (EngineError, KeyboardInterrupt):  # how the drivers report a cancelled statement
            self.check()
            raise
        finally:
            ended.set()
            watcher.join()

    @contextmanager
    def overlooked(self) -> Iterator[None]:
        """Around statements that put things back, and so must run however late it is."""
        deadline, self._deadline = self._deadline, math.inf
        try:
            yield
        finally:
            self._deadline = deadline

    def publishing(self) -> ExitStack:
        """The span in which `point_of_no_return` holds."""
        return self._until_published

    def point_of_no_return(self) -> None:
        """From here on, stopping would leave half a result, or call a stored one interrupted."""
        self.stop()
        self._until_published.enter_context(interrupts_deferred())

    def when_free(self, attempt: Callable[[], Opened]) -> Opened:
        """Try again while the file is held."""
        patience, is_announced = time.monotonic() + self._wait, False
        while True:
            try:
                return attempt()
            except FileHeldError as error:
                if time.monotonic() >= patience:
                    raise FileHeldError(f"{error}; gave up after --wait {self._wait:g} s") from None
                if not is_announced:
                    logging.getLogger("sqlmine").info("%s; waiting up to %g s", error, self._wait)
                    is_announced = True
            self.check()
            time.sleep(_RETRY_SECONDS)
