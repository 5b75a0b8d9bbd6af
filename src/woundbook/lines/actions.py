"""A typed line as one of the game's actions."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import Any

from pydantic import Field

from woundbook.core.actions import SIDES, Action
from woundbook.core.errors import InvalidInput, within
from woundbook.core.fields import fields_of
from woundbook.core.model import Model
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Table
from woundbook.core.words import fold, fold_name, quote
from woundbook.lines.flags import is_flag, plain, take_flags, with_short
from woundbook.lines.names import all_names, full_name, full_names, leading_name


class Answering(Model):
    answer: list[str] = Field(
        default=[], description='Answer a question: `determination="6 4 2 1"`.'
    )


class Asking(Model):
    roll: bool = Field(default=False, description="Ask nothing: roll, and take the defaults.")
    yes: bool = Field(default=False, description="Do not check first, even if it kills.")


def action_named(
    ruleset: AnyRuleset, words: Sequence[str]
) -> tuple[type[Action], Sequence[str]] | None:
    """The action that the words start with, which may take several of them, and the rest."""
    for length, _ in enumerate(takewhile(lambda word: not is_flag(word), words[:4]), 1):
        if kind := ruleset.action_types.get(fold(" ".join(words[:length]))):
            return kind, words[length:]
    return None


def read_action(table: Table, words: Sequence[str], *others: type[Model]) -> Action:
    """`others` are models whose flags were also on offer, and have been taken out."""
    kind, rest = action_named(table.ruleset, words) or (table.ruleset.action_type(words[0]), ())
    with within(kind.do):
        values, left = take_flags(_names_joined(table, rest), kind, kind.flags)
        answering, left = take_flags(left, Answering)
        left = plain(left, kind, Answering, *others)
        sides = {field.name: field.kind for field in fields_of(kind) if field.name in SIDES}
        if "who" in sides and "who" not in values and left:
            values["who"], left = _who(table, kind, left, bool(values))
        values = with_short(kind, values, left)
        for side in sides.keys() & values.keys():
            with within(side):
                read = full_names if sides[side] == "characters" else full_name
                if isinstance(values[side], str):
                    values[side] = read(table, values[side])
        answers = _answers(answering.get("answer", ()))
        return table.ruleset.read_action({**values, "do": kind.do, "answers": answers})


def _names_joined(table: Table, words: Sequence[str]) -> list[str]:
    """The words, with a name of several after `--by` or `--who` as one."""
    joined: list[str] = []
    for flags, run in groupby(words, is_flag):
        values = list(run)
        if not flags and joined and (side := fold(joined[-1])) in SIDES:
            with within(side):
                name, left = leading_name(table, values, flags=True)
            values = [name, *left]
        joined += values
    return joined


def _who(table: Table, kind: type[Action], words: list[str], flags: bool) -> tuple[Any, list[str]]:
    several = any(field.kind == "characters" for field in fields_of(kind))
    if not kind.short:
        return (all_names(table, words) if several else " ".join(words)), []
    who, left = leading_name(table, words, flags)
    while several and left and who.endswith(","):
        more, left = leading_name(table, left, flags)
        who += more
    if (
        several
        and left
        and _squeezed(left[0]) in map(_squeezed, table.index)
        and not left[0].isdigit()
    ):
        raise InvalidInput(f"who: put commas between the names, as in {who},{left[0]}")
    return who, left


def _squeezed(name: str) -> str:
    return fold_name(name).replace(" ", "")


def _answers(given: Sequence[str]) -> dict[str, Any]:
    queues: dict[str, list[str]] = {}
    for each in given:
        name, equals, answer = each.partition("=")
        if not (equals and answer.strip()):
            raise InvalidInput(f"--answer: {quote(each)} should be like QUESTION=ANSWER")
        queues.setdefault(fold(name), []).append(answer)
    return queues
