"""A server's address, which shows itself without its secrets."""

import re
from dataclasses import dataclass, field

from sqlmine.core.errors import InputError
from sqlmine.core.redaction import is_address
from sqlmine.engines.registry import ENGINES, one_of


@dataclass(frozen=True, repr=False)
class Address:
    engine: str
    label: str
    secret: str = field(compare=False)

    def __repr__(self) -> str:
        return self.label


def parse_address(text: str) -> Address | None:
    """None for what can only be a file's name. Errors never repeat `text`."""
    # DuckDB's own md:x, ducklake:x and :memory:x are no files either. C:x is one.
    if not is_address(text) and not re.match(r"([A-Za-z][\w+.-]+)?:", text):
        return None
    servers = [spec for spec in ENGINES.values() if spec.address_pattern]
    for spec in servers:
        match = re.fullmatch(spec.address_pattern, text)
        # Where the port should be, anything but digits is likely to be a password that lacks its host.
        if match and not re.search(r":(?!\d*(,|/|$))", re.sub(r"\[.*?\]", "", match["location"])):
            user = f"{match['user']}@" if match["user"] else ""
            return Address(spec.name, f"{text.partition(':')[0]}://{user}{match['location']}", text)
    forms = ["a DuckDB file", *(spec.address_example for spec in servers)]
    raise InputError(
        f"--db takes {one_of(forms)}. "
        "In a password, write @ as %40 and / as %2F. For a file with : or = in its name, begin it with ./"
    )
