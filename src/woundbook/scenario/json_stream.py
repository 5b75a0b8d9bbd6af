"""Reading a JSON object that is too big to hold in memory, one value at a time."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.scenario.documents import TOO_DEEP, count_json_values

_SPACE = re.compile(r"[ \t\r\n]*")
_DECODER = json.JSONDecoder()


class JsonStream:
    """Its methods raise InvalidInput, naming the line."""

    def __init__(self, chunks: Iterable[bytes], encoding: str) -> None:
        self._chunks = codecs.iterdecode(chunks, encoding)
        self._text, self._at, self._lines_passed = "", 0, 0

    def members(self, lazy: str) -> Iterator[tuple[str, Any]]:
        """Each key and value. The list under `lazy` is an iterator, to be used up at once."""
        for _ in self._each("{", "}"):
            if self._peek() != '"':
                raise self._invalid("expected a name in quotes", self._at)
            key = self._value()
            self._take(":")
            streams = key == lazy and self._peek() == "["
            yield key, (self._value() for _ in self._each("[", "]")) if streams else self._value()
        if self._peek():
            raise self._invalid("there is more after its end", self._at)

    def _each(self, opener: str, closer: str) -> Iterator[None]:
        """Stops before each item of a list or object, for the caller to read it."""
        self._take(opener)
        if self._peek() != closer:
            yield
            while self._peek() == ",":
                self._take(",")
                yield
        self._take(closer)

    def _take(self, mark: str) -> None:
        if (found := self._peek()) != mark:
            raise self._invalid(f"expected {mark}" if found else "it is cut short", self._at)
        self._at += 1

    def _peek(self) -> str:
        """The next character that is not white space, or nothing at the end."""
        while True:
            self._at = space.end() if (space := _SPACE.match(self._text, self._at)) else self._at
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                flaw = self._invalid(error.msg, error.pos)
                # Far from the end of what has been read, only a long string can be incomplete.
                near_end = len(self._text) - error.pos < 20 or error.msg.startswith("Unterminated")
                if not near_end or not self._read_more():
                    raise flaw from None
            except RecursionError:
                raise InvalidInput(TOO_DEEP) from None
            except ValueError:
                raise self._invalid("a number is too long", self._at) from None
            else:
                # A number that touches the end may go on in the next chunk.
                if end < len(self._text) or not self._read_more():
                    self._at = end
                    return value

    def _read_more(self) -> bool:
        """Drop what has been used, and add a chunk. False, with nothing changed, at the end."""
        try:
            chunk = next(self._chunks, "")
        except UnicodeError:
            raise InvalidInput("is not valid JSON: it is not Unicode text") from None
        if chunk:
            self._lines_passed += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + chunk, 0
            if len(self._text) > limits.EXPORT_ENTRY_BYTES:
                most = limits.EXPORT_ENTRY_BYTES // 1_000_000
                raise InvalidInput(f"has an entry that is over the limit of {most} MB")
            count_json_values(self._text, limits.EXPORT_ENTRY_VALUES)
        return bool(chunk)

    def _invalid(self, problem: str, position: int) -> InvalidInput:
        line = self._lines_passed + self._text.count("\n", 0, position) + 1
        return InvalidInput(f"line {line}: is not valid JSON: {problem}")
