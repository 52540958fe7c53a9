"""The sheets of a workbook."""

from array import array
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from sqlmine.core.errors import InputError, listed, not_found
from sqlmine.core.quoting import Name, Sql
from sqlmine.sources.base import name_key
from sqlmine.sources.files.base import extension_of, file_error_context
from sqlmine.sources.files.rows import Row, has_named_columns
from sqlmine.sources.files.table import FileTable
from sqlmine.sources.files.text import HEAD_LINES
from sqlmine.sources.options import SourceOptions
from sqlmine.sources.upload import local_engine
from sqlmine.steps import Run

_HEAD_CELLS = 100_000


class Sheet(FileTable):
    """Every cell is text, so that a sheet is typed just as a CSV file is."""

    def __init__(self, path: Path, name: str, cells: Any) -> None:
        self.label = f"sheet {name!r} of {path}"
        self._path = path
        self.name = name
        self.width = cells.num_columns
        self._cells = cells
        self._skipped = 0
        count = min(cells.num_rows, HEAD_LINES, max(_HEAD_CELLS // max(self.width, 1), 60))
        self.head = self._rows(0, count)

    def _rows(self, above: int, count: int) -> list[Row]:
        columns = [column.to_pylist() for column in self._cells.slice(above, count).columns]
        rows = (Row.of(line, row) for line, row in enumerate(zip(*columns, strict=True), above + 1))
        return [row for row in rows if row.filled]

    def as_table(self, run: Run, options: SourceOptions) -> "Sheet":
        self._name_columns(run, self.head, options)
        self._require_no_total(next(iter(self._rows(self._cells.num_rows - 1, 1)), None), options)
        return self.below(self.header.line if self.header else 0)

    def below(self, line: int) -> "Sheet":
        self._skipped = min(line, self._cells.num_rows)
        return self

    def read(self, run: Run, load: Callable[[Sql], None], positions: Collection[int]) -> None:
        from arro3.core import Table

        cells = self._unmerged(positions)
        data = cells.slice(self._skipped, cells.num_rows - self._skipped)
        view = run.scratch("sheet", is_view=True)
        with file_error_context(self.label), local_engine(run).registered(Table.from_batches([data]), view):
            load(
                run.select("sources/files/sheet_rows", sheet=view, columns=list(map(Name, data.column_names)))
            )

    def _unmerged(self, positions: Collection[int]) -> Any:
        """A cell that is merged across rows stores its value only in the first, and shows it in all."""
        from arro3.core import Array

        cells, below = self._cells, self._cells.num_rows - self._skipped
        # Finding the merged ranges parses the sheet again, which a column without blanks does not need.
        with_blanks = {p - 1 for p in positions if cells.column(p - 1).slice(self._skipped, below).null_count}
        origins: dict[int, array[int]] = {}
        for (top, column), (bottom, _) in self._merged_ranges() if with_blanks else ():
            end = min(bottom + 1, cells.num_rows)
            if column in with_blanks and self._skipped <= top < end:
                if column not in origins:
                    origins[column] = array("q", range(cells.num_rows))
                origins[column][top:end] = array("q", [top]) * (end - top)
        for column, rows in origins.items():
            filled = cells.column(column).take(Array.from_buffer(rows))
            cells = cells.set_column(column, cells.schema.field(column), filled)
        return cells

    def _merged_ranges(self) -> list[tuple[tuple[int, int], tuple[int, int]]]:
        """Each from its first row and column to its last, as positions in `_cells`."""
        import python_calamine

        if extension_of(self._path) == ".ods":  # the library cannot tell
            return []
        with python_calamine.load_workbook(self._path) as workbook:
            sheet = workbook.get_sheet_by_name(self.name, load_merged_cells=True)
            _, margin = sheet.start or (0, 0)  # fastexcel leaves out the empty columns at the left
            ranges = sheet.merged_cell_ranges
        return [((top, left - margin), (bottom, right - margin)) for (top, left), (bottom, right) in ranges]


def sheets_of(run: Run, path: Path, options: SourceOptions) -> list[Sheet]:
    """Those that --sheet names, or else the only one that can be meant."""
    import fastexcel
    from arro3.core import RecordBatch

    try:
        workbook = fastexcel.read_excel(path)
        asked = dict.fromkeys(_sheet_name(path, workbook.sheet_names, s) for s in options.sheet)
        sheets = []
        for name in asked or workbook.sheet_names:
            loaded = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            if loaded.width and (asked or loaded.visible == "visible"):
                sheets.append(Sheet(path, name, RecordBatch.from_arrow(loaded)))
    except fastexcel.FastExcelError as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"cannot read {path}: it is broken, or not a workbook ({cause})") from None
    sheets = [sheet for sheet in sheets if sheet.head]
    if not sheets:
        raise InputError(f"nothing to mine in {path}: the {'sheet' if asked else 'workbook'} is empty")
    if asked:
        return sheets
    fitting = [s for s in sheets if any(has_named_columns(row, options) for row in s.head)] or sheets
    if len(fitting) > 1:
        raise InputError(
            f"{path} has several sheets: choose with --sheet, and repeat it to read them as one. "
            f"Sheets: {listed([sheet.name for sheet in sheets])}"
        )
    if len(workbook.sheet_names) > 1:
        run.notes.append(f"Read {fitting[0].label}; --sheet overrides that.")
    return fitting


def _sheet_name(path: Path, names: list[str], wanted: str) -> str:
    for name in names:
        if name_key(name) == name_key(wanted):
            return name
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise not_found(f"--sheet: {path} has no sheet {wanted!r}", wanted, "Sheets", names)
