"""What every kind of source offers: its columns, and chosen rows of them."""

import dataclasses
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from sqlmine.core.errors import InputError, QueryError, listed, not_found
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.engines import Database
from sqlmine.engines.base import Column, Hint, Kind
from sqlmine.sources.options import SourceOptions
from sqlmine.sources.times import TimeRange, as_literal, from_microseconds, holds_times, time_column
from sqlmine.steps import Run

# What `normalized` in sources/files/_macros.sql trims from a cell, and the Ctrl-Z that ends a DOS file.
_PADDING = " \t\n\r\0\u202f\u3000\ufeff\x1a"
# What pandas calls its index once it has been through a CSV or a Parquet file.
_INDEX_NAME = re.compile(r"Unnamed: 0(\.\d+)?|__index_level_\d+__")


def normalized(text: str) -> str:
    """Trimmed, with accents and spaces stored in one way."""
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").strip(_PADDING)


def name_key(name: str) -> str:
    """A name as it is compared: normalized, and without its case."""
    return normalized(name).strip().casefold()


@dataclass(frozen=True)
class Field:
    """A source column inside a Relation, under a name that cannot clash with a template's own."""

    column: Column
    alias: Name


@dataclass(frozen=True)
class Relation:
    table: Table
    fields: list[Field]
    # By column, the format that a file showed: `point` or `comma` for numbers, `dmy` or `mdy` for dates.
    formats: Mapping[str, str] = dataclasses.field(default_factory=dict)
    # The columns of a file that stayed text only because their numbers have leading zeros.
    padded_numbers: Sequence[str] = ()


@dataclass(frozen=True)
class Matrix:
    """Many columns whose cells are mostly zero. A source may leave out the cells that hold one of `zeros`.

    With `as_written`, a cell must keep its text. Otherwise only its sign matters, if it is a number.
    """

    columns: Sequence[Column]
    zeros: Sequence[str]
    as_written: bool


def cell_fields(kind: Kind) -> list[Field]:
    """The last fields of what `Source.select_cells` gives, for cells of this kind."""
    kinds = {"row_id": Kind.NUMBER, "name": Kind.TEXT, "cell": kind}
    return [Field(Column(name, kind), Name(name)) for name, kind in kinds.items()]


@dataclass(frozen=True)
class ParsedColumn:
    """A column whose type was settled earlier, so that each cell of a text file is read on its own.

    `type` is as the column `reading` of NAME_attributes has it, and `format` as in a Relation.
    """

    column: Column
    type: str
    format: str | None = None


class Source(ABC):
    label: str
    default_name: str
    columns: list[Column]
    files: Sequence[Path] = ()
    stored_table: Table | None = None
    implied_shape = "long"
    # Cells of a text file that hold one of these texts are NULL, and so do not make their column text.
    missing: Sequence[str] = ()
    # Identifiers that --where may still compare as numbers or dates, such as a segment.
    labels: Sequence[Column] = ()
    # --where is in the SQL of the database that holds it, and not in that of the run.
    has_own_sql = False
    _needed: TimeRange | None = None

    def __init__(self, options: SourceOptions) -> None:
        self.options = options

    def check_database(self, db: Database) -> None:
        """Refuse, before `db` is created, if the source cannot be in it."""

    def resolved(self, run: Run) -> "Source":
        """What to open in its place, if it must first be brought within reach of this run."""
        return self

    @abstractmethod
    def open(self, run: Run) -> None:
        """Find the source and learn its columns."""

    @abstractmethod
    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        """These columns of the rows that pass `--where`, the same each time they are read in a transaction.

        From a file, `identifiers` are trimmed text and `values` are typed.
        """

    def select_all(self, run: Run, parsed: Sequence[ParsedColumn]) -> Relation:
        """A field for every column, with its values as written, and then one for each of `parsed`."""
        return self._with_parsed(self.select(run, values=self.columns), parsed)

    def select_cells(
        self, run: Run, matrix: Matrix, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()
    ) -> Relation | None:
        """Like `select`, but with a row for each cell of `matrix`, and at least one for each of the source's.

        The last three fields are the row's number, the column's name and the cell. None if the source has
        no better way than to select all of the columns.
        """
        return None

    def restrict(self, needed: TimeRange) -> None:
        """`select` may from now on leave out the other rows. It need not: its caller tests each row again."""
        self._needed = needed

    def newest_time(self, run: Run, column: Column) -> datetime | None:
        """In UTC, among the rows that pass `--where`. None if the source cannot tell without `select`."""
        if not (self._rereadable and holds_times(column)):
            return None
        with self._reading(run) as where, run.engine.hinted(Hint.USERS_SQL):
            [newest] = run.fetch_one(
                "sources/newest_time", source=self._rereadable, time=time_column(column), where=where
            )
        return None if newest is None else from_microseconds(newest)

    @property
    def _rereadable(self) -> Table | None:
        """The table of its rows, if reading that twice is cheap and gives the same rows."""
        return None

    def item_labels(self, run: Run) -> Relation | None:
        """The fields item and label, if the source lists names for its items."""
        return None

    def record_fields(self, run: Run, column: Column) -> list[str]:
        """The names of the fields, if a column holds records or lists of them."""
        return []

    def add_field(self, run: Run, column: Column, field: str, name: str) -> None:
        """Make a further column `name` of one field of a column's records."""
        raise InputError(
            f"--item: column {column.name!r} of {self.label} holds no records, and so no {field!r}"
        )

    def without_index(self, run: Run, columns: Sequence[Column]) -> list[Column]:
        """Those that are not the row labels which pandas and R write beside the data."""
        index = [column.name for column in columns if self._is_index(column)]
        if index:
            run.notes.append(f"Left out {listed(list(map(repr, index)))}, an unnamed index of the rows.")
        return [column for column in columns if column.name not in index]

    def _is_index(self, column: Column) -> bool:
        return bool(_INDEX_NAME.fullmatch(column.name))

    def _with_parsed(self, relation: Relation, parsed: Sequence[ParsedColumn]) -> Relation:
        repeated = [relation.fields[self.columns.index(each.column)] for each in parsed]
        return replace(relation, fields=[*relation.fields, *repeated])

    def column(self, wanted: str, option: str) -> Column:
        """The column that an option names. Case and padding count only where they tell two apart."""
        exact = [column for column in self.columns if column.name == wanted]
        loose = [c for c in self.columns if name_key(c.name) == name_key(wanted)]
        if len(exact or loose) == 1:
            return (exact or loose)[0]
        problem = f"{option}: {self.label} has {'more than one' if loose else 'no'} column {wanted!r}"
        raise not_found(problem, wanted, "Columns", self.column_names)

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    def columns_in_where(self) -> list[Column]:
        """Those whose name stands in --where, outside its strings."""
        tokens = re.findall(r"""'[^']*'|"((?:[^"]|"")*)"|([\w$]+)""", self.options.where or "")
        words = {name_key(quoted.replace('""', '"') or bare) for quoted, bare in tokens}
        return [column for column in self.columns if name_key(column.name) in words]

    def likely_shape(self) -> str | None:
        """The --shape that the first rows suggest, if they suggest one."""
        return None

    def require_header(self) -> None:
        """Refuse a file whose first row of data would be lost as the names of its columns."""

    def empty(self) -> InputError:
        reason = f"no row passes --where {self.options.where!r}" if self.options.where else "it has no rows"
        return InputError(f"nothing to mine in {self.label}: {reason}")

    def _relation(
        self,
        run: Run,
        table: Table,
        columns: Sequence[Column],
        *,
        store: bool,
        as_text: Sequence[Column] = (),
    ) -> Relation:
        """Filter and rename. Filtered rows are stored, since a condition may differ each time."""
        texts = set(as_text)
        fields = [
            Field(Column(c.name, Kind.TEXT, c.is_list) if c in texts else c, Name(f"column_{number}"))
            for number, c in enumerate(columns, 1)
        ]

        def described(chosen: Sequence[Column]) -> list[tuple[Name, bool, bool]]:
            return [(Name(c.name), c.is_list, c in texts) for c in chosen]

        needed = None
        # Rows that share a key with others can only be found by reading the table twice.
        if self._needed and holds_times(self._needed.column) and (self._rereadable or not self._needed.keys):
            needed = {
                "time": time_column(self._needed.column),
                "keys": described(self._needed.keys),
                "start": as_literal(self._needed.start),
                "end": as_literal(self._needed.end),
            }
        with self._reading(run) as where:
            values = {"source": table, "columns": described(columns), "where": where, "needed": needed}
            if store or where or needed:
                return Relation(run.step("sources/relation", Hint.USERS_SQL, **values), fields)
            return Relation(run.view("sources/relation", **values), fields)

    @contextmanager
    def _reading(self, run: Run) -> Iterator[Sql | None]:
        """Gives `--where`, and blames it for a statement that fails."""
        where = None if self.options.where is None else run.engine.condition(self.options.where)
        advice = f". Columns: {listed(self.column_names)}" if where else ""
        with self.error_context(f"--where on {self.label}" if where else None, advice):
            yield where

    @contextmanager
    def error_context(self, subject: str | None = None, advice: str = "") -> Iterator[None]:
        """A statement that reads the user's data fails because of that data."""
        try:
            yield
        except QueryError as error:
            raise InputError(f"{subject or f'cannot read {self.label}'}: {error}{advice}") from None
