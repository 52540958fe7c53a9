"""The session settings that a run depends on, set for its duration and then put back."""

import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from sqlmine.core.errors import EngineError, InputError
from sqlmine.engines.spark.errors import translated_errors
from sqlmine.engines.spark.session import SparkConnection

# Spark's defaults for these differ from what a run needs, or depend on the server's machine.
_ALWAYS = {
    "spark.sql.variable.substitute": "false",  # it would expand ${x} in names and in --where
    "spark.sql.execution.topKSortFallbackThreshold": "10000",  # a larger LIMIT is allocated in full
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.ansi.enabled": "true",  # or an overflow would wrap around
}
# Spark's defaults, which need setting only where the session has changed them.
_DEFAULTS = {
    "spark.sql.ansi.doubleQuotedIdentifiers": "false",
    "spark.sql.ansi.enforceReservedKeywords": "false",
    "spark.sql.ansi.relationPrecedence": "false",
    "spark.sql.caseSensitive": "false",
    "spark.sql.crossJoin.enabled": "true",
    "spark.sql.decimalOperations.allowPrecisionLoss": "true",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    "spark.sql.groupByAliases": "true",
    "spark.sql.groupByOrdinal": "true",
    "spark.sql.legacy.createEmptyCollectionUsingStringType": "false",
    "spark.sql.legacy.exponentLiteralAsDecimal.enabled": "false",
    "spark.sql.legacy.setopsPrecedence.enabled": "false",
    "spark.sql.orderByOrdinal": "true",
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.parser.quotedRegexColumnNames": "false",
    "spark.sql.storeAssignmentPolicy": "ANSI",
    "spark.sql.timestampType": "TIMESTAMP_LTZ",
}
# Jobs that write to one table share its folder _temporary. By default the first to finish commits whatever
# lies there, and deletes the folder under the others. With these, each task moves and clears only its own.
SHARED_TABLE = {
    "mapreduce.fileoutputcommitter.algorithm.version": "2",
    "mapreduce.fileoutputcommitter.cleanup.skipped": "true",
    "mapreduce.fileoutputcommitter.task.cleanup.enabled": "true",
    "mapreduce.fileoutputcommitter.marksuccessfuljobs": "false",
}

# Calls may overlap on one session. The first notes a setting's value, and the last puts it back.
_guard = threading.Lock()
_users: Counter[tuple[int, str]] = Counter()
_originals: dict[tuple[int, str], str | None] = {}


class SparkSettings(SparkConnection):
    _threads: int | None = None

    @contextmanager
    def mining(self, threads: int | None, memory_limit: str | None) -> Iterator[None]:
        if memory_limit is not None:
            raise InputError("--memory-limit does not apply to Spark: its memory is set when it starts")
        self._threads = threads
        yield


@contextmanager
def standard_settings(session: Any) -> Iterator[None]:
    with translated_errors():
        changed = session.conf.getAll
    with configured(session, _ALWAYS | {name: _DEFAULTS[name] for name in _DEFAULTS if name in changed}):
        yield


def own_values(session: Any, names: Iterable[str]) -> dict[str, str]:
    """As the session had them before any call that is under way."""
    with _guard, translated_errors():
        return {name: _originals.get((id(session), name)) or session.conf.get(name) for name in names}


@contextmanager
def configured(session: Any, settings: Mapping[str, str]) -> Iterator[None]:
    held = []
    try:
        with _guard, translated_errors():
            before = session.conf.getAll if settings else {}
            for name, value in settings.items():
                key = (id(session), name)
                _originals.setdefault(key, before.get(name))
                _users[key] += 1
                held.append(key)
                if before.get(name) != value:
                    session.conf.set(name, value)
        yield
    finally:
        with _guard:
            _users.subtract(held)
            originals = {key[1]: _originals.pop(key) for key in held if not _users[key]}
            with suppress(EngineError), translated_errors():  # a lost session has no settings
                for name, original in originals.items():
                    if original is None:
                        session.conf.unset(name)
                    else:
                        session.conf.set(name, original)
