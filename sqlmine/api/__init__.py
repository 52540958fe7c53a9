"""The public functions. Each is also a command, and some import their code when called, to start sooner."""

from sqlmine.api import mining, time, results, history  # noqa: I001  # the order of the commands in --help

__all__ = ["history", "mining", "results", "time"]
