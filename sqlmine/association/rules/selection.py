"""When the filters, top-k and the costly measures are applied to the rules that generation finds.

Cheap filters run on each round. Costly ones run once at the end, unless a top-k bound needs the best rules
after each round. A costly measure that decides nothing is taken last, of the rules that are kept.
"""

from collections.abc import Sequence

from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.measures.costly import CostlyMeasure, needed_for
from sqlmine.association.rules.filters import RuleFilters
from sqlmine.association.rules.limits import rows_in
from sqlmine.association.rules.top_k import TopK
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


class Selection:
    def __init__(
        self,
        run: Run,
        lattice: Lattice,
        filters: RuleFilters,
        top_k: TopK | None,
        measures: Sequence[CostlyMeasure],
    ) -> None:
        self._run, self._lattice, self._filters, self._top_k = run, lattice, filters, top_k
        others = [measure for measure in measures if measure not in filters.costly_measures]
        self._for_ranking = needed_for([top_k.by], others) if top_k else []
        self._deciding = [*filters.costly_measures, *self._for_ranking]
        self._not_taken = [measure for measure in others if measure not in self._for_ranking]
        self._kept: list[Table] = []

    @property
    def keeps_all(self) -> bool:
        return self._filters.passes_all and not self._top_k

    @property
    def sure_to_keep(self) -> int:
        return 0 if self._top_k or self._filters.has_costly_tests else rows_in(self._kept)

    def add(self, confident: Table) -> Table:
        """Take in the rules of one round, and return those that are worth growing."""
        rules, top_k = self._filters.apply_cheap(confident), self._top_k
        if not (top_k and top_k.is_bounded):
            self._kept.append(rules)
            return confident
        best = top_k.best([*self._kept, self._decided(rules)], self._deciding)
        self._kept = [best]
        return top_k.worth_growing(confident, best)

    def finish(self) -> list[Table]:
        top_k = self._top_k
        if top_k and not top_k.is_bounded:
            return [top_k.best([self._decided(self._union(self._kept))], self._deciding)]
        if self._filters.has_costly_tests and not top_k:
            return [self._decided(self._union(self._kept))]
        return self._kept

    def with_measures(self, rules: list[Table], names: Sequence[str]) -> list[Table]:
        """The kept rules, with the columns that these measures still need."""
        for measure in needed_for(names, self._not_taken):
            rules = [measure.add(self._run, self._lattice, self._union(rules))]
        return rules

    def _decided(self, rules: Table) -> Table:
        """Those that pass the costly filters, with what they are ranked by."""
        rules = self._filters.apply_costly(rules)
        for measure in self._for_ranking:
            rules = measure.add(self._run, self._lattice, rules)
        return rules

    def _union(self, rules: Sequence[Table]) -> Table:
        return rules[0] if len(rules) == 1 else self._run.step("core/union_all", tables=rules)
