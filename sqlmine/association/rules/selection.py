"""Which of the confident rules are kept, and what is measured of them."""

from collections.abc import Sequence

from sqlmine.association.measures import definitions as measures
from sqlmine.association.measures.annotations import ANNOTATIONS, Annotation, Annotator
from sqlmine.association.rules.constraints import Constraints
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.quoting import Name, Sql, Table

_SEARCH_COLUMNS = (
    *("antecedent", "consequent", "itemset", "last_item"),
    *("count", "antecedent_count", "consequent_count", "root", "baskets"),
)


class Selection:
    """Rules come a size of consequent at a time. Costly measures wait for the rules that are left."""

    def __init__(
        self,
        annotator: Annotator,
        constraints: Constraints | None,
        options: RuleOptions,
    ) -> None:
        self._run, self._lattice, self._annotator = annotator.run, annotator.lattice, annotator
        self._options, self._constraints = options, constraints
        self._min_lift = options.minimum_lift(self._lattice.baskets.count)
        self.sides: Table | None = None
        if constraints:
            self.sides = self._run.step(
                "association/rules/constraints/sides",
                subsets=self._lattice.subsets,
                singles=self._lattice.singles,
                roles=constraints.roles,
            )
        self._deciding = _annotations_for(
            {options.measure}
            | ({"p_adjusted"} if options.significant is not None else set())
            | ({"is_redundant"} if options.non_redundant else set())
        )
        self._is_bounded = options.measure in measures.BOUNDED
        self._kept: list[Table] = []
        self.allowed: list[Table] = []
        # By option, how many rules it left out.
        self.left_out: dict[str, int] = {}

    @property
    def shown(self) -> list[str]:
        """The measures of NAME_rules."""
        evidence = self._annotator.evidence
        money, customers = (
            (measures.MONEY if evidence.spending else {}),
            (measures.CUSTOMERS if evidence.buyers else {}),
        )
        return [*measures.BASIC, *money, *customers]

    @property
    def keeps_all(self) -> bool:
        return not (self._constraints or self._min_lift or self._decides_late or self._is_bounded)

    @property
    def _decides_late(self) -> bool:
        return bool(self._deciding or self._options.top) and not self._is_bounded

    @property
    def sure_to_keep(self) -> int:
        return 0 if self._options.top or self._deciding else sum(table.rows for table in self._kept)

    def confident(self, template: str, most: int, **values: object) -> Table:
        """Store the rules of `template` that the constraints may want, or may want to grow."""
        if not self._constraints:
            return self._run.step(template, most=most, **values)
        return self.constrained(self._run.subquery(template, most=None, **values), most, may_grow=True)

    def constrained(self, rules: Table | Sql, most: int | None = None, *, may_grow: bool = False) -> Table:
        required = self._constraints.required if self._constraints else 0
        return self._run.step(
            "association/rules/constraints/rules",
            rules=rules,
            sides=self.sides,
            required=required,
            may_grow=may_grow,
            most=most,
        )

    def offer(self, confident: Table) -> Table:
        """Take in the rules of one round, and return those that are worth growing."""
        run, rules = self._run, confident
        if self._constraints and self._constraints.restricts_antecedent:
            rules = self.constrained(rules)
        self.allowed.append(rules)
        if self._min_lift:
            rules = run.step("association/rules/lifted", rules=rules, min_lift=self._min_lift)
        if not self._is_bounded:
            self._kept.append(rules)
            return confident
        self._kept = [self._best([*self._kept, self._tested(rules)])]
        return run.step(
            "association/rules/top_k/promising", rules=confident, best=self._kept[0], **self._ranking
        )

    def finished(self) -> list[Table]:
        if self._decides_late:
            tested = self._tested(self._together())
            self._kept = [self._best([tested]) if self._options.top else tested]
        return self._kept

    def measured(self) -> list[Table]:
        wanted = {*self.shown, *(measures.METRICS if self._options.writes_metrics else ())}
        for annotation in _annotations_for(wanted):
            if annotation not in self._deciding:
                self._kept = [annotation.add(self._annotator, self._together())]
        return self._kept

    def _together(self) -> Table:
        return self._kept[0] if len(self._kept) == 1 else self._run.step("core/union_all", tables=self._kept)

    def _tested(self, rules: Table) -> Table:
        for annotation in self._deciding:
            rules = annotation.add(self._annotator, rules)
            if "p_adjusted" in annotation.measures and self._options.significant is not None:
                rules = self._passing(rules, "--significant", self._options.log_alpha)
            if "is_redundant" in annotation.measures:
                rules = self._passing(rules, "--non-redundant", None)
        return rules

    def _passing(self, rules: Table, option: str, log_alpha: float | None) -> Table:
        passing = self._run.step("association/measures/passing", rules=rules, log_alpha=log_alpha)
        self.left_out[option] = self.left_out.get(option, 0) + rules.rows - passing.rows
        return passing

    @property
    def _ranking(self) -> dict[str, object]:
        return {"by": Sql(self._options.measure or ""), "top": self._options.top}

    def _best(self, rules: Sequence[Table]) -> Table:
        columns = [*_SEARCH_COLUMNS, *(name for annotation in self._deciding for name in annotation.columns)]
        return self._run.step(
            "association/rules/top_k/best",
            rules=rules,
            itemsets=self._lattice.named,
            is_text=self._lattice.baskets.has_text_items,
            columns=list(map(Name, columns)),
            **self._ranking,
        )


def _annotations_for(wanted: set[str | None] | set[str]) -> list[Annotation]:
    return [annotation for annotation in ANNOTATIONS if wanted.intersection(annotation.measures)]
