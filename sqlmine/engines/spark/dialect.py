"""Names and quoting on Spark."""

import re
from dataclasses import dataclass

from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Dialect


@dataclass(frozen=True)
class SparkDialect(Dialect):
    identifier_mark = "`"

    def literal(self, text: str) -> str:
        # The brace is escaped because a session may expand ${x} even inside a string.
        escaped = super().literal(text)[1:-1].replace("''", "'")
        return "'" + re.sub(r"[\\']|(?<=\$)\{", r"\\\g<0>", escaped) + "'"

    def require_table_name(self, name: str) -> None:
        if not re.fullmatch(r"\w+", name, re.ASCII):
            raise InputError(
                f"Spark allows only letters, digits and _ in a table's name, not {name!r}: set --into"
            )

    def folded(self, name: str) -> str:
        return name.lower()
