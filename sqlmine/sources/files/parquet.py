"""Parquet files, and folders of them."""

import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Table, Text
from sqlmine.engines.base import Column
from sqlmine.sources.base import Relation, name_key
from sqlmine.sources.files.base import FileSource, escaped_path, file_error_context
from sqlmine.sources.typed import TypedSource
from sqlmine.steps import Run

_NULL_PARTITIONS = ("__HIVE_DEFAULT_PARTITION__", "NULL")


class ParquetSource(FileSource, TypedSource):
    def open(self, run: Run) -> None:
        self._paths = paths = [escaped_path(file) for file in self.files]
        with file_error_context(self.label):
            self._set_table(
                run, run.view("sources/files/parquet_rows", paths=paths, partitions=[], filled=[])
            )
            self._stored = self.column_names
            partitions = self._partitions()
            filled = [Name(self.column(name, "--fill-down").name) for name in self.options.fill_down]
            if partitions or filled:
                rows = run.view(
                    "sources/files/parquet_rows", paths=paths, partitions=partitions, filled=filled
                )
                self._set_table(run, rows)
            self._convert_numbers(run)

    @property
    def _rereadable(self) -> Table:
        return self._table

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        chosen = [*identifiers, *values]
        with file_error_context(self.label):
            if len(self.files) > 1:
                self._require_in_each_file(run, [*chosen, *self.columns_in_where()])
            numbers = [self.column(name, "--as-number") for name in self.options.as_number]
            as_text = [column for column in identifiers if column not in numbers]
            return self._relation(run, self._table, chosen, store=True, as_text=as_text)

    def _require_in_each_file(self, run: Run, columns: Sequence[Column]) -> None:
        """DuckDB would fill a missing column with NULL, and the file's rows would count for nothing."""
        # A field such as items.sku needs the column items.
        needed = {name for column in columns for name in (column.name, column.name.rpartition(".")[0])}
        names = [Text(name) for name in self._stored if name in needed]
        if names and (
            found := run.fetch("sources/files/parquet_missing_column", paths=self._paths, names=names)
        ):
            [(file, name)] = found
            raise InputError(f"{file} has no column {name!r}, which the other files have")

    def _partitions(self) -> list[tuple[Name, list[Text | int | None]]]:
        """A column for each name=value among the folders. DuckDB would take those above the source too."""
        by_file = [self._folder_values(file) for file in self.files]
        stored = set(map(name_key, self._stored))
        names = dict.fromkeys(name for values in by_file for name in values if name_key(name) not in stored)
        return [(Name(name), _typed([values.get(name) for values in by_file])) for name in names]

    def _folder_values(self, file: Path) -> dict[str, str]:
        below = next((file.parent.relative_to(g).parts for g in self.given if g in file.parents), ())
        pairs = (folder.split("=", 1) for folder in below if "=" in folder[1:])
        return {unquote(name): unquote(value) for name, value in pairs if value not in _NULL_PARTITIONS}


def _typed(values: Sequence[str | None]) -> list[Text | int | None]:
    are_whole = all(value is None or re.fullmatch(r"0|-?[1-9][0-9]{0,17}", value) for value in values)
    return [None if value is None else int(value) if are_whole else Text(value) for value in values]
