"""Telling the formats apart, by content alone."""

import json
import re
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.ruleset import AnyRuleset
from woundbook.importers import doctors_of_doom, foresight_builder
from woundbook.importers.draft import Draft
from woundbook.importers.foundry import packs
from woundbook.importers.limits import MOST_BYTES, check_count, check_size
from woundbook.importers.node import Node
from woundbook.importers.roster import delimited, documents, xlsx
from woundbook.importers.roster.grid import NO_HEADER, read_grid
from woundbook.importers.strangers import LEVELDB, refuse_strangers
from woundbook.scenario.documents import decode, parse_document, parse_json, read_bytes

_FENCE = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_LINE_END = re.compile(r"\r\n?|\n")
_STARTS_LIKE_YAML = re.compile(r"---|%YAML|-\s|[\[{]|[^\t;,]*:(\s|$)")


def read_file(ruleset: AnyRuleset, path: str | PathLike[str]) -> list[Draft]:
    """The characters in a file. Raises InvalidInput, naming it."""
    name = fspath(path)
    with within(name):
        try:
            is_leveldb = (Path(path) / "CURRENT").is_file()
        except OSError:
            is_leveldb = False
        if is_leveldb:
            raise InvalidInput(f"is {LEVELDB}")
        data = read_bytes(path, MOST_BYTES)
    return read_characters(ruleset, name, data)


def read_characters(ruleset: AnyRuleset, name: str, data: bytes) -> list[Draft]:
    """The characters in a file's bytes. Raises InvalidInput, naming the file and the place."""
    with within(name):
        check_size(len(data))
        refuse_strangers(data)
        if data.startswith(b"PK\x03\x04"):
            drafts = xlsx.read(ruleset, data)
        else:
            drafts = _from_text(ruleset, decode(data) if data else "")
        if not drafts:
            raise InvalidInput("holds no characters")
        check_count(len(drafts), "characters", limits.CHARACTERS)
    return [each._replace(place=", ".join(filter(None, [name, each.place]))) for each in drafts]


def _from_text(ruleset: AnyRuleset, text: str) -> list[Draft]:
    # Joined files have a byte-order mark inside, and text from a chat comes in a code fence.
    text = _FENCE.sub("", text.replace("\ufeff", "").rstrip("\x1a"))
    if "\0" in text:
        raise InvalidInput("holds a NUL character, so it is not text; save it as UTF-8")
    first = re.search(r"^[ \t]*(?!//)([^#\s].{0,500})", text, re.MULTILINE)
    if not first:
        raise InvalidInput("is empty")
    if exports := doctors_of_doom.unpacked(text):
        return _from_nodes(ruleset, exports)
    flaw = None
    if first[1][0] in "[{":
        try:
            return _from_nodes(ruleset, _json_nodes(text))
        except json.JSONDecodeError as error:
            flaw = f"line {error.lineno}, column {error.colno}: is not valid JSON: {error.msg}"
    if _STARTS_LIKE_YAML.match(first[1]):
        try:
            # Its reader is a hundred times slower than the others.
            check_size(len(text), "for YAML", limits.FILE_BYTES)
            document = parse_document(text)
        except InvalidInput as error:
            hint = f"; if it is a table, {NO_HEADER}" if re.search("[,;\t]", first[1]) else ""
            flaw = flaw or error.message + hint
        else:
            if isinstance(document, dict | list):
                return _from_nodes(ruleset, _nodes(document))
    # What started like a document may be the title of a table, if a clear header follows.
    if rows := delimited.rows_of(ruleset, text, least=2 if flaw else 1):
        return read_grid(ruleset, rows)
    raise InvalidInput(flaw or f"is in no format that can be imported: {NO_HEADER}")


def _json_nodes(text: str) -> list[Node]:
    """One document, or one on each line."""
    try:
        return _nodes(parse_json(text))
    except json.JSONDecodeError as error:
        if error.msg != "Extra data" or _LINE_END.search(text[: error.pos].strip()):
            raise
    nodes = []
    for number, line in enumerate(_LINE_END.split(text), 1):
        if line.strip():
            try:
                with within(f"line {number}"):
                    nodes.append(Node(parse_json(line), f"line {number}"))
            except json.JSONDecodeError as error:
                place = f"line {number}, column {error.colno}"
                raise InvalidInput(f"{place}: is not valid JSON: {error.msg}") from None
            check_count(len(nodes), "characters", limits.CHARACTERS)
    return nodes


def _nodes(document: Any) -> list[Node]:
    if not isinstance(document, list):
        return [Node(document)]
    check_count(len(document), "characters", limits.CHARACTERS)
    return [Node(each, f"row {number}") for number, each in enumerate(document, 1)]


def _from_nodes(ruleset: AnyRuleset, nodes: list[Node]) -> list[Draft]:
    for module in (packs, doctors_of_doom, foresight_builder):
        if any(isinstance(node.value, dict) and module.claims(node.value) for node in nodes):
            drafts: list[Draft] = module.read(ruleset, nodes)
            return drafts
    return documents.read(ruleset, nodes)
