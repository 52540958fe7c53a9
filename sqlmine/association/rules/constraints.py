"""`--antecedent`, `--consequent` and `--containing`."""

from dataclasses import dataclass
from typing import Any

from sqlmine.association.baskets.encode import Baskets, entries_of
from sqlmine.association.baskets.products import as_codes
from sqlmine.association.itemsets.lattice import Lattice
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.errors import flag, not_found
from sqlmine.core.quoting import Name, Sql, Table, Text
from sqlmine.steps import Run

_OPTIONS = ("antecedent", "consequent", "containing")
_MAX_SUGGESTED_FROM = 10_000


@dataclass(frozen=True)
class ItemConstraints:
    """Where each item may stand (association/rules/constraints/roles). `required` counts --containing."""

    roles: Table
    required: int
    restricts_antecedent: bool
    restricts_consequent: bool

    def narrowed(self, run: Run, baskets: Baskets, items: Table) -> Table:
        """Without the items that no wanted rule can hold, which makes the whole search smaller."""
        return run.step(
            "association/rules/constraints/partners",
            entries=entries_of(run, baskets, items),
            items=items,
            roles=self.roles,
            required=self.required,
            restricts_antecedent=self.restricts_antecedent,
            restricts_consequent=self.restricts_consequent,
        )

    def on_rules(self, run: Run, lattice: Lattice) -> "RuleConstraints":
        sides = run.step(
            "association/rules/constraints/sides", subsets=lattice.subsets, l1=lattice.l1, roles=self.roles
        )
        return RuleConstraints(run, self, sides)


@dataclass(frozen=True)
class RuleConstraints:
    """Where each frequent itemset may stand, as association/rules/constraints/sides."""

    run: Run
    items: ItemConstraints
    sides: Table

    def met_by(self, rules: Table | Sql, limit: int | None = None, *, may_grow: bool = False) -> Table:
        """The rules that meet them; with `may_grow`, also those that can grow into one that does."""
        return self.run.step(
            "association/rules/constraints/rules",
            rules=rules,
            may_grow=may_grow,
            limit=limit,
            **template_values(self),
        )


def template_values(constraints: RuleConstraints | None) -> dict[str, Any]:
    """What a template takes to apply the constraints, if there are any."""
    return {
        "sides": constraints and constraints.sides,
        "required": constraints and constraints.items.required,
    }


def constraints_on(
    run: Run, baskets: Baskets, items: Table, details: Table | None, options: RuleOptions
) -> ItemConstraints | None:
    given = {
        option: list(dict.fromkeys(as_codes(run, details, getattr(options, option)))) for option in _OPTIONS
    }
    if not any(given.values()):
        return None
    require_known(run, baskets, items, given)
    texts = {option: [Text(name) for name in names] for option, names in given.items()}
    roles = run.step("association/rules/constraints/roles", items=items, **texts)
    return ItemConstraints(
        roles, len(given["containing"]), bool(given["antecedent"]), bool(given["consequent"])
    )


def require_known(run: Run, baskets: Baskets, items: Table, given: dict[str, list[str]]) -> None:
    """A misspelt item must not replace a result with an empty one."""
    absent = {name for names in given.values() for name in names}
    # The frequent items are few, and usually settle it.
    for rows in (items, baskets.taxonomy or baskets.rows):
        if absent:
            column = Name("name" if rows == baskets.taxonomy else "item")
            texts = [Text(name) for name in sorted(absent)]
            present = run.fetch("association/baskets/items_present", rows=rows, column=column, items=texts)
            absent -= {name for (name,) in present}
    for option, names in given.items():
        missing = [name for name in names if name in absent]
        if missing and (option == "containing" or missing == names):
            known = run.fetch(
                "association/rules/constraints/commonest", items=items, limit=_MAX_SUGGESTED_FROM
            )
            problem = f"{flag(option)} {missing[0]!r} is not among the items"
            raise not_found(problem, missing[0], "Frequent items", [name for (name,) in known])
        run.notes += [f"{flag(option)} {name!r} is not among the items." for name in missing]
