"""pandas frames, with the types and the layouts that DuckDB cannot read in place."""

from collections.abc import Sequence
from typing import Any

import numpy
import pandas

from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Table, Text
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Matrix, Relation, Source, cell_fields, name_key
from sqlmine.sources.frames import FrameSource, registered
from sqlmine.sources.options import SourceOptions
from sqlmine.sources.python_values import as_lists, is_collection
from sqlmine.steps import Run

_KINDS = {"b": Kind.BOOLEAN, "i": Kind.NUMBER, "u": Kind.NUMBER, "f": Kind.FLOAT}


def pandas_source(frame: pandas.DataFrame, options: SourceOptions, shape: str | None) -> Source:
    frame = _with_flat_names(frame, options)
    are_sparse = [isinstance(dtype, pandas.SparseDtype) for dtype in frame.dtypes]
    are_flags = [
        is_sparse or dtype.kind == "b" for is_sparse, dtype in zip(are_sparse, frame.dtypes, strict=True)
    ]
    is_unsettled = shape is None and "shape" in options.declared and not options.has_item_column
    is_matrix = is_unsettled and len(are_flags) > 1 and all(are_flags)
    if shape == "onehot" or is_matrix or (is_unsettled and any(are_sparse)):
        return MatrixFrameSource(frame, options, is_onehot=is_matrix)
    return PandasSource(frame, options)


def _with_flat_names(frame: pandas.DataFrame, options: SourceOptions) -> pandas.DataFrame:
    """Without the level that `unstack` puts above the items, and with an index that an option names."""
    while frame.columns.nlevels > 1 and frame.columns.get_level_values(0).nunique() == 1:
        frame = frame.droplevel(0, axis="columns")
    wanted = set(map(name_key, options.named_columns)) - {name_key(str(name)) for name in frame.columns}
    levels = [name for name in frame.index.names if name is not None and name_key(str(name)) in wanted]
    if not levels:
        return frame
    keys = frame.index.to_frame(index=False)[levels]
    return pandas.concat([keys, frame.reset_index(drop=True)], axis="columns")


class PandasSource(FrameSource):
    def _load(self, run: Run) -> Table:
        frame = self._data.copy(deep=False)
        for position, dtype in enumerate(frame.dtypes):
            if not (isinstance(dtype, numpy.dtype) and dtype.kind in _KINDS):
                column = frame.iloc[:, position]
                if (readable := _readable(column)) is not column:
                    frame.isetitem(position, readable)
        return registered(run, frame)


def _readable(column: pandas.Series) -> pandas.Series:
    dtype, as_text = column.dtype, (pandas.IntervalDtype, pandas.PeriodDtype)
    if isinstance(dtype, pandas.SparseDtype):
        return column.sparse.to_dense()
    if isinstance(dtype, as_text):
        return _readable(column.astype("category"))
    if isinstance(dtype, pandas.CategoricalDtype) and isinstance(dtype.categories.dtype, as_text):
        return column.cat.rename_categories(str)
    if pandas.api.types.is_object_dtype(dtype) and any(map(is_collection, set(map(type, column.to_numpy())))):
        return pandas.Series(as_lists(column.to_numpy()), index=column.index, dtype=object)
    return column


class MatrixFrameSource(Source):
    """A frame that may be too wide or too sparse to read whole. DuckDB sees only the parts asked for."""

    label = FrameSource.label
    default_name = FrameSource.default_name

    def __init__(self, frame: pandas.DataFrame, options: SourceOptions, *, is_onehot: bool) -> None:
        super().__init__(options)
        self._frame = frame
        if is_onehot:
            self.implied_shape = "onehot"

    def open(self, run: Run) -> None:
        dtypes = self._frame.dtypes.items()
        self.columns = [Column(str(name), _KINDS.get(dtype.kind, Kind.TEXT)) for name, dtype in dtypes]

    def likely_shape(self) -> str | None:
        return "onehot"

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        return self._select(run, [*identifiers, *values], is_numbered=False)

    def _select(self, run: Run, columns: Sequence[Column], *, is_numbered: bool) -> Relation:
        """With `is_numbered`, the last field is each row's position in the frame."""
        numbers = [self.column(name, "--as-number") for name in self.options.as_number]
        needed = list(dict.fromkeys([*columns, *self.columns_in_where(), *numbers]))
        positions = {column: position for position, column in enumerate(self.columns)}
        frame = self._frame.iloc[:, [positions[column] for column in needed]]
        if is_numbered:
            frame = frame.assign(**{f"sqlmine_{run.id}_row": numpy.arange(len(frame))})
        part = PandasSource(frame, self.options)
        part.open(run)
        chosen = dict(zip(needed, part.columns, strict=False))
        try:
            return part.select(run, [chosen[column] for column in columns] + part.columns[len(needed) :])
        except InputError as error:  # --where lists the columns that it saw
            seen = f"Columns: {listed(part.column_names)}"
            raise InputError(str(error).replace(seen, f"Columns: {listed(self.column_names)}")) from None

    def select_cells(
        self, run: Run, matrix: Matrix, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()
    ) -> Relation | None:
        if "0" not in matrix.zeros:
            return None
        wanted = set(matrix.columns)
        arrays = [
            (column, series.array)
            for column, (_, series) in zip(self.columns, self._frame.items(), strict=True)
            if column in wanted
        ]
        if words := [column.name for column, _ in arrays if column.kind is Kind.TEXT]:
            if not any(isinstance(array, pandas.arrays.SparseArray) for _, array in arrays):
                return None
            raise InputError(
                f"column {words[0]!r} of a sparse frame holds neither numbers nor booleans: "
                "name an id column with --basket"
            )
        rows, cells = zip(*(_nonzero(array) for _, array in arrays), strict=True)
        coordinates = {
            "row_index": numpy.concatenate(rows),
            "position": numpy.repeat(numpy.arange(1, len(rows) + 1, dtype=numpy.int32), list(map(len, rows))),
            "cell": numpy.concatenate(cells),
        }
        kept = self._select(run, [*identifiers, *values], is_numbered=True)
        *fields, row_index = kept.fields
        view = run.view(
            "sources/frame_cells",
            rows=kept.table,
            row_index=row_index.alias,
            cells=registered(run, pandas.DataFrame(coordinates, copy=False)),
            names=[Text(column.name) for column, _ in arrays],
        )
        return Relation(view, [*fields, *cell_fields(Kind.FLOAT)])


def _nonzero(array: Any) -> tuple[Any, Any]:
    """The positions of a column's cells that are neither zero nor missing, and those cells as floats."""
    if isinstance(array, pandas.arrays.SparseArray) and (
        pandas.isna(array.fill_value) or not array.fill_value
    ):
        return array.sp_index.to_int_index().indices, array.sp_values.astype(float)
    numbers = array.to_numpy(dtype=float, na_value=0)
    positions = numpy.flatnonzero(numbers)
    return positions, numbers[positions]
