"""Reading an export's JSON one entry at a time, as the whole may be too big for memory."""

import codecs
import re
from collections.abc import Iterable, Iterator
from typing import Any

import ijson  # type: ignore[import-untyped]

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.scenario.documents import TOO_DEEP

_LINE = re.compile(r"\s*[^\n]{1,250000}|\s+")  # a long one in parts, to bound its events
_PROBLEMS = {"premature EOF": "it is cut short", "trailing garbage": "there is more after its end"}


class ExportReader:
    """Raises InvalidInput, naming the line, for what is not JSON or is past a limit."""

    def __init__(self, chunks: Iterable[bytes], encoding: str) -> None:
        self._line, self._bytes, self._values = 1, 0, 0
        self._events = self._parse(codecs.iterdecode(chunks, encoding))

    def members(self) -> Iterator[tuple[str, Any]]:
        """Each key and value of the object. Its `entries` are an iterator, to use up at once."""
        next(self._events)
        for _, key in iter(self._events.__next__, ("end_map", None)):
            event = next(self._events)
            if (key, event[0]) == ("entries", "start_array"):
                yield key, map(self._whole, iter(self._events.__next__, ("end_array", None)))
            else:
                yield key, self._whole(event)
        next(self._events, None)

    def _whole(self, first: tuple[str, Any]) -> Any:
        """One entry or other value, to which the limits apply."""
        self._bytes = self._values = 0
        try:
            return self._value(*first)
        except RecursionError:
            raise InvalidInput(TOO_DEEP) from None

    def _value(self, event: str, value: Any) -> Any:
        self._values += 1
        if self._values > limits.EXPORT_ENTRY_VALUES:
            raise InvalidInput(f"holds more than {limits.EXPORT_ENTRY_VALUES:,} values")
        following = self._events.__next__
        if event == "start_map":
            return {key: self._value(*following()) for _, key in iter(following, ("end_map", None))}
        if event == "start_array":
            return [self._value(*each) for each in iter(following, ("end_array", None))]
        return value

    def _parse(self, texts: Iterable[str]) -> Iterator[tuple[str, Any]]:
        events = ijson.sendable_list()
        parser = ijson.basic_parse_coro(events, use_float=True)
        try:
            # A line at a time, as the parser does not say where an error is.
            for line in (line[0] for text in texts for line in _LINE.finditer(text)):
                self._line, self._bytes = self._line + line.count("\n"), self._bytes + len(line)
                if self._bytes > limits.EXPORT_ENTRY_BYTES:
                    most = limits.EXPORT_ENTRY_BYTES // 1_000_000
                    raise InvalidInput(f"has an entry that is over the limit of {most} MB")
                parser.send(line.encode())
                yield from events
                events.clear()
            parser.close()
        except UnicodeError:
            raise InvalidInput("is not valid JSON: it is not Unicode text") from None
        except ijson.JSONError as error:
            problem = re.split(r"\\n|\n", str(error))[0].split("error: ")[-1].rstrip(".")
            problem = _PROBLEMS.get(problem, problem)
            raise InvalidInput(f"line {self._line}: is not valid JSON: {problem}") from None
