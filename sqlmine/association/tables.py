"""The tables and views that `itemsets` and `rules` publish, with the comments on their columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from sqlmine.association.itemsets.lattice import Lattice, lacking_counts
from sqlmine.association.itemsets.levels import Level
from sqlmine.core.quoting import Name, Sql, Table
from sqlmine.steps import Run
from sqlmine.store.publish import Destination, Part

_FREQUENCY = {
    "count": "How many baskets hold all of the items.",
    "support": "count, as a share of all baskets.",
}
_METRICS = {
    "all_confidence": "support over the largest support of one item: the confidence of its weakest rule.",
    "collective_strength": "How much more often than by chance a basket holds all or none of the items; "
    "1 is chance. NULL for one item, or if every basket holds them all.",
    "is_closed": "No superset has the same count. NULL where not all supersets were searched.",
    "is_maximal": "No superset is frequent. NULL where not all supersets were searched.",
}
_SEGMENT = {"segment": "The group of baskets that this row is about."}
_SEGMENTS = {
    **_SEGMENT,
    "baskets": "How many baskets it has.",
    "min_count": "In how many of them an itemset must be.",
    "is_mined": "It has at least --min-segment-baskets.",
}
_DETAILS = {
    "item": "An item, or a category as the rules spell it.",
    "label": "Its most frequent label, or else its code.",
    "level": "For a category, the column that it is from.",
    "categories": "Those that it is in, narrowest first.",
}
_ON_THE_RIGHT = "The items on the right (then), ascending."
# By part, what it holds and what its consequent means.
_RULE_TABLES = {
    "rules": ("Association rules.", _ON_THE_RIGHT),
    "rule_metrics": ("Association rules and their further measures.", _ON_THE_RIGHT),
    "either_rules": ("Rules with two alternatives.", "Two items, of which a basket holds one or both."),
    "negative_rules": (
        "Items that avoid each other.",
        "The item that a basket lacks, as the measures count it.",
    ),
}


@dataclass
class Parts:
    run: Run
    destination: Destination
    named: Table
    segments: Table | None
    is_labelled: bool
    added: list[Part] = field(default_factory=list)

    def _add(
        self, suffix: str, description: str, columns: Mapping[str, str], select: Sql, *, is_view: bool = False
    ) -> None:
        segment = _SEGMENT if self.segments else {}
        self.added.append(Part(suffix, description, {**segment, **columns}, select, is_view))

    @property
    def _itemsets(self) -> dict[str, str]:
        labels = {"labels": "The labels of the items, in their order."} if self.is_labelled else {}
        return {"items": "The items, ascending.", **labels, "size": "How many items.", **_FREQUENCY}

    @property
    def _names(self) -> list[Name]:
        return [
            Name(name)
            for name in (*["segment"] * bool(self.segments), "items", *["labels"] * self.is_labelled)
        ]

    def add_plain_itemsets(self) -> None:
        select = self.run.select("association/tables/itemsets", itemsets=self.named, names=self._names)
        self._add("itemsets", "Frequent itemsets.", self._itemsets, select)

    def add_measured_itemsets(self, lattice: Lattice, max_size: int | None, *, is_narrowed: bool) -> None:
        run, levels = self.run, lattice.levels
        lacking = lacking_counts(run, levels, lattice.subsets)
        metrics = run.select(
            "association/tables/itemset_metrics",
            itemsets=self.named,
            subsets=lattice.subsets,
            lacking=[(table, level.next_id) for table, level in zip(lacking, levels, strict=True)],
            names=self._names,
            unsearched_size=max_size,
            is_narrowed=is_narrowed,
        )
        self._add(
            "itemset_metrics", "Frequent itemsets and their measures.", self._itemsets | _METRICS, metrics
        )
        # On a server it is always a table, so that a rerun never has to turn one into the other.
        if not run.engine.is_local:
            self.add_plain_itemsets()
            return
        view = run.select(
            "core/columns",
            table=self.destination.neighbour(run.engine, "itemset_metrics"),
            columns=[*self._names, *map(Name, ("size", *_FREQUENCY))],
        )
        self._add("itemsets", "Frequent itemsets.", self._itemsets, view, is_view=True)

    def add_levels(self, levels: Sequence[Level]) -> None:
        itemsets = self.destination.neighbour(self.run.engine, "itemsets")
        for size in (level.size for level in levels):
            view = self.run.select(
                "association/tables/level_view",
                itemsets=itemsets,
                size=size,
                is_segmented=bool(self.segments),
            )
            columns = _item_columns(size) | _FREQUENCY
            self._add(f"l{size}", f"Frequent itemsets of size {size}.", columns, view, is_view=True)

    def add_candidates(self, by_size: Mapping[int, Table], items: Table) -> None:
        for size, table in by_size.items():
            select = self.run.select(
                "association/tables/candidates",
                candidates=table,
                items=items,
                size=size,
                is_segmented=bool(self.segments),
            )
            self._add(
                f"c{size}", f"Candidates of size {size} that the prune left.", _item_columns(size), select
            )

    def add_rules(self, suffix: str, rules: Sequence[Table], measures: Mapping[str, str]) -> None:
        description, consequent = _RULE_TABLES[suffix]
        sides = {"antecedent": "The items on the left (if), ascending.", "consequent": consequent}
        labels = {
            f"{side}_labels": f"The labels of the {side}, in its order." for side in sides if self.is_labelled
        }
        select = self.run.select(
            "association/tables/rules",
            rules=rules,
            itemsets=self.named,
            is_segmented=bool(self.segments),
            is_labelled=self.is_labelled,
            has_alternative=suffix == "either_rules",
            measures=list(map(Sql, measures)),
        )
        self._add(suffix, description, {**sides, **labels, **measures}, select)

    def add_descriptions(self, details: Table | None) -> None:
        if self.segments:
            select = self.run.select("association/tables/segments", segments=self.segments)
            self._add("segments", "The groups of baskets.", _SEGMENTS, select)
        if details:
            select = self.run.select("core/union_all", tables=[details])
            self.added.append(Part("item_details", "Labels and categories.", _DETAILS, select))


def _item_columns(size: int) -> dict[str, str]:
    return {f"item_{place}": f"Item {place} of {size}, in ascending order." for place in range(1, size + 1)}
