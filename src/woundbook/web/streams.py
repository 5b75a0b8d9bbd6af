"""Replies sent as they are read, so that a long log neither fills memory nor stops play."""

from collections.abc import Iterable, Iterator
from itertools import chain

from pydantic import BaseModel

_CHUNK = 64_000


def json_list(items: Iterable[BaseModel]) -> Iterator[bytes]:
    parts = (f"{',' if index else ''}{item.model_dump_json()}" for index, item in enumerate(items))
    return in_chunks(chain("[", parts, "]"))


def in_chunks(parts: Iterable[str]) -> Iterator[bytes]:
    """Text joined into larger pieces, as each piece sent costs a change of thread."""
    chunk = bytearray()
    for part in parts:
        chunk += part.encode()
        if len(chunk) >= _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)
