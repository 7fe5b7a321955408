"""Dates and times in their common spellings, as seconds since 1970 in UTC."""

import datetime
import functools
import re

_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: month
    for month, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in (3, 4, None)
}
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DATES = [
    re.compile(_WEEKDAY + spelling, re.A)
    for spelling in (
        r"(?P<year>\d{4})([-/.])(?P<month>\d\d?|[a-z]{3})\2(?P<day>\d\d?)",
        r"(?P<year>[12]\d{3})[-/](?P<month>\d\d)",
        r"(?P<month>\d\d)/(?P<year>[12]\d{3})",
        # With a short year, 1.2.10 is a version and 1-2-10 a code.
        rf"(?=.*/|.*\d{{4}}|.{{8}})(?P<one>\d\d?)([-/.]) ?(?P<other>\d\d?)\2 ?{_YEAR}",
        rf"{_DAY}\.?[-/ ]?{_MONTH},?[-/ ]?{_YEAR}",
        rf"{_MONTH}[-/ ]{_DAY},?[-/ ]{_YEAR}",
        rf"{_MONTH}[- ](?P<year>\d{{4}})",
    )
]
_TIME = re.compile(
    r"(?:^|,? |(?<=\d)t)(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)?"
    r" ?(?:z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?$",
    re.A,
)
_EPOCH = datetime.date(1970, 1, 1)
_CENTURY_TURNS = 69


def seconds(cell: str, day_first: bool) -> float | None:
    """The instant that a trimmed cell spells, if it spells one. A time alone counts from midnight.

    >>> seconds("2 Jan 1970", True), seconds("1/2/1970 1:00 AM", False), seconds("00:01", True)
    (86400.0, 90000.0, 60.0)
    """
    cell = " ".join(cell.lower().split())
    time = _TIME.search(cell)
    date = cell[: time.start()] if time else cell
    days = _days(date, day_first) if date else 0
    if days is None:
        return None
    return (days * 86_400_000_000 + (_microseconds(time) if time else 0)) / 1e6


@functools.lru_cache(maxsize=4096)
def _days(date: str, day_first: bool) -> int | None:
    match = next(filter(None, (spelling.fullmatch(date) for spelling in _DATES)), None)
    if not match:
        return None
    fields = match.groupdict()
    if "one" in fields:
        order = ("day", "month") if day_first else ("month", "day")
        fields.update(zip(order, (fields["one"], fields["other"]), strict=True))
    year = int(fields["year"])
    if len(fields["year"]) == 2:
        year += 2000 if year < _CENTURY_TURNS else 1900
    try:
        month = _MONTHS.get(fields["month"]) or int(fields["month"])
        return (datetime.date(year, month, int(fields.get("day", 1))) - _EPOCH).days
    except ValueError:
        return None


def _microseconds(time: re.Match[str]) -> int:
    hour, minute, second, fraction, half, sign, zone_hours, zone_minutes = time.groups("0")
    hours = int(hour) if half == "0" else int(hour) % 12 + (12 if half == "p" else 0)
    zone = (int(zone_hours) * 60 + int(zone_minutes)) * (-1 if sign == "-" else 1)
    whole = (hours * 60 + int(minute) - zone) * 60 + int(second)
    return whole * 1_000_000 + int(fraction[:6].ljust(6, "0"))
