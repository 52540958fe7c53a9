"""A basket per line of a text file or per row of a sheet."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sqlmine.core.command_line import suggestion
from sqlmine.core.errors import InputError, flag
from sqlmine.core.quoting import Name, Text
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Field, Relation, name_key
from sqlmine.sources.files import spmf
from sqlmine.sources.files.appender import Appender
from sqlmine.sources.files.base import WORKBOOK, FileSource, extension_of, kind_of
from sqlmine.sources.files.basket_headers import BasketHeader, read_basket_header
from sqlmine.sources.files.dialect import CsvDialect, detect_delimiter, quote_error, without_sep_line
from sqlmine.sources.files.text import TextFile
from sqlmine.sources.files.workbooks import sheets_of
from sqlmine.steps import Run

_ITEMS = Column("items", Kind.TEXT, is_list=True)
# As sources/files/basket_lines words them.
_OPEN_QUOTE, _SEQUENCE = "a quote is not closed", "its lines are sequences"


class BasketFileSource(FileSource):
    """Its columns are those of --basket, and a list of all other cells."""

    implied_shape = "baskets"

    def open(self, run: Run) -> None:
        for name in ("fill_down", "as_number"):
            if self.options.has(name):
                raise InputError(f"{flag(name)} is for a table, and each line of {self.label} is a basket")
        keys = self.options.key_columns
        if len({*map(name_key, keys), _ITEMS.name}) <= len(keys):
            raise InputError(
                f"--basket names a column twice, or one called {_ITEMS.name!r}: call it column1 or so"
            )
        self.columns = [*(Column(name, Kind.TEXT) for name in keys), _ITEMS]
        self._with_names: list[TextFile] = []

    def select(self, run: Run, identifiers: Sequence[Column] = (), values: Sequence[Column] = ()) -> Relation:
        appender = Appender(run, "sources/files/baskets")
        for path in self.files:
            (self._add_sheets if kind_of(path) == WORKBOOK else self._add_lines)(run, path, appender)
        return self._relation(run, appender.table, [*identifiers, *values], store=False)

    def item_labels(self, run: Run) -> Relation | None:
        if not self._with_names:
            return None
        appender = Appender(run, "sources/files/spmf_names")
        for file in self._with_names:
            file.read(lambda reader: appender.add(run.select("sources/files/lines", **reader)))
        return Relation(
            appender.table, [Field(Column(name, Kind.TEXT), Name(name)) for name in ("item", "label")]
        )

    def _columns_of(self, header: BasketHeader) -> dict[str, object]:
        keys = list(zip(map(Name, self.options.key_columns), header.keys, strict=True))
        return {"keys": keys, "left_out": header.left_out}

    def _add_sheets(self, run: Run, path: Path, appender: Appender) -> None:
        for sheet in sheets_of(run, path, self.options):
            header = read_basket_header(run, sheet.label, sheet.head, self.options)
            add = partial(appender.add, width=sheet.width, **self._columns_of(header))
            sheet.below(header.lines).read(run, add, [key for key in header.keys if key <= sheet.width])

    def _add_lines(self, run: Run, path: Path, appender: Appender) -> None:
        options = self.options
        file = TextFile(run, path, options.encoding)
        declared, lines = without_sep_line(file.head)
        table = lines[options.header_row or 0 :]
        given = options.delimiter or declared
        is_spmf = given in (None, " ") and bool(table) and spmf.is_spmf(table)
        is_spaced = is_spmf or (extension_of(path) == ".dat" and not given)
        delimiter = " " if is_spaced else given or detect_delimiter(run, path, table, options.quote)
        quote = '"' if options.quote is None else options.quote
        if is_spmf:
            self._note_spmf(run, file, table)
            lines = ["\n" if spmf.is_comment(line) else line for line in lines]
        if delimiter == " ":  # so that a cell's position does not depend on how many spaces there are
            lines = [" ".join(line.split()) + "\n" for line in lines]
        header = read_basket_header(run, file.label, CsvDialect(delimiter, quote, quote).rows(lines), options)
        layout = {
            "delimiter": Text(delimiter),
            "is_space": delimiter == " ",
            "is_spaced": is_spaced,
            "is_spmf": is_spmf,
            "refuses_sequences": not given,
            **_quoting(delimiter, quote),
        }

        def load(reader: dict[str, object]) -> None:
            fields = run.select(
                "sources/files/basket_lines", lines=run.subquery("sources/files/lines", **reader), **layout
            )
            appender.add(fields, width=None, **self._columns_of(header))

        try:
            file.read(load, max(header.lines, bool(declared)))
        except InputError as error:
            raise self._explained(error, file) from None

    def _note_spmf(self, run: Run, file: TextFile, lines: Sequence[str]) -> None:
        if any(line.startswith("@ITEM=") for line in lines):
            self._with_names.append(file)
        if any(":" in line for line in lines if not spmf.is_comment(line)):
            run.notes.append(f"Read the items of {file.label}, and not the utilities after their colon.")

    def _explained(self, error: InputError, file: TextFile) -> InputError:
        if _SEQUENCE in str(error):
            return InputError(
                f"{error}. To mine each sequence as one basket, give --delimiter space "
                "and leave out -1 and -2."
                + suggestion(self.options, delimiter="space", exclude_item=[-1, -2])
            )
        if _OPEN_QUOTE not in str(error):
            return error
        cause, _, start = str(error).partition("in the line ")
        number, _ = next(file.lines_with(start), (None, ""))
        return quote_error(
            str(error) if number is None else f"{cause}on line {number:,}: {start}", self.options
        )


def _quoting(delimiter: str, quote: str) -> dict[str, object]:
    """The patterns with which sources/files/basket_lines splits a line that has a quote."""
    if not quote:
        return {"quote": None}
    d, q = (rf"\x{{{ord(character):x}}}" for character in (delimiter, quote))
    quoted = f"{q}(?:[^{q}]|{q}{q})*{q}"
    return {
        "quote": Text(quote),
        "field_pattern": Text(f"{d} *({quoted}[^{d}]*|[^{d}]*)"),
        "quoted_pattern": Text(rf"{quoted}\s*"),
    }
