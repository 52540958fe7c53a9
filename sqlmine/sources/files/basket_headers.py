"""What stands above and beside the items in a file with a basket per line: a header, a title, ids."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from sqlmine.core.command_line import suggestion
from sqlmine.core.errors import InputError, listed
from sqlmine.sources.base import name_key
from sqlmine.sources.files.rows import MAX_TITLE_ROWS, Row, are_flags, require_no_units_row, share_a_cell
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run

_HEADER_WORD = re.compile(
    r"(item|product|basket|transaction|order|invoice|receipt|customer|t?id)(s|\(s\))?[ _]?(id|no|name|\d+)?"
)
_NUMBERED = re.compile(r"(\D*)(\d+)")
_UNNAMED = re.compile(r"column([1-9]\d{0,5})")
_MIN_ROWS_WITH_IDS = 3


@dataclass(frozen=True)
class BasketHeader:
    """The `lines` to skip, the position of each --basket column, and all positions that hold no items."""

    lines: int
    keys: list[int]
    left_out: list[int]


def read_basket_header(run: Run, label: str, rows: Sequence[Row], options: SourceOptions) -> BasketHeader:
    """`rows` are the first that are not blank."""
    header = _header(run, label, rows, options)
    lines = header.line if header else options.header_row or 0
    below = [row for row in rows if row.line > lines]
    require_no_units_row(label, below if header else (), options)
    keys = [_position(label, name, header) for name in options.key_columns]
    if header and not header.cell(1) and 1 not in keys and _begin_with_ids(below):
        run.notes.append("Left out 'column1', an unnamed index of the rows.")
        return BasketHeader(lines, keys, [1, *keys])
    odd = [name for name in _odd_names(header) if header and header.cells.index(name) + 1 not in keys]
    if (
        not odd
        and not keys
        and len(below) >= _MIN_ROWS_WITH_IDS
        and _begin_with_ids(below, unlike_items=True)
    ):
        odd = ["column1"]
    if odd:
        run.misreadings.append(
            f"Unlike the other columns of {label}, {listed(list(map(repr, odd)))} may hold no items. "
            f"--basket leaves a column out.{suggestion(options, basket=[*options.key_columns, *odd])}"
        )
    return BasketHeader(lines, keys, keys)


def _header(run: Run, label: str, rows: Sequence[Row], options: SourceOptions) -> Row | None:
    if options.header_row is not None or not rows:
        return next((row for row in rows if row.line == options.header_row), None)
    if names := {name_key(name) for name in options.key_columns if not _UNNAMED.fullmatch(name_key(name))}:
        return next((row for row in rows[:MAX_TITLE_ROWS] if names <= set(map(name_key, row.cells))), None)
    if _numbers_the_columns(rows[0], rows[1:]):
        run.notes.append(f"Took line {rows[0].line} of {label} as a header; --header-row 0 overrides that.")
        return rows[0]
    _require_only_baskets(label, rows, options)
    return None


def _position(label: str, name: str, header: Row | None) -> int:
    names = list(map(name_key, header.cells)) if header else []
    if name_key(name) in names:
        return names.index(name_key(name)) + 1
    if unnamed := _UNNAMED.fullmatch(name_key(name)):
        return int(unnamed[1])
    raise InputError(
        f"--basket: {label} has no header with a column {name!r}. "
        "Without a header, the columns are column1, column2 and so on"
    )


def _numbers_the_columns(first: Row, rest: Sequence[Row]) -> bool:
    """pandas writes 0,1,2 above its columns and R writes V1,V2,V3, which are no items of the rest."""
    has_index = not first.cell(1)
    parts = [_NUMBERED.fullmatch(cell) for cell in first.cells[has_index:]]
    if len(parts) < 2 or not rest or not parts[0]:
        return False
    stem, start = parts[0][1], int(parts[0][2])
    if start > 1 or first.cells[has_index:] != [f"{stem}{start + n}" for n in range(len(parts))]:
        return False
    is_padded = all(len(row.cells) == len(first.cells) for row in rest)
    items = (_NUMBERED.fullmatch(cell) for row in rest for cell in row.cells[has_index:])
    if not any(item and item[1] == stem for item in items):
        return is_padded or bool(_HEADER_WORD.fullmatch(name_key(first.cells[-1])))
    return is_padded and has_index


def _odd_names(header: Row | None) -> list[str]:
    """In `n, Item 1, Item 2` that is n."""
    names = header.filled if header else []
    stems = {name: match[1] for name in names if (match := _NUMBERED.fullmatch(name))}
    [(usual, count)] = Counter(stems.values()).most_common(1) or [("", 0)]
    return [name for name in names if stems.get(name) != usual] if count * 2 > len(names) else []


def _begin_with_ids(rows: Sequence[Row], *, unlike_items: bool = False) -> bool:
    """Each row begins with another number, after the same letters if any."""
    ids = [_NUMBERED.fullmatch(row.cell(1)) for row in rows]
    stems = {each[1] if each else None for each in ids}
    if len(stems) != 1 or None in stems or len({row.cell(1) for row in rows}) < len(rows):
        return False
    items = [_NUMBERED.fullmatch(cell) for row in rows for cell in row.cells[1:] if cell]
    return not unlike_items or (bool(items) and not any(item and item[1] in stems for item in items))


def _require_only_baskets(label: str, rows: Sequence[Row], options: SourceOptions) -> None:
    """Refuse a header or a title, which would count as a basket."""
    first, *rest = rows
    if len(rest) < 2:
        return
    fix = "--header-row 0 if it is a basket"
    if not share_a_cell([first], rest):
        if len(first.cells) > 2 and are_flags(rest) and not are_flags([first]):
            raise InputError(
                f"{label} looks like a column per item: use --shape onehot, or {fix}."
                + suggestion(options, shape="onehot")
            )
        if any(_HEADER_WORD.fullmatch(name_key(cell)) for cell in first.filled):
            if odd := _odd_names(first):
                raise InputError(
                    f"line {first.line} of {label} looks like a header, and {odd[0]!r} like a column without "
                    f"items: leave it out with --basket, or give --header-row {first.line} to mine it too."
                    + suggestion(options, basket=odd)
                )
            raise InputError(
                f"line {first.line} of {label} looks like a header: use --shape long if a row is one item of "
                f"a basket, --header-row {first.line} to skip the line, or {fix}"
            )
    if _is_padded_count(first, rest):
        raise InputError(
            f"line {first.line} of {label} looks like the numbers of the columns, as pandas writes them: "
            f"give --header-row {first.line} to skip it, or {fix}."
            + suggestion(options, header_row=first.line)
        )
    # A few rows above the only blank line are a title, and so are comments.
    starts = [n for n in range(1, len(rows)) if rows[n].line > rows[n - 1].line + 1]
    comments = list(takewhile(lambda row: re.match(r"# |```", row.cells[0]), rows))
    is_set_apart = len(starts) == 1 and starts[0] * 3 < len(rows) and starts[0] <= 5
    above = rows[: starts[0]] if is_set_apart else comments
    if above and not share_a_cell(above, rows[len(above) :]):
        raise InputError(
            f"line {first.line} of {label} looks like a title: "
            f"give --header-row {above[-1].line} to skip it, or {fix}"
        )


def _is_padded_count(first: Row, rest: Sequence[Row]) -> bool:
    is_count = len(first.cells) > 1 and first.cells == list(map(str, range(len(first.cells))))
    has_one_width = all(len(row.cells) == len(first.cells) for row in rest)
    return (
        is_count and has_one_width and any(not row.cells[-1] or row.cells[-1].endswith(".0") for row in rest)
    )
