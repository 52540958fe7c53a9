"""The analysis options that leave itemsets out while the levels are counted."""

from collections.abc import Sequence

from sqlmine.association.baskets.encode import Baskets, entries_of
from sqlmine.association.itemsets.levels import Level
from sqlmine.association.rules.options import RuleOptions
from sqlmine.core.quoting import Sql, Table
from sqlmine.steps import Run


class ItemsetSieve:
    """`top_by_count` are the options of a run that wants only its most frequent confident rules."""

    def __init__(self, run: Run, baskets: Baskets, items: Table, top_by_count: RuleOptions | None) -> None:
        self._run, self._baskets, self._top_by_count = run, baskets, top_by_count
        self._related = baskets.lineage and run.step(
            "association/baskets/products/related", ids=entries_of(run, baskets, items)["ids"]
        )
        self.floors: Table | None = None

    @property
    def leaves_out_frequent(self) -> bool:
        """It does so now, or may once the pairs are counted."""
        return bool(self._related or self.floors or self._top_by_count)

    def sifted(self, counts: list[Table | Sql], levels: Sequence[Level]) -> list[Table | Sql]:
        run, singles = self._run, levels[0].table
        shared = {"previous": levels[-1].table, "singles": singles, "related": self._related}
        if options := self._top_by_count:
            pairs = run.step("association/itemsets/sifted", counts=counts, floors=None, **shared)
            least = options.minimum_confidence(self._baskets.count)
            floors = run.step(
                "association/rules/top_k/floors",
                pairs=pairs,
                singles=singles,
                min_confidence=least,
                top=options.top,
            )
            counts, self.floors, self._top_by_count = [pairs], floors if floors.rows else None, None
        if not self._baskets.segments and not self.leaves_out_frequent:
            return counts
        return [run.subquery("association/itemsets/sifted", counts=counts, floors=self.floors, **shared)]
