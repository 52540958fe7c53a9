"""What the options, or a file itself, declare of its columns. Type inference is left with the others."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from sqlmine.core.errors import InputError
from sqlmine.engines.base import Column
from sqlmine.sources.base import Source, name_key
from sqlmine.sources.files.table import FileTable


@dataclass(frozen=True)
class Declarations:
    """The columns that are `texts`, those that are `numbers`, and those that are `filled` down."""

    texts: set[Column]
    numbers: set[Column]
    filled: set[Column]


def declarations_of(source: Source, tables: Sequence[FileTable]) -> Declarations:
    """An option overrides a file."""

    def in_files(positions: Callable[[FileTable], Collection[int]]) -> set[Column]:
        names = {name_key(name) for table in tables for name, n in table.positions if n in positions(table)}
        return {column for column in source.columns if name_key(column.name) in names}

    texts = {source.column(name, "--as-text") for name in source.options.as_text}
    numbers = _of_single_values(source, source.options.as_number, "--as-number")
    if both := texts & numbers:
        raise InputError(f"--as-text and --as-number both name {both.pop().name!r}")
    texts |= in_files(lambda table: table.text_positions) - numbers
    texts |= {column for column in source.columns if column.is_list}
    numbers |= in_files(lambda table: table.number_positions) - texts
    return Declarations(texts, numbers, _of_single_values(source, source.options.fill_down, "--fill-down"))


def _of_single_values(source: Source, names: Sequence[str], option: str) -> set[Column]:
    columns = {source.column(name, option) for name in names}
    if lists := sorted(column.name for column in columns if column.is_list):
        raise InputError(f"{option} takes a column of single values, and {lists[0]!r} holds lists")
    return columns
