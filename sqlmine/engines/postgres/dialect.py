"""Names and quoting on PostgreSQL."""

from dataclasses import dataclass

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Dialect

_LONGEST_NAME = 63


@dataclass(frozen=True)
class PostgresDialect(Dialect):
    def identifier(self, text: str) -> str:
        quoted = super().identifier(text)
        if len(text.encode()) > _LONGEST_NAME:  # it would be cut short without an error
            raise InputError(f"the name {text!r} is past PostgreSQL's limit of {_LONGEST_NAME} bytes")
        return quoted

    def folded(self, name: str) -> str:
        return name.lower()
