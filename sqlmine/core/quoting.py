"""Typed names and values, and the only code that turns them into SQL text."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from sqlmine.core.errors import InputError
from sqlmine.core.redaction import is_address

_NAME_PART = r'"(?:[^"]|"")+"|[^."][^.]*'


@dataclass(frozen=True)
class Name:
    """A column's name."""

    text: str


@dataclass(frozen=True)
class Text:
    """A string value."""

    text: str


@dataclass(frozen=True)
class Sql:
    """Text that is already SQL: a rendered template, or a `--where` that the engine has checked."""

    text: str


@dataclass(frozen=True)
class Table:
    """A table or view, with its number of rows where a step has stored it."""

    name: str
    schema: tuple[str, ...] = ()
    count: Callable[[], int] = field(default=int, compare=False)

    @property
    def rows(self) -> int:
        return self.count()

    @classmethod
    def parse(cls, text: str) -> "Table":
        """Read `name`, `schema.name` or `catalog.schema.name`; double quotes protect a dot."""
        if is_address(text) and not text.endswith('"'):  # not repeated, since it may hold a password
            raise InputError("an address is not a table name: give the server as --db, and the name apart")
        if not re.fullmatch(rf"(?:(?:{_NAME_PART})\.){{0,2}}(?:{_NAME_PART})", text):
            raise InputError(f"{text!r} is not a table name: write NAME or SCHEMA.NAME")
        parts = [
            part[1:-1].replace('""', '"') if part.startswith('"') else part
            for part in re.findall(_NAME_PART, text)
        ]
        return cls(parts[-1], tuple(parts[:-1]))

    def __str__(self) -> str:
        """The name as a person would type it, in SQL or as an argument."""
        parts = (*self.schema, self.name)
        return ".".join(p if re.fullmatch(r"[A-Za-z_]\w*", p) else _enclose(p, '"') for p in parts)


@dataclass(frozen=True)
class Dialect:
    """Standard SQL's quoting, and the name of the folder in `sql/engines/` that has its macros."""

    name: str
    # Built-in functions that a user has redefined, and that templates must therefore name in full.
    overridden: frozenset[str] = field(default=frozenset(), kw_only=True)
    # Tables that are reached through a view of another name.
    stand_ins: Mapping[Table, Table] = field(default_factory=dict, compare=False, kw_only=True)
    identifier_mark = '"'

    def folded(self, name: str) -> str:
        """A name for a new table, such that people can type it without quotes."""
        return name

    def require_table_name(self, name: str) -> None:
        """Refuse a name that no table can have."""
        self.identifier(name)

    def identifier(self, text: str) -> str:
        return _enclose(text, self.identifier_mark)

    def literal(self, text: str) -> str:
        return _enclose(text, "'")

    def quote(self, value: Name | Text | Sql | Table) -> str:
        match value:
            case Name(text):
                return self.identifier(text)
            case Text(text):
                return self.literal(text)
            case Sql(text):
                return text
            case Table():
                table = self.stand_ins.get(value, value)
                return ".".join(map(self.identifier, (*table.schema, table.name)))


def _enclose(text: str, mark: str) -> str:
    if re.search("[\0\ud800-\udfff]", text):
        raise InputError(f"{text!r} holds a NUL or a byte that is not text")
    return mark + text.replace(mark, mark * 2) + mark
