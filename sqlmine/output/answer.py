"""What a command returns when it has something to say, rather than a stored result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlmine.core.errors import SqlmineError
from sqlmine.core.formatting import Listing
from sqlmine.core.redaction import redact


@dataclass(frozen=True, repr=False)
class Answer:
    """`summary` is the object that `--json` prints. People get the sentences, then the listings."""

    summary: dict[str, Any]
    sentences: Sequence[str]
    listings: Sequence[Listing] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "sentences", list(map(redact, self.sentences)))
        if "notes" in self.summary:
            self.summary["notes"] = list(map(redact, self.summary["notes"]))

    def __repr__(self) -> str:
        return "\n".join(self.sentences)


class JobsError(SqlmineError):
    """Some jobs of a file failed. `answer` tells how each job ended."""

    def __init__(self, message: str, answer: Answer | None = None) -> None:
        super().__init__(message)
        self.answer = answer
