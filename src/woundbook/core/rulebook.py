"""The text of a game's rules, from which `woundbook rules`, the web table and the docs are made."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from woundbook.core.errors import InvalidInput
from woundbook.core.words import unknown

SOURCES = {
    "core": "stated in the game's injury rules",
    "filled": "a gap there, filled from the game's other published rules",
    "ruling": "nothing settles it, so this is Woundbook's reading",
}


class Rule(NamedTuple):
    id: str
    title: str
    parts: tuple[tuple[str, str], ...]
    """Each paragraph, after the key of `SOURCES` that says where it comes from."""


def typed_rule(rules: Mapping[str, Rule], id: str) -> Rule:
    """The rule whose id this is, in any letter case. Raises InvalidInput if there is none."""
    if rule := rules.get(id.upper()):
        return rule
    raise InvalidInput(unknown("rule", id, rules))


def read_rules(folder: Path) -> dict[str, Rule]:
    import tomllib  # noqa: PLC0415 - few commands need it

    tables = tomllib.loads((folder / "rules.toml").read_text(encoding="utf-8"))
    return {
        id: Rule(
            id, rule["title"], tuple((s, " ".join(rule[s].split())) for s in SOURCES if s in rule)
        )
        for id, rule in tables.items()
    }
