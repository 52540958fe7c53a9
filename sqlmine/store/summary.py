"""What a run reports about itself."""

from dataclasses import asdict, dataclass, field
from typing import Any


@dataclass
class Summary:
    """The object that `--json` prints and `sqlmine_runs.summary` keeps."""

    run_id: str
    command: str
    name: str
    source: str
    seconds: float = 0.0
    tables: dict[str, str] = field(default_factory=dict)
    figures: dict[str, Any] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def as_dict(self) -> dict[str, Any]:
        """One flat object: each figure is a key of its own."""
        whole = asdict(self)
        figures, notes = whole.pop("figures"), whole.pop("notes")
        return {**whole, **figures, "notes": notes}

    @classmethod
    def from_dict(cls, flat: dict[str, Any]) -> "Summary":
        own = {key: value for key, value in flat.items() if key in cls.__dataclass_fields__}
        return cls(**own, figures={key: value for key, value in flat.items() if key not in own})
