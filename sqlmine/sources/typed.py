"""Sources whose columns come with types: tables, data frames and Parquet."""

import re
from collections.abc import Collection

from sqlmine.core.errors import InputError, not_found
from sqlmine.core.quoting import Name, Table, Text
from sqlmine.engines.base import Column
from sqlmine.sources.base import Source, name_key
from sqlmine.steps import Run

# DuckDB writes STRUCT(sku VARCHAR, qty INTEGER)[], and Spark array<struct<sku:string,qty:int>>.
_RECORD_TYPE = re.compile(r"(?is)(?:array<)?struct[(<](.*?)[)>]>?(?:\[\d*\])?")
_NESTED = re.compile(r"[(<][^()<>]*[)>]")
_FIELD_NAME = re.compile(r"""(?:^|,) ?(?:"([^"]+)"|`([^`]+)`|([^\s:,]+))""")


class TypedSource(Source):
    """`_table` has its columns, as --as-number and a field in --item have changed them."""

    _table: Table

    def _set_table(self, run: Run, table: Table) -> None:
        self._table = table
        self.columns = run.engine.columns(table)

    def _convert_numbers(self, run: Run) -> None:
        named = (self.column(name, "--as-number") for name in self.options.as_number)
        are_whole = {column.name: self._is_whole(run, column) for column in named if not column.is_numeric}
        if are_whole:
            columns = [(Name(name), name in are_whole, are_whole.get(name)) for name in self.column_names]
            self._set_table(run, run.view("sources/as_numbers", source=self._table, columns=columns))

    def _is_whole(self, run: Run, column: Column) -> bool:
        invalid, fractions = run.fetch_one(
            "sources/not_numbers", source=self._table, column=Name(column.name)
        )
        if invalid is not None:
            raise InputError(f"--as-number: column {column.name!r} holds {invalid!r}, which is not a number")
        return not fractions

    def record_fields(self, run: Run, column: Column) -> list[str]:
        record = _RECORD_TYPE.fullmatch(column.type_name)
        fields, nested = record[1] if record else "", 1
        while nested:
            fields, nested = _NESTED.subn("", fields)
        return ["".join(spellings) for spellings in _FIELD_NAME.findall(fields)]

    def add_field(self, run: Run, column: Column, field: str, name: str) -> None:
        # PostgreSQL's composite types and JSON do not show their fields in the type's name.
        if known := self.record_fields(run, column):
            field = field_among(known, field, column)
        with self.error_context(f"--item {name}"):
            view = run.view(
                "sources/with_field",
                source=self._table,
                column=Name(column.name),
                is_list=column.is_list,
                is_json=column.type_name.lower() in ("json", "jsonb", "string", "varchar", "text"),
                field=Name(field),
                key=Text(field),
                name=Name(name),
            )
            self._set_table(run, view)


def field_among(known: Collection[str], wanted: str, column: Column) -> str:
    """The field's own spelling."""
    for name in sorted(known, key=lambda name: name != wanted):
        if name_key(name) == name_key(wanted):
            return name
    raise not_found(
        f"--item: the records of {column.name!r} have no field {wanted!r}", wanted, "Fields", [*known]
    )
