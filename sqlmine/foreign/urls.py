"""A database's URL as SQLAlchemy spells it, which shows itself without its secrets."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from sqlmine.core.errors import InputError
from sqlmine.core.paths import local_path

_SERVER = re.compile(
    r"(?P<scheme>[A-Za-z][\w+]*)://(?:(?P<user>[^:@/]*)(?::(?P<password>[^@]*))?@)?"
    r"(?P<location>[^@?]*)(?:\?(?P<query>[^@]*))?"
)
_SQLITE = re.compile(r"(?P<scheme>sqlite(?:\+\w+)?):///(?P<location>.+)", re.DOTALL)


@dataclass(frozen=True, repr=False)
class Url:
    scheme: str
    # The host and what follows it, up to the parameters; or SQLite's file.
    location: str
    user: str = ""
    password: str = field(default="", compare=False)
    query: str = field(default="", compare=False)

    @property
    def backend(self) -> str:
        name = self.scheme.partition("+")[0]
        return "postgresql" if name == "postgres" else name

    @property
    def file(self) -> Path | None:
        return Path(self.location) if self.backend == "sqlite" else None

    def with_secrets(self, scheme: str) -> str:
        """For a driver, under the scheme that it knows."""
        password = f":{quote(unquote(self.password), safe='')}" if self.password else ""
        return self._written(scheme, password) + (f"?{self.query}" if self.query else "")

    def _written(self, scheme: str, password: str = "") -> str:
        login = f"{self.user}{password}@" if self.user or password else ""
        return f"{scheme}://{'/' if self.file else login}{self.location}"

    def __repr__(self) -> str:
        return self._written(self.scheme)


def parse_url(text: str, option: str) -> Url:
    """Errors never repeat `text`."""
    if match := _SQLITE.fullmatch(text):
        return Url(match["scheme"], str(local_path(match["location"], option)))
    if text.startswith("sc://"):
        raise InputError(f"{option} takes no Spark server: give that as --db, and mine there")
    match = None if text.startswith("sqlite") else _SERVER.fullmatch(text)
    # Where the port should be, anything but digits is likely to be a password that lacks its host.
    if not match or re.search(r":(?!\d*(,|/|$))", re.sub(r"\[.*?\]", "", match["location"])):
        raise InputError(
            f"{option} takes a URL such as mysql://USER:PASSWORD@HOST/DATABASE or sqlite:///FILE. "
            "Except before the host, write @ as %40"
        )
    return Url(**{name: part or "" for name, part in match.groupdict().items()})


def library_of(thing: object) -> str | None:
    """Which of the libraries that reach a database made it. None of them is imported to find out."""
    packages = {kind.__module__.partition(".")[0] for kind in type(thing).__mro__}
    return next((name for name in ("adbc_driver_manager", "sqlalchemy", "pyspark") if name in packages), None)
