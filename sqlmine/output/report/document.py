"""The page's text: its markup, styles, scripts and data in one file."""

import base64
import hashlib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup

from sqlmine.core.formatting import agreeing, counted, measure, quantity, share
from sqlmine.output.isolation import isolated_html

_SCRIPTS = ("search.js", "sparkline.js", "tables.js", "charts.js", "curves.js", "network.js", "page.js")


def as_document(contents: Mapping[str, Any]) -> str:
    assets = files(__package__) / "assets"
    scripts = [(assets / name).read_text(encoding="utf-8") for name in _SCRIPTS]
    if contents["has_charts"]:
        from plotly.offline import get_plotlyjs

        scripts.insert(0, get_plotlyjs().replace("\r\n", "\n"))  # as a browser will, before it hashes
    # Apart from the environment for SQL, which must not escape.
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "assets"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"share": share, "measure": measure, "quantity": quantity, "counted": counted}
    environment.filters |= {"agreeing": agreeing, "isolated": lambda text: Markup(isolated_html(text))}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    return environment.get_template("page.html").render(
        contents, scripts=list(map(Markup, scripts)), policy=_policy(scripts)
    )


def _policy(scripts: list[str]) -> str:
    """The browser is to run these scripts and no other, and to fetch nothing."""
    digests = (base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts)
    allowed = " ".join(f"'sha256-{digest}'" for digest in digests)
    return f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data: blob:"
