"""Reading another program's JSON, in which anything may be absent, null or of the wrong type."""

import re
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.words import first_few, quote

_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,9})(\.0*)?")
_MOST_NAMED = 40


class Unreadable(NamedTuple):
    """Stands where a cell or a document holds no usable value. It is an error only if read."""

    why: str


class Node(NamedTuple):
    """A value and the way to it. What is absent reads as empty; a wrong type is InvalidInput."""

    value: Any
    place: str = ""
    """The row or line that the document is on."""
    path: str = ""

    def at(self, path: str) -> "Node":
        """The value under some keys, joined by dots."""
        key, _, rest = path.partition(".")
        mapping = self.value if type(self.value) is dict else self.mapping()
        node = Node(mapping.get(key), self.place, f"{self.path}.{key}" if self.path else key)
        return node.at(rest) if rest else node

    def mapping(self) -> dict[Any, Any]:
        mapping: dict[Any, Any] = self._typed(dict, "a mapping") or {}
        return mapping

    def entries(self) -> dict[str, "Node"]:
        start = f"{self.path}." if self.path else ""
        pairs = self.mapping().items()
        return {
            str(key): Node(value, self.place, start + printable_name(key)) for key, value in pairs
        }

    def items(self) -> list["Node"]:
        values = self._typed(list, "a list") or ()
        return [Node(each, self.place, f"{self.path}[{n}]") for n, each in enumerate(values)]

    def text(self) -> str:
        if isinstance(self.value, str):
            return self.value.strip()
        if isinstance(self.value, int) and not isinstance(self.value, bool):
            return str(self.value)
        return self._typed(str, "text") or ""

    def label(self, otherwise: str = "unnamed") -> str:
        """Its text, safe to print."""
        return printable_name(self.text()) or otherwise

    def flag(self, otherwise: bool = False) -> bool:
        flag = self._typed(bool, "true or false")
        return otherwise if flag is None else bool(flag)

    def number(self) -> int:
        """A whole number, which may be stored as text. 0 if there is none."""
        if self.blank:
            return 0
        number = whole_number(self.value)
        if number is None:
            raise self._wrong(f"a whole number, of at most {limits.NUMBER:,}")
        return number

    def number_or_dash(self) -> int:
        """Like `number`, for a printed table, in which a dash is 0."""
        is_dash = isinstance(self.value, str) and not self.value.strip(" -\u2013\u2014\u2212")
        return 0 if is_dash else self.number()

    @property
    def blank(self) -> bool:
        return self.value is None or self.value == ""

    def placed(self) -> AbstractContextManager[None]:
        """Make errors name its row or line."""
        return within(self.place) if self.place else nullcontext()

    def _typed(self, kind: type, words: str) -> Any:
        if self.blank:
            return None
        if isinstance(self.value, Unreadable):
            raise InvalidInput(self.value.why)
        if not isinstance(self.value, kind):
            raise self._wrong(words)
        return self.value

    def _wrong(self, words: str) -> InvalidInput:
        problem = f"must be {words}, not {quote(self.value)}"
        return InvalidInput(f"{self.path}: {problem}" if self.path else problem)


def whole_number(value: object) -> int | None:
    """The whole number that this is or spells, if it is within the limit."""
    if type(value) is int:
        return value if abs(value) <= limits.NUMBER else None
    match = isinstance(value, str | float) and _WHOLE.fullmatch(
        re.sub("[\u2013\u2212]", "-", str(value).strip())
    )
    return int(match[1] + match[2]) if match and int(match[2]) <= limits.NUMBER else None


def printable(value: object, longest: int = limits.TEXT) -> str:
    """Someone's words, on one line with nothing that could drive a terminal."""
    text = " ".join(str(value)[: 8 * longest].split())
    if not text.isprintable():
        text = "".join(filter(str.isprintable, text)).strip()
    return text if len(text) <= longest else f"{text[: longest - 3]}..."


def printable_name(value: object) -> str:
    """`printable`, and as short as a name."""
    return printable(value, 60)


def line_listing(what: str, names: Iterable[str]) -> list[str]:
    """One line that lists these names, or no line if there are none."""
    distinct = list(dict.fromkeys(names))
    return [f"{what}: {first_few(distinct, _MOST_NAMED)}"] if distinct else []
