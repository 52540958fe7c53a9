"""Sharing `sqlmine_runs` among roles.

Roles that have no rights on the table go through a view, which holds only the runs that concern them.
Row-level security could do the same, but pg_dump fails on such a table unless its role bypasses it.
"""

from contextlib import suppress

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.postgres.access import describe, revoke_all
from sqlmine.engines.postgres.errors import LockTimeoutError
from sqlmine.engines.postgres.locks import BRIEF_WAIT
from sqlmine.engines.postgres.session import PostgresSession

HISTORY = "sqlmine_runs"
_VIEW = "sqlmine_shared_runs"
_COMMENT = Text("The rows of sqlmine_runs that concern the role that reads it. [sqlmine shared history]")


def stand_in(engine: PostgresSession, history: Table, *, to_write: bool) -> Table | None:
    """The view, if this role lacks the rights on the table itself."""
    rights = ["SELECT", "INSERT"] if to_write else ["SELECT"]
    view = Table(_VIEW, history.schema)
    granted: dict[str, bool] = dict(
        engine.catalog(
            "granted",
            schema=Text(history.schema[0]),
            names=[Text(HISTORY), Text(_VIEW)],
            rights=list(map(Text, rights)),
        )
    )
    if granted[HISTORY]:
        return None
    if granted.get(_VIEW) and _is_ours(engine, view):
        return view
    raise InputError(
        f"this role may not use {history}: its owner must run sqlmine in that schema once, "
        f"or grant this role {' and '.join(rights)} on it"
    )


def share(engine: PostgresSession, history: Table) -> None:
    """Make the view, or give it the columns that the table has gained. Only the table's owner can."""
    view, table = Table(_VIEW, history.schema), describe(engine, history)
    columns = engine.columns(view)
    if not table.is_ours or columns == engine.columns(history) or (columns and not _is_ours(engine, view)):
        return
    name, schema = engine.dialect.quote(view), Text(history.schema[0])
    visible = render(engine.dialect, "engines/postgres/shared_runs", history=history, schema=schema)
    added = render(engine.dialect, "engines/postgres/shared_run", schema=schema)
    statements = [
        f"CREATE OR REPLACE VIEW {name} WITH (security_barrier) AS\n{visible.text}",
        f"CREATE OR REPLACE RULE record AS ON INSERT TO {name}\n"
        f"DO INSTEAD INSERT INTO {engine.dialect.quote(history)}\n{added.text}",
        f"COMMENT ON VIEW {name} IS {engine.dialect.quote(_COMMENT)}",
        f"ALTER VIEW {name} OWNER TO {table.owner}",
    ]
    # If somebody is reading the view, the next run does it.
    with suppress(LockTimeoutError), engine.transaction(), engine.using(BRIEF_WAIT):
        engine.execute(";\n".join(statements))
        if not columns:
            revoke_all(engine, view)
            engine.execute(f"GRANT SELECT, INSERT ON {name} TO PUBLIC")


def _is_ours(engine: PostgresSession, view: Table) -> bool:
    return any((s.table, s.comment) == (view, _COMMENT.text) for s in engine.objects(view.schema))
