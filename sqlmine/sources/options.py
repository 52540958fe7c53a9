"""The options that say what to read, and how."""

import codecs
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlmine.core.errors import InputError
from sqlmine.core.option_types import ChoiceOption, CountOption, ListOption, TextOption
from sqlmine.core.options import Diff, Option, Options
from sqlmine.core.paths import is_in_object_store, local_path
from sqlmine.core.redaction import is_address
from sqlmine.foreign.urls import Url, library_of, parse_url

SEPARATOR_NAMES = {"\\t": "\t", "tab": "\t", "space": " "}


@dataclass(eq=False, repr=False, kw_only=True)
class TableSourceOption(Option[object, object]):
    """A table, files, a data frame or a list, which `choose_source` tells apart."""

    metavar: str = "SOURCE"

    def convert(self, given: object) -> object:
        for name in given if _are_names(given) else [given]:  # type: ignore[attr-defined]
            # A quoted table's name, or a file that exists, is what it says.
            if (
                isinstance(name, str)
                and is_address(name)
                and not (name[-1] == '"' or os.path.lexists(name) or is_in_object_store(name))
            ):
                raise InputError(
                    "a source is a table, a file or an object such as s3://BUCKET/KEY, not an address: "
                    "give a server as --source-db or --db"
                )
        return given

    def plain(self, given: object, value: object) -> object:
        """The history keeps options, never data."""
        return given if isinstance(given, str | os.PathLike) or _are_names(given) else _Data(given)


class SourceOption(TableSourceOption):
    """The main source, which may be several files."""

    command_line_type = list[str]
    toml_types = (str, list)
    # The history has a column for it.
    is_recorded = False

    def from_text(self, given: Any) -> object:
        """Only files come several at a time."""
        if not isinstance(given, list):
            return given
        return (
            str(given[0])
            if len(given) == 1
            else [
                str(name) if is_in_object_store(str(name)) else local_path(str(name), self.label)
                for name in given
            ]
        )


class SourceDatabaseOption(Option[object, Any]):
    """A DuckDB file's Path, a Url, or a caller's ADBC connection or SQLAlchemy engine."""

    def convert(self, given: object) -> Any:
        if isinstance(given, str) and is_address(given) and not os.path.lexists(given):
            return parse_url(given, self.label)
        if isinstance(given, str | os.PathLike):
            return local_path(given, self.label)
        needed = {"adbc_driver_manager": "adbc_get_info", "sqlalchemy": "raw_connection"}.get(
            library_of(given) or ""
        )
        if isinstance(given, Url) or (needed and hasattr(given, needed)):
            return given
        raise InputError(
            f"{self.label} takes a DuckDB file, a URL, an ADBC connection or a SQLAlchemy engine; "
            f"not a {type(given).__name__}"
        )

    def plain(self, given: object, value: Any) -> object:
        if isinstance(value, Path):
            return given
        return str(value) if isinstance(value, Url) else _Data(given)


class _Data:
    def __init__(self, given: object) -> None:
        self._kind = type(given).__name__

    def __str__(self) -> str:
        return f"a {self._kind}"


def _are_names(given: object) -> bool:
    return isinstance(given, list | tuple) and all(isinstance(each, str | os.PathLike) for each in given)


class DelimiterOption(TextOption):
    def convert(self, given: object) -> str:
        name = super().convert(given)
        delimiter = SEPARATOR_NAMES.get(name, name)
        if len(delimiter) != 1 or delimiter in '"\r\n':
            raise InputError(f"{self.label} takes one character, `tab` or `space`, not {given!r}")
        return delimiter


class QuoteOption(TextOption):
    """`none` becomes the empty text."""

    def convert(self, given: object) -> str:
        quote = super().convert(given)
        if quote != "none" and (len(quote) != 1 or quote.isspace() or not quote.isascii()):
            raise InputError(f"{self.label} takes one ASCII character or `none`, not {given!r}")
        return "" if quote == "none" else quote


class EncodingOption(TextOption):
    def convert(self, given: object) -> str:
        name = super().convert(given)
        try:
            "".encode(codecs.lookup(name).name)  # hex and zip are codecs, but not of text
        except (LookupError, ValueError):
            raise InputError(
                f"{self.label} takes a name such as utf-8, utf-16 or cp1252, not {given!r}"
            ) from None
        return name


SOURCE = SourceOption(
    "A table or view in --db, or files or a folder, here or at s3://...: CSV, TSV, .dat, xlsx, JSON Lines, "
    "Parquet, ARFF, Delta."
)


class FileOptions(Options, panel="Files"):
    delimiter: DelimiterOption = DelimiterOption(
        "A text file's separator: one character, tab or space.", metavar="CHAR"
    )
    quote: QuoteOption = QuoteOption("A text file's quote character, or none.", metavar="CHAR")
    encoding: EncodingOption = EncodingOption(
        "A text file's encoding, such as utf-16 or cp1252.", metavar="NAME"
    )
    sheet: ListOption = ListOption(
        "A workbook's sheet, by name or number. Repeatable.", metavar="NAME", diff=Diff.IGNORED
    )
    header_row: CountOption[int | None] = CountOption(
        "The line that names the columns; 0 if none does.", minimum=0, maximum=1000
    )
    decimal: ChoiceOption[str | None] = ChoiceOption(
        "point or comma: what 1.234 and 1,234 mean.", metavar="MARK", choices=("point", "comma")
    )
    date_order: ChoiceOption[str | None] = ChoiceOption(
        "dmy or mdy: what 01/02/2024 means.", metavar="ORDER", choices=("dmy", "mdy")
    )
    as_text: ListOption = ListOption(
        "Keep this column as text, not as numbers or dates. Repeatable.", metavar="COL"
    )
    fill_down: ListOption = ListOption(
        "A blank cell in this column takes the value above it. Repeatable.", metavar="COL"
    )

    def check(self) -> None:
        super().check()
        if self.quote and self.quote == self.delimiter:
            raise InputError("--quote and --delimiter are the same character")


class SourceOptions(FileOptions, panel="Source"):
    where: TextOption = TextOption(
        "One SQL condition on the source's rows.", metavar="SQL", caption="Only rows where", diff=Diff.IGNORED
    )
    as_number: ListOption = ListOption(
        "Read this column as numbers, even if it holds 01, 02. Repeatable.", metavar="COL"
    )
    source_db: SourceDatabaseOption = SourceDatabaseOption(
        "Another database that holds SOURCE, and is only read: a DuckDB file, or a URL such as mysql://...",
        metavar="DB",
        diff=Diff.IGNORED,
    )

    @property
    def named_columns(self) -> list[str]:
        """The columns that the command names. They tell a file's header from the rows above it."""
        return []

    @property
    def key_columns(self) -> list[str]:
        """Those of them that identify a basket."""
        return []

    @property
    def has_item_column(self) -> bool:
        return False
