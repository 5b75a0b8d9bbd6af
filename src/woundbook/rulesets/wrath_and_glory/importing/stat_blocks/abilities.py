"""Telling apart the abilities and weapons under one heading. A PDF may break a line anywhere."""

import re
from collections.abc import Iterator

from woundbook.rulesets.wrath_and_glory.importing.abilities import PrintedAbility
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.block import (
    DAMAGE,
    OFFER,
    is_weapon_line,
)

_LONGEST_NAME = 90
_MOST_LINES_OF_A_WEAPON = 40
_NAME_WITHOUT_COLON = re.compile(
    rf"^(?P<name>[^:/\n]{{2,{_LONGEST_NAME}}}?)(?P<mark>,| [|\u2013\u2014-]|\.|) "
    rf"(?=(?:\([^()]+\) )?(?:Damage )?{DAMAGE} ?(?:[/,;\[|]|AP|$)"
    r"|(?:No Damage|Damage [^/.\d]+) ?/)",
    re.IGNORECASE | re.MULTILINE,
)
_IN_BRACKETS = re.compile(rf"(?m)^([^:/()\n]{{2,40}}) \(({DAMAGE}.*)\)$")
_UNDER_ITS_NAME = re.compile(rf"(?m)^([^\W\d][^:/.\n]{{1,40}})\n(?={DAMAGE} ?/)")
_WEAPON_TABLE = re.compile(r"(?im)^[| ]*((?:weapon|attack|name) \| damage \|.*)((?:\n.*\|.*)+)")
_STAT_LABEL = re.compile(r"\b(?:AP|ED|Range|Salvo|Damage|Traits?|pool)\s?$", re.IGNORECASE)
_UNFINISHED = re.compile(
    r"(?:[/,+(\[]|\d ?[\u2013-]|\b(?:AP|Range|Salvo|Rapid|Warp|Inflict|Damage):?|^\S+)$",
    re.IGNORECASE,
)
_CONTINUES = re.compile(r"[,+(\[\u2013-]|(?:ED|AP|Range|Salvo)\b|.*/|\d+ ?ED\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.!?][)\"\u201d]?$")


def split_abilities(section: str, kind: str) -> list[PrintedAbility]:
    """Each `Name: text`. What belongs to none comes without a name.

    A weapon that an ability offers, or describes, stays in that ability's text.
    """
    abilities: list[PrintedAbility] = []
    for name, text in _named_texts(section.strip()):
        before = abilities[-1] if abilities else None
        if before and name and is_weapon_line(text) and _describes(before, name):
            abilities[-1] = before._replace(text=f"{before.text}\n{name}: {text}")
        elif name or text:
            abilities.append(PrintedAbility(name, text, kind))
    return abilities


def weapon_tables_as_lines(text: str) -> str:
    """The text with each row under `Weapon | Damage | ED | ...` as a book prints a weapon."""

    def cells(row: str) -> list[str]:
        return [cell.strip() for cell in row.strip("| ").split("|")]

    def lines(table: re.Match[str]) -> str:
        labels = [re.sub("(?i)traits?", "", label) for label in cells(table[1])[2:]]
        return "\n".join(line(labels, row) for row in table[2].strip().split("\n"))

    def line(labels: list[str], row: str) -> str:
        name, damage, *rest = [*cells(row), ""]
        if not re.match(r"(?i)\d|\(?S", damage) or any(rest[len(labels) :]):
            return row
        stats = (
            f"{label} {cell}".strip() for label, cell in zip(labels, rest, strict=False) if cell
        )
        return f"{name}: {damage} / {' / '.join(stats)}"

    return _WEAPON_TABLE.sub(lines, text)


def _describes(ability: PrintedAbility, weapon: str) -> bool:
    return not is_weapon_line(ability.text) and bool(
        ability.kind in ("annihilation", "complication")
        or OFFER.search(ability.text)
        or (ability.kind != "action" and weapon in ability.text)
    )


def _named_texts(section: str) -> Iterator[tuple[str, str]]:
    head, indent, description = section.partition("\n\t")
    named = _NAME_WITHOUT_COLON.sub(_with_colon, head)
    if indent and "\n" not in head and not re.search(r"[/,]$|: .*(?:\d|\w \w+ \w+ \w)", head):
        # QK's Copy button puts the description under the name, indented.
        name, _, stats = named.rpartition(": ") if named != head else (head, "", "")
        yield from [(name, stats)] if stats else []
        yield name, description.replace("\t", "")
        return
    section = _IN_BRACKETS.sub(r"\1: \2", section.replace("\t", ""))
    section = _NAME_WITHOUT_COLON.sub(_with_colon, _UNDER_ITS_NAME.sub(r"\1: ", section))
    for paragraph in re.split(r"(?<![:,/])\n{2,}", section):
        for name, text in _cut_at_colons(paragraph):
            lines = [line.strip(" |") for line in text.strip().split("\n")]
            own = _own_lines(lines) if name else 0
            yield " ".join(name.split()).strip("|\u2022 "), _joined(lines[:own])
            yield "", "\n".join(lines[own:]).strip()


def _with_colon(found: re.Match[str]) -> str:
    """`Rivet Gun, 9 +2 ED` as `Rivet Gun: 9 +2 ED`, unless those words are part of a sentence."""
    name = found["name"]
    is_name = found["mark"] == "," or len(re.findall(r"(?<!\S)[a-z]\w{3}", name)) < 3
    return f"{name}: " if is_name and not _STAT_LABEL.search(name) else found[0]


def _cut_at_colons(paragraph: str) -> list[list[str]]:
    first, *pieces = paragraph.split(":")
    line, _, rest = first.partition("\n")
    is_title = rest and len(line) < _LONGEST_NAME and (line.istitle() or line.isupper())
    if pieces and len(first) <= _LONGEST_NAME and not re.search(r"[a-z]{2}\.\s", first):
        stray, name = _cut_off_name(f".\n{first}")
        entries = [["", stray.strip().removeprefix(".")], [name, ""]] if name else [[first, ""]]
    elif is_title and _SENTENCE_END.search(rest.strip()):
        entries, pieces = [[line, ""]], [rest, *pieces]
    else:
        entries, pieces = [["", ""]], [first, *pieces]
    for number, piece in enumerate(pieces, 1):
        is_last = number == len(pieces)
        text, name = (piece, "") if is_last or _STAT_LABEL.search(piece) else _cut_off_name(piece)
        entries[-1][1] += text if name or is_last else f"{text}:"
        if name:
            entries.append([name, ""])
    return entries


def _cut_off_name(piece: str) -> tuple[str, str]:
    """The text between two colons, as the end of one ability and the name of the next."""
    lines = piece.strip().split("\n")
    in_a_sentence = re.search(r"^[a-z].* |[a-z)]{2}\. ", lines[-1]) and not piece.islower()
    if len(lines) == 1 or len(lines[-1].split()) > 7 or in_a_sentence:
        run_on = re.fullmatch(r"(.*[).\d]) ([A-Z][^/,\s]*(?: [^/,\s]+){0,5})", piece, re.DOTALL)
        return (run_on[1], run_on[2]) if run_on else (piece, "")
    first = len(lines) - 1
    # One or two plain words on the line above start the name, unless they finish a weapon's line.
    while (
        first > 1
        and " " not in lines[-1]
        and re.fullmatch(r"(?!ED$|AP$)[A-Z][A-Za-z'-]*(?: [A-Za-z'-]+)?", lines[first - 1])
        and not _UNFINISHED.search(f" {lines[first - 2]}")
    ):
        first -= 1
    return " " + "\n".join(lines[:first]), " ".join(lines[first:])


def _own_lines(lines: list[str]) -> int:
    """How many of the lines after a name are its own, and not a page number or a stray remark."""
    if not is_weapon_line(_joined(lines)):
        ends = (number for number, line in enumerate(lines, 1) if _SENTENCE_END.search(line))
        return max(ends, default=len(lines))
    text = lines[0]
    for number, line in enumerate(lines[1:_MOST_LINES_OF_A_WEAPON], 1):
        in_a_sentence = ". " in text and not _SENTENCE_END.search(text)
        in_brackets = text.count("(") > text.count(")")
        if not (in_a_sentence or in_brackets or _UNFINISHED.search(text) or _CONTINUES.match(line)):
            return number
        text += f" {line}"
    return min(len(lines), _MOST_LINES_OF_A_WEAPON)


def _joined(lines: list[str]) -> str:
    """On one line, without the breaks inside a word or a range."""
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])|(?<=\w-)\n(?=\w)", "", "\n".join(lines))
    return " ".join(text.replace("|", "/").split())
