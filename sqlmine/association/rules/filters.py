"""The tests that a confident rule must pass: constraints, lift, significance and non-redundancy."""

from collections import Counter

from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.measures.costly import REDUNDANCY, SIGNIFICANCE_TEST, CostlyMeasure
from sqlmine.association.rules.constraints import RuleConstraints
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.quoting import Table
from sqlmine.steps import Run


class RuleFilters:
    def __init__(
        self, run: Run, lattice: Lattice, constraints: RuleConstraints | None, options: RuleOptions
    ) -> None:
        self._run, self._lattice, self._options = run, lattice, options
        self.constraints = constraints
        self._min_lift = options.minimum_lift(lattice.baskets.count)
        # The columns of these stay on the rules that pass `apply_costly`.
        self.costly_measures: list[CostlyMeasure] = []
        if options.significant is not None:
            self.costly_measures.append(SIGNIFICANCE_TEST)
        if options.non_redundant:
            self.costly_measures.append(REDUNDANCY)
        # To explain an empty result: the rules that --min-lift saw, and by option how many were left out.
        self.before_lift: list[Table] = []
        self.left_out: Counter[str] = Counter()

    @property
    def passes_all(self) -> bool:
        return not (self.constraints or self._min_lift or self.costly_measures)

    def apply_cheap(self, rules: Table) -> Table:
        """The tests that need only a rule's own items and counts."""
        # Generation has applied the other constraints, but kept antecedents that may yet shed an item.
        if self.constraints and self.constraints.items.restricts_antecedent:
            rules = self.constraints.met_by(rules)
        self.before_lift.append(rules)
        if self._min_lift:
            rules = self._run.step("association/rules/filters/min_lift", rules=rules, min_lift=self._min_lift)
        return rules

    def apply_costly(self, rules: Table) -> Table:
        run = self._run
        for measure in self.costly_measures:
            measured = measure.add(run, self._lattice, rules)
            if measure is SIGNIFICANCE_TEST:
                option, log_alpha = "--significant", self._options.log_alpha
                rules = run.step("association/rules/filters/significant", rules=measured, log_alpha=log_alpha)
            else:
                option = "--non-redundant"
                rules = run.step("association/rules/filters/non_redundant", rules=measured)
            self.left_out[option] += measured.rows - rules.rows
        return rules
