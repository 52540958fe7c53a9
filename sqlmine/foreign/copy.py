"""What copying a result's tables into a database takes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Table
from sqlmine.engines.base import LocalEngine


@dataclass(frozen=True)
class Copy:
    """A table to write. Its `mark` ends its comment, and tells the next export that it may replace it."""

    name: str
    description: str
    mark: str
    column_comments: Mapping[str, str]

    @property
    def comment(self) -> str:
        return f"{self.description} {self.mark}"


class Writer(Protocol):
    """Readers see none of the new rows until `publish`."""

    def reserve(self, copies: Sequence[Copy]) -> None:
        """Refuse now if somebody else's table is in the way."""

    def stage(self, copy: Copy, local: LocalEngine, rows: Table) -> int:
        """Returns how many rows there are."""

    def publish(self, *, is_whole: bool) -> list[str]:
        """Returns notes. If it `is_whole`, the copies of parts that the result no longer has are cleared."""


def in_the_way(name: str) -> InputError:
    return InputError(
        f"{name} exists there, and no export of this result made it: "
        "choose another --schema, or rename that table"
    )
