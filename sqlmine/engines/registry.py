"""The engines that sqlmine knows. A new one is an entry here, and its folders: docs/adding-an-engine.md."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from sqlmine.core.errors import InputError, missing_extra


@dataclass(frozen=True, kw_only=True)
class EngineSpec:
    """How to tell that `db` means an engine, without importing its driver."""

    name: str
    # It has `opened(db, trace, clock, read_only)`, a context manager that yields an Engine.
    module: str
    # The extra of pyproject.toml that installs its driver.
    extra: str = ""
    # Matches a whole address. Its groups `user` and `location` may be shown, and nothing else is.
    address_pattern: str = ""
    address_example: str = ""
    # The classes of a caller's open connection, by name, with or without their module.
    connection_classes: tuple[str, ...] = ()
    connection_noun: str = ""

    def load(self) -> ModuleType:
        try:
            return import_module(self.module)
        except ImportError as error:
            if not self.extra:
                raise
            raise missing_extra("this --db", self.extra, error) from None


# The engine that a file's name or :memory: means. Its module also has `in_memory` and `opened_beside`.
EMBEDDED = EngineSpec(
    name="duckdb",
    module="sqlmine.engines.duckdb.connecting",
    connection_classes=("DuckDBPyConnection",),
    connection_noun="a DuckDB connection",
)
ENGINES = {
    spec.name: spec
    for spec in (
        EMBEDDED,
        EngineSpec(
            name="postgres",
            module="sqlmine.engines.postgres.connecting",
            extra="postgres",
            address_pattern=(
                r"postgres(?:ql)?://(?:(?P<user>[^:@/]*)(?::[^@/]*)?@)?"
                r"(?P<location>[^@/?]*(?:/[^@?]*)?)(?:\?[^@]*)?"
            ),
            address_example="postgresql://USER:PASSWORD@HOST:PORT/DATABASE",
            connection_classes=("psycopg.Connection",),
            connection_noun="a psycopg 3 connection",
        ),
        EngineSpec(
            name="spark",
            module="sqlmine.engines.spark.connecting",
            extra="spark",
            address_pattern=r"sc://(?P<user>)(?P<location>[^@/;]+)(?:/.*)?",
            address_example="sc://HOST:PORT",
            connection_classes=("SparkSession",),
            connection_noun="a SparkSession",
        ),
    )
}


def engine_of_connection(connection: object) -> EngineSpec:
    for ancestor in type(connection).__mro__:
        names = {ancestor.__name__, f"{ancestor.__module__}.{ancestor.__name__}"}
        for spec in ENGINES.values():
            if names.intersection(spec.connection_classes):
                return spec
    nouns = [spec.connection_noun for spec in ENGINES.values() if spec.connection_noun]
    raise InputError(f"db takes a file, an address, {one_of(nouns)}; not a {type(connection).__name__}")


def is_spark_frame(thing: object) -> bool:
    return any(
        kind.__name__ == "DataFrame" and kind.__module__.startswith("pyspark.sql")
        for kind in type(thing).__mro__
    )


def one_of(choices: list[str]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"
