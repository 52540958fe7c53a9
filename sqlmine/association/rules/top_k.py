"""`--top` and `--by`: the best k rules of each segment, found without listing all the others."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.measures.costly import CostlyMeasure
from sqlmine.association.measures.definitions import BOUNDED
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.steps import Run

_GENERATED_COLUMNS = (
    *("antecedent", "consequent", "itemset", "last_item"),
    *("count", "antecedent_count", "consequent_count", "root", "baskets"),
)


@dataclass(frozen=True)
class TopK:
    run: Run
    lattice: Lattice
    k: int
    by: str

    @property
    def is_bounded(self) -> bool:
        """A rule bounds the score of those that grow from it."""
        return self.by in BOUNDED

    def best(self, rules: Sequence[Table], taken: Sequence[CostlyMeasure]) -> Table:
        """`taken` are the measures whose columns the rules have gained."""
        columns = [*_GENERATED_COLUMNS, *(name for measure in taken for name in measure.columns)]
        return self.run.step(
            "association/rules/top_k/best",
            rules=rules,
            itemsets=self.lattice.decoded,
            is_text=self.lattice.baskets.has_text_items,
            columns=list(map(Name, columns)),
            by=Sql(self.by),
            top=self.k,
        )

    def worth_growing(self, rules: Table, best: Table) -> Table:
        """Those whose bound reaches the k-th of the best so far."""
        return self.run.step(
            "association/rules/top_k/bound", rules=rules, best=best, by=Sql(self.by), top=self.k
        )
