"""Cutting a typed list of named things into pairs. What could be read two ways is refused."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise

from woundbook.core.words import quote

_NUMBER = r"(?<![^\s:=])(?:([+-]?\d+(?:\.\d+)?)\.?|\(([+-]?\d+)\))(?!\S| [:=])"


def split_numbers(text: str) -> list[tuple[str, str]]:
    """`force 0 speed 3, sleight of hand: 1` as names and numbers. Raises ValueError."""
    pieces = (piece for line in text.splitlines() for piece in re.split("[,;]", line))
    parts = [" ".join(piece.split()) for piece in pieces if piece.strip()]
    # Where every one of several parts is `name: number`, a number before the colon is the name's.
    pairs = [re.fullmatch(r"([^:=]*[^:= ]) ?: ?([+-]?\d+)", part) for part in parts]
    if len(parts) > 1 and all(pairs):
        return [(pair[1], pair[2]) for pair in pairs if pair]
    return [pair for part in parts for pair in _numbers_in(part)]


def _numbers_in(part: str) -> Iterator[tuple[str, str]]:
    end, previous_had_colon = 0, True
    for number in re.finditer(_NUMBER, part):
        if not number.start() and number.end() < len(part) and part[-1].isdigit():
            continue  # it starts a name: `2 handed 3`
        before = part[end : number.start()].strip()
        name = re.sub(r"^(?:and|[&/|+]) | [-\u2013\u2014]$", "", before.rstrip(" :="))
        has_colon = before.endswith((":", "="))
        if not name:
            raise ValueError(f"{quote(part)} has a number with no name before it")
        if has_colon and not previous_had_colon:
            raise ValueError(
                f"{quote(part)} could be one name or two; put a comma between two, "
                'or give one as JSON: {"level 2 ward": 3}'
            )
        yield name, number[1] or number[2]
        end, previous_had_colon = number.end(), has_colon
    if rest := part[end:].strip():
        # With no number at all, the last word is the value, for the field's own type to judge.
        name, _, word = (
            rest.rpartition(" ") if " " in rest else re.sub("=", ":", rest).rpartition(":")
        )
        if end or not name.rstrip(" :="):
            raise ValueError(f"{quote(rest)} should be a name and a number")
        yield name.rstrip(" :="), word


def is_plain_name(name: object) -> bool:
    """Whether `split_numbers` reads this name back from `name: 1`."""
    try:
        return split_numbers(f"{name}: 1") == [(name, "1")]
    except ValueError:
        return False


class LineList:
    """One game's way of listing named lines. `values.named_lines` describes the arguments."""

    def __init__(
        self, labels: Collection[str], asides: Collection[str], start: str, example: str
    ) -> None:
        label = rf"\b(?:{'|'.join(map(re.escape, labels)) or '(?!)'})"
        self._example = example
        self._aside = re.compile(
            rf"(?:{'|'.join(map(re.escape, asides)) or '(?!)'})(?! ?[^\W\d])(?!:? ?(?:{start}))",
            re.IGNORECASE,
        )
        self._start = re.compile(rf"\s*(?:{start})", re.IGNORECASE)
        self._ends_in_label = re.compile(rf"{label} ?$", re.IGNORECASE)
        self._stat = re.compile(rf"{label} ?(?:[:+\u2212-] ?[\W\d]|:|\d)", re.IGNORECASE)
        self._name_without_colon = re.compile(
            rf", ?(?!{label}\b|or )([^\W\d][\w' -]{{0,40}}?) (?:{start})", re.IGNORECASE
        )

    def split(self, text: str) -> list[tuple[str, str]]:
        """Each name with its line. Raises ValueError."""
        return [pair for entry in self._entries(text) for pair in self._split_at_commas(entry)]

    def _entries(self, text: str) -> list[str]:
        """The text between semicolons and line breaks, with a line that runs on joined up."""
        entries: list[list[str]] = []
        for row in text.splitlines():
            for piece in filter(None, (" ".join(part.split()) for part in row.split(";"))):
                last = entries[-1][-1] if entries else ""
                if (
                    last.endswith((":", "/", ","))
                    and ":" not in piece
                    and self._runs_on(last, piece)
                ):
                    entries[-1].append(piece)
                elif last and self._continues(piece):
                    entries[-1].append(piece if piece[0] == "/" else f"/ {piece}")
                else:
                    entries.append([piece])
        return [" ".join(pieces) for pieces in entries]

    def _continues(self, piece: str) -> bool:
        is_aside = self._aside.match(piece) and not re.match(r"[^:]*: ?\d", piece)
        return bool(piece.startswith("/") or self._stat.match(piece) or is_aside)

    def _runs_on(self, last: str, piece: str) -> bool:
        return last.endswith(":") or not self._start.search(piece)

    def _split_at_commas(self, entry: str) -> Iterator[tuple[str, str]]:
        # Signs in brackets belong to the line: `Inflict (Poison: 3, Bleeding)`.
        masked = re.sub(r"\([^()]*\)", lambda found: re.sub("[:,]", " ", found[0]), entry)
        colons = [found.start() for found in re.finditer(":", masked)]
        if not colons:
            raise ValueError(f"{quote(entry)} needs a name and a colon, like: {self._example}")
        name, begin = entry[: colons[0]], colons[0] + 1
        for previous, colon in pairwise(colons):
            comma = masked.rfind(",", previous, colon)
            words = entry[max(comma, previous) + 1 : colon].strip()
            if self._is_next_name(words, entry[colon + 1 : colon + 40], after_comma=comma >= 0):
                yield self._checked(name, entry[begin:comma])
                name, begin = words, colon + 1
        yield self._checked(name, entry[begin:])

    def _is_next_name(self, words: str, following: str, *, after_comma: bool) -> bool:
        """Whether the words before a colon name a new entry. Raises ValueError if unclear."""
        starts_line = self._start.match(following)
        if self._aside.match(f"{words}:{following}"):
            return False
        if label := self._ends_in_label.search(words):
            if not (after_comma and starts_line and label.start()):
                return False
        elif after_comma and not (self._stat.search(words) or re.search(r" /|\+|\(\d+\)", words)):
            return True
        elif not (starts_line or re.match(r" ?\d", following)):
            return False
        raise ValueError(
            f"{quote(words + ':')} may start another entry; put a semicolon before its name, "
            f"like: {self._example}"
        )

    def _checked(self, name: str, line: str) -> tuple[str, str]:
        if found := self._name_without_colon.search(line.partition(". ")[0]):
            raise ValueError(f"{quote(found[1])} needs a colon after it, like: {self._example}")
        return name.strip(), line.strip(" ,")
