"""Game time, as people type it and read it."""

import re
from decimal import Decimal

from woundbook.authoring import count, quote

MINUTE, HOUR, DAY = 60, 3_600, 86_400
LONGEST_WAIT = 3_650 * DAY

_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "wk", "wks", "week", "weeks"), 7 * DAY),
}
_PART = re.compile(r"([0-9]+(?:\.[0-9]+)?) ?([a-z]+)(?:,? (?:and )?|,)?")


def seconds_in(text: str) -> int:
    """Raises ValueError unless every number has a unit."""
    parts = _PART.findall(text.lower())
    if _PART.sub("", text.lower()) or any(unit not in _UNITS for _, unit in parts):
        raise ValueError(
            f"{quote(text)} should be like 30 min, 5 days or 1h 30m; "
            "the units are seconds, minutes, hours, days and weeks"
        )
    seconds = round(sum(Decimal(number) * _UNITS[unit] for number, unit in parts))
    if seconds > LONGEST_WAIT:
        raise ValueError(f"is over the limit of {LONGEST_WAIT // DAY:,} days")
    return seconds


def span(seconds: int) -> str:
    parts = []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        number, seconds = divmod(seconds, size)
        parts += [count(number, unit)] if number else []
    return " ".join(parts) or "no time"


def moment(elapsed: int) -> str:
    return f"day {elapsed // DAY + 1}, {elapsed % DAY // HOUR:02}:{elapsed % HOUR // MINUTE:02}"
