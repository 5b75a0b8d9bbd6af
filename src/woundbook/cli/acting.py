"""The first place of the flags that every action takes."""

from woundbook.lines.front_end import Playing

__all__ = ["Playing"]
