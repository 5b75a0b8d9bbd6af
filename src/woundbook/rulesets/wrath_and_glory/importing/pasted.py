"""Stat blocks copied from a book. A copy from a PDF may break a line between any two words."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from woundbook import authoring
from woundbook.authoring import InvalidInput, count, limits, listing
from woundbook.authoring.importing import Format, Imported, Node, Unreadable, check_count
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks import read_stat_block

_LONGEST_BLOCK = 20_000
_VALUE = r"(?:\d{1,3}|[-\u2013\u2014\u2212])"
_ATTRIBUTES = ("S", "T", "A", "I", "Wil", "Int", "Fel")
_COMBAT = ("Resilience", "Defence", "Defense", "Wounds", "Shock")
_OPENINGS = re.compile(
    r"\b(?:(?P<tiers>(?i:Tier):?\s+\d(?:\s+\d\b){1,9})"
    r"|(?P<classes>(?i:Threat):?(?:\s+(?:MC|[TEAM\u2013\u2014-])(?!\S)){2,9})"
    r"|(?P<keywords>Keywords\s?:|KEYWORDS\b\s?:?)"
    rf"|(?P<attributes>S(?:\s+T\s+A\s+I\b|:?\s+{_VALUE}[\s,;]+T:?\s+{_VALUE})))"
)
"""Each stands once near the top of a block, so meeting one again starts the next block."""
_KINDS = "ACTION|BATTLECRY|RUIN|WRATH|COMPLICATION|REACTION|ANNIHILATION|DETERMINATION|SKILLS"
_HEADINGS = re.compile(
    rf"\b((?:{_KINDS})(?=\s?:)|(?<![^\n])(?i:{_KINDS}|BONUSES|ABILITIES)(?=\s?:)"
    r"|SKILLS|BONUSES|ABILITIES|MOB\s+(?:OPTIONS|ABILITIES)"
    r"|(?i:Conviction)(?=\s+(?i:Resolve)|:?\s+\d))\b\s?:?"
)
_STAT_LABEL = re.compile(r"\b(?:AP|ED|Range|Salvo|Damage|Traits?)\s?$", re.IGNORECASE)
_DAMAGE = re.compile(r"(?:\([^)]+\) )?(?:Damage:? )?(?:\(?S\)? ?\+ ?)?\d+ ?[+/]", re.IGNORECASE)


class PastedStatBlocks(Format):
    title = "a Wrath & Glory stat block"

    def from_text(self, text: str, read_json: Callable[[bytes], Any]) -> list[Node]:
        # One that was copied only in part is known by its attributes, and then asked for the rest.
        has_resilience = re.search("resilience", text, re.IGNORECASE)
        if not any(has_resilience or found["attributes"] for found in _OPENINGS.finditer(text)):
            return []
        text = re.sub(r"\r\n?", "\n", text)
        names = list(_names(text))
        nodes, line, previous = [], 1, 0
        for (start, opening, name), (end, _, _) in pairwise([*names, (len(text), 0, "")]):
            line, previous = line + text.count("\n", previous, start), start
            block = _mended(text[opening : min(end, opening + _LONGEST_BLOCK)])
            nodes.append(Node(_document(_mended(name) or "Unnamed", block), f"line {line}"))
        return nodes

    def read(self, entry: Node, party: Sequence[authoring.Sheet]) -> Imported:
        return read_stat_block(entry, party, absent_shock_is_none=False)


def _names(text: str) -> Iterator[tuple[int, int, str]]:
    """For each block: where its name starts, where its numbers start, and the name."""
    seen, previous, blocks = set[str | None](), 0, 0
    for found in _OPENINGS.finditer(text):
        if not seen or found.lastgroup in seen:
            seen, blocks = set(), blocks + 1
            check_count(blocks, "characters", limits.CHARACTERS)
            before = text[max(previous, found.start() - 300) : found.start()].rstrip()
            name = _name_ending(before)
            start = text.rfind(name, previous, found.start()) if name else found.start()
            yield start, found.start(), " ".join(name.split())
        seen.add(found.lastgroup)
        previous = found.end()


def _name_ending(text: str) -> str:
    """The name at the end of this text: its last lines in capitals, or one short line."""
    lines = text.split("\n")
    first = len(lines)
    while first and _is_in_capitals(lines[first - 1]):
        first -= 1
    if first < len(lines):
        return "\n".join(lines[first:]).strip()
    if len(lines[-1]) <= 60 and not re.search(r"[:/]|[.!?\u201d\"]$|\d ?d6", lines[-1]):
        return lines[-1].strip()
    run_on = re.search(r"(?<!\S)[A-Z][^a-z.:/+]*$", lines[-1])
    return run_on[0] if run_on else ""


def _is_in_capitals(line: str) -> bool:
    not_a_name = r"[:/+]|\.\s*$|^\s*(?:ED|AP|AR\)|ABILITIES|BONUSES)\s*$"
    return line.isupper() and not re.search(not_a_name, line)


def _mended(text: str) -> str:
    """Without ligatures, spare spaces, and the breaks inside a word or a range."""
    text = unicodedata.normalize("NFKC", text).replace("\xad", "")
    text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])|(?<=\w-)\n(?=\w)", "", text)


def _document(name: str, block: str) -> dict[str, Any]:
    """The block in the shape that `read_stat_block` takes."""
    head, *rest = _HEADINGS.split(block)
    document: dict[str, Any] = {"name": name, "abilities": []}
    for heading, body in zip(rest[::2], rest[1::2], strict=True):
        if heading.lower() in ("skills", "determination"):
            document.setdefault(heading.lower(), " ".join(body.split()))
        elif heading.lower() != "conviction":
            document["abilities"] += _abilities(body)
    head, block = " ".join(head.split()), " ".join(block.split())
    rows = {found.lastgroup: found for found in _OPENINGS.finditer(head)}
    if "classes" in rows:
        tiers = rows["tiers"][0].split()[1:] if "tiers" in rows else "123456789"
        document["tierThreat"] = dict(zip(tiers, rows["classes"][0].split()[1:], strict=False))
    if "keywords" in rows:
        start = rows["keywords"].end()
        end = min((row.start() for row in rows.values() if row.start() >= start), default=None)
        document["keywords"] = re.split("(?i:resilience)", head[start:end])[0].split(",")
    try:
        attributes = head[rows["attributes"].start() :] if "attributes" in rows else ""
        document["attributes"] = _labelled(attributes, _ATTRIBUTES)
        combat = _labelled(re.sub(r"\([^()]*\)", " ", block), _COMBAT)
    except InvalidInput as error:
        return document | {"attributes": Unreadable(error.message)}
    note = re.search(r"Resilience\b[^()]{0,60}\(([^()]*)", head, re.IGNORECASE)
    return document | {
        "resilience": {"value": combat.get("Resilience"), "note": note and note[1]},
        "defence": combat.get("Defence") or combat.get("Defense"),
        "wounds": combat.get("Wounds"),
        "shock": combat.get("Shock"),
    }


def _labelled(text: str, labels: Sequence[str]) -> dict[str, str]:
    """The first number for each label, from `Wounds Shock 7 4` or from `Wounds 7, Shock 4`."""
    label = "|".join(f"{each}|{each.upper()}" for each in labels)
    numbers: dict[str, str] = {}
    for found in re.finditer(rf"((?:\b(?:{label}):? +){{1,7}})((?:{_VALUE}(?!\w) *)+)", text):
        names = [each.rstrip(":").capitalize() for each in found[1].split()]
        values = re.findall(_VALUE, found[2])
        if len(values) < len(names) and names[0] not in numbers:
            raise InvalidInput(
                f"{listing(names)} have only {count(len(values), 'number')} under them"
            )
        numbers = dict(zip(names, values, strict=False)) | numbers
    return numbers


def _abilities(section: str) -> list[dict[str, str]]:
    """Each `Name: text` under one heading. One whose text starts with damage is a weapon."""
    first, *pieces = section.split(":")
    entries = [[first, ""]]
    for number, piece in enumerate(pieces, 1):
        is_last = number == len(pieces)
        text, name = (piece, "") if is_last or _STAT_LABEL.search(piece) else _cut_off_name(piece)
        entries[-1][1] += text if name or is_last else f"{text}:"
        if name:
            entries.append([name, ""])
    tidy = ([" ".join(part.split()) for part in entry] for entry in entries)
    return [
        {"name": name, "stats" if _DAMAGE.match(text) else "description": text or name}
        for name, text in tidy
        if text or re.search("[a-z]{3}", name)
    ]


def _cut_off_name(piece: str) -> tuple[str, str]:
    """The text between two colons, as the end of one ability and the name of the next."""
    lines = piece.strip().split("\n")
    if len(lines) == 1:
        run_on = re.fullmatch(r"(.*[).\d]) ([A-Z][^/,]*)", lines[0])
        return (run_on[1], run_on[2]) if run_on else (piece, "")
    first = len(lines) - 1
    # A line of plain words starts the name, unless it finishes a list of traits.
    while (
        first > 1
        and re.fullmatch(r"(?!(?:ED|AP|Fire|Weapons?)$)[A-Za-z' -]+", lines[first - 1])
        and not lines[first - 2].endswith((",", "/"))
    ):
        first -= 1
    return " " + " ".join(lines[:first]), " ".join(lines[first:])
