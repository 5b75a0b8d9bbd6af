"""Looking a workbook over before calamine loads it.

Calamine lays a sheet out as a full rectangle, so two far-apart cells would exhaust the memory and
end the process. It also reads an error, or a formula with no saved result, as a blank.
"""

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

from woundbook.core.errors import InvalidInput
from woundbook.core.importing.limits import MOST_CELLS, MOST_COLUMNS, check_count, check_size

Faults = dict[tuple[int, int], str]
"""What is wrong with a cell, by its row and column, both from 0."""

_REFERENCE = re.compile(r"([A-Z]{1,3})([0-9]{1,9})")


def check_workbook(archive: ZipFile) -> dict[str, Faults]:
    """The faulty cells of each sheet. Raises InvalidInput if the workbook is past a limit."""
    check_size(sum(member.file_size for member in archive.infolist()), "when unpacked")
    members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    strings = _Strings()
    if name := members.get("xl/sharedstrings.xml"):
        _parse(archive.read(name), strings.start, strings.text)
    faults, cells, letters = {}, 0, 0
    for title, path in _sheet_paths(archive, members).items():
        sheet = _Sheet(strings.lengths)
        _parse(archive.read(members[path]), sheet.start, sheet.text)
        sheet.close_cell()
        cells, letters = cells + sheet.height * sheet.width, letters + sheet.letters
        check_count(cells, "cells", MOST_CELLS)
        check_size(letters, "when unpacked")
        faults[title] = sheet.faults
    return faults


def _sheet_paths(archive: ZipFile, members: dict[str, str]) -> dict[str, str]:
    targets, ids = {}, {}

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag == "Relationship":
            targets[attributes["Id"]] = posixpath.join("/xl", attributes["Target"])
        elif tag == "sheet":
            ids[attributes["name"]] = {_local(key): v for key, v in attributes.items()}["id"]

    for name in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        _parse(archive.read(members[name]), start, None)
    return {title: posixpath.normpath(targets[id])[1:].lower() for title, id in ids.items()}


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _parse(
    xml: bytes, start: Callable[[str, dict[str, str]], None], text: Callable[[str], None] | None
) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: start(_local(tag), attributes)
    parser.CharacterDataHandler = text
    parser.Parse(xml, True)


@dataclass
class _Strings:
    """The lengths of the texts that cells share, each of which is copied for every use."""

    lengths: list[int] = field(default_factory=list)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "si":
            self.lengths.append(0)
        elif tag == "sst":
            check_count(int(attributes.get("uniqueCount", 0)), "cells", MOST_CELLS)

    def text(self, text: str) -> None:
        if self.lengths:
            self.lengths[-1] += len(text)


@dataclass
class _Sheet:
    lengths: list[int]
    faults: Faults = field(default_factory=dict)
    height: int = 0
    width: int = 0
    letters: int = 0
    row: int = 0
    column: int = 0
    tag: str = ""
    kind: str = ""
    value: str = ""
    has_formula: bool = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.tag = tag
        if tag == "row":
            self.close_cell()
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "c":
            self.close_cell()
            self.kind, self.column = attributes.get("t", ""), self.column + 1
            if "r" in attributes:
                self.row, self.column = _position(attributes["r"])
        elif tag in ("f", "v", "is"):
            # Only cells with something in them count: formatting often runs to the sheet's end.
            self.has_formula |= tag == "f"
            if self.row > self.height or self.column > self.width:
                self.height, self.width = max(self.height, self.row), max(self.width, self.column)
                check_count(self.width, "columns", MOST_COLUMNS)
                check_count(self.height * self.width, "cells", MOST_CELLS)

    def text(self, text: str) -> None:
        if self.tag == "v":
            self.value += text.strip()

    def close_cell(self) -> None:
        place = (self.row - 1, self.column - 1)
        if self.kind == "e":
            self.faults[place] = f"holds the error {self.value[:20]!r}"
        elif self.has_formula and not self.value and self.kind not in ("str", "inlineStr"):
            self.faults[place] = "is a formula with no result; open and save it in a spreadsheet"
        elif self.kind == "s" and self.value:
            self.letters += self.lengths[int(self.value)]
        self.kind, self.value, self.has_formula = "", "", False


def _position(reference: str) -> tuple[int, int]:
    if not (match := _REFERENCE.fullmatch(reference.upper())):
        raise InvalidInput("is a damaged workbook: a cell lies outside any sheet")
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(match[2]), column
