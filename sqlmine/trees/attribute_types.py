"""The type of an attribute: how a tree reads a column's cells, whatever SQL type the column has.

NAME_attributes stores it as `reading`.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Literal

from sqlmine.core.quoting import Name, Sql, Text
from sqlmine.engines.base import Column, Kind

AttributeType = Literal["text", "boolean", "number", "decimal", "date", "timestamp"]
NUMERIC: tuple[AttributeType, ...] = ("number", "decimal")
TEMPORAL: tuple[AttributeType, ...] = ("date", "timestamp")
# Past this a double begins to round whole numbers, or the midpoints between them.
DECIMALS_FROM = 1e15
DECIMALS_UNTIL = 1e27


def type_of(column: Column) -> AttributeType:
    if column.is_numeric:
        return "number"
    if column.kind is Kind.BOOLEAN:
        return "boolean"
    if column.type_name.lower() == "date":
        return "date"
    return "timestamp" if column.type_name.lower().startswith("timestamp") else "text"


def type_to_match(column: Column | None, learned: AttributeType) -> AttributeType:
    """How to match a tree's values with a column. Text takes the column's type, so that '2' is 2.0."""
    if learned == "text" and column is not None:
        learned = "decimal" if column.kind is Kind.NUMBER and not column.is_list else type_of(column)
    return "timestamp" if learned in TEMPORAL else learned


def is_float32(column: Column | None) -> bool:
    return column is not None and column.type_name.lower() in ("float", "real")


def may_outgrow_doubles(column: Column) -> bool:
    return column.kind is Kind.NUMBER and not re.fullmatch(r"(?i)u?(tiny|small)?int(eger)?", column.type_name)


def value_column(attribute_type: AttributeType) -> Sql:
    """The column that holds such values, in trees/encode/values and trees/predict/branches."""
    return Sql({"number": "double_value", "decimal": "decimal_value"}.get(attribute_type, "text_value"))


def describe_cell(
    name: Name | Sql, attribute_type: AttributeType, missing: Sequence[str] = (), stored: Column | None = None
) -> dict[str, object]:
    """What the `cell` macro of trees/_cells.sql takes. Without `stored`, it reads a column of any type."""
    return {
        "name": name,
        "is_number": attribute_type in NUMERIC,
        "is_decimal": attribute_type == "decimal",
        "is_boolean": attribute_type == "boolean",
        "is_time": attribute_type in TEMPORAL,
        "is_date": attribute_type == "date",
        "is_stored_as_number": stored is not None and stored.is_numeric,
        "is_stored_as_boolean": stored is not None and stored.kind is Kind.BOOLEAN,
        "is_float32": is_float32(stored),
        "missing": [Text(text) for text in _missing_values(missing, attribute_type)],
    }


def _missing_values(texts: Sequence[str], attribute_type: AttributeType) -> list[str]:
    if attribute_type not in NUMERIC:
        return [text.lower() if attribute_type == "boolean" else text for text in texts]
    numbers = []
    for text in texts:
        with suppress(ValueError, InvalidOperation):
            if attribute_type == "number" and not Decimal(text).is_nan():
                numbers.append(repr(float(text)))
            elif abs(Decimal(text)) < DECIMALS_UNTIL:
                numbers.append(f"{Decimal(text):f}")
    return numbers
