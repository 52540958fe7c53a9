"""Shops export an order's own columns only in its first row. These are the signs of that."""

from collections.abc import Sequence

from sqlmine.core.command_line import suggestion
from sqlmine.core.errors import listed
from sqlmine.core.quoting import Name
from sqlmine.engines.base import Column
from sqlmine.sources.files.cells import Cells

_MIN_BLANK_SHARE = 0.1


def suggest_fill_down(cells: Cells, keys: Sequence[Column], others: Sequence[Column]) -> None:
    """`others` are the columns that describe a whole basket."""
    run, options = cells.run, cells.options
    columns, key_names = [*keys, *others], [Name(key.name) for key in keys]
    shares = run.fetch_one(
        "sources/files/blank_shares", cells=cells.table, columns=[Name(c.name) for c in columns]
    )
    blank = [column for column, share in zip(columns, shares, strict=True) if _MIN_BLANK_SHARE <= share < 1]
    # Without their keys, the rows of a basket cannot be told.
    names = [column.name for column in blank if column in keys] or [
        column.name
        for column in blank
        if cells.fetch("sources/files/filled_once", column.name, keys=key_names)[0][0]
    ]
    if names:
        run.misreadings.append(
            f"Many rows have a blank {listed(list(map(repr, names)))}, as where only the first row of a "
            "basket has it. If such a cell means the value above it, give --fill-down."
            + suggestion(options, fill_down=[*options.fill_down, *names])
        )
