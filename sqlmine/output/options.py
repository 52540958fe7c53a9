"""All that `show`, `export` and `report` take. They choose a result's rows in the same way."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from sqlmine.core.errors import InputError, flag, listed
from sqlmine.core.option_types import (
    CountOption,
    FileOption,
    FlagOption,
    ListOption,
    TableOption,
    TextOption,
    as_texts,
)
from sqlmine.core.options import Option, Options, argument
from sqlmine.core.paths import is_in_object_store, local_path
from sqlmine.core.thresholds import ConfidenceOption, LiftOption, SupportOption
from sqlmine.foreign.urls import Url, parse_url
from sqlmine.store.options import DatabaseOptions, NameOrHandle, ResultOption

ROW_FORMATS = (".csv", ".json", ".parquet", ".xlsx")
TREE_FORMATS = (".dot", ".sql")


class FilterOptions(Options, panel="Rows"):
    containing: ListOption = ListOption(
        "Only rows that hold this item, by code or label. Repeatable.", metavar="ITEM"
    )
    antecedent: ListOption = ListOption(
        "Only rules with nothing but these on the left. Repeatable.", metavar="ITEM"
    )
    consequent: ListOption = ListOption(
        "Only rules with nothing but these on the right. Repeatable.", metavar="ITEM"
    )
    segment: ListOption = ListOption("Only this segment. Repeatable.", metavar="VALUE")
    min_count: CountOption[int | None] = CountOption("The minimum count.")
    min_support: SupportOption = SupportOption("The minimum support: 0.01 or 1%.")
    min_confidence: ConfidenceOption = ConfidenceOption("The minimum confidence: 0.5 or 50%.")
    min_lift: LiftOption = LiftOption("The minimum lift.")
    where: TextOption = TextOption("One SQL condition on the result's rows.", metavar="SQL")

    @property
    def filters(self) -> dict[str, Any]:
        """Those that were given."""
        return {name: self.given[name] for name in FilterOptions.declared if self.has(name)}

    @property
    def filters_in_words(self) -> str:
        return " ".join(
            f"{flag(name)} {each}" for name in self.filters for each in as_texts(self.given[name])
        )

    @property
    def minimums(self) -> dict[str, Fraction | int]:
        """By column."""
        return {
            name.removeprefix("min_"): getattr(self, name) for name in self.filters if name.startswith("min_")
        }


class RowOptions(FilterOptions, panel="Rows"):
    part: TextOption = TextOption(
        "Which table: rules, itemsets, l2, either_rules, gains, ...", metavar="PART"
    )
    sort: ListOption = ListOption(
        "Sort by this column, best first; or COL:asc, COL:desc. Repeatable.", metavar="COL"
    )
    limit: CountOption[int | None] = CountOption(
        "How many rows to show (default 10), or nodes of a tree (default 40).", minimum=0
    )

    @property
    def chooses_rows(self) -> bool:
        return bool(self.part or self.sort or self.filters)

    def sort_keys(self, columns: Sequence[str]) -> list[tuple[str, bool | None]]:
        """Each name, and whether it descends if that was said. A comma separates, except in a real name."""
        keys: list[tuple[str, bool | None]] = []
        for given in self.sort:
            for key in [given] if _directed(given)[0] in columns else given.split(","):
                keys.append(_directed(key.strip()))
        return keys


def _directed(key: str) -> tuple[str, bool | None]:
    match = re.fullmatch(r"(?is)(.+?)(?::|\s+)(asc|desc)", key)
    return (match[1], match[2].lower() == "desc") if match else (key, None)


class ShowCall(RowOptions, DatabaseOptions, command="show"):
    name: ResultOption[NameOrHandle] = argument(
        ResultOption("The result's name, as --into gave it, or the name of one of its tables."), kw_only=False
    )


@dataclass(eq=False, repr=False, kw_only=True)
class TargetOption(Option[str | os.PathLike[str], Path | Url]):
    accepts = str | Path

    def convert(self, given: object) -> Path | Url:
        if not isinstance(given, str | os.PathLike):
            raise InputError(f"{self.label} takes a file's name or a URL, not a {type(given).__name__}")
        if is_in_object_store(given):
            raise InputError("export writes a file on this machine or tables in a database, and no objects")
        if isinstance(given, str) and "://" in given and not os.path.lexists(given):
            return parse_url(given, self.label)
        return local_path(given, self.label)

    def plain(self, given: object, value: Path | Url) -> object:
        return str(value) if isinstance(value, Url) else given


class ExportCall(ShowCall, command="export", panel="Output"):
    file: TargetOption = argument(
        TargetOption(
            "The file to write, whose extension gives the format; a tree also has .dot and .sql. "
            "Or a database's URL, to copy the tables there."
        ),
        kw_only=False,
    )
    schema: TextOption = TextOption(
        "With a URL: the schema to copy into. Default: the connection's.", metavar="NAME"
    )
    limit: CountOption[int | None] = RowOptions.limit.but(help="Only the first N rows. Default: all.")
    table: TableOption = TableOption("The table that a .sql export reads. Default: the source's name.")
    probabilities: FlagOption = FlagOption("In a .sql export, add a column probability_CLASS for each class.")

    def check(self) -> None:
        super().check()
        if isinstance(self.file, Url):
            for option in filter(self.has, ("table", "probabilities")):
                raise InputError(f"--{option} is for a .sql file, and not for a database")
            return
        name = self.file.name
        if self.schema is not None:
            raise InputError(f"--schema is for a database's URL, and {name} is a file")
        if self.format not in (*ROW_FORMATS, *TREE_FORMATS):
            advice = "; `report` writes .html" if self.format == ".html" else ""
            formats = listed([*ROW_FORMATS, *TREE_FORMATS])
            raise InputError(f"export writes {formats}, and {name} is none of those{advice}")
        for option in filter(self.has, ("table", "probabilities") * (self.format != ".sql")):
            raise InputError(f"--{option} is for a .sql file, and {name} is not one")
        if self.format in TREE_FORMATS and (self.filters or self.sort or self.limit is not None):
            raise InputError(
                f"a {self.format} file holds the whole tree: leave out the filters, --sort and --limit"
            )

    @property
    def format(self) -> str:
        return "" if isinstance(self.file, Url) else self.file.suffix.lower()


class ReportCall(ShowCall, command="report", panel="Output"):
    file: FileOption[Path] = argument(FileOption("The .html file to write."), kw_only=False)
    limit: CountOption[int | None] = RowOptions.limit.but(
        help="The most rows that the page holds. Default: 5,000.", minimum=1, maximum=50_000
    )
    title: TextOption = TextOption("The page's heading. Default: from the result's name.")

    def check(self) -> None:
        super().check()
        if self.file.suffix.lower() not in (".html", ".htm"):
            raise InputError(
                f"report writes an .html file, and {self.file.name} is not one; `export` writes tables"
            )
