"""A character's id, and how it is mentioned in a step's text."""

import re
from functools import lru_cache
from typing import Self

from pydantic_core import CoreSchema, core_schema


class Who(str):
    """A character's id, which survives a new name.

    Put into a step's text, it marks a mention: the reader sees the name, and the step knows whom it
    names. So rules never see a name, and cannot give a hidden one away.
    """

    __slots__ = ()

    @classmethod
    def numbered(cls, number: int) -> Self:
        return cls(f"\x02{number}\x03")

    @property
    def number(self) -> int:
        return int(self[1:-1])

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, _handler: object) -> CoreSchema:
        """Lets a stored value hold ids, and checks their form when it is read."""
        text = core_schema.str_schema(pattern=f"^{MENTION.pattern}$")
        return core_schema.no_info_after_validator_function(cls, text)


TABLE = Who.numbered(0)
"""Stands for the table itself, whose state is what all share."""

MENTION = re.compile("\x02[0-9]+\x03")


@lru_cache(maxsize=4096)
def mentions(text: str) -> tuple[Who, ...]:
    return tuple(map(Who, dict.fromkeys(MENTION.findall(text))))
