"""Declaring a kind of result: its tables, their columns, and the figures of its summary.

`show`, `export`, `report`, `drop` and the history know a result only through this declaration.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, TypeVar

from sqlmine.core.formatting import Listing
from sqlmine.core.quoting import Sql

# In `Part.order`: the columns that come from the source, and so are not declared.
USERS_COLUMNS = "*"
_BEFORE = "_before"


@dataclass(frozen=True)
class ColumnSpec:
    """`description` is its comment in the database, and with a `heading` its explanation in a report.

    A number with a `format` is a measure, and sorts highest first unless it `ascends`. Without one it is
    an id or a user's value, which is shown as it is.
    """

    description: str
    format: Callable[[Any], str] | None = None
    heading: str = ""
    ascends: bool = False
    holds_items: bool = False
    # The column of its labels; and for a list, what goes before its items and between them.
    labels: str = ""
    prefix: str = ""
    separator: str = ", "
    # A list of numbers over time, which is shown as a small chart.
    is_series: bool = False


@dataclass(frozen=True)
class NewTable:
    """The rows that a run publishes as a part, and the comments on them."""

    suffix: str
    description: str
    comments: Mapping[str, str]
    select: Sql
    is_view: bool = False


@dataclass(frozen=True, kw_only=True)
class Part:
    """One table or view of a result: `rules` in `orders_rules`. `columns` has all that it may have."""

    suffix: str
    description: str
    noun: str
    columns: Mapping[str, ColumnSpec]
    # It is total, so that the top rows are the same every time. A leading minus descends.
    order: tuple[str, ...] = ()
    # The columns of a listing, where the table has them. By default, all.
    shown: tuple[str, ...] = ()
    # A tree is drawn, and a report finds the bundles of rules.
    form: Literal["table", "rules", "tree"] = "table"
    title: str = ""
    about: str = ""
    # The part that has the same rows and further measures.
    metrics: str = ""
    # The part that sums this one up, and is shown in its place unless rows are chosen.
    overview: str = ""
    # Its first rows follow those of the main part in the summary, or in a report.
    is_in_summary: bool = False
    is_in_report: bool = False
    # Its rows are rules, and unless some are chosen, a listing passes over those that repeat the items above.
    is_varied: bool = False
    # A rerun keeps its earlier rows, for `diff`.
    is_kept: bool = False
    # A row in one plain sentence, given the names of its `items`. It is shown in the place of its cells.
    sentence: Callable[[Mapping[str, Any], Sequence[str]], str] | None = None

    def filled(self, select: Sql, columns: Iterable[str] | None = None, *, is_view: bool = False) -> NewTable:
        """`columns` are the declared ones that `select` has, if it does not have all."""
        comments = {name: self.columns[name].description for name in columns or self.columns}
        return NewTable(self.suffix, self.description, comments, select, is_view)


@dataclass(kw_only=True)
class Figures:
    """What a run found, in numbers. Each field that is not None is a key of the summary."""

    def findings(self) -> str:
        """A phrase for the first line of the summary."""
        return ""

    def highlights(self) -> list[tuple[str, str]]:
        """The figures at the top of a report, each with its caption."""
        return []

    def listings(self) -> list[Listing]:
        """Small tables that the summary shows."""
        return []

    def ranked_by(self, part: Part) -> str | None:
        """The column that this run ranked a part by, if not the usual one."""
        return None


FiguresType = TypeVar("FiguresType", bound=Figures, covariant=True)


@dataclass(frozen=True, kw_only=True)
class ResultKind(Generic[FiguresType]):
    """`family` is its name in the history. Of the `parts` that a result has, the first is its main one."""

    family: str
    noun: str
    figures: type[FiguresType]
    parts: Sequence[Part]
    # By prefix, the parts that come in a series, as l1, l2 and so on do.
    series: Mapping[str, Callable[[int], Part]] = field(default_factory=dict)
    # It is made from another result and stored under that one's name, which goes on meaning that one.
    is_derived: bool = False
    # How the heading of its report begins.
    subject: str = ""

    def __post_init__(self) -> None:
        KINDS[self.family] = self

    def part(self, suffix: str) -> Part:
        if suffix.endswith(_BEFORE):
            part = self.part(suffix.removesuffix(_BEFORE))
            return replace(part, suffix=suffix, noun=f"{part.noun} of the run before", title="", form="table")
        if (match := re.fullmatch(r"(\D+)(\d+)", suffix)) and match[1] in self.series:
            return self.series[match[1]](int(match[2]))
        return next(part for part in self.parts if part.suffix == suffix)


KINDS: dict[str, ResultKind[Figures]] = {}


def before(suffix: str) -> str:
    """The part that keeps another's rows from the run before."""
    return suffix + _BEFORE
