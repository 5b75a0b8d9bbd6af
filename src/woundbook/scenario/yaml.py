"""YAML 1.2, in which `no` and `1:30` stay text."""

import warnings
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.words import quote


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


def parse_yaml(text: str) -> Any:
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
            problem = f"is nested more than {limits.NESTING} deep"
        elif "'\\t'" in problem:
            problem = "YAML takes spaces here, not a tab"
        raise InvalidInput(f"line {mark.line + 1}, column {mark.column + 1}: {problem}") from None
    except (YAMLError, ValueError, TypeError, KeyError, AssertionError, RecursionError) as error:
        raise InvalidInput(f"is not valid YAML: {str(error).partition(chr(10))[0][:100]}") from None
