"""What a run reports about itself."""

import math
from dataclasses import asdict, dataclass, field, fields
from decimal import Decimal
from typing import Any, Generic

from sqlmine.store.kinds import KINDS, Figures, FiguresType

DROP = "drop"


@dataclass(kw_only=True)
class DropFigures(Figures):
    headline: str
    dropped: list[str]

    def findings(self) -> str:
        return self.headline


@dataclass
class Summary(Generic[FiguresType]):
    """The object that `--json` prints and `sqlmine_runs.summary` keeps."""

    run_id: str
    command: str
    name: str
    source: str
    figures: FiguresType
    seconds: float = 0.0
    tables: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # The run whose rows this one has kept for `diff`.
    previous_run_id: str | None = None

    @property
    def headline(self) -> str:
        return f"{self.figures.findings()} ({self.seconds:.2f} s)"

    def as_dict(self) -> dict[str, Any]:
        """One flat object: each figure is a key of its own."""
        whole = asdict(self)
        figures, notes = whole.pop("figures"), whole.pop("notes")
        flat = {**whole, **figures, "notes": notes}
        return {key: value for key, value in flat.items() if value is not None}


def summary_from(flat: dict[str, Any], family: str) -> Summary[Any]:
    """The reverse of `Summary.as_dict`."""
    figures = DropFigures if flat["command"] == DROP else KINDS[family].figures

    def values_of(kind: type) -> dict[str, Any]:
        return {each.name: flat[each.name] for each in fields(kind) if each.name in flat}

    return Summary(**values_of(Summary), figures=figures(**values_of(figures)))


def json_value(value: object) -> Any:
    """JSON has no infinity, so that is text, as in an export."""
    match value:
        case list() | tuple():
            return list(map(json_value, value))
        case dict():
            return {str(key): json_value(element) for key, element in value.items()}
        case Decimal():
            return int(value) if value.is_finite() and value == int(value) else json_value(float(value))
        case float() if not math.isfinite(value):
            return str(Decimal(value))
        case None | int() | float() | str():
            return value
    return str(value)
