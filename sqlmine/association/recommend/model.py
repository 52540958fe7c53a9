"""The stored rules to recommend by. A candidate is an item to recommend, with the rule behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.association.kind import ASSOCIATION
from sqlmine.association.recommend.kind import COLUMNS
from sqlmine.association.recommend.options import RecommendOptions
from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.core.templates import render
from sqlmine.engines.base import Engine
from sqlmine.store.results import find_result


@dataclass(frozen=True)
class Model:
    name: str
    rules: Table
    l1: Table
    segments: Table | None
    details: Table | None
    is_labelled: bool
    by: str

    @property
    def columns(self) -> list[str]:
        return [name for name in COLUMNS if name != "label" or self.is_labelled]

    def candidates(self, engine: Engine, basket: Sequence[str] | None = None, segment: object = None) -> Sql:
        """In the form of association/recommend/candidates: all of them, or those that apply to one basket."""
        return render(
            engine.dialect,
            "association/recommend/candidates",
            rules=self.rules,
            details=self.details,
            is_segmented=bool(self.segments),
            by=Name(self.by),
            basket=None if basket is None else list(map(Text, basket)),
            segment=None if segment is None else Text(str(segment)),
        )


def find_model(engine: Engine, options: RecommendOptions) -> Model:
    stored = find_result(engine, options.model, ASSOCIATION)
    summary, rules, l1 = stored.summary, stored.table("rules"), stored.table("l1")
    if not (rules and l1):
        raise InputError(f"{summary.name} has only itemsets: make its rules with `sqlmine rules`")
    columns = [column.name for column in engine.columns(rules)]
    if options.by not in columns:
        raise InputError(f"--by {options.by} needs rules that were mined with --value")
    segments, details = stored.table("segments"), stored.table("item_details")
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
    return Model(summary.name, rules, l1, segments, details, is_labelled, options.by)
