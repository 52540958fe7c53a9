"""The `sqlmine` program. It is installed as a package of its own, so that it runs before sqlmine loads."""

import os
import signal

INTERRUPTED = 130


def exit_at_once(number: int, frame: object) -> None:
    """Nothing needs cleaning up yet, and a KeyboardInterrupt inside an import would print a traceback."""
    os.write(2, b"Interrupted.\n")
    os._exit(INTERRUPTED)


def main() -> None:
    signal.signal(signal.SIGTERM, exit_at_once)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, exit_at_once)
    import sqlmine.cli

    sqlmine.cli.main()
