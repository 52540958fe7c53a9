"""The options that say where the SQL runs and where results are."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, TypeAlias, TypeVar

from sqlmine.core.clock import WAIT_SECONDS, Clock
from sqlmine.core.option_types import CountOption, FileOption, SecondsOption, TableOption, TextOption
from sqlmine.core.options import Diff, Option, Options
from sqlmine.core.quoting import Table
from sqlmine.engines import DB_VARIABLE, Database, check_database, choose_database
from sqlmine.engines.addresses import Address
from sqlmine.engines.registry import is_spark_frame
from sqlmine.store.kinds import ResultKind
from sqlmine.store.results import Handle, name_of

NameOrHandle: TypeAlias = str | Handle[Any]
Named = TypeVar("Named", bound=NameOrHandle | None)

DEFAULT_FILE = "sqlmine.duckdb"


class DatabaseOption(Option["Database | None", "Database | None"]):
    accepts = "Database | None"
    is_recorded = False

    def convert(self, given: Database) -> Database:
        """A path stays as it is written: ./a:b is a file, but as a Path it would look like an address."""
        checked = check_database(given)
        return given if isinstance(checked, Path) else checked

    def plain(self, given: object, value: "Database | None") -> object:
        return value.label if isinstance(value, Address) else given

    def from_text(self, given: str | None) -> str:
        return self.text_default() if given is None else given

    def text_default(self) -> str:
        return os.environ.get(DB_VARIABLE) or DEFAULT_FILE


@dataclass(eq=False, repr=False, kw_only=True)
class ResultOption(Option[NameOrHandle | None, Named]):
    """A stored result, by its name or, in Python, by the `Result` that a call returned."""

    metavar: str = "NAME"

    accepts = "str | Result"

    def convert(self, given: object) -> Any:
        if isinstance(given, Handle):
            return given
        Table.parse(str(given))
        return str(given)

    def plain(self, given: object, value: Any) -> object:
        return name_of(value)


class DatabaseOptions(Options, panel="Database"):
    db: DatabaseOption = DatabaseOption(
        "Where the SQL runs and the results stay: a DuckDB file, postgresql://... or sc://... "
        f"Default: the variable {DB_VARIABLE}, else {DEFAULT_FILE}.",
        metavar="DB",
    )
    wait: SecondsOption[float] = SecondsOption(
        "How long to wait for a DuckDB file that another process holds.",
        default=WAIT_SECONDS,
        may_be_zero=True,
        diff=Diff.IGNORED,
    )

    def database(self) -> Database:
        """Unless `db` names one, it is that of a result given by its handle, or of a PySpark frame."""
        values = vars(self).values()
        homes = [value.db for value in values if isinstance(value, Handle)]
        homes += [value.sparkSession for value in values if is_spark_frame(value)]
        return choose_database(next(iter(homes), None) if self.db is None else self.db)

    def clock(self) -> Clock:
        return Clock(self.wait)


class RunOptions(DatabaseOptions, panel="Database"):
    threads: CountOption[int | None] = CountOption(
        "How many threads the engine may use.", maximum=1024, diff=Diff.IGNORED
    )
    memory_limit: TextOption = TextOption(
        "How much memory the engine may use, such as 4GB.", metavar="SIZE", diff=Diff.IGNORED
    )
    timeout: SecondsOption[float | None] = SecondsOption(
        "Stop, and publish nothing, after this long.", diff=Diff.IGNORED
    )
    show_sql: FileOption[Path | None] = FileOption(
        "Write every statement, with its time and row count, to this file.", diff=Diff.IGNORED
    )

    def clock(self) -> Clock:
        return Clock(self.wait, self.timeout)


class PublishOptions(RunOptions, panel="Database"):
    """Those of a command that stores a result of some `kind`."""

    kind: ClassVar[ResultKind[Any]]

    into: TableOption = TableOption(
        "The prefix of the result tables: NAME or SCHEMA.NAME. Default: the source's name.", diff=Diff.IGNORED
    )
