"""Hearing Ctrl-C and SIGTERM promptly, and putting them off while a result is being committed."""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_STOPS = (signal.SIGINT, signal.SIGTERM)


class _InterruptOnce:
    """`timeout` signals a process and then its group, and that echo must not stop the clean-up."""

    is_spent = False

    def __call__(self, number: int, frame: FrameType | None) -> None:
        if not self.is_spent:
            self.is_spent = True
            raise KeyboardInterrupt


def treat_sigterm_as_ctrl_c() -> None:
    """From here on, both raise KeyboardInterrupt, unless Ctrl-C was to be ignored."""
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, _InterruptOnce())


def _interrupts(number: int) -> bool:
    handler = signal.getsignal(number)
    return handler is signal.default_int_handler or isinstance(handler, _InterruptOnce)


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


@contextmanager
def cancelling_on_interrupt(cancel: Callable[[], None]) -> Iterator[None]:
    """Call `cancel` from another thread: while a driver has the main one, Python's handler cannot run."""
    if not _is_main_thread() or not any(map(_interrupts, _STOPS)):
        yield
        return
    heard, told = socket.socketpair()
    told.setblocking(False)

    def listen() -> None:
        awaited = set(_STOPS)
        while numbers := heard.recv(64):
            if any(number in numbers and _interrupts(number) for number in awaited):
                cancel()
                if signal.SIGTERM in numbers:
                    awaited.discard(signal.SIGTERM)

    listener = threading.Thread(target=listen, daemon=True)
    listener.start()
    earlier = signal.set_wakeup_fd(told.fileno())
    try:
        yield
    finally:
        signal.set_wakeup_fd(earlier)
        told.close()
        listener.join()
        heard.close()


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """A signal that would have raised KeyboardInterrupt does so at the end."""
    arrived: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, frame: arrived.append(number))
        for number in _STOPS
        if _is_main_thread() and _interrupts(number)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if arrived:
            signal.raise_signal(arrived[0])
