"""`drop`: removing a result."""

from datetime import UTC, datetime

from sqlmine.core.errors import listed, not_found
from sqlmine.core.options import argument
from sqlmine.core.quoting import Table
from sqlmine.engines import open_engine, require_existing
from sqlmine.steps import start_run
from sqlmine.store import history, publish
from sqlmine.store.options import DatabaseOptions, NameOrHandle, ResultOption
from sqlmine.store.results import Handle, name_of
from sqlmine.store.summary import DROP, DropFigures, Summary


class DropCall(DatabaseOptions, command=DROP):
    name: ResultOption[NameOrHandle] = argument(
        ResultOption("The result's name, as --into gave it."), kw_only=False
    )


def drop_result(call: DropCall) -> list[str]:
    """Returns the names of the tables and views that it dropped."""
    started, name, db = datetime.now(UTC), name_of(call.name), call.database()
    wanted = Table.parse(name)
    require_existing(db)
    dropped: list[str] = []
    with open_engine(db, clock=call.clock()) as engine, start_run(engine, None, None) as run:
        wanted, schema = (
            Table(engine.dialect.folded(wanted.name), wanted.schema),
            engine.schema(wanted.schema),
        )
        with engine.clock.publishing(), engine.transaction():
            engine.lock(schema, wanted.name)
            if isinstance(call.name, Handle):
                call.name.stored.require_current(engine)
            destinations = [destination for destination, _ in history.recorded_results(engine, schema)]
            named = [destination for destination in destinations if destination.is_named(wanted.name)]
            if not named:
                known = sorted({destination.given.name for destination in destinations})
                raise not_found(f"no result {name!r} in this database", wanted.name, "Results", known)
            for destination in named:
                with engine.working_in(schema, run.id, f"{destination.family} {destination.given.name}"):
                    parts = publish.replaceable(engine, destination, (), None)
                    engine.remove(parts)
                names = [str(Table(part.table.name, wanted.schema)) for part in parts]
                figures = DropFigures(headline=f"dropped {listed(names)}", dropped=names)
                entry = history.Entry(run.id, DROP, name, destination, {}, started)
                history.record(engine, entry, "done", Summary(run.id, DROP, str(wanted), name, figures))
                dropped += names
            engine.clock.point_of_no_return()
    return dropped
