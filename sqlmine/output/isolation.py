"""Names inside other text, marked so that one written right to left cannot reorder its neighbours."""

import re
from html import escape

# Unicode's "first strong isolate" and "pop directional isolate". The report's tables.js reads them too.
_START, _END = "\u2068", "\u2069"
_MARKS = re.compile(f"[{_START}{_END}]")


def isolated(name: str) -> str:
    return _START + unmarked(name) + _END


def unmarked(text: str) -> str:
    return _MARKS.sub("", text)


def isolated_html(text: str) -> str:
    """The text escaped, with each marked name in an element of its own."""
    return re.sub(f"{_START}([^{_START}{_END}]*){_END}", r"<bdi>\1</bdi>", escape(text))
