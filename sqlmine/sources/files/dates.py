"""The strptime format of a date as people write it."""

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
    r"(?:(?P<before_time>[ T]|, )\d\d?:\d\d(?P<seconds>:\d\d(?P<fraction>\.\d+)?)?"
    r"(?P<am_pm> ?[AaPp][Mm])?(?P<utc>Z)?)?"
)
ORDERS = {"dmy": ("%d", "%m"), "mdy": ("%m", "%d")}


def date_format(example: str, order: str) -> str | None:
    """
    >>> date_format("1/31/24 9:05 PM", "mdy")
    '%m/%d/%y %I:%M %p'
    """
    for pattern, template in _DATES:
        if found := re.fullmatch(pattern + _TIME, example):
            groups = found.groupdict("")
            groups["year"] = "%y" if len(groups.get("year", "")) == 2 else "%Y"
            groups["month"] = "%b" if len(groups.get("month", "")) == 3 else "%B"
            return template.format(*ORDERS[order], **groups) + _time_format(groups)
    return None


def _time_format(groups: dict[str, str]) -> str:
    if not groups["before_time"]:
        return ""
    hour, am_pm = ("%I", groups["am_pm"][:-2] + "%p") if groups["am_pm"] else ("%H", "")
    seconds = ":%S" * bool(groups["seconds"]) + ".%f" * bool(groups["fraction"])
    return f"{groups['before_time']}{hour}:%M{seconds}{am_pm}{groups['utc']}"
