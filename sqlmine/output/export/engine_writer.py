"""Copying into PostgreSQL, whose engine replaces a copy as it does its own results."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from sqlmine.core.errors import EngineError, InputError
from sqlmine.core.quoting import Table
from sqlmine.engines import open_engine
from sqlmine.engines.addresses import Address
from sqlmine.engines.base import LocalEngine, Replacement, StoredObject
from sqlmine.foreign.copy import Copy, in_the_way
from sqlmine.steps import Run, start_run
from sqlmine.store.destination import Destination


class EngineWriter:
    def __init__(self, run: Run, destination: Destination) -> None:
        self._run, self._engine, self._destination = run, run.engine, destination
        self._replacements: list[Replacement] = []

    def reserve(self, copies: Sequence[Copy]) -> None:
        self._names = {copy.name.lower() for copy in copies}
        for name in self._names:
            self._engine.dialect.require_table_name(name)
        self._earlier()

    def _earlier(self) -> list[StoredObject]:
        destination = self._destination
        found = self._engine.objects(destination.schema, destination.given.name)
        for stored in found:
            if stored.table.name.lower() in self._names and not destination.owns(stored):
                raise in_the_way(stored.table.name)
        earlier = list(filter(destination.owns, found))
        self._engine.prepare_to_replace(destination.schema, earlier)
        return earlier

    def stage(self, copy: Copy, local: LocalEngine, rows: Table) -> int:
        uploaded = self._engine.upload(local, rows, self._run.scratch("upload"))
        table = Table(self._engine.dialect.folded(copy.name), self._destination.schema)
        select = self._run.select("core/union_all", tables=[uploaded])
        self._replacements.append(
            Replacement(StoredObject(table, False, copy.comment), select, copy.column_comments)
        )
        return uploaded.rows

    def publish(self, *, is_whole: bool) -> list[str]:
        engine = self._engine
        with engine.clock.publishing(), engine.transaction():
            self._destination.lock(engine)
            earlier = self._earlier()
            others = [old for old in earlier if old.table.name.lower() not in self._names]
            engine.replace([old for old in earlier if is_whole or old not in others], self._replacements)
            engine.clock.point_of_no_return()
        with suppress(EngineError):  # the copy is stored, whatever comes of this
            engine.reclaim_space()
        return []


@contextmanager
def engine_writer(address: Address, schema: str | None, destination: Destination) -> Iterator[EngineWriter]:
    try:
        with open_engine(address) as engine, start_run(engine, None, None) as run:
            given = Table.parse(schema) if schema else None
            home = engine.schema((*given.schema, given.name) if given else ())
            run.resources.enter_context(
                engine.working_in(home, run.id, f"{destination.family} {destination.given.name}")
            )
            yield EngineWriter(run, Destination(destination.family, destination.given, home))
    except InputError as error:  # an engine's advice is worded for a run
        raise InputError(
            re.sub(r"--into( SCHEMA\.NAME)?", lambda m: "--schema" + " SCHEMA" * bool(m[1]), str(error))
        ) from None
