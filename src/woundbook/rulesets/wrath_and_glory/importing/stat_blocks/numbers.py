"""The numbers in a pasted stat block, each after its label or in a row under the labels."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from woundbook.authoring import InvalidInput, count, listing

_SPELLINGS = {
    "strength": "s str", "toughness": "t tou", "agility": "a agi", "initiative": "i ini init",
    "willpower": "wil will wp", "intellect": "int", "fellowship": "fel", "resilience": "res",
    "defence": "defense def", "wounds": "", "shock": "", "determination": "det", "armour": "armor",
    "conviction": "", "resolve": "", "speed": "", "size": "", "tier": "", "rank": "",
}  # fmt: skip
LABELS = {each: name for name, others in _SPELLINGS.items() for each in (name, *others.split())}
"""What each label in lower case stands for."""

GAP = r"[\s|,;:=/]"
VALUE = r"(?:\d{1,3}|[-\u2013\u2014\u2212])"
_LABEL = rf"\b(?:max(?:imum)?\.?\s)?(?P<label>{'|'.join(LABELS)})(?![\w'\u2019])(?:\.(?=[ :]))?"
_CELL = (
    rf"(?P<value>{VALUE}|n/a|none|avg|average|tiny|small|large|huge|gargantuan)"
    r"(?:d6|m)?(?!(?<=[\w-])\w|\s?\+|/\d|\s+ruin)(?P<star>\*?)"
    r"(?:\s*\((?P<note>(?:[^()]|\([^()]{0,99}\)){1,200})\))?"
)
_START = re.compile(_LABEL, re.IGNORECASE)
_NEXT_LABEL = re.compile(rf"{GAP}*{_LABEL}", re.IGNORECASE)
_NEXT_CELL = re.compile(rf"{GAP}*{_CELL}", re.IGNORECASE)
_ROW_OF_VALUES = re.compile(rf"\n((?:{VALUE} ?)+)(?=\n)")
_ONE_ABOVE_A_ROW = re.compile(rf"[a-z]\n+\d+\n+{VALUE}(?: {VALUE})+$", re.IGNORECASE)
_MOST_IN_A_ROW = 20
_SURELY_A_TABLE = 3


class Cell(NamedTuple):
    value: str
    note: str = ""
    """What follows it in brackets."""


class NumberTable(NamedTuple):
    start: int
    end: int
    cells: dict[str, Cell]


def find_tables(text: str) -> Iterator[NumberTable]:
    """Each run of labels and numbers that is no part of a sentence.

    Raises InvalidInput if a row of labels has too few numbers under it.
    """
    at = 0
    while first := _START.search(text, at):
        start, end, cells = first.start(), first.start(), dict[str, Cell]()
        starts_line = not text[text.rfind("\n", 0, start) + 1 : start].strip(" \t|\0")
        while (row := _row(text, end, strict=starts_line or bool(cells))) and not (
            row.cells.keys() & cells.keys()
        ):
            end, cells = row.end, cells | row.cells
        ends_line = bool(re.compile(r"[ |,;.]*(?:[\n\0]|$)").match(text, end))
        if len(cells) >= _SURELY_A_TABLE or (starts_line and len(cells) + ends_line > 1):
            yield NumberTable(start, end, cells)
            at = end
        else:
            at = first.end()


def _row(text: str, start: int, strict: bool) -> NumberTable | None:
    """Some labels, and then as many values."""
    labels, cells, end = list[str](), list[Cell](), start
    while len(labels) < _MOST_IN_A_ROW and (found := _NEXT_LABEL.match(text, end)):
        labels.append(LABELS[found["label"].lower()])
        end = found.end()
    while len(cells) < len(labels) and (found := _NEXT_CELL.match(text, end)):
        note = (found["note"] or "") + (" *1" if found["star"] else "")
        cells.append(Cell(found["value"], note))
        end = found.end()
        # A PDF puts the row of the other values between the two lines of a long note.
        if (row := _ROW_OF_VALUES.search(note)) and len(cells + row[1].split()) == len(labels):
            cells[-1] = Cell(found["value"], note.replace(row[0], ""))
            cells += map(Cell, row[1].split())
    if labels[len(cells) :] == ["size"] and cells and cells[-1].note:
        labels.pop()  # A Speed's note, such as `(flight)`, may stand in its place.
    if len(cells) < len(labels):
        if strict and cells and len(labels) >= _SURELY_A_TABLE:
            names = listing(map(str.capitalize, labels))
            raise InvalidInput(f"{names} have only {count(len(cells), 'number')} under them")
        return None
    noted = [each for each in cells if re.search(r"\bAR\b|\dAR", each.note, re.IGNORECASE)]
    # Or it puts Resilience, a taller cell, on a line above the others.
    if not noted and labels[-1:] == ["resilience"] and _ONE_ABOVE_A_ROW.search(text, start, end):
        noted = cells[:1]
    if "resilience" in labels and noted:
        cells.remove(noted[0])
        cells.insert(labels.index("resilience"), noted[0])
    return NumberTable(start, end, dict(zip(labels, cells, strict=True))) if labels else None
