"""The rows of the tables and views that `itemsets` and `rules` publish."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlmine.association import kind
from sqlmine.association.itemsets.lattice import Lattice, absent_counts
from sqlmine.association.itemsets.levels import Level
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.engines.base import Capability
from sqlmine.steps import Run
from sqlmine.store.destination import Destination
from sqlmine.store.kinds import NewTable, Part


@dataclass
class ResultTables:
    run: Run
    destination: Destination
    decoded: Table
    segments: Table | None
    is_labelled: bool
    added: list[NewTable] = field(default_factory=list)

    def _add(
        self, part: Part, select: Sql, measures: Sequence[str] | None = None, *, is_view: bool = False
    ) -> None:
        """Of a table of rules, only `measures` are there."""
        absent = [*kind.SEGMENT] * (not self.segments) + ["labels", *kind.SIDE_LABELS] * (
            not self.is_labelled
        )
        declared = (
            part.columns if measures is None else [*kind.SEGMENT, *kind.SIDES, *kind.SIDE_LABELS, *measures]
        )
        self.added.append(
            part.filled(select, [name for name in declared if name not in absent], is_view=is_view)
        )

    @property
    def _names(self) -> list[Name]:
        return [
            Name(name)
            for name in (*["segment"] * bool(self.segments), "items", *["labels"] * self.is_labelled)
        ]

    def add_plain_itemsets(self) -> None:
        select = self.run.select("association/tables/itemsets", itemsets=self.decoded, names=self._names)
        self._add(kind.ITEMSETS, select)

    def add_measured_itemsets(self, lattice: Lattice, max_size: int | None, *, is_narrowed: bool) -> None:
        run, levels = self.run, lattice.levels
        absent = absent_counts(run, levels, lattice.subsets)
        metrics = run.select(
            "association/tables/itemset_metrics",
            itemsets=self.decoded,
            subsets=lattice.subsets,
            absent_counts=[(table, level.next_id) for table, level in zip(absent, levels, strict=True)],
            names=self._names,
            unsearched_size=max_size,
            is_narrowed=is_narrowed,
        )
        self._add(kind.ITEMSET_METRICS, metrics)
        # On a server it is always a table, so that a rerun never has to turn one into the other.
        if not run.engine.can(Capability.TABLE_TO_VIEW):
            self.add_plain_itemsets()
            return
        view = run.select(
            "core/columns",
            table=self.destination.neighbour(run.engine, "itemset_metrics"),
            columns=[*self._names, *map(Name, ("size", *kind.FREQUENCY))],
        )
        self._add(kind.ITEMSETS, view, is_view=True)

    def add_levels(self, levels: Sequence[Level]) -> None:
        itemsets = self.destination.neighbour(self.run.engine, "itemsets")
        for size in (level.size for level in levels):
            view = self.run.select(
                "association/tables/level_view",
                itemsets=itemsets,
                size=size,
                is_segmented=bool(self.segments),
            )
            self._add(kind.level_part(size), view, is_view=True)

    def add_candidates(self, by_size: Mapping[int, Table], items: Table) -> None:
        for size, table in by_size.items():
            select = self.run.select(
                "association/tables/candidates",
                candidates=table,
                items=items,
                size=size,
                is_segmented=bool(self.segments),
            )
            self._add(kind.candidates_part(size), select)

    def add_rules(self, part: Part, rules: Sequence[Table], measures: Sequence[str]) -> None:
        select = self.run.select(
            "association/tables/rules",
            rules=rules,
            itemsets=self.decoded,
            is_segmented=bool(self.segments),
            is_labelled=self.is_labelled,
            has_alternative=part is kind.EITHER_RULES,
            measures=list(map(Sql, measures)),
        )
        self._add(part, select, measures)

    def add_descriptions(self, details: Table | None) -> None:
        if self.segments:
            select = self.run.select("association/tables/segments", segments=self.segments)
            self._add(kind.SEGMENTS, select)
        if details:
            select = self.run.select("core/union_all", tables=[details])
            self._add(kind.ITEM_DETAILS, select)
