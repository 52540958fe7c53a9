"""Where a result goes, and which tables there are its own."""

from dataclasses import dataclass

from sqlmine.core.quoting import Table
from sqlmine.engines.base import Capability, Engine, StoredObject

# The one part whose table is named by `--into` alone.
PREDICTIONS = "predictions"


@dataclass(frozen=True)
class Destination:
    """Where a result goes. A rerun replaces the parts that bear the same family and name."""

    family: str
    given: Table
    schema: tuple[str, ...]

    def table(self, suffix: str) -> Table:
        return Table(self.given.name if suffix == PREDICTIONS else f"{self.given.name}_{suffix}", self.schema)

    def neighbour(self, engine: Engine, suffix: str) -> Table:
        """A part as a stored view names it: in DuckDB unqualified, so that the file can be renamed."""
        return Table(self.table(suffix).name, () if engine.can(Capability.RELATIVE_VIEWS) else self.schema)

    def lock(self, engine: Engine) -> None:
        """Make other writers of this name wait until the transaction ends."""
        engine.lock(self.schema, self.given.name)

    def is_same(self, other: "Destination") -> bool:
        return self.family == other.family and self.is_named(other.given.name)

    def is_named(self, name: str) -> bool:
        return self.given.name.lower() == name.lower()

    def typed(self, suffix: str) -> str:
        """A part as the user would type it."""
        return str(Table(self.table(suffix).name, self.given.schema))

    def mark(self, suffix: str) -> str:
        """Ends the comment of each part. A table that was renamed or made anew does not match."""
        return f"[sqlmine {self.family}: {self.given.name}, {suffix}]"

    def owns(self, stored: StoredObject) -> bool:
        name = stored.table.name.lower()
        suffix = name.removeprefix(self.given.name.lower()).removeprefix("_") or PREDICTIONS
        is_marked = stored.comment.lower().endswith(self.mark(suffix).lower())
        return is_marked and self.table(suffix).name.lower() == name
