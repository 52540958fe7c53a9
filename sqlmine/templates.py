"""The only Jinja environment for SQL. Values are quoted before a template sees them."""

from contextlib import suppress
from functools import cache
from types import SimpleNamespace

import jinja2

from sqlmine.quoting import Dialect, Name, Sql, Table, Text


class _CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """Compiling is a fifth of a small run. A full or read-only disk costs only that time."""

    def dump_bytecode(self, bucket: jinja2.bccache.Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


@cache
def _environment() -> jinja2.Environment:
    compiled = None
    with suppress(OSError, RuntimeError):  # no private folder among the temporary files
        compiled = _CompiledTemplates()
    return jinja2.Environment(
        loader=jinja2.PackageLoader("sqlmine_sql", "."),
        bytecode_cache=compiled,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def render(dialect: Dialect, template: str, /, **values: object) -> Sql:
    """One SELECT from `sql/`. The template reaches its dialect's words as `d`."""
    quoted = {key: _quoted(dialect, value) for key, value in values.items()}
    return Sql(_environment().get_template(f"{template}.sql").render(quoted, d=_words(dialect.name)))


@cache
def _words(dialect: str) -> object:
    names = ("standard", "standard_casts", dialect, f"{dialect}_casts")
    files = [_environment().get_template(f"dialects/{name}.sql") for name in names]
    return SimpleNamespace(**{word: meaning for file in files for word, meaning in vars(file.module).items()})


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
