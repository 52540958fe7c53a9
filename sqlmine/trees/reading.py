"""How a tree reads a column, whatever type the column has."""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Literal

from sqlmine.core.quoting import Name, Sql, Text
from sqlmine.engines.base import Column, Kind

Reading = Literal["text", "boolean", "number", "decimal", "date", "timestamp"]
NUMERIC: tuple[Reading, ...] = ("number", "decimal")
TEMPORAL: tuple[Reading, ...] = ("date", "timestamp")
# Past this a double begins to round whole numbers, or the midpoints between them.
DECIMALS_FROM = 1e15
DECIMALS_UNTIL = 1e27


def reading_of(column: Column) -> Reading:
    if column.is_numeric:
        return "number"
    if column.kind is Kind.BOOLEAN:
        return "boolean"
    if column.type_name.lower() == "date":
        return "date"
    return "timestamp" if column.type_name.lower().startswith("timestamp") else "text"


def reading_on(column: Column | None, learned: Reading) -> Reading:
    """How to match a tree's values with a column. Text takes the column's type, so that '2' is 2.0."""
    if learned == "text" and column is not None:
        learned = "decimal" if column.kind is Kind.NUMBER and not column.is_list else reading_of(column)
    return "timestamp" if learned in TEMPORAL else learned


def is_single(column: Column | None) -> bool:
    """It holds 32-bit floats."""
    return column is not None and column.type_name.lower() in ("float", "real")


def may_outgrow_doubles(column: Column) -> bool:
    return column.kind is Kind.NUMBER and not re.fullmatch(r"(?i)u?(tiny|small)?int(eger)?", column.type_name)


def kind_of(reading: Reading) -> Sql:
    """The column that holds such values, in trees/values and trees/predict/branches."""
    return Sql({"number": "number", "decimal": "exact"}.get(reading, "word"))


def cell(
    name: Name | Sql, reading: Reading, missing: Sequence[str] = (), stored: Column | None = None
) -> dict[str, object]:
    """What the `cell` phrase of trees/_cells.sql takes. Without `stored`, it reads a column of any type."""
    return {
        "name": name,
        "is_number": reading in NUMERIC,
        "is_decimal": reading == "decimal",
        "is_boolean": reading == "boolean",
        "is_time": reading in TEMPORAL,
        "is_date": reading == "date",
        "is_stored_as_number": stored is not None and stored.is_numeric,
        "is_stored_as_boolean": stored is not None and stored.kind is Kind.BOOLEAN,
        "is_single": is_single(stored),
        "missing": [Text(text) for text in _missing_values(missing, reading)],
    }


def _missing_values(texts: Sequence[str], reading: Reading) -> list[str]:
    if reading not in NUMERIC:
        return [text.lower() if reading == "boolean" else text for text in texts]
    numbers = []
    for text in texts:
        with suppress(ValueError, InvalidOperation):
            if reading == "number" and not Decimal(text).is_nan():
                numbers.append(repr(float(text)))
            elif abs(Decimal(text)) < DECIMALS_UNTIL:
                numbers.append(f"{Decimal(text):f}")
    return numbers
