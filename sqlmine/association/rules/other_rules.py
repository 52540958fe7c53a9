"""`--either` and `--negative`. Both count sets of items that need not be frequent."""

from dataclasses import dataclass

from sqlmine.association.itemsets.containment import count_sets
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.itemsets.pairs import measured, pair_counts
from sqlmine.association.rules.constraints import Constraints
from sqlmine.association.rules.generate import too_many
from sqlmine.association.rules.options import MAX_RULES, RuleOptions
from sqlmine.core.quoting import Sql, Table
from sqlmine.engines.base import DENSE_KEY_LIMIT, SMALL_TABLE
from sqlmine.steps import Run, progress

_FOLDERS = {"either": "disjunctive", "negative": "negative"}


@dataclass(frozen=True)
class OtherRules:
    run: Run
    lattice: Lattice
    lists: Table
    options: RuleOptions
    constraints: Constraints | None
    sides: Table | None

    def either(self, max_size: int | None) -> Table:
        progress.debug("Finding rules with two alternatives")
        run, lattice, options = self.run, self.lattice, self.options
        too_long = lattice.levels[max_size - 2 :] if max_size else []
        candidates = self._candidates(
            "either", subsets=lattice.subsets, first_too_long=too_long[0].first_id if too_long else None
        )
        members = run.subquery(
            "association/rules/disjunctive/members", candidates=candidates, subsets=lattice.subsets
        )
        counts = count_sets(run, members, self.lists)
        rules = run.step(
            "association/rules/disjunctive/rules",
            candidates=candidates,
            counts=counts,
            singles=lattice.singles,
            min_confidence=self._least,
        )
        if min_lift := options.minimum_lift(lattice.baskets.count):
            rules = run.step("association/rules/lifted", rules=rules, min_lift=min_lift)
        return self._within_limit("either", rules, options.max_rules)

    def negative(self, log_alpha: float, within: Table | None) -> Table:
        """`within` is in the form of association/baskets/products/described."""
        progress.debug("Finding items that avoid each other")
        run, lattice = self.run, self.lattice
        groups = run.step(
            "association/rules/negative/groups",
            singles=lattice.singles,
            items=lattice.items,
            described=within,
            has_categories=bool(lattice.baskets.lineage),
        )
        candidates = self._candidates("negative", groups=groups, log_alpha=log_alpha)
        rare = run.step(
            "association/rules/negative/rare",
            candidates=candidates,
            counts=self._met(candidates),
            log_alpha=log_alpha,
        )
        rules = run.step(
            "association/rules/negative/rules",
            rare=rare,
            tails=run.step("association/measures/statistics/fisher", tables=rare),
            log_alpha=log_alpha,
            min_confidence=self._least,
            **self._constrained,
        )
        return self._within_limit("negative", rules, self.options.max_rules)

    def _met(self, candidates: Table) -> Table | Sql:
        run, items = self.run, self.lattice.items.rows
        if 0 < items**2 <= DENSE_KEY_LIMIT:
            every_pair = pair_counts(run, measured(run, self.lists, 1, items, items), min_count=1)
            return run.subquery("core/union_all", tables=every_pair)
        is_small = self.lists.rows < SMALL_TABLE
        return run.step(
            "association/rules/negative/met",
            lists=self.lists,
            is_small=is_small,
            candidates=candidates,
            width=items,
        )

    @property
    def _least(self) -> dict[str, int]:
        return self.options.minimum_confidence(self.lattice.baskets.count, is_ranked=False)

    @property
    def _constrained(self) -> dict[str, object]:
        return {"sides": self.sides, "required": self.constraints and self.constraints.required}

    def _candidates(self, kind: str, **values: object) -> Table:
        room = max(self.options.max_rules, MAX_RULES)
        candidates = self.run.step(
            f"association/rules/{_FOLDERS[kind]}/candidates",
            min_confidence=self._least,
            most=room + 1,
            **self._constrained,
            **values,
        )
        return self._within_limit(kind, candidates, room, "would have to be tested")

    def _within_limit(self, kind: str, rules: Table, room: int, verb: str = "pass") -> Table:
        if rules.rows > room:
            raise too_many(self.run, self.lattice, [rules], f"more than {room:,} --{kind} rules {verb}")
        return rules
