"""The types in which a result's columns are written through SQLAlchemy."""

import re
from decimal import Decimal
from typing import Any

from sqlalchemy import types
from sqlalchemy.dialects import mssql, mysql

from sqlmine.core.quoting import Sql
from sqlmine.engines.base import Column, Kind
from sqlmine.foreign.alchemy import MYSQL, underlying

# What DuckDB casts each of its types to.
_CASTS = {
    r"BOOLEAN|DATE|BLOB|DECIMAL\(.*\)": r"\g<0>",
    r"U?(TINY|SMALL)INT|U?INTEGER|BIGINT": "BIGINT",
    r"UBIGINT|U?HUGEINT": "DECIMAL(38,0)",
    r"FLOAT|DOUBLE": "DOUBLE",
    r"TIMESTAMP.*": "TIMESTAMP",
    r"(?s).+": "VARCHAR",
}
# MySQL's own choices would cut text at 64 kB and times at seconds.
_DECLARED: dict[str, types.TypeEngine[Any]] = {
    "BOOLEAN": types.Boolean(),
    "DATE": types.Date(),
    "BLOB": types.LargeBinary().with_variant(mysql.LONGBLOB(), *MYSQL),
    "BIGINT": types.BigInteger(),
    "DOUBLE": types.Double(),
    "TIMESTAMP": types.DateTime()
    .with_variant(mysql.DATETIME(fsp=6), *MYSQL)
    .with_variant(mssql.DATETIME2(), "mssql"),  # type: ignore[no-untyped-call]
    "VARCHAR": types.UnicodeText().with_variant(mysql.LONGTEXT(), *MYSQL),
}


def _is_nested(column: Column) -> bool:
    return column.is_list or column.type_name.startswith(("STRUCT", "MAP"))


def _cast(column: Column) -> str:
    return "VARCHAR" if _is_nested(column) else column.translated_type(_CASTS)


def form_of(column: Column, *, has_infinity: bool) -> dict[str, object]:
    """What output/export/portable is to make of a column."""
    cast = _cast(column)
    return {
        "type": Sql(cast),
        "is_nested": _is_nested(column),
        "is_zoned": column.type_name == "TIMESTAMP WITH TIME ZONE",
        "is_finite": cast in ("DATE", "TIMESTAMP") or (column.kind is Kind.FLOAT and not has_infinity),
    }


def declared_type(column: Column) -> types.TypeEngine[Any]:
    cast = _cast(column)
    if sized := re.fullmatch(r"DECIMAL\((\d+),(\d+)\)", cast):
        return types.Numeric(int(sized[1]), int(sized[2]))
    return _DECLARED[cast]


def can_hold(existing: types.TypeEngine[Any], wanted: types.TypeEngine[Any]) -> bool:
    """A type may come back under another name: MySQL's BOOLEAN as TINYINT, Snowflake's BIGINT as NUMBER."""
    (kind, scale), (wanted_kind, wanted_scale) = _family(underlying(existing)), _family(wanted)
    return kind == wanted_kind and scale >= wanted_scale


def _family(declared: types.TypeEngine[Any]) -> tuple[object, int]:
    if isinstance(declared, types.Float):
        return float, 0
    if isinstance(declared, types.Boolean | types.Integer | types.Numeric):
        return Decimal, getattr(declared, "scale", None) or 0
    families = (types.String, types.DateTime, types.Date)
    return next((family for family in families if isinstance(declared, family)), None), 0
