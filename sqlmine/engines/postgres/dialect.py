"""Names and quoting on PostgreSQL."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Dialect, Name, Sql, Table, Text

_LONGEST_NAME = 63


@dataclass(frozen=True)
class PostgresDialect(Dialect):
    # Tables that this role can reach only through a view.
    stand_ins: Mapping[Table, Table] = field(default_factory=dict, compare=False)

    def quote(self, value: Name | Text | Sql | Table) -> str:
        return super().quote(self.stand_ins.get(value, value) if isinstance(value, Table) else value)

    def identifier(self, text: str) -> str:
        quoted = super().identifier(text)
        if len(text.encode()) > _LONGEST_NAME:  # it would be cut short without an error
            raise InputError(f"the name {text!r} is past PostgreSQL's limit of {_LONGEST_NAME} bytes")
        return quoted

    def folded(self, name: str) -> str:
        return name.lower()
