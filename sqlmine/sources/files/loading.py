"""Loading chosen columns of a source's tables into one table of text."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Name, Table, Text
from sqlmine.engines.base import Column, Hint, Kind
from sqlmine.sources.base import Matrix, name_key
from sqlmine.sources.files.appender import Appender
from sqlmine.sources.files.declarations import Declarations
from sqlmine.sources.files.table import FileTable
from sqlmine.steps import Run

# A list with the position and the text of each cell of a Matrix that is not zero.
MATRIX_CELLS = Column("sqlmine_matrix_cells", Kind.OTHER, is_list=True)


@dataclass(frozen=True)
class Loader:
    tables: Sequence[FileTable]
    declared: Declarations

    def load(
        self,
        run: Run,
        columns: Sequence[Column],
        missing: Sequence[str] = (),
        matrix: Matrix | None = None,
        *,
        has_keys: bool = False,
    ) -> Table:
        """With a `matrix` there is the further column MATRIX_CELLS."""
        appender = Appender(run, "sources/files/cells")
        for table in self.tables:
            positions = positions_in(table, columns)
            in_matrix, described = _describe(table, matrix) if matrix else ([], None)
            # A row with neither key nor item adds nothing, so the other columns need not be read.
            checked = positions if has_keys else range(1, table.width + 1)
            # A lone name may well be a value too.
            header = table.header if len(checked) > 1 else None
            filled = [
                p for column, p in zip(columns, positions, strict=True) if column in self.declared.filled
            ]
            add = partial(
                appender.add,
                columns=[
                    {
                        "position": position,
                        "name": Name(column.name),
                        "is_list": column.is_list,
                        "is_number": column in self.declared.numbers,
                    }
                    for column, position in zip(columns, positions, strict=True)
                ],
                matrix=described,
                filled=filled,
                missing=[Text(text.strip()) for text in missing],
                checked=None if table.has_records else list(checked),
                header=header and [Text(header.cell(position)) for position in checked],
            )
            with run.engine.hinted(Hint.KEEP_ORDER if filled else Hint.NONE):
                table.read(run, add, {*positions, *in_matrix})
        return appender.table


def _describe(table: FileTable, matrix: Matrix) -> tuple[list[int], dict[str, object]]:
    """The positions that must be read in every row, and what sources/files/cells takes as `matrix`."""
    numbers = {position: n for n, position in enumerate(positions_in(table, matrix.columns), 1)}
    dense = list(numbers)
    if table.defaults is not None:
        dense = [p for p in numbers if p in table.defaults and table.defaults[p] not in matrix.zeros]
    sparse = numbers.keys() - set(dense)
    return dense, {
        "name": Name(MATRIX_CELLS.name),
        "dense": [(position, numbers[position]) for position in dense],
        # For each position of the table, its number in the matrix if it is among the listed cells.
        "sparse": [numbers[p] if p in sparse else 0 for p in range(1, table.width + 1)] if sparse else None,
        "zeros": list(map(Text, matrix.zeros)),
    }


def positions_in(table: FileTable, columns: Sequence[Column]) -> list[int]:
    positions = {name_key(name): position for name, position in table.positions}
    occurrences = Counter(name_key(name) for name, _ in table.positions)
    for column in columns:
        if occurrences[name_key(column.name)] > 1:
            raise InputError(f"{table.label} has more than one column {column.name!r}: rename one")
        if name_key(column.name) not in positions:
            raise InputError(
                f"{table.label} has no column {column.name!r}, which the rest of the source has. "
                f"Columns: {listed([name for name, _ in table.positions])}"
            )
        if column.is_list != (positions[name_key(column.name)] in table.list_positions):
            raise InputError(f"{column.name!r} holds lists in some files only: see {table.label}")
    return [positions[name_key(column.name)] for column in columns]
