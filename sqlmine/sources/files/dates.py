"""The strptime format of a date as people spell it."""

import re

_MONTH = r"(?P<month>[A-Za-z]{3,9})"
_YEAR = r"(?P<year>\d{4}|\d\d)"
# In a format, {0} and {1} are the day and the month, in the order that the column has.
_DATES = (
    (r"\d{4}(?P<a>[-/.])\d\d?(?P=a)\d\d?", "%Y{a}%m{a}%d"),
    (r"\d\d?(?P<a>[-/]|\. ?)\d\d?(?P=a)(?P<year>\d{4})", "{0}{a}{1}{a}{year}"),
    (r"\d\d?(?P<a>/)\d\d?/(?P<year>\d\d)", "{0}{a}{1}{a}{year}"),
    (r"\d\d(?P<a>[-.])\d\d(?P=a)(?P<year>\d\d)", "{0}{a}{1}{a}{year}"),  # but 1.2.10 is a version
    (rf"\d\d?(?P<a>[-/ ]|\. ){_MONTH}(?P<b>[-/ ]|, ){_YEAR}", "%d{a}{month}{b}{year}"),
    (rf"{_MONTH}(?P<a>[- ]|\. )\d\d?(?P<b>[- ]|, ){_YEAR}", "{month}{a}%d{b}{year}"),
)
_TIME = (
    r"(?:(?P<gap>[ T]|, )\d\d?:\d\d(?P<seconds>:\d\d(?P<part>\.\d+)?)?(?P<half> ?[AaPp][Mm])?(?P<utc>Z)?)?"
)
ORDERS = {"dmy": ("%d", "%m"), "mdy": ("%m", "%d")}


def date_format(example: str, order: str) -> str | None:
    """
    >>> date_format("1/31/24 9:05 PM", "mdy")
    '%m/%d/%y %I:%M %p'
    """
    for pattern, form in _DATES:
        if found := re.fullmatch(pattern + _TIME, example):
            parts = found.groupdict("")
            parts["year"] = "%y" if len(parts.get("year", "")) == 2 else "%Y"
            parts["month"] = "%b" if len(parts.get("month", "")) == 3 else "%B"
            return form.format(*ORDERS[order], **parts) + _time_format(parts)
    return None


def _time_format(parts: dict[str, str]) -> str:
    if not parts["gap"]:
        return ""
    hour, half = ("%I", parts["half"][:-2] + "%p") if parts["half"] else ("%H", "")
    seconds = ":%S" * bool(parts["seconds"]) + ".%f" * bool(parts["part"])
    return f"{parts['gap']}{hour}:%M{seconds}{half}{parts['utc']}"
