"""A Delta Lake table as a source: the rows of its current version."""

import re
from pathlib import Path

from sqlmine.core.errors import InputError, missing_extra
from sqlmine.core.quoting import Table
from sqlmine.foreign.errors import cause_of
from sqlmine.sources.files.base import table_name_for
from sqlmine.sources.frames import FrameSource, registered
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run


class DeltaSource(FrameSource):
    def __init__(self, location: str, options: SourceOptions) -> None:
        super().__init__(None, options)
        self.label = location
        self.default_name = table_name_for([Path(location)])
        self._is_dataset = False

    def _load(self, run: Run) -> Table:
        """Of a dataset, DuckDB reads only the columns and partitions that it needs. A scan gives them all."""
        try:
            import deltalake
            import pyarrow  # noqa: F401
        except ImportError as error:
            raise missing_extra(f"the Delta Lake table {self.label}", "delta", error) from None
        try:
            table = deltalake.DeltaTable(self.label)
            try:
                rows: object = table.to_pyarrow_dataset()
                self._is_dataset = True
            except deltalake.exceptions.DeltaProtocolError:  # deletion vectors, or renamed columns
                rows = table.scan()
        except (deltalake.exceptions.DeltaError, OSError) as error:
            raise InputError(f"cannot read {self.label}: {_without_colours(cause_of(error))}") from None
        return registered(run, rows)

    @property
    def _rereadable(self) -> Table | None:
        return self._table if self._is_dataset else None


def _without_colours(text: str) -> str:
    return re.sub(r"\x1b\[\d+m|↳ ", "", text)
