"""Measures that take more than a rule's own counts. Each adds columns to a table of rules."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlmine.association.itemsets.containment import Search, search_for
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.measures.evidence import Evidence
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.steps import Run


@dataclass(frozen=True)
class Annotator:
    run: Run
    lattice: Lattice
    evidence: Evidence

    def significance(self, rules: Table) -> Table:
        tails = self.run.step("association/measures/statistics/fisher", tables=rules)
        return self.run.step(
            "association/measures/significance",
            rules=rules,
            tails=tails,
            itemsets=self.lattice.named,
            singles=self.lattice.singles,
        )

    def redundancy(self, rules: Table) -> Table:
        """Down from each rule to all that are more general, then up again with the best confidence."""
        run = self.run
        steps_down: list[Table] = []
        for level in reversed(self.lattice.levels[2:]):
            steps_down.append(
                run.step(
                    "association/measures/more_general",
                    rules=rules,
                    longer=steps_down[-1] if steps_down else None,
                    subsets=self.lattice.subsets,
                    first_id=level.first_id,
                    next_id=level.next_id,
                )
            )
        rivals: list[Table] = []
        for step in reversed(steps_down):
            rivals.append(
                run.step("association/measures/rivals", steps=step, shorter=rivals[-1] if rivals else None)
            )
        judged = run.step("association/measures/redundancy", rules=rules, rivals=rivals)
        run.release(*steps_down, *rivals)
        return judged

    def adjusted_lift(self, rules: Table) -> Table:
        expected = self.run.step(
            "association/measures/expected",
            members=self._members(rules, "antecedent", "consequent", "itemset"),
            chances=self.evidence.chances,
            largest=len(self.lattice.levels),
        )
        return self.run.step("association/measures/adjusted_lift", rules=rules, expected=expected)

    def money(self, rules: Table) -> Table:
        search = self._search(self._members(rules, "consequent", "itemset"), self.evidence.spending)
        takings = self.run.step(
            "association/measures/takings",
            spent=search.project("association/measures/spent"),
            search=search.values,
        )
        return self.run.step("association/measures/money", rules=rules, takings=takings)

    def customers(self, rules: Table) -> Table:
        search = self._search(self._members(rules, "itemset"), self.evidence.buyers)
        buyers = self.run.step(
            "association/measures/buyers", masks=search.masks("customer"), search=search.values
        )
        return self.run.step("association/measures/customers", rules=rules, buyers=buyers)

    def _members(self, rules: Table, *columns: str) -> Sql:
        return self.run.subquery(
            "association/itemsets/containment/members",
            rules=rules,
            subsets=self.lattice.subsets,
            columns=list(map(Name, columns)),
        )

    def _search(self, members: Sql, lists: Table | None) -> Search:
        assert lists
        return search_for(self.run, members, lists)


@dataclass(frozen=True)
class Annotation:
    """It adds `columns` to a table of rules, and from those come `measures`."""

    add: Callable[[Annotator, Table], Table]
    columns: tuple[str, ...]
    measures: tuple[str, ...]


ANNOTATIONS = [
    Annotation(Annotator.significance, ("log_p", "log_p_adjusted"), ("p_value", "p_adjusted")),
    Annotation(Annotator.redundancy, ("is_redundant",), ("is_redundant",)),
    Annotation(Annotator.adjusted_lift, ("adjusted_lift",), ("adjusted_lift",)),
    Annotation(
        Annotator.money,
        ("value", "missed_baskets", "opportunity"),
        ("value", "missed_baskets", "opportunity"),
    ),
    Annotation(Annotator.customers, ("customers",), ("customers",)),
]
