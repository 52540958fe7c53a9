"""`--shape onehot`: a column per item, whose cell says whether the basket has it."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from sqlmine.association.baskets.options import ShapeOptions
from sqlmine.association.baskets.rows import BASKET, ITEMS, BasketRows, Chosen, choose, choose_cells, unnested
from sqlmine.core.command_line import suggestion
from sqlmine.core.errors import InputError, listed
from sqlmine.core.quoting import Name, Table, Text
from sqlmine.engines.base import Column, Kind
from sqlmine.sources.base import Field, Matrix, Source, name_key
from sqlmine.steps import Run

_PRESENT = ("true", "t", "yes", "y", "x")
_ABSENT = ("false", "f", "no", "n", "", "?", "na", "n/a", "null")
# The usual ways to write an absent item. A source need not pass them on.
_ZEROS = ("0", "0.0", "", "False", "FALSE", "false", "f", "no", "n", "?")
_ID_NAME = re.compile(
    r"(.*[ _])?(t?id|no|number|index)|(transaction|order|invoice|receipt|basket|customer) ?(id|no)?"
)
# So many different whole numbers, and no repeat, are no quantities.
_MIN_IDS = 10
_MAX_VALUES_SHOWN = 5


def onehot_rows(
    run: Run, source: Source, columns: Sequence[Column], carried: Mapping[str, Column], options: ShapeOptions
) -> BasketRows:
    present = [text.strip() for text in options.present]
    if present and any(text.lower() in _ZEROS for text in present):
        matrix = Matrix(columns, zeros=[""], as_written=True)
    else:
        matrix = Matrix(columns, _ZEROS, as_written=bool(present))
    rule = {
        "words": list(map(Text, present or _PRESENT)),
        "numbers": _numbers_among(present) if present else None,
    }
    if cells := choose_cells(run, source, options, matrix, carried):
        rows = _from_cells(run, cells, columns, rule, options)
    else:
        chosen = choose(run, source, options, columns, carried, [] if present else columns)
        rows = _from_columns(run, chosen, rule, options)
    if present and not run.fetch("association/baskets/any_item", rows=rows.table, except_among=[]):
        raise InputError(f"--present: no cell of {source.label} holds {' or '.join(map(repr, present))}")
    return rows


def _numbers_among(texts: Sequence[str]) -> list[float]:
    """What --present means in a column of numbers or booleans."""
    numbers = []
    for text in texts:
        with suppress(ValueError):
            numbers.append(float({"true": 1, "false": 0}.get(text.lower(), text)))
    return list(filter(math.isfinite, numbers))


def _from_cells(
    run: Run, cells: Chosen, columns: Sequence[Column], rule: Mapping[str, object], options: ShapeOptions
) -> BasketRows:
    """The source gave a row for each cell, which takes time in proportion to the cells however wide it is."""
    row_id, name, cell = cells.fields
    table = run.step("core/union_all", tables=[cells.table])
    if not options.present:

        def values_of(column: str) -> Table:
            return run.view("association/baskets/onehot/column_cells", cells=table, name=Text(column))

        if _is_worded(cell):
            words = list(map(Text, _PRESENT + _ABSENT))
            strays: dict[str, str] = dict(
                run.fetch("association/baskets/onehot/stray_cells", cells=table, words=words)
            )
            for column in (column.name for column in columns if column.name in strays):
                raise _stray_error(run, values_of(column), cell.alias, column, strays[column], options)
        _require_no_id(run, values_of(columns[0].name), cell.alias, columns[0].name, options)
    rows = run.step(
        "association/baskets/onehot/present_cells",
        cells=table,
        cell=_described(cell),
        rule=rule,
        carried=list(dict.fromkeys(alias for alias, _ in cells.aliases())),
    )
    run.release(table)
    return unnested(run, replace(cells, table=rows), [row_id.alias], name)


def _from_columns(run: Run, chosen: Chosen, rule: Mapping[str, object], options: ShapeOptions) -> BasketRows:
    if not options.present:
        if worded := list(filter(_is_worded, chosen.fields)):
            strays = run.fetch_one(
                "association/baskets/onehot/strays",
                source=chosen.table,
                columns=[field.alias for field in worded],
                words=list(map(Text, _PRESENT + _ABSENT)),
            )
            for field, stray in zip(worded, strays, strict=True):
                if stray is not None:
                    raise _stray_error(run, chosen.table, field.alias, field.column.name, stray, options)
        if (first := chosen.fields[0]).column.kind is not Kind.BOOLEAN:
            _require_no_id(run, chosen.table, first.alias, first.column.name, options)
    baskets = run.step(
        "association/baskets/onehot/baskets",
        source=chosen.table,
        columns=list(map(_described, chosen.fields)),
        rule=rule,
        carried=list(dict.fromkeys(alias for alias, _ in chosen.aliases())),
    )
    run.release(chosen.table)
    return unnested(run, replace(chosen, table=baskets), [BASKET], ITEMS)


def _is_worded(field: Field) -> bool:
    return field.column.kind is not Kind.BOOLEAN and not field.column.is_numeric


def _described(field: Field) -> dict[str, object]:
    """As the macro `is_present` takes it."""
    return {
        "alias": field.alias,
        "name": Text(field.column.name),
        "is_boolean": field.column.kind is Kind.BOOLEAN,
        "is_numeric": field.column.is_numeric,
        "is_float": field.column.kind is Kind.FLOAT,
    }


def _stray_error(
    run: Run, table: Table, alias: Name, column: str, stray: str, options: ShapeOptions
) -> InputError:
    found = run.fetch(
        "association/baskets/onehot/values", source=table, column=alias, limit=_MAX_VALUES_SHOWN + 1
    )
    values = [value for (value,) in found]
    problem = f"column {column!r} holds {stray!r}, which is not yes, no or a quantity"
    others = (
        "name an id column with --basket, or use --shape attributes, "
        "or --shape long if a row is one item of a basket"
    )
    if len(values) > _MAX_VALUES_SHOWN:
        return InputError(f"{problem}: {others}.{suggestion(options, basket=[*options.basket, column])}")
    return InputError(
        f"{problem}. Say with --present which of its values means that the item is there "
        f"({listed(list(map(repr, values)))}), or {others}"
    )


def _require_no_id(run: Run, table: Table, alias: Name, column: str, options: ShapeOptions) -> None:
    """Numbered rows would give an item that is in every basket."""
    cells, different = run.fetch_one("association/baskets/onehot/whole_numbers", source=table, column=alias)
    if cells != different or different < 2:
        return
    problem = f"column {column!r} has another number in each row, as an id has"
    fix = f"--basket leaves it out.{suggestion(options, basket=[*options.basket, column])}"
    if _ID_NAME.fullmatch(name_key(column)):
        raise InputError(f"{problem}, and would be mined as an item. {fix}")
    if different >= _MIN_IDS:
        run.misreadings.append(f"The {problem}, and was mined as an item. {fix}")
