"""A pack from Foundry 11 or later, which is a folder of LevelDB files."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.importing.limits import MOST_BYTES_IN_ALL, MOST_CELLS, check_count, check_size
from woundbook.core.importing.node import Node, Unreadable
from woundbook.scenario.documents import parse_json

PACK_FILE = re.compile(r"CURRENT|MANIFEST-[0-9]{1,20}|[0-9]{1,20}\.(?:ldb|sst|log)")
"""The names of the files that hold a pack's contents."""
_EMBEDDED = {"actors": ("items", "effects"), "items": ("effects",), "effects": ()}
"""What each kind of document lists by id, and keeps under other keys."""
_DAMAGED = "is a Foundry pack that is damaged or lacks a file; close Foundry, and copy it again"
_NO_LIBRARY = (
    "is a Foundry pack, and reading one needs plyvel, which is not installed; "
    "install Woundbook on Python 3.11 to 3.14, or export the actors as JSON"
)


def read_pack(files: Mapping[str, bytes]) -> list[Node]:
    """The actors and items, each whole, given the pack's files by name. Raises InvalidInput."""
    try:
        import plyvel  # type: ignore[import-untyped]  # noqa: PLC0415 - not on every Python
    except ImportError:
        raise InvalidInput(_NO_LIBRARY) from None
    manifest = files.get("CURRENT", b"").strip()
    if manifest.decode(errors="replace") not in files:
        raise InvalidInput(_DAMAGED)
    # LevelDB writes to whatever it opens, so it gets a copy. Git may change CURRENT's line end.
    with TemporaryDirectory() as copy:
        for name, data in {**files, "CURRENT": manifest + b"\n"}.items():
            Path(copy, name).write_bytes(data)
        try:
            with plyvel.DB(copy, paranoid_checks=True) as database:
                values = dict(_values(database))
        except plyvel.Error:
            raise InvalidInput(_DAMAGED) from None
    keys = [key for key in values if key.startswith(("!actors!", "!items!"))]
    check_count(len(keys), "actors and items", limits.CHARACTERS)
    return [_node(values, key) for key in keys]


def _values(database: Any) -> Iterator[tuple[str, bytes]]:
    size = count = 0
    for prefix in (b"!actors", b"!items"):
        for key, value in database.iterator(prefix=prefix, verify_checksums=True):
            size += len(key) + len(value)
            count += 1 + sum(map(value.count, b",[{"))
            check_size(size, "when unpacked", MOST_BYTES_IN_ALL)
            check_count(count, "values", MOST_CELLS)
            yield key.decode(errors="replace"), value


def _node(values: dict[str, bytes], key: str) -> Node:
    _, collection, id = key.split("!", 2)
    try:
        return Node(_document(values, collection, id))
    except json.JSONDecodeError as error:
        return Node(Unreadable(f"is not valid JSON: {error.msg}"), id)
    except InvalidInput as error:
        return Node(Unreadable(error.message), id)


def _document(values: dict[str, bytes], collection: str, id: str) -> Any:
    """An actor's item is under `!actors.items!ACTOR.ITEM`, and so on down."""
    if (value := values.pop(f"!{collection}!{id}", None)) is None:
        raise InvalidInput("lists an item or an effect that is not in the pack")
    document = parse_json(value)
    for field in _EMBEDDED[collection.rpartition(".")[2]]:
        if listed := Node(document).at(field).items():
            document[field] = [
                _document(values, f"{collection}.{field}", f"{id}.{each.value}")
                if isinstance(each.value, str)
                else each.value
                for each in listed
            ]
    return document
