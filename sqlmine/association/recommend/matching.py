"""Ranking a model's candidates for many baskets at once."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.association.itemsets.containment import search_for
from sqlmine.association.recommend.model import Model
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.engines.base import Hint
from sqlmine.steps import Run, progress


@dataclass(frozen=True)
class Matcher:
    """Some baskets and a model's candidates, with the same ids for their items.

    Its rankings have the columns basket, rank and candidate.
    """

    run: Run
    candidates: Table
    names: Table
    lists: Table
    is_segmented: bool
    # The model has items, and the baskets hold none of them.
    shares_no_item: bool

    def by_rules(self, limit: int) -> Table:
        progress.debug("Matching rules")
        run, tables = self.run, {"candidates": self.candidates, "names": self.names}
        search = search_for(run, run.subquery("association/recommend/antecedent_items", **tables), self.lists)
        return run.step(
            "association/recommend/best",
            masks=search.masks("basket"),
            search=search.values,
            limit=limit,
            **tables,
        )

    def filled(self, by_rules: Table | None, limit: int) -> Sql:
        """A SELECT, with best-sellers in the places that the rules leave. It needs `Model.fills`."""
        return self.run.select(
            "association/recommend/filled",
            best=by_rules,
            lists=self.lists,
            candidates=self.candidates,
            names=self.names,
            is_segmented=self.is_segmented,
            limit=limit,
        )


def matcher_for(
    run: Run, model: Model, rows: Table | Sql, *, entries: int, keys: int = 1, carried: Sequence[str] = ()
) -> Matcher:
    """`rows` are in the form of BasketRows, and there are about `entries` of them.

    Call it in a snapshot, in case the rules are mined anew meanwhile.
    """
    is_segmented = bool(model.segments)
    candidates = run.engine.create_scratch(run.scratch("candidates"), model.candidates(run))
    names = run.step("association/recommend/names", candidates=candidates)
    ids = run.step(
        "association/recommend/ids", rows=rows, names=names, details=model.details, is_segmented=is_segmented
    )
    lists = run.step_in_partitions(
        "association/recommend/lists",
        Hint.NONE,
        run.engine.partitions_for(entries),
        rows=rows,
        ids=ids,
        keys=keys,
        carried=[*map(Name, carried), *[Name("segment")] * is_segmented],
        is_segmented=is_segmented,
        keep_all=model.fills,
    )
    return Matcher(run, candidates, names, lists, is_segmented, bool(names.rows and not ids.rows))
