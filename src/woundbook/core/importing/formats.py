"""The protocol for a file format that belongs to one game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from woundbook.core.importing.node import Node
from woundbook.core.items import Item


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
    gear: list[str] = field(default_factory=list)
    """Names to look up in the campaign's lists."""
    wanted: list[str] = field(default_factory=list)
    """Sheet fields that are worth asking for, but keep nobody out."""
    covers: set[str] = field(default_factory=set)
    """The sheet fields that the format has a place for. An update keeps the others."""
    pending: list[PendingTerm] = field(default_factory=list)


class ImportedItem(NamedTuple):
    """One entry for the campaign's lists, as a format reads it."""

    item: Item
    remarks: Sequence[str] = ()
    not_applied: Sequence[str] = ()


class ItemList(NamedTuple):
    """How to read one list's rows, from a spreadsheet or from JSON."""

    name: str
    """Its items' `kind`."""
    needs: str
    """The key that, with `name`, marks a row as one of this list."""
    columns: Mapping[str, str]
    """Each key, with its other headers. All are in lower case, and parted by spaces."""
    ignored: str
    """Headers that belong to such a list, but give nothing."""
    read: Callable[[Node], ImportedItem]
    """Is given a row by its keys. InvalidInput leaves out only that row."""

    def key_of(self, header: str) -> str:
        """Empty for a header that is not this list's."""
        if header in self.columns or header in self.ignored.split():
            return header
        return next((key for key, others in self.columns.items() if header in others.split()), "")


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
        """The documents that are characters or items, and lines that name the others.

        InvalidInput from here refuses the whole file.
        """
        return nodes, []

    def list_of(self, entry: Node) -> str:
        """The list that this entry is for. Empty for a character."""
        return ""

    @abstractmethod
    def read(self, entry: Node) -> Imported | ImportedItem:
        """InvalidInput from here leaves out only this entry."""
