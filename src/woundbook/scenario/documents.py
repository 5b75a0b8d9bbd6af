"""Turning YAML or JSON into plain data, within limits."""

import json
import os
import re
from collections.abc import Generator
from os import PathLike
from pathlib import Path
from typing import Any

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.words import quote

TOO_DEEP = f"is nested more than {limits.NESTING} deep"
_TOO_MANY_KEYS = f"a mapping is over the limit of {limits.CHARACTERS:,}"
_CHUNK_BYTES = 1_000_000
_JSON_MARKS = re.compile(r'"[^"]*"?|[\[{]\s*[\]}]|(?P<opens>[\[{])|(?P<closes>[\]}])|(?P<comma>,)')


def read_chunks(path: str | PathLike[str], limit: int) -> Generator[bytes, None, None]:
    """A file's bytes, a MB at a time. Raises InvalidInput as soon as it is known to be over."""
    try:
        with Path(path).open("rb") as file:
            stated, read = os.fstat(file.fileno()).st_size, 0  # a pipe states no size
            while chunk := file.read(_CHUNK_BYTES):
                read += len(chunk)
                if max(stated, read) > limit:
                    raise InvalidInput(f"is over the limit of {limit // 1_000_000:,} MB")
                yield chunk
    except OSError as error:
        raise InvalidInput(f"cannot be read: {error.strerror}") from None


def read_bytes(path: str | PathLike[str], limit: int = limits.FILE_BYTES) -> bytes:
    return b"".join(read_chunks(path, limit))


def decode(data: bytes) -> str:
    import chardet  # noqa: PLC0415 - slow to import

    # Plain text, such as `+2ED-`, can pass for the two that are excluded.
    found = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=["utf-7", "hz"]
    )
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def read_document(path: str | PathLike[str]) -> Any:
    document = parse_document(decode(read_bytes(path)))
    if document is None:
        raise InvalidInput("is empty")
    return document


def parse_document(text: str, most_items: int = limits.ACTIONS) -> Any:
    """Raises InvalidInput, naming the line. A YAML list may have up to `most_items`."""
    try:
        # JSON is YAML, but its own reader is a hundred times faster.
        return parse_json(text)
    except json.JSONDecodeError:
        from woundbook.scenario.yaml import parse_yaml  # noqa: PLC0415 - slow to import

        return within_limits(parse_yaml(text, most_items))


def parse_json(text: str | bytes) -> Any:
    """Raises JSONDecodeError if it is not JSON, and InvalidInput if it is past a limit."""
    try:
        if isinstance(text, bytes):
            text = text.decode(json.detect_encoding(text))
        count_json_values(text, limits.VALUES)
        return within_limits(json.loads(text, object_pairs_hook=_checked_mapping))
    except RecursionError:
        raise InvalidInput(TOO_DEEP) from None
    except json.JSONDecodeError:
        raise
    except ValueError as error:
        raise InvalidInput(f"cannot be read: {str(error).partition(';')[0]}") from None


def count_json_values(text: str, most: int) -> None:
    """Raises InvalidInput if the first value in `text` holds more than `most`. Builds nothing."""
    # A huge mapping takes several times the memory of a list, so it too is caught here.
    has_long_mappings = text.count(":") > 100 * text.count("{")
    if sum(map(text.count, ",[{")) <= most and not has_long_mappings:
        return
    values = 0
    room: list[int] = []  # for each open list or mapping, how many more items it may have
    for mark in _JSON_MARKS.finditer(text.replace("\\\\", "").replace('\\"', "")):
        if mark.lastgroup == "opens":
            room.append(limits.CHARACTERS if mark[0] == "{" else most)
        elif mark.lastgroup == "closes":
            del room[-1:]
        if not room:
            return
        if mark.lastgroup in ("opens", "comma"):
            values, room[-1] = values + 1, room[-1] - 1
            if values > most:
                raise InvalidInput(f"holds more than {most:,} values")
            if room[-1] < 0:
                raise InvalidInput(_TOO_MANY_KEYS)


def _checked_mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(pairs) > limits.CHARACTERS:
        raise InvalidInput(_TOO_MANY_KEYS)
    mapping = {}
    for key, value in pairs:
        if key in mapping:
            raise InvalidInput(f"{quote(key)} is given twice")
        mapping[key] = value
    return mapping


def within_limits(document: Any) -> Any:
    """The document, unless aliases or nesting make it far bigger than its file."""
    level, values = [document], 0
    for _ in range(limits.NESTING + 1):
        holders = [item for item in level if isinstance(item, dict | list | tuple)]
        values += sum(map(len, holders))
        if values > limits.VALUES:
            raise InvalidInput(f"holds more than {limits.VALUES:,} values, with its aliases")
        if not holders:
            return document
        level = [
            item for each in holders for item in (each.values() if isinstance(each, dict) else each)
        ]
    raise InvalidInput(TOO_DEEP)
