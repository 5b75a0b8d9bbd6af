"""The protocol for a file format that belongs to one game."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from woundbook.core.importing.node import Node


class PendingTerm(NamedTuple):
    """A printed total that was worked out without a field, and grows when that is filled."""

    field: str
    total: str
    times: int = 1


@dataclass
class Imported:
    """One character as a format reads it. The engine checks it, and asks for what is missing."""

    name: str
    sheet: dict[str, Any] = field(default_factory=dict)
    status: dict[str, Any] = field(default_factory=dict)
    """Damage already taken, as fields of the game's `set` action."""
    remarks: list[str] = field(default_factory=list)
    """What was derived or assumed."""
    not_applied: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """The lines of the file that were not understood."""
    source: str = ""
    """Its book or faction, which tells it from another of the same name."""
    wanted: list[str] = field(default_factory=list)
    """Sheet fields that are worth asking for, but keep nobody out."""
    covers: set[str] = field(default_factory=set)
    """The sheet fields that the format has a place for. An update keeps the others."""
    pending: list[PendingTerm] = field(default_factory=list)


class Format(ABC):
    """Recognise JSON with `claims`, or other text with `from_text`. `read` does the rest."""

    title: ClassVar[str]
    """Completes "This file is ...", such as `a ForeSight character from its builder`."""

    def claims(self, document: dict[str, Any]) -> bool:
        """Whether this JSON object is in the format. One such object claims its whole file."""
        return False

    def from_text(self, text: str, read_json: Callable[[bytes], Any]) -> list[Node]:
        """A document for each character, or none if the text is in another format.

        `read_json` is for JSON that the text wraps. It gives None if that is damaged.
        """
        return []

    def entries(self, nodes: list[Node]) -> tuple[list[Node], list[str]]:
        """The documents that are characters, and lines that name the others.

        InvalidInput from here refuses the whole file.
        """
        return nodes, []

    @abstractmethod
    def read(self, entry: Node) -> Imported:
        """InvalidInput from here leaves out only this entry."""
