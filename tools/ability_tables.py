"""Fills in the tables of docs/abilities.md, from the language of effects."""

import re

from woundbook.rulesets.wrath_and_glory.abilities.items import BLANK
from woundbook.rulesets.wrath_and_glory.abilities.phrases import PHRASES
from woundbook.rulesets.wrath_and_glory.abilities.slots import SLOTS

_MARKED = re.compile(r"(<!-- Made from the code by `make docs`: (.+?)\. -->\n).*?(?=\n\n|\Z)", re.S)


def with_tables(page, table):
    """The page, with a fresh `table` under each comment that names kinds of phrase, or `blanks`."""
    return _MARKED.sub(lambda found: found[1] + table(*_contents(found[2].split(", "))), page)


def _contents(kinds):
    if kinds == ["blanks"]:
        rows = [(f"`{name}`", slot.meaning) for name, slot in SLOTS.items() if slot.meaning]
        return ("Blank", "Takes"), rows
    rows = [
        (f"`{each.form}`", each.meaning.format(*BLANK.findall(each.form)), each.rule)
        for each in PHRASES
        if each.kind in kinds
    ]
    return ("Item", "Means", "Rule"), rows
