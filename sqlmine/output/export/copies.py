"""`export NAME URL`: a result's tables, copied into another database under their own names."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from secrets import token_hex

from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Table
from sqlmine.core.temporary import temporary_folder
from sqlmine.engines.addresses import parse_address
from sqlmine.engines.base import Engine, LocalEngine
from sqlmine.foreign.copy import Copy, Writer
from sqlmine.foreign.packages import importing_for
from sqlmine.foreign.urls import Url
from sqlmine.output.answer import Answer
from sqlmine.output.export.engine_writer import engine_writer
from sqlmine.output.export.transfer import on_this_machine
from sqlmine.output.query import Query
from sqlmine.output.result import Result
from sqlmine.steps import progress
from sqlmine.store.destination import Destination


def copy_result(result: Result, url: Url, schema: str | None) -> Answer:
    is_whole = not result.rows.chooses_rows and result.rows.limit is None
    stored, rows = result.stored, {}
    # A family of its own, so that a copy and a result that was mined there never replace each other.
    destination = Destination(
        f"copy of {stored.destination.family}", Table(stored.destination.given.name), ()
    )
    with result.connected() as engine, _writer(url, schema, destination, result) as writer:
        queries = {
            suffix: result.query(engine, suffix) for suffix in (result.tables if is_whole else [result.part])
        }
        copies = {suffix: _copy(destination, suffix, query) for suffix, query in queries.items()}
        writer.reserve(list(copies.values()))
        for suffix, query in queries.items():
            progress.debug("Copying %s", copies[suffix].name)
            with query.error_context(), _as_local_view(engine, query, result.rows.limit) as (local, view):
                rows[copies[suffix].name] = writer.stage(copies[suffix], local, view)
        stored.require_current(engine)  # on a server, a rerun may have come between two of the reads
        notes = writer.publish(is_whole=is_whole)
    place = f"{url}" + (f", schema {schema}" if schema else "")
    copied = [f"{name} ({count:,} row{'s' * (count != 1)})" for name, count in rows.items()]
    return Answer(
        {"database": str(url), "schema": schema, "tables": rows, "notes": notes},
        [f"Copied to {place}: {listed(copied)}", *notes],
    )


def _writer(
    url: Url, schema: str | None, destination: Destination, result: Result
) -> AbstractContextManager[Writer]:
    if url.file and isinstance(result.db, Path) and url.file.resolve() == result.db.resolve():
        raise InputError(f"this would overwrite {url.file}, which holds the result: name another file")
    if url.backend == "postgresql" and (address := parse_address(url.with_secrets(url.backend))):
        return engine_writer(address, schema, destination)
    with importing_for(url):
        from sqlmine.foreign.writing import alchemy_writer

    return alchemy_writer(url, schema, destination.given.name, destination.owns)


def _copy(destination: Destination, suffix: str, query: Query) -> Copy:
    meanings = {name: spec.description for name, spec in query.part.columns.items() if name in query.names}
    return Copy(destination.table(suffix).name, query.part.description, destination.mark(suffix), meanings)


@contextmanager
def _as_local_view(engine: Engine, query: Query, limit: int | None) -> Iterator[tuple[LocalEngine, Table]]:
    """A table has no order, so the rows are sorted only to find the first."""
    view = Table(f"sqlmine_{token_hex(4)}_copy")
    wanted = replace(query, order=()) if limit is None else query
    with temporary_folder() as folder, on_this_machine(engine, wanted, limit, folder) as (local, rows):
        assert isinstance(local, LocalEngine)
        local.create_view(view, rows.select(local, limit))
        try:
            yield local, view
        finally:
            local.drop(view, is_view=True)
