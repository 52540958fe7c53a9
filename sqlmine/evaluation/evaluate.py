"""Finding the model, and judging it in the way of its kind."""

from dataclasses import dataclass
from typing import Any

from sqlmine.association.kind import ASSOCIATION
from sqlmine.association.recommend.hit_rate import HitRate, hit_rate
from sqlmine.core.errors import InputError, flag
from sqlmine.engines.base import Engine
from sqlmine.evaluation.options import EvaluateCall
from sqlmine.pipeline import open_without_publishing
from sqlmine.sources.choose import choose_source
from sqlmine.store.results import Handle, StoredResult, find_result, results_in
from sqlmine.trees.kinds import TREE
from sqlmine.trees.predict.accuracy import Accuracy, accuracy


@dataclass(frozen=True)
class Evaluation:
    model: str
    source: str
    figures: HitRate | Accuracy
    notes: list[str]


def evaluate_model(call: EvaluateCall) -> Evaluation:
    given = choose_source(call.source, call, call.shape)
    with open_without_publishing(call, given, reads_db=True) as (run, source):
        stored = _find_model(run.engine, call)
        figures = accuracy(run, source, stored) if stored.kind is TREE else hit_rate(run, source, call)
        return Evaluation(stored.summary.name, source.label, figures, run.all_notes)


def _find_model(engine: Engine, call: EvaluateCall) -> StoredResult[Any]:
    """Rules and a tree may share a name. Then an option that only rules take tells which is meant."""
    named: StoredResult[Any] = find_result(engine, call.model)
    if isinstance(call.model, Handle):
        namesakes = [call.model.stored]
    else:
        results = results_in(engine, named.destination.schema)
        namesakes = [
            result for result in results if result.destination.is_named(named.destination.given.name)
        ]
    rules, tree = (next((r for r in namesakes if r.kind is kind), None) for kind in (ASSOCIATION, TREE))
    if tree and not call.only_for_rules:
        return tree
    if rules:
        return rules
    if tree:
        raise InputError(f"{flag(call.only_for_rules[0])} is for rules, and {named.summary.name} is a tree")
    raise InputError(f"evaluate judges rules or a tree, and {named.summary.name} holds {named.kind.noun}")
