"""The rows of a part that can say each of them in a sentence."""

from dataclasses import dataclass

from sqlmine.core.formatting import printable
from sqlmine.output.cells import Record, item_names, segment_of, told_apart
from sqlmine.output.isolation import isolated
from sqlmine.output.page import Page


@dataclass(frozen=True)
class Sentence:
    """The names in `text` are isolated."""

    number: int
    text: str
    row: Record


@dataclass(frozen=True)
class Sentences:
    title: str
    entries: list[Sentence]


def sentences_of(page: Page) -> list[Sentence]:
    part = page.query.part
    assert part.sentence
    found = []
    for row in told_apart(part, page.rows):
        names = list(map(isolated, item_names(part, row, "items")))
        segment = {"segment": isolated(segment_of(row) or "")} if "segment" in row else {}
        found.append(Sentence(row["rank"], printable(part.sentence({**row, **segment}, names)), row))
    return found
