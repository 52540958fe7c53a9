"""The tests that a confident rule must pass: constraints, lift, significance, non-redundancy and the rest."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.measures.costly import CostlyMeasure, needed_for
from sqlmine.association.measures.statistics import beyond_basket_size
from sqlmine.association.rules.constraints import RuleConstraints
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.quoting import Name, Table
from sqlmine.steps import Run


@dataclass(frozen=True)
class _CostlyTest:
    """`passing` gives the rules that pass, from those that have the columns of `measures`."""

    option: str
    measures: Sequence[str]
    passing: Callable[[Table], Table]


class RuleFilters:
    """With `categories` (association/baskets/products/properties), a rule must lie across them."""

    def __init__(
        self,
        run: Run,
        lattice: Lattice,
        constraints: RuleConstraints | None,
        options: RuleOptions,
        measures: Sequence[CostlyMeasure],
        categories: Table | None,
    ) -> None:
        self._run, self._lattice, self._options = run, lattice, options
        self.constraints = constraints
        self._min_lift = options.minimum_lift(lattice.baskets.count)
        self._tests = list(self._costly_tests(categories))
        # The columns of these stay on the rules that pass `apply_costly`.
        self.costly_measures = needed_for([name for test in self._tests for name in test.measures], measures)
        # To explain an empty result: the rules that --min-lift saw, and by option how many were left out.
        self.before_lift: list[Table] = []
        self.left_out: Counter[str] = Counter()

    @property
    def has_costly_tests(self) -> bool:
        return bool(self._tests)

    @property
    def passes_all(self) -> bool:
        return not (self.constraints or self._min_lift or self._tests)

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
        """Each measure is taken as late as can be, of the rules that are still there."""
        not_taken = list(self.costly_measures)
        for test in self._tests:
            for measure in needed_for(test.measures, not_taken):
                rules = measure.add(self._run, self._lattice, rules)
                not_taken.remove(measure)
            passing = test.passing(rules)
            self.left_out[test.option] += rules.rows - passing.rows
            rules = passing
        return rules

    def _costly_tests(self, categories: Table | None) -> Iterator[_CostlyTest]:
        run, lattice, options = self._run, self._lattice, self._options

        def step(template: str, **values: object) -> Callable[[Table], Table]:
            return lambda rules: run.step(f"association/rules/filters/{template}", rules=rules, **values)

        if categories:
            across = step("across", subsets=lattice.subsets, items=lattice.items, properties=categories)
            yield _CostlyTest("--across", [], across)
        if options.min_adjusted_lift is not None:
            at_least = step(
                "at_least", column=Name("adjusted_lift"), minimum=float(options.min_adjusted_lift)
            )
            yield _CostlyTest("--min-adjusted-lift", ["adjusted_lift"], at_least)
        if options.significant is not None:
            yield _CostlyTest("--significant", ["p_value"], step("significant", log_alpha=options.log_alpha))
            beyond_size = partial(beyond_basket_size, run, log_alpha=options.log_alpha)
            yield _CostlyTest("--significant", ["adjusted_lift"], beyond_size)
        if options.non_redundant:
            yield _CostlyTest("--non-redundant", ["is_redundant"], step("non_redundant"))
        if options.min_customers is not None:
            at_least = step("at_least", column=Name("customers"), minimum=options.min_customers)
            yield _CostlyTest("--min-customers", ["customers"], at_least)
