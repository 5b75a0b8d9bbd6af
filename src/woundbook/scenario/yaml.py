"""YAML 1.2, in which `no` and `1:30` stay text.

libyaml finds the structure. The values are built here, so that a limit stops the reading at once.
"""

import re
from functools import lru_cache
from typing import Any

import yaml

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.words import quote

_WORDS: dict[str, Any] = {
    "": None, "~": None, "null": None, "true": True, "false": False,
    ".inf": float("inf"), "+.inf": float("inf"), "-.inf": float("-inf"), ".nan": float("nan"),
}  # fmt: skip
_WHOLE = re.compile(r"[-+]?[0-9]+")
_OTHER_BASE = re.compile(r"0x[0-9a-fA-F]+|0o[0-7]+")
_FRACTION = re.compile(r"[-+]?(?:\.[0-9]+|[0-9]+(?:\.[0-9]*)?)(?:[eE][-+]?[0-9]+)?")
_UNFINISHED = object()
"""Stands for an anchor while its value is read. An alias to that would hold itself."""
_TOO_DEEP = f"is nested more than {limits.NESTING} deep"
_STANDARD_TAG = re.compile(r"!|tag:yaml.org,2002:(?:str|int|float|bool|null|seq|map)")


def parse_yaml(text: str, most_items: int = limits.ACTIONS) -> Any:
    """Raises InvalidInput, naming the line. A list may have up to `most_items`."""
    # Text copied from a web page has no-break spaces, which YAML takes for letters.
    text = text.replace("\u00a0", " ")
    try:
        return _Reader(text, most_items).document()
    except yaml.MarkedYAMLError as error:
        mark, problem = error.problem_mark, error.problem
        if "nesting depth" in str(problem):  # libyaml looks ahead, and has a limit of its own
            problem = _TOO_DEEP
        elif mark and text[mark.index : mark.index + 1] == "\t":
            problem = "YAML takes spaces here, not a tab"
        elif mark and mark.index >= len(text) and error.context_mark:
            mark, problem = error.context_mark, "what starts here is never closed"
        raise _error_at(mark, problem) from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise InvalidInput(f"is not valid YAML: {str(error).partition(chr(10))[0][:100]}") from None


class _Reader:
    def __init__(self, text: str, most_items: int) -> None:
        self.next: Any = yaml.CBaseLoader(text).get_event
        self.most_items = most_items
        self.anchors: dict[str, Any] = {}
        self.values = 0

    def document(self) -> Any:
        self.next()
        if isinstance(self.next(), yaml.StreamEndEvent):
            return None
        document = self._value(self.next(), 0)
        self.next()
        if not isinstance(after := self.next(), yaml.StreamEndEvent):
            raise _error_at(after.start_mark, "a second document starts here; keep only one")
        return document

    def _value(self, event: Any, depth: int) -> Any:
        kind = type(event)
        if kind is yaml.ScalarEvent and not (event.tag or event.anchor):
            return event.value if event.style else _plain(event.value)
        if kind is yaml.AliasEvent:
            if event.anchor not in self.anchors:
                raise _error_at(event.start_mark, f"found undefined alias {quote(event.anchor)}")
            if self.anchors[event.anchor] is _UNFINISHED:
                raise _error_in(event, _TOO_DEEP)
            return self.anchors[event.anchor]
        if event.tag and not _STANDARD_TAG.fullmatch(event.tag):
            raise _error_at(event.start_mark, f"the tag {quote(event.tag)} is not read")
        if event.anchor:
            self.anchors[event.anchor] = _UNFINISHED
        if kind is yaml.ScalarEvent:
            is_text = event.tag.endswith(("!", "str")) if event.tag else event.style
            value = event.value if is_text else _plain(event.value)
        elif depth >= limits.NESTING:
            raise _error_in(event, _TOO_DEEP)
        else:
            value = (self._list if kind is yaml.SequenceStartEvent else self._mapping)(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = value
        return value

    def _list(self, depth: int) -> list[Any]:
        items: list[Any] = []
        while type(event := self.next()) is not yaml.SequenceEndEvent:
            if len(items) == self.most_items:
                raise _too_long(event, self.most_items)
            items.append(self._value(event, depth))
        self._count(len(items))
        return items

    def _mapping(self, depth: int) -> dict[Any, Any]:
        own: dict[Any, Any] = {}
        while type(event := self.next()) is not yaml.MappingEndEvent:
            key = self._value(event, depth)
            if isinstance(key, list | dict):
                raise _error_at(event.start_mark, "a key must be text")
            if key in own:
                raise _error_in(event, f"{quote(key)} is given twice")
            if len(own) == limits.CHARACTERS:
                raise _too_long(event, limits.CHARACTERS)
            own[key] = self._value(self.next(), depth)
        self._count(len(own))
        return self._merged(own, event) if "<<" in own else own

    def _merged(self, own: dict[Any, Any], end: Any) -> dict[Any, Any]:
        """With the mappings under `<<`, of which an earlier one wins."""
        others, merged = own.pop("<<"), dict[Any, Any]()
        for other in reversed(others) if isinstance(others, list) else [others]:
            if not isinstance(other, dict):
                raise _error_in(end, "<< takes a mapping, or a list of them")
            self._count(len(other))
            merged |= other
        return merged | own

    def _count(self, values: int) -> None:
        self.values += values
        if self.values > limits.VALUES:
            raise InvalidInput(f"holds more than {limits.VALUES:,} values, with its aliases")


@lru_cache(maxsize=4096)
def _plain(text: str) -> Any:
    """What a value without quotes means."""
    # Python refuses to print a huge number, even in the message that rejects it.
    if len(text) > limits.NAME:
        return text
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _WHOLE.fullmatch(text):
        # A d100's `00` and a name such as `007` keep their zeros.
        return text if text[0] == "0" and text != "0" else int(text)
    if _OTHER_BASE.fullmatch(text):
        return int(text, 0)
    return float(text) if _FRACTION.fullmatch(text) else text


def _error_at(mark: Any, problem: str | None) -> InvalidInput:
    return InvalidInput(f"line {mark.line + 1}, column {mark.column + 1}: {problem}")


def _error_in(event: Any, problem: str) -> InvalidInput:
    return InvalidInput(f"line {event.start_mark.line + 1}: {problem}")


def _too_long(event: Any, most: int) -> InvalidInput:
    return _error_in(event, f"a list or mapping is over the limit of {most:,}")
