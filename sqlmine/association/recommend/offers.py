"""Stored rules as offers: an item to recommend, and the rule behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.association.mining import FAMILY
from sqlmine.core.errors import InputError
from sqlmine.core.options import require_choice, require_count
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.output.result import Result, find_result, name_of

_ORDERS = ("confidence", "lift", "count", "leverage", "conviction", "value", "opportunity")
COLUMNS = {
    "rank": "1 for the best item for this basket.",
    "item": "The item to recommend, which the basket does not hold.",
    "label": "The label of the item.",
    "antecedent": "The left side of the best rule for the item. The basket holds it.",
    "consequent": "The right side of that rule.",
    "count": "In how many baskets the rule was seen.",
    "confidence": "How often the rule was right.",
    "lift": "confidence over the support of the consequent; 1 is chance.",
}


@dataclass(frozen=True)
class OfferOptions:
    model: "str | Result | None"
    by: str
    limit: int
    segment: object

    def __post_init__(self) -> None:
        if self.model is None:
            raise InputError("name the rules to recommend by with --model")
        require_choice("by", self.by, _ORDERS)
        require_count("limit", self.limit)


@dataclass(frozen=True)
class Model:
    name: str
    rules: Table
    singles: Table
    segments: Table | None
    details: Table | None
    is_labelled: bool
    by: str

    @property
    def columns(self) -> dict[str, str]:
        return {name: meaning for name, meaning in COLUMNS.items() if name != "label" or self.is_labelled}

    def offers(self, engine: Engine, basket: Sequence[str] | None = None, segment: object = None) -> Sql:
        """In the form of association/recommend/offers: all of them, or those that apply to one basket."""
        return render(
            engine.dialect,
            "association/recommend/offers",
            rules=self.rules,
            details=self.details,
            is_segmented=bool(self.segments),
            by=Name(self.by),
            basket=None if basket is None else list(map(Text, basket)),
            segment=None if segment is None else Text(str(segment)),
        )


def find_model(engine: Engine, options: OfferOptions) -> Model:
    stored, summary = find_result(engine, name_of(options.model), FAMILY)
    if isinstance(options.model, Result):
        options.model.require_current(engine)
    if "rules" not in summary.tables:
        raise InputError(f"{summary.name} has only itemsets: make its rules with `sqlmine rules`")
    columns = [column.name for column in engine.columns(stored.table("rules"))]
    if options.by not in columns:
        raise InputError(f"--by {options.by} needs rules that were mined with --value")
    segments, details = (
        stored.table(p) if p in summary.tables else None for p in ("segments", "item_details")
    )
    if segments and options.segment is None:
        raise InputError(
            f"{summary.name} has rules for each segment: give --segment, "
            "which is the segment of one basket, or the column of --source"
        )
    if not segments and options.segment is not None:
        raise InputError(
            f"--segment needs rules that were mined with it, and those of {summary.name} were not"
        )
    is_labelled = "antecedent_labels" in columns
    return Model(
        summary.name, stored.table("rules"), stored.table("l1"), segments, details, is_labelled, options.by
    )
