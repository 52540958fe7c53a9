"""Whether a `--where` on a file needs the database of the results."""

from pathlib import Path

from sqlmine.core.clock import Clock
from sqlmine.core.quoting import Text
from sqlmine.core.templates import render
from sqlmine.engines import IN_MEMORY, choose_database, open_engine


def refers_to(condition: str, database: Path, clock: Clock) -> bool:
    """It has a subquery, or names a macro or a type that `database` defines."""
    with open_engine(choose_database(IN_MEMORY), clock=clock) as parser:
        statement = Text(f"SELECT 1 WHERE {parser.condition(condition).text}")
        rows = parser.fetch(
            render(parser.dialect, "engines/duckdb/condition_references", statement=statement)
        )
    if (None,) in rows:
        return True
    # An operator such as + or LIKE is parsed as a function too.
    names = {name for (name,) in rows if any(map(str.isalnum, name))}
    if not names:
        return False
    with open_engine(database, read_only=True, clock=clock) as engine:
        defined = engine.fetch(render(engine.dialect, "engines/duckdb/defined_names"))
    return any(name in names for (name,) in defined)
