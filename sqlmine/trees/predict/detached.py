"""A tree that is held in Python's memory, apart from any database."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from sqlmine.core.quoting import Table
from sqlmine.engines.base import Hint
from sqlmine.pipeline import open_without_publishing
from sqlmine.sources.choose import choose_source
from sqlmine.sources.frames import registered
from sqlmine.trees.kinds import TreeFigures
from sqlmine.trees.options import PredictCall
from sqlmine.trees.predict.apply import inputs_of, tested_columns
from sqlmine.trees.predict.model import load_stored_model
from sqlmine.trees.predict.traversal import predictions


@dataclass(frozen=True)
class DetachedTree:
    """It can be pickled. `parts` has an Arrow table for each of MODEL_PARTS."""

    parts: Mapping[str, Any]
    figures: TreeFigures

    def predict(self, call: PredictCall) -> Any:
        """An Arrow table in the order of the source's rows, with probability_ID for each class_id."""
        with open_without_publishing(call, choose_source(call.source, call)) as (run, source):
            tables: dict[str, Table] = {
                name: run.step("core/union_all", tables=[registered(run, part)])
                for name, part in self.parts.items()
            }
            columns = {number: f"probability_{number}" for number in range(1, self.figures.classes + 1)}
            model = replace(load_stored_model(run.engine, tables, self.figures), probabilities=columns)
            source.missing = self.figures.missing
            with run.engine.hinted(Hint.KEEP_ORDER), source.error_context():
                relation = source.select_all(run, tested_columns(source, model, self.figures, "the tree"))
                inputs = inputs_of(model, relation.fields[len(source.columns) :])
                return run.engine.arrow(
                    predictions(run, model, relation.table, inputs, kept=[], keep_order=True)
                )
