"""Limits on an imported file, each far above a real bestiary."""

from woundbook.core.errors import InvalidInput

MOST_BYTES = 20_000_000
"""The size of a file and, for a workbook, of what it unpacks to."""
MOST_BYTES_IN_ALL = 100_000_000
"""Of all the files of one import."""
MOST_CELLS = 2_000_000
MOST_COLUMNS = 1_000


def check_size(size: int, how: str = "", most: int = MOST_BYTES) -> None:
    if size > most:
        raise InvalidInput(f"is over the limit of {most // 1_000_000} MB {how}".strip())


def check_count(number: int, what: str, most: int) -> None:
    if number > most:
        raise InvalidInput(f"is over the limit of {most:,} {what}")
