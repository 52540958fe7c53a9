"""A server's address, which shows itself without its secrets."""

import re
from dataclasses import dataclass, field
from typing import Literal

from sqlmine.core.errors import InputError
from sqlmine.core.redaction import is_address

_SHAPES = {
    "postgres": r"postgres(?:ql)?://(?:(?P<user>[^:@/]*)(?::[^@/]*)?@)?(?P<place>[^@/?]*(?:/[^@?]*)?)(?:\?[^@]*)?",
    "spark": r"sc://(?P<user>)(?P<place>[^@/;]+)(?:/.*)?",
}


@dataclass(frozen=True, repr=False)
class Address:
    server: Literal["postgres", "spark"]
    label: str
    secret: str = field(compare=False)

    def __repr__(self) -> str:
        return self.label


def parse_address(text: str) -> Address | None:
    """None for what can only be a file's name. Errors never repeat `text`."""
    # DuckDB's own md:x, ducklake:x and :memory:x are no files either. C:x is one.
    if not is_address(text) and not re.match(r"([A-Za-z][\w+.-]+)?:", text):
        return None
    for server in ("postgres", "spark"):
        match = re.fullmatch(_SHAPES[server], text)
        # Where the port should be, anything but digits is likely to be a password that lacks its host.
        if match and not re.search(r":(?!\d*(,|/|$))", re.sub(r"\[.*?\]", "", match["place"])):
            user = f"{match['user']}@" if match["user"] else ""
            return Address(server, f"{text.partition(':')[0]}://{user}{match['place']}", text)
    raise InputError(
        "--db takes a DuckDB file, postgresql://USER:PASSWORD@HOST:PORT/DATABASE or sc://HOST:PORT. "
        "In a password, write @ as %40 and / as %2F. For a file with : or = in its name, begin it with ./"
    )
