"""A rule as people write it: `beer, not cheese => honey or jam`."""

import re
from dataclasses import dataclass

from sqlmine.core.errors import InputError

SYNTAX = 'Write it like "beer, not cheese => honey or jam", with an odd name in double quotes'


@dataclass(frozen=True)
class Term:
    item: str
    is_negated: bool

    def __str__(self) -> str:
        is_plain = not re.search(r'^"|^not\s|,|\sor\s|=>|⇒|^\s|\s$', self.item)
        return "not " * self.is_negated + (
            self.item if is_plain else '"' + self.item.replace('"', '""') + '"'
        )


@dataclass(frozen=True)
class Side:
    """A basket fits it if each clause has a term that is true."""

    clauses: list[list[Term]]

    @property
    def items(self) -> list[str]:
        return [term.item for clause in self.clauses for term in clause]

    def __str__(self) -> str:
        return ", ".join(" or ".join(map(str, clause)) for clause in self.clauses)


def parse_rule(text: str) -> tuple[Side, Side]:
    # An item such as income=>50K holds an arrow, but not one between spaces.
    arrow = r"\s=>\s|⇒" if re.search(r"\s=>\s|⇒", text) else "=>"
    term = re.compile(
        rf'\s*(?P<not>not\s+)?(?:"(?P<quoted>(?:[^"]|"")+)"|(?P<bare>[^",\s].*?))\s*?'
        rf"(?P<next>,|\sor\s|{arrow}|\Z)",
        re.DOTALL,
    )
    sides: list[list[list[Term]]] = [[[]]]
    position = 0
    while match := term.match(text, position):
        item = match["bare"] or match["quoted"].replace('""', '"')
        sides[-1][-1].append(Term(item, bool(match["not"])))
        position, separator = match.end(), match["next"].strip()
        if not separator and len(sides) == 2:
            return Side(sides[0]), Side(sides[1])
        if separator == ",":
            sides[-1].append([])
        elif separator not in ("or", ""):
            sides.append([[]])
    raise InputError(f"{text!r} is not a rule, which has items on both sides of one arrow. {SYNTAX}")
