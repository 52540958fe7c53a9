"""Files as sources. Each is read once."""

import csv
import glob
import gzip
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TextIO

from sqlmine.engines.base import Column, Kind
from sqlmine.errors import EngineError, InputError, OutOfMemoryError
from sqlmine.quoting import Name, Sql, Table, Text
from sqlmine.run import Run
from sqlmine.sources.base import Selection, Source, SourceOptions

LONGEST_LINE = 8_000_000
_DELIMITERS = ",;\t|"
_SAMPLE_LINES = 1000
# In the order of the flags that sources/column_types returns; the first that fits is used.
_TYPES = ("BIGINT", "DOUBLE", "DATE", "TIMESTAMP")


def format_of(path: Path) -> str:
    """`.csv` for `sales.CSV.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


class FileSource(Source):
    def __init__(self, path: Path, options: SourceOptions) -> None:
        super().__init__(options)
        self.path = path
        self.files = [path]
        self.label = str(path)
        stem = Path(re.sub(r"(?i)\.gz$", "", path.name)).stem
        name = re.sub(r"\W+", "_", stem).strip("_") or "data"
        self.default_name = f"_{name}" if name[0].isdigit() else name
        # DuckDB reads every path as a pattern: sales[1].csv would mean sales1.csv.
        self._pattern = Text(glob.escape(str(path.absolute())))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OutOfMemoryError:
            raise
        except UnicodeError:
            raise InputError(f"cannot read {self.label}: it is not UTF-8 text; save it as UTF-8") from None
        except (EngineError, OSError, EOFError, zlib.error, csv.Error) as error:
            raise InputError(
                f"cannot read {self.label}: {getattr(error, 'strerror', None) or error}"
            ) from None


class ParquetSource(FileSource):
    def open(self, run: Run) -> None:
        with self._reading():
            self._rows = run.view("sources/parquet_rows", path=self._pattern)
            self.columns = run.engine.columns(self._rows)

    def select(
        self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()
    ) -> Selection:
        with self._reading():
            return self._selection(run, self._rows, [*identifiers, *values], store=True, as_text=identifiers)


class TextSource(FileSource):
    def _open_text(self) -> TextIO:
        opener = gzip.open if self._is_gzipped() else open
        return opener(self.path, "rt", encoding="utf-8-sig", newline="")

    def _is_gzipped(self) -> bool:
        return self.path.suffix.lower() == ".gz"

    def _delimiter(self, lines: Sequence[str]) -> str:
        """The one given, or else the usual one that splits most of `lines`."""
        given = self.options.delimiter
        if given is None:
            usual = "\t" + _DELIMITERS if format_of(self.path) == ".tsv" else _DELIMITERS
            bare = re.sub(r'"[^"]*"', "", "".join(lines)).splitlines()
            return max(usual, key=lambda mark: (sum(mark in line for line in bare), bare[0].count(mark)))
        delimiter = {"\\t": "\t", "tab": "\t", "space": " "}.get(given, given)
        if len(delimiter) != 1 or delimiter in '"\r\n':
            raise InputError(f"--delimiter takes one character, `tab` or `space`, not {given!r}")
        return delimiter

    def _first_lines(self, count: int) -> list[str]:
        with self._open_text() as file:
            lines = list(islice((line for line in file if line.strip(' \r\n"')), count))
        if not lines:
            raise InputError(f"nothing to mine in {self.label}: the file is empty")
        return lines

    def _reader_options(self) -> dict[str, object]:
        return {"path": self._pattern, "gzipped": self._is_gzipped(), "longest_line": LONGEST_LINE}


class DelimitedSource(TextSource):
    """CSV or TSV with a header. DuckDB's sniffer drops rows and retypes codes, so it is told everything."""

    def open(self, run: Run) -> None:
        with self._reading():
            self._separator = self._delimiter(self._first_lines(1))
            with self._open_text() as file:
                records = enumerate(csv.reader(file, delimiter=self._separator))
                self._skipped, header = next((number, record) for number, record in records if record)
        names = [name.strip() or f"column{number}" for number, name in enumerate(header, 1)]
        self.columns = [Column(name, Kind.TEXT) for name in names]

    def select(
        self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()
    ) -> Selection:
        chosen = [*identifiers, *values]
        where = (self.options.where or "").casefold()
        # A name that merely looks mentioned costs a little time, and nothing else.
        mentioned = [c for c in self.columns if c.name.casefold().replace('"', '""') in where]
        needed = list(dict.fromkeys(chosen + mentioned))
        occurrences = Counter(name.casefold() for name in self.column_names)
        for column in needed:
            if occurrences[column.name.casefold()] > 1:
                raise InputError(f"{self.label} has more than one column {column.name!r}: rename one")
        with self._reading():
            cells = run.step(
                "sources/delimited_cells",
                **self._reader_options(),
                delimiter=Text(self._separator),
                skipped=self._skipped,
                missing=[Text(text.strip()) for text in self.missing],
                width=len(self.columns),
                columns=[{"place": self.columns.index(c) + 1, "name": Name(c.name)} for c in needed],
            )
        typed = self._typed(run, cells, identifiers, [c for c in needed if c not in identifiers])
        kinds = {column.name: column for column in run.engine.columns(typed)}
        selection = self._selection(run, typed, [kinds[column.name] for column in chosen], store=False)
        if self.options.where is not None:
            run.release(typed, cells)
        return selection

    def select_all(self, run: Run, as_written: Sequence[Column]) -> Selection:
        texts = list(dict.fromkeys(as_written))
        return self.select(run, texts, [column for column in self.columns if column not in texts])

    def _typed(self, run: Run, cells: Table, texts: Sequence[Column], others: Sequence[Column]) -> Table:
        """Give each of `others` the narrowest type that every one of its values has."""
        if not others:
            return cells
        names = [Name(column.name) for column in others]
        fits = run.fetch_one("sources/column_types", cells=cells, columns=names)
        types = [next((Sql(t) for t, fit in zip(_TYPES, row, strict=True) if fit), None) for row in fits]
        columns = [(Name(column.name), None) for column in dict.fromkeys(texts)]
        return run.view(
            "sources/typed_cells", cells=cells, columns=[*columns, *zip(names, types, strict=True)]
        )


class BasketFileSource(TextSource):
    """One basket per line, and no header."""

    implied_shape = "baskets"

    def open(self, run: Run) -> None:
        self.columns = [Column("items", Kind.TEXT, is_list=True)]

    def select(
        self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()
    ) -> Selection:
        with self._reading():
            lines = self._first_lines(_SAMPLE_LINES)
            spaced = format_of(self.path) == ".dat" and self.options.delimiter is None
            delimiter = " " if spaced else self._delimiter(lines)
            baskets = run.step(
                "sources/basket_lines",
                **self._reader_options(),
                delimiter=Text(delimiter),
                delimiter_pattern=Text(rf"\x{{{ord(delimiter):x}}}"),
                spaced=spaced,
            )
        return self._selection(run, baskets, self.columns, store=False)
