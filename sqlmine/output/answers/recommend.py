"""The recommendations for one basket, in words."""

from sqlmine.association.recommend.basket import Recommendations
from sqlmine.association.recommend.kind import RECOMMENDATIONS
from sqlmine.core.errors import listed
from sqlmine.core.formatting import Listing, printable
from sqlmine.output.answer import Answer
from sqlmine.output.cells import Record, format_cell

_MEASURES = ("count", "confidence", "lift")


def answer(found: Recommendations) -> Answer:
    unknown = listed(list(map(repr, found.infrequent)))
    notes = [f"Not among the frequent items of {found.model}: {unknown}."] if found.infrequent else []
    summary = {
        "command": "recommend",
        "model": found.model,
        "basket": found.basket,
        "recommendations": found.rows,
        "notes": notes,
    }
    if not found.rows:
        return Answer(summary, [f"No rule of {found.model} has an item to add to this basket.", *notes])
    listing = Listing(
        f"Best by {found.by.replace('_', ' ')}", ["item", "rule"], _MEASURES, list(map(_cells, found.rows))
    )
    return Answer(
        summary, [f"Next items for {', '.join(found.basket)}, from {found.model}.", *notes], [listing]
    )


def _cells(row: Record) -> list[str]:
    names = dict.fromkeys(map(printable, (row["item"], row.get("label", row["item"]))))
    left, right, *measures = (
        format_cell(RECOMMENDATIONS, row, column) for column in ("antecedent", "consequent", *_MEASURES)
    )
    return [" ".join(names), f"{left} => {right}" if row["antecedent"] else "(best-seller)", *measures]
