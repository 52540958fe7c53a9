"""A run's own tables on Spark: their names, and clearing those of other runs into the same result."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from sqlmine.core.errors import EngineError, InputError
from sqlmine.core.quoting import Table
from sqlmine.engines.spark.catalog import SparkCatalog
from sqlmine.engines.spark.steps import SparkSteps

POINTER = "data_current"


class SparkScratch(SparkCatalog, SparkSteps):
    @contextmanager
    def working_in(self, schema: tuple[str, ...], run_id: str, result: str) -> Iterator[None]:
        """Names carry the result that they serve, so that its next run can clear what a killed one left."""
        self._home, self._run_id = schema, run_id
        self._prefix = prefix_of(result)
        if result:
            self._require_views()
            self._drop_others("step")
        self._tag = self._prefix + run_id
        self._session.addTag(self._tag)
        try:
            yield
        finally:
            self._session.removeTag(self._tag)

    def _require_views(self) -> None:
        """Try now what publishing will do, rather than fail after the mining."""
        probe = Table(f"{self._prefix}step_{self._run_id}_probe", self._home)
        name = self.dialect.quote(probe)
        try:
            self.execute(f"CREATE VIEW {name} WITH SCHEMA EVOLUTION AS SELECT 1 AS n")
            self.execute(f"ALTER VIEW {name} AS SELECT 2 AS n")
        except EngineError as error:
            if not re.search(r"(?i)unsupported|not support|CATALOG_ABILITY", str(error)):
                raise
            raise InputError(
                f"the catalog {self._home[0]} cannot create and alter views, which results need ({error}): "
                "choose another with --into CATALOG.SCHEMA.NAME"
            ) from None
        finally:
            with suppress(EngineError), self.clock.overlooked():
                self.drop(probe, is_view=True)

    def scratch(self, name: str, is_view: bool) -> Table:
        return (
            Table(name)
            if is_view
            else Table(f"{self._prefix}step_{name.removeprefix('sqlmine_')}", self._home)
        )

    @property
    def _pointer(self) -> Table:
        return Table(f"{self._prefix}{POINTER}", self._home)

    def _drop_others(self, kind: str) -> None:
        for stored in self.objects(self._home, f"{self._prefix}{kind}_"):
            if self._run_id not in stored.table.name and stored.table != self._pointer:
                self.drop(stored.table, is_view=stored.is_view)


def prefix_of(result: str) -> str:
    return f"sqlmine_{hashlib.sha256(result.encode()).hexdigest()[:10]}_"
