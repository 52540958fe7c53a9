"""`--antecedent`, `--consequent` and `--containing`."""

from dataclasses import dataclass

from sqlmine.association.baskets.encode import Baskets, entries_of
from sqlmine.association.baskets.products import as_codes
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.errors import flag, not_found
from sqlmine.core.quoting import Name, Table, Text
from sqlmine.steps import Run

_OPTIONS = ("antecedent", "consequent", "containing")
_MOST_SUGGESTED_FROM = 10_000


@dataclass(frozen=True)
class Constraints:
    """`roles` is in the form of association/rules/constraints/roles, and `required` is how many items a rule must hold."""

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


def constraints_on(
    run: Run, baskets: Baskets, items: Table, details: Table | None, options: RuleOptions
) -> Constraints | None:
    named = {
        option: list(dict.fromkeys(as_codes(run, details, getattr(options, option)))) for option in _OPTIONS
    }
    if not any(named.values()):
        return None
    _require_known(run, baskets, items, named)
    texts = {option: [Text(name) for name in names] for option, names in named.items()}
    roles = run.step("association/rules/constraints/roles", items=items, **texts)
    return Constraints(roles, len(named["containing"]), bool(named["antecedent"]), bool(named["consequent"]))


def _require_known(run: Run, baskets: Baskets, items: Table, named: dict[str, list[str]]) -> None:
    """A misspelt item must not replace a result with an empty one."""
    absent = {name for names in named.values() for name in names}
    # The frequent items are few, and usually settle it.
    for rows in (items, baskets.lineage or baskets.rows):
        if absent:
            column = Name("name" if rows == baskets.lineage else "item")
            texts = [Text(name) for name in sorted(absent)]
            present = run.fetch("association/baskets/items_present", rows=rows, column=column, items=texts)
            absent -= {name for (name,) in present}
    for option, names in named.items():
        missing = [name for name in names if name in absent]
        if missing and (option == "containing" or missing == names):
            known = run.fetch(
                "association/rules/constraints/commonest", items=items, most=_MOST_SUGGESTED_FROM
            )
            problem = f"{flag(option)} {missing[0]!r} is not among the items"
            raise not_found(problem, missing[0], "Frequent items", [name for (name,) in known])
        run.notes += [f"{flag(option)} {name!r} is not among the items." for name in missing]
