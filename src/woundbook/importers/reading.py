"""Telling the formats apart, by content alone."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.importing.limits import MOST_CELLS, check_count, check_size
from woundbook.core.importing.node import Node, Unreadable
from woundbook.core.ruleset import AnyRuleset
from woundbook.importers import game_formats, item_lists, leveldb
from woundbook.importers.draft import AnyDraft, Draft
from woundbook.importers.roster import delimited, documents, xlsx
from woundbook.importers.roster.grid import NO_HEADER, header_score, read_grids
from woundbook.importers.unsupported import refuse_unsupported
from woundbook.scenario.documents import decode, parse_document, parse_json

_FENCE = re.compile(r"^```\w*[ \t]*(?=\r?$)", re.MULTILINE)
_LINE = re.compile(r"\S[^\r\n]*")
_STARTS_LIKE_YAML = re.compile(r"---|%YAML|-\s|[\[{]|[^\t;,]*:(\s|$)")


class BadRow(InvalidInput):
    """A roster has a row that cannot be read, beside others that can."""


def read_file(
    ruleset: AnyRuleset, name: str, data: bytes, *, skip_bad_rows: bool = False
) -> list[AnyDraft]:
    """The characters and items in a file. Raises InvalidInput, naming the file and the place.

    An entry of a pack that cannot be read gives a draft with a `problem`. So does a roster's row
    with `skip_bad_rows`; without it, that raises BadRow.
    """
    with within(name):
        check_size(len(data))
        refuse_unsupported(data)
        drafts = _Reader(ruleset, skip_bad_rows).read(data)
        if not drafts:
            raise InvalidInput("holds no characters")
    return _placed(name, drafts)


def read_pack_files(ruleset: AnyRuleset, name: str, files: Mapping[str, bytes]) -> list[AnyDraft]:
    """Like `read_file`, for a LevelDB pack. One of scenes or journals gives nothing."""
    with within(name):
        nodes = leveldb.read_pack(files)
        drafts = game_formats.read_nodes(ruleset, nodes) if nodes else []
        if drafts is None:
            raise InvalidInput("is a Foundry pack with nothing that can be read")
    return _placed(name, drafts)


def _placed(name: str, drafts: Sequence[AnyDraft]) -> list[AnyDraft]:
    return [
        each._replace(
            place=", ".join(filter(None, [name, each.place])),
            problem=each.problem and f"{name}: {each.problem}",
        )
        for each in drafts
    ]


class _Reader(NamedTuple):
    ruleset: AnyRuleset
    skip_bad_rows: bool

    def read(self, data: bytes) -> list[AnyDraft]:
        if data.startswith(b"PK\x03\x04"):
            return self._checked(xlsx.read(self.ruleset, data))
        # Joined files have a byte-order mark inside, and text from a chat comes in a code fence.
        text = _FENCE.sub("", decode(data).replace("\ufeff", "").rstrip("\x1a"))
        if "\0" in text:
            raise InvalidInput("holds a NUL character, so it is not text; save it as UTF-8")
        nodes, flaw = _documents(text)
        if nodes is not None:
            if (drafts := game_formats.read_nodes(self.ruleset, nodes)) is not None:
                return drafts
            if items := item_lists.read_nodes(self.ruleset, nodes):
                return self._checked(items)
            return self._roster_or_text(nodes, text)
        if drafts := self._gear_or_text(text):
            return drafts
        roster_score = partial(header_score, self.ruleset)
        # A header with a known column is surely a roster's. A bare Name may be a stray word.
        rows = delimited.rows_of(roster_score, text, least=3)
        if not rows and (drafts := game_formats.read_text(self.ruleset, text)):
            return drafts
        # What started like a document may be the title of a table, if a clear header follows.
        if rows := rows or delimited.rows_of(roster_score, text, least=2 if flaw else 1):
            return self._checked(read_grids(self.ruleset, [("", rows)]))
        game_formats.refuse_other_games(self.ruleset, text)
        raise InvalidInput(flaw or f"is in no format that can be imported: {NO_HEADER}")

    def _gear_or_text(self, text: str) -> list[AnyDraft] | None:
        """A table of gear that is not at the very top may be a stat block's weapons."""
        score = partial(item_lists.header_score, self.ruleset)
        rows = delimited.rows_of(score, text, least=1)
        if not rows or not (items := item_lists.read_grid(self.ruleset, rows)):
            return None
        is_at_the_top = score(next(iter(rows))[1])
        drafts = None if is_at_the_top else game_formats.read_text(self.ruleset, text)
        return drafts or self._checked(items)

    def _roster_or_text(self, nodes: list[Node], text: str) -> list[AnyDraft]:
        """Lines such as `Name: Eel` are valid YAML, even if they are a game's own text."""
        try:
            return self._checked(documents.read(self.ruleset, nodes))
        except InvalidInput:
            is_flat = not (nodes[0].place or re.search(r"[{]|:\s*\n ", text))
            if is_flat and (drafts := game_formats.read_text(self.ruleset, text)):
                return drafts
            raise

    def _checked(self, drafts: Sequence[AnyDraft]) -> list[AnyDraft]:
        """A bad row of gear is only left out, as real lists have things that deal no damage."""
        bad = [draft for draft in drafts if draft.problem]
        if bad and len(bad) == len(drafts):
            raise InvalidInput(bad[0].problem)
        if not self.skip_bad_rows and (rows := [each for each in bad if isinstance(each, Draft)]):
            raise BadRow(rows[0].problem)
        return list(drafts)


def _documents(text: str) -> tuple[list[Node] | None, str]:
    """What the text holds as JSON or YAML. Else None and, if it starts like those, the flaw."""
    first = re.search(r"(?<![^\r\n])[ \t]*(?!//)([^#\s].{0,500})", text)
    if not first:
        raise InvalidInput("is empty")
    flaw = ""
    if first[1][0] in "[{":
        try:
            return _json_nodes(text), ""
        except json.JSONDecodeError as error:
            flaw = f"line {error.lineno}, column {error.colno}: is not valid JSON: {error.msg}"
    if _STARTS_LIKE_YAML.match(first[1]):
        try:
            check_size(len(text), "for YAML", limits.FILE_BYTES)
            document = parse_document(text, most_items=limits.CHARACTERS)
        except InvalidInput as error:
            may_be_a_table = re.search("[,;\t]", first[1]) and "limit" not in error.message
            hint = f"; if it is a table, {NO_HEADER}" if may_be_a_table else ""
            flaw = flaw or error.message + hint
        else:
            if isinstance(document, dict | list):
                return _nodes(document), ""
    return None, flaw


def _json_nodes(text: str) -> list[Node]:
    """One document, or one on each line."""
    lines = list(islice(_LINE.finditer(text), limits.CHARACTERS + 1))
    # The first two lines tell which, though one of them may be cut short.
    first = [line[0].rstrip() for line in lines[:2]]
    if [line[0] for line in first] != ["{", "{"] or not any(line.endswith("}") for line in first):
        return _nodes(parse_json(text))
    check_count(len(lines), "characters", limits.CHARACTERS)
    check_count(sum(map(text.count, ",[{")), "values", MOST_CELLS)
    nodes, number, previous = [], 1, 0
    for line in lines:
        gap, previous = text[previous : line.start()], line.end()
        number += gap.count("\n") + gap.count("\r") - gap.count("\r\n")
        nodes.append(_json_line(line[0], f"line {number}"))
    return nodes


def _json_line(line: str, place: str) -> Node:
    try:
        return Node(parse_json(line), place)
    except json.JSONDecodeError as error:
        return Node(Unreadable(f"is not valid JSON: {error.msg}"), f"{place}, column {error.colno}")
    except InvalidInput as error:
        return Node(Unreadable(error.message), place)


def _nodes(document: Any) -> list[Node]:
    if not isinstance(document, list):
        return [Node(document)]
    check_count(len(document), "characters", limits.CHARACTERS)
    return [Node(each, f"row {number}") for number, each in enumerate(document, 1)]
