"""The only Jinja environment for SQL. Values are quoted before a template sees them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

import jinja2
import jinja2.ext
from jinja2.lexer import Token, TokenStream

from sqlmine.core.quoting import Dialect, Name, Sql, Table, Text


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling is a fifth of a small run. A full or read-only disk costs only that time."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def _qualifying(functions: frozenset[str]) -> type[jinja2.ext.Extension]:
    """Calls these DuckDB functions by their full names. It sees a template's own text, never a user's."""
    call = re.compile(rf"(?i)(?<![\w.])(?:{'|'.join(map(re.escape, functions))})\(")

    class Qualifying(jinja2.ext.Extension):
        def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
            for token in stream:
                is_sql = token.type in ("data", "string")
                yield token._replace(value=call.sub(r"system.main.\g<0>", token.value)) if is_sql else token

    return Qualifying


@cache
def _environment(overridden: frozenset[str]) -> jinja2.Environment:
    compiled = None
    with suppress(OSError, RuntimeError):  # no private folder among the temporary files
        compiled = None if overridden else _CompiledTemplates()
    return jinja2.Environment(
        loader=jinja2.PackageLoader("sqlmine_sql", "."),
        bytecode_cache=compiled,
        extensions=[_qualifying(overridden)] if overridden else [],
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render(dialect: Dialect, template: str, /, **values: object) -> Sql:
    """One SELECT from `sql/`. The template reaches its dialect's macros as `d`."""
    quoted = {key: _quoted(dialect, value) for key, value in values.items()}
    compiled = _environment(dialect.overridden).get_template(f"{template}.sql")
    return Sql(compiled.render(quoted, d=_macros(dialect)))


@cache
def _macros(dialect: Dialect) -> object:
    names = ("standard", f"{dialect.name}/dialect")
    files = [_environment(dialect.overridden).get_template(f"engines/{name}.sql") for name in names]
    return SimpleNamespace(**{name: macro for file in files for name, macro in vars(file.module).items()})


def _quoted(dialect: Dialect, value: object) -> object:
    match value:
        case Name() | Text() | Sql() | Table():
            return dialect.quote(value)
        case None | int() | float():
            return value
        case list() | tuple():
            return [_quoted(dialect, element) for element in value]
        case dict():
            return {key: _quoted(dialect, element) for key, element in value.items()}
    raise TypeError(f"a template cannot take a {type(value).__name__}: wrap it in Name, Text or Table")
