"""Finding where each stat block starts in pasted text, and its name."""

import html
import re
import textwrap
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from woundbook.authoring import limits
from woundbook.authoring.importing import check_count
from woundbook.rulesets.wrath_and_glory.importing.stat_blocks.numbers import GAP, VALUE

CLASS = (
    r"(?:troops?|elite|adversary|monstrous(?:\screature)?|mob/crew|MC|[TEAM\u2013\u2014-])"
    r"(?![\w'])"
)
KEYWORDS = (
    r"(?:(?-i:(?<![a-z][ ])|(?=KEY))\bkeywords\s?[:|]"
    r"|^[|\t ]*keywords\b(?![.,)])(?=[ ]*\n|[ ](?-i:[A-Z]{2})))"
)
_TOTAL = r"(?:max[ ])?(?:defen[cs]e|wounds|shock|resilience)"
_SECOND = "(?:t|tou|toughness|a|agi|agility)"
_LANDMARKS = re.compile(
    rf"""(?P<tiers>\btier(?:{GAP}+\d\b){{3}}
        | \btier(?:{GAP}+\d\b){{1,2}}{GAP}+(?:threat{GAP}+{CLASS}|rank\b)
        | (?<![^\n])tier[ ]\d:[ ]{CLASS}(?:{GAP}+tier[ ]\d:[ ]{CLASS})*)
    | (?P<classes>\bthreat(?:{GAP}+{CLASS}){{3}})
    | (?P<keywords>{KEYWORDS})
    | (?P<attributes>(?<![\w'\u2019])(?:s|str|strength)
        (?:{GAP}+{VALUE}{GAP}+{_SECOND}{GAP}+{VALUE} | (?:[\s|]+{_SECOND}){{2}}\b))
    | (?P<totals>^[|\t ]*{_TOTAL}{GAP}+(?:{VALUE}(?:\s*\([^\n]{{1,99}}\))?{GAP}+)?{_TOTAL}
        (?={GAP}+(?:{VALUE}|{_TOTAL})))""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
"""Each stands once near the top of a block, so meeting one again starts the next block."""
_TITLE = "\x01"
_BULLET = r"[\u2022\u25a0-\u25ff\u2023\xb7\ue000-\uf8ff]"
_MARKUP = (
    (r"\r\n?|<br ?/?>", "\n"),
    (r"\x1b\[[\d;]*m", ""),
    (r"[\xad\u200b\0\x01]|\*\*|__|`|'''|</?(?:b|i|em|strong|p)>|\[/?[biu]\]", ""),
    (r"(?m)^[ \t]*(?:> ?)+", ""),
    (r"(?m)^(?=[^\n]*[-=_]{3})[ \t|:=_+-]+\n", ""),
    (r"(?m)^[ \t]*(?:#{1,6}|={2,6})[ \t]*([^=#\n]*)[=# \t]*$", rf"{_TITLE}\1"),
    (rf"(?m)^[ \t]*(?:{_BULLET}[ \t]*|[-*+][ \t]+(?=[^\W\d]|')|\d\d?[.)] (?=[A-Z]))", ""),
    (r"(?<![^\s(])[*_]([^\W\d_][^*_\n]{0,200})[*_](?!\w)", r"\1"),
    (r"[\xb7\u2022]", "|"),
)
_NOT_A_NAME = re.compile(
    r"[:/+]\s|\w{2}[.,]$|\d ?d6|^[\W\d]*$|^\d+ \d|:$"
    r"|^(?:ED|AP|AR\)|avg|abilities|bonuses|attributes|traits|stats|skills|(?:mob )?options)$",
    re.IGNORECASE,
)
_LONGEST_NAME = 70
_NAME_WITHIN = 3_000


class Pasted(NamedTuple):
    line: int
    name: str
    source: str
    text: str
    """All the rest, down to the next block's name."""


def split_blocks(pasted: str) -> list[Pasted]:
    """None at all if the text is something else."""
    if not re.search(r"(?i)resilience|\bwil\b|willpower", pasted):
        return []
    text = _without_markup(pasted)
    heads = [_head(text, *each) for each in _starts(text)]
    blocks, line, counted = list[Pasted](), 1, 0
    for head, following in pairwise([*heads, _Head(len(text), len(text))]):
        line, counted = line + text.count("\n", counted, head.start), head.start
        preamble = "" if blocks else text[: head.start]
        rest = f"{preamble}\0{text[head.end : following.start]}".replace(_TITLE, "")
        blocks.append(Pasted(line, " ".join(head.name.split()), head.source, rest))
    return blocks


def _without_markup(text: str) -> str:
    """Without ligatures, bullets, Markdown and spare spaces. An indent becomes one tab."""
    text = unicodedata.normalize("NFKC", html.unescape(text))
    for markup, plain in _MARKUP:
        text = re.sub(markup, plain, text)
    return "\n".join(
        "\t" * (line.startswith(("  ", "\t")) and not line.isspace()) + " ".join(line.split())
        for line in textwrap.dedent(text).split("\n")
    )


def _starts(text: str) -> Iterator[tuple[int, int]]:
    """For each block: the end of the landmark before it, and the start of its own first."""
    seen, previous, blocks = set[str | None](), 0, 0
    for found in _LANDMARKS.finditer(text):
        # The totals may take two rows, so they start a block only if nothing else marks them.
        repeated = found.lastgroup in seen and (
            found.lastgroup != "totals" or (len(seen) == 1 and found.start() - previous > 20)
        )
        if not seen or repeated:
            seen, blocks = set(), blocks + 1
            check_count(blocks, "characters", limits.CHARACTERS)
            yield previous, found.start()
        seen.add(found.lastgroup)
        previous = found.end()


class _Head(NamedTuple):
    start: int
    end: int
    name: str = ""
    source: str = ""


def _head(text: str, earliest: int, landmark: int) -> _Head:
    """The name above a block's first landmark."""
    earliest = max(earliest, landmark - _NAME_WITHIN)
    lines = list(re.compile(r"[^\n]+").finditer(text, earliest, landmark))
    source, end = "", 0
    if lines and lines[-1].end() == landmark and lines[-1][0].rstrip().endswith("|"):
        source, end = lines.pop()[0].strip("\t| "), landmark
    names = [each for each in lines if _is_name(each[0])]
    if not names:
        run_on = re.search(r"(?<!\S)[A-Z][^a-z.:/+]*$", lines[-1][0]) if lines else None
        start = lines[-1].start() + run_on.start() if run_on else landmark
        return _Head(start, landmark, text[start:landmark] or source)
    titles = [each for each in names if each[0].startswith(_TITLE)]
    first = last = (titles or names)[-1]
    for above in reversed(names[: 0 if titles else -1][-2:]):
        if above.end() + 1 != first.start() or not above[0].isupper():
            break
        if not last[0].isupper():
            # Under a name in capitals, a line that is not is a subtitle, such as its book.
            return _Head(above.start(), last.end(), above[0], last[0].strip())
        first = above
    name = " ".join(dict.fromkeys(text[first.start() : last.end()].split("\n")))
    end = end if last is lines[-1] else 0
    return _Head(first.start(), end or last.end(), _bare(name), source)


def _is_name(line: str) -> bool:
    line = _bare(line)
    return len(line) <= _LONGEST_NAME and not (
        _NOT_A_NAME.search(line) or re.match(r"(?i)(?:tier|threat|resilience)\b\W*(?:\d|$)", line)
    )


def _bare(line: str) -> str:
    return re.sub(r"(?i)^name: ", "", line.strip(f"{_TITLE}\t| "))
