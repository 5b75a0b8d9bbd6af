"""Stat blocks copied from a book, a wiki or QK's Copy buttons.

Each part is cut out of the text as it is read, so that whatever remains can be shown as unread.
"""

import re
from collections.abc import Callable
from typing import Any

from woundbook.authoring.importing import Format, Imported, Node, check_count, printable
from woundbook.rulesets.wrath_and_glory.importing.abilities import PrintedAbility
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.abilities import (
    split_abilities,
    weapon_tables_as_lines,
)
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.block import (
    LONGEST_BLOCK,
    StatBlock,
    is_weapon_line,
)
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.numbers import GAP, find_tables
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.sheet import read_stat_block
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.splitting import (
    CLASS,
    KEYWORDS,
    split_blocks,
)

_CUT = "\0"
"""Stands where something was cut out."""
_FLAGS = re.IGNORECASE | re.MULTILINE
_SKILL = (
    r"(?:default|athletics|awareness|ballistic\sskill|cunning|deception|insight|intimidat(?:ion|e)"
    r"|investigat(?:ion|e)|leadership|medicae|persuasion|pilot|psychic\smastery|scholar|stealth"
    r"|survival|tech(?:-use)?|weapon\sskill|passive\sawareness|[BW]S)"
)
_RATING = r"(?:\s?\([a-z]{1,3}\))?[\s:|]*\d{1,2}\b(?!\s?\+)(?:\s?\([^()]{1,30}\))?"
_SKILLS = re.compile(
    rf"(?:\bskills{GAP}*|^[\t| ]*(?={_SKILL}{_RATING}[,;]))"
    rf"((?:{GAP}*{_SKILL}{_RATING}|,\s?[a-z][a-z() -]{{2,30}}{_RATING})+)\.?",
    _FLAGS,
)
_KINDS = (
    r"actions?(?:\soptions?)?|battlecry|ruin|wrath|complication|reaction|annihilation"
    r"|determination|trait|ability|passive|mob"
)
_KINDS_IN_CAPITALS = _KINDS.upper().replace(r"\S", r"\s")
_NAMES_ONLY = ("talents", "wargear", "equipment", "psychic powers")
_NAME = re.compile(r"[^\s,;|](?:[^,;|(]|\([^()]*\)?)*")
_SECTIONS = (
    r"(?:mob\s|threat\s|wargear\s|weapon\s)?options|(?:mob\s)?(?:abilities|bonuses|actions)"
    rf"|biomorphs|weapons|attacks|attributes|traits|skills|{'|'.join(_NAMES_ONLY)}"
)
_HEADING = re.compile(
    rf"""(?:^|(?<=\0))[| ]*(?:(?P<section>{_SECTIONS})(?:[ ]?:|[ |]*$)|(?P<kind>{_KINDS})\s?:
        |(?P<kind_alone>determination|(?-i:ACTION|BATTLECRY|REACTION|ANNIHILATION))$)
    | (?<!\S)(?-i:(?P<section_within>ABILITIES|BONUSES|MOB\s(?:OPTIONS|ABILITIES))\b:?
        |(?<!OF[ ])(?<!THE[ ])(?P<kind_within>{_KINDS_IN_CAPITALS})\s?:)
    | \0""",
    _FLAGS | re.VERBOSE,
)


class PastedStatBlocks(Format):
    title = "a Wrath & Glory stat block"

    def from_text(self, text: str, read_json: Callable[[bytes], Any]) -> list[Node]:
        return [Node(each._asdict(), f"line {each.line}") for each in split_blocks(text)]

    def read(self, entry: Node) -> Imported:
        pasted = entry.mapping()
        check_count(len(pasted["text"]), "letters for one stat block", LONGEST_BLOCK)
        block = StatBlock(pasted["name"] or "Unnamed", pasted["source"])
        _Reader(block, pasted["text"]).read()
        return read_stat_block(block)


class _Reader:
    def __init__(self, block: StatBlock, text: str) -> None:
        self.block, self.text = block, text

    def read(self) -> None:
        self.text = weapon_tables_as_lines(self.text)
        self._read_classes()
        if skills := self._cut(_SKILLS):
            self.block.skills = " ".join(skills[1].split())
            others = re.sub(_SKILL + _RATING, "", self.block.skills, flags=_FLAGS)
            self._leave_unread(others.replace(",", "\n"))
        self._read_numbers()
        self._read_keywords()
        self._read_sections()

    def _cut(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if found := re.search(pattern, self.text, _FLAGS if isinstance(pattern, str) else 0):
            self.text = self.text[: found.start()] + _CUT + self.text[found.end() :]
        return found

    def _read_classes(self) -> None:
        if pairs := self._cut(rf"(?:\btier \d: {CLASS}{GAP}*)+"):
            for tier, each in re.findall(rf"(\d): ({CLASS})", pairs[0], _FLAGS):
                self.block.classes[int(tier)] = each
            return
        row = self._cut(rf"\btier((?:{GAP}+\d\b){{2,9}}|{GAP}+\d(?={GAP}+threat\b))")
        tiers = [int(each) for each in re.findall(r"\d", row[1] if row else "12345")]
        if found := self._cut(
            rf"\bthreat((?:{GAP}+{CLASS}){{{min(len(tiers), 2)},{len(tiers)}}})"
            rf"|\b(?:threat(?: class| level)?|class|type): ?({CLASS})"
        ):
            classes = re.findall(CLASS, found[1] or found[2], _FLAGS)
            self.block.classes = dict(zip(tiers, classes, strict=False))

    def _read_numbers(self) -> None:
        """The first table that has a label gives its number. A later one is someone's prose."""
        numbers, rest, end = self.block.numbers, [], 0
        for table in find_tables(self.text):
            if table.cells.keys().isdisjoint(numbers):
                numbers |= {label: cell.value for label, cell in table.cells.items()}
                for label, (value, note) in table.cells.items():
                    if label == "resilience":
                        self.block.armour_note = " ".join(note.split())
                    elif note and label not in ("speed", "size"):
                        self.block.unread.append(printable(f"{label} {value} ({note})"))
                rest.append(self.text[end : table.start])
                end = table.end
        self.text = _CUT.join([*rest, self.text[end:]])

    def _read_keywords(self) -> None:
        """They run on after a comma, or onto a line in capitals that is no heading."""
        in_capitals = r"(?-i:[^a-z\n\0:]*[A-Z][^a-z\n\0:]*)(?:[\n\0]|$)"
        runs_on = rf"(?<=,)\n|\n(?!(?:{_SECTIONS})\b)(?={in_capitals})"
        if found := self._cut(rf"{KEYWORDS}\s*((?:[^\n\0]|{runs_on})*)"):
            self.block.keywords = re.split("[,;|]", found[1].rstrip(". "))

    def _read_sections(self) -> None:
        section, kind, start = "", "", 0
        headings = list(_HEADING.finditer(self.text + _CUT))
        if not all(each[0] == each[0].lower() for each in headings):
            # Beside those with capitals, one without is a word of a broken sentence.
            headings = [each for each in headings if not each[0].islower()]
        for heading in headings:
            self._read_section(self.text[start : heading.start()], section, kind)
            start, words = heading.end(), " ".join(heading[0].strip("|: \n\0").lower().split())
            if not words:
                kind = ""
            elif str(heading.lastgroup).startswith("section"):
                section, kind = words, ""
            else:
                kind = words

    def _read_section(self, text: str, section: str, kind: str) -> None:
        has_heading = bool(kind)
        if "option" in section + kind or section == "biomorphs":
            kind = kind if kind == "determination" else "options"
        elif section.startswith("mob") and not kind:
            kind = "mob"
        if kind == "determination":
            text, stray = _determination(text)
            self.block.abilities.append(PrintedAbility("", text, kind))
            text, kind = stray, ""
        # A list of gear, or a heading with one short line under it, gives only names.
        names = [name for line in text.split("\n") if (name := printable(line))]
        is_list = section in _NAMES_ONLY or (has_heading and len(names) == 1 and "." not in text)
        if is_list and not re.search(r":|\d ?\+", text):
            if section in _NAMES_ONLY:
                self.block.gear += [part for name in names for part in _NAME.findall(name)]
            else:
                self.block.abilities += [PrintedAbility(name, "", kind) for name in names]
            return
        for each in split_abilities(text, kind):
            has_place = section or kind or is_weapon_line(each.text) or each.text.endswith(".")
            if each.name and has_place:
                self.block.abilities.append(each)
            elif kind and each.text.endswith("."):
                self.block.abilities.append(each._replace(name=kind.capitalize()))
            else:
                self._leave_unread(f"{each.name}: {each.text}" if each.name else each.text)

    def _leave_unread(self, text: str) -> None:
        lines = (printable(line).strip("|,; ") for line in text.split("\n"))
        self.block.unread += [line for line in lines if re.search(r"\w", line)]


def _determination(text: str) -> tuple[str, str]:
    """Its sentences, and whatever follows them: another paragraph, a weapon or a stray line."""
    found = re.match(
        r"(?s)\s*(?:(?!\n\n|\n[^\n:]*:[ ]\d).)*(?:[.)](?=[ ]*(?:\n|\Z))|d6)[^\n]*|\s*[^\n]*", text
    )
    end = found.end() if found else 0
    return " ".join(text[:end].split()), text[end:]
