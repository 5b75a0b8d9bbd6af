"""Help for a person who types a line in a game's own language, such as a weapon's."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

Completion = tuple[str, str, str]
"""The whole line as it would become, a label for that, and what it means."""


class LineEditor(NamedTuple):
    """For a field that holds one such line, or a mapping of names to them."""

    example: str
    read: Callable[[str], str]
    """What a line comes to, in plain words. Raises ValueError or InvalidInput to say why not."""
    complete: Callable[[str, Mapping[str, Sequence[str]]], Sequence[Completion]] | None = None
    """How a line may go on, given what each field of the sheet lists, such as weapons' names."""
    part: str = ""
    """Where an entry is a model: its field that holds the line. Each other field gets a box."""
