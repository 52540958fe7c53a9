"""Changing DuckDB's settings for a while: those of a session, and those that a whole database shares."""

import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from sqlmine.core.errors import EngineError
from sqlmine.engines.base import Engine

Settings = Mapping[str, object]

# DuckDB ignores this global setting. While calls are under way it names their database, for nothing else
# tells whether two connections share one.
_MARKER = "username"


@dataclass
class _Database:
    """`originals` are the values from before the first call that changed them."""

    originals: dict[str, object] = field(default_factory=dict)
    applied: dict[str, object] = field(default_factory=dict)
    requests: list[Settings] = field(default_factory=list)


_lock = threading.Lock()
_databases: dict[object, _Database] = {}


def current_settings(engine: Engine, *names: str) -> dict[str, object]:
    """The engine's macros may be a user's, so DuckDB's own function is named in full."""
    calls = ", ".join(f"system.main.current_setting('{name}')" for name in names)
    return dict(zip(names, engine.execute(f"SELECT {calls}")[0], strict=True)) if names else {}


@contextmanager
def session_settings(engine: Engine, wanted: Settings) -> Iterator[Settings]:
    """Yields the values that they had."""
    before = current_settings(engine, *wanted)
    changes = {name: value for name, value in wanted.items() if value != before[name]}
    try:
        _set(engine, "SESSION", changes)
        yield before
    finally:
        with _putting_back(engine):
            _restore(engine, "SESSION", {name: before[name] for name in changes})


@contextmanager
def global_settings(engine: Engine, wanted: Settings) -> Iterator[Settings]:
    """Of overlapping calls the latest prevails, and the last to end restores. Yields the original values."""
    request = dict(wanted)
    with _lock, engine.clock.overlooked():
        marker, database = _database_of(engine)
        database.requests.append(request)
    try:
        with _lock:
            database.originals |= current_settings(engine, *(wanted.keys() - database.originals.keys()))
            _apply(engine, database)
        yield {name: database.originals[name] for name in wanted}
    finally:
        with _lock, _putting_back(engine):
            database.requests[:] = [other for other in database.requests if other is not request]
            if not database.requests:
                del _databases[marker]
            _apply(engine, database)


def _database_of(engine: Engine) -> tuple[object, _Database]:
    with engine.untraced():
        marker = current_settings(engine, _MARKER)[_MARKER]
        if marker not in _databases:
            database, marker = _Database({_MARKER: marker}), f"sqlmine_{secrets.token_hex(8)}"
            _set(engine, "GLOBAL", {_MARKER: marker})
            database.applied[_MARKER] = marker
            _databases[marker] = database
    return marker, _databases[marker]


def _apply(engine: Engine, database: _Database) -> None:
    wanted = {name: value for request in database.requests for name, value in request.items()}
    if database.requests:
        wanted[_MARKER] = database.applied[_MARKER]
    unwanted = {name: database.originals[name] for name in database.applied.keys() - wanted.keys()}
    changes = {name: value for name, value in wanted.items() if database.applied.get(name) != value}
    # Noted as unknown first, so that a value which DuckDB rejects half-way is still put back.
    database.applied = wanted | dict.fromkeys(changes)
    _restore(engine, "GLOBAL", unwanted)
    _set(engine, "GLOBAL", changes)
    database.applied = wanted


def _set(engine: Engine, scope: str, values: Settings) -> None:
    if values:
        literal = engine.dialect.literal
        engine.execute(";\n".join(f"SET {scope} {name} = {literal(str(v))}" for name, v in values.items()))


def _restore(engine: Engine, scope: str, originals: Settings) -> None:
    """RESET first: a default is shown rounded (18.8 GiB), and setting that would change it."""
    if originals:
        engine.execute(";\n".join(f"RESET {scope} {name}" for name in originals))
        defaults = current_settings(engine, *originals)
        _set(engine, scope, {name: value for name, value in originals.items() if value != defaults[name]})


@contextmanager
def _putting_back(engine: Engine) -> Iterator[None]:
    """A database that a full disk has closed has no settings."""
    with suppress(EngineError), engine.clock.overlooked():
        yield
