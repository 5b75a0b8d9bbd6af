"""YAML 1.2, in which `no` and `1:30` stay text."""

import re
import warnings
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.words import quote
from woundbook.scenario.documents import TOO_DEEP


class _Constructor(SafeConstructor):
    def digits(self, node: Any) -> Any:
        """A d100's `00` and a name such as `007` keep their zeros."""
        padded = len(node.value) > 1 and node.value.isdigit() and node.value[0] == "0"
        # Python refuses to print a huge number, even in the message that rejects it.
        huge = len(node.value) > limits.NAME
        return node.value if padded or huge else self.construct_yaml_int(node)

    def flatten_mapping(self, node: Any) -> None:
        """Merges (`<<`) are written out as they are read, so they need a limit of their own."""
        # The library lets a duplicate key pass in a mapping that also has a merge.
        if not getattr(node, "merge", None):
            keys = set()
            for key, _ in node.value:
                if isinstance(key.value, str) and key.value in keys:
                    line = key.start_mark.line + 1
                    raise InvalidInput(f"line {line}: {quote(key.value)} is given twice")
                keys.add(key.value if isinstance(key.value, str) else None)
        super().flatten_mapping(node)
        self.merged = getattr(self, "merged", 0) + len(node.value)
        if self.merged > limits.VALUES:
            raise InvalidInput(f"holds more than {limits.VALUES:,} values, with its aliases")


_Constructor.add_constructor("tag:yaml.org,2002:int", _Constructor.digits)
_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


_MARKS = re.compile(
    r"""
      ^(?P<indent>[ ]*)(?=[^\s#%])(?!---|\.\.\.)(?P<dash>-(?=\s))?
    | (?P<opens>[\[{]) | (?P<closes>[\]}]) | (?P<comma>,(?!\s*[\]}#]))
    | (?<!\w)"[^"\n]*"? | (?<!\w)'[^'\n]*'? | (?<!\S)\#.*
    """,
    re.MULTILINE | re.VERBOSE,
)
_BEFORE_A_VALUE = re.compile(r"(\A|\n|[:-] |&\S+ ) *\Z")


@dataclass
class _Open:
    """A list or mapping whose end has not been reached."""

    indent: float | None
    """None if it is in brackets."""
    most: int
    items: int = 0


def _check_size(text: str, most_items: int) -> None:
    """Refuse a list, mapping or nesting that is past a limit, by a quick count of its marks.

    The real reader needs most of a minute and a gigabyte to get through 2 MB of short values.
    """
    text = text.replace("\\\\", "").replace('\\"', "")
    stack: list[_Open] = []
    for mark in _MARKS.finditer(text):
        kind, at = mark.lastgroup, mark.start()
        bracketed = bool(stack) and stack[-1].indent is None
        if kind == "opens" and (bracketed or _BEFORE_A_VALUE.search(text[max(at - 40, 0) : at])):
            stack.append(_Open(None, most_items if mark[0] == "[" else limits.CHARACTERS))
        elif kind == "closes" and bracketed:
            stack.pop()
            continue
        elif kind in ("indent", "dash") and not bracketed:
            # A list may sit at the same indent as the key that holds it.
            indent = len(mark["indent"]) + (0.5 if mark["dash"] else 0)
            while stack and (stack[-1].indent or 0) > indent:
                stack.pop()
            if not stack or stack[-1].indent != indent:
                stack.append(_Open(indent, most_items if mark["dash"] else limits.CHARACTERS))
        elif not (kind == "comma" and bracketed):
            continue
        top = stack[-1]
        top.items += 1
        # Indented text can look like one more level, so the real reader judges that case.
        if top.items > top.most or len(stack) > limits.NESTING + 1:
            line = text.count("\n", 0, at) + 1
            too_long = f"a list or mapping is over the limit of {top.most:,}"
            raise InvalidInput(f"line {line}: {too_long if top.items > top.most else TOO_DEEP}")


def parse_yaml(text: str, most_items: int = limits.ACTIONS) -> Any:
    _check_size(text, most_items)
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    yaml.max_depth = limits.NESTING + 1
    try:
        with warnings.catch_warnings(action="ignore"):
            # Text copied from a web page has no-break spaces, which YAML takes for letters.
            return yaml.load(text.replace("\u00a0", " "))
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        problem = " ".join(str(error.problem or error.context).split())
        if "max_depth" in problem or "maximum depth" in problem:
            problem = TOO_DEEP
        elif "'\\t'" in problem:
            problem = "YAML takes spaces here, not a tab"
        raise InvalidInput(f"line {mark.line + 1}, column {mark.column + 1}: {problem}") from None
    except (YAMLError, ValueError, TypeError, KeyError, AssertionError, RecursionError) as error:
        raise InvalidInput(f"is not valid YAML: {str(error).partition(chr(10))[0][:100]}") from None
