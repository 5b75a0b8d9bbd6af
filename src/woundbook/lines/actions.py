"""A typed line as one of the game's actions."""

from collections.abc import Sequence
from typing import Any

from pydantic import Field

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput, within
from woundbook.core.fields import fields_of
from woundbook.core.model import Model
from woundbook.core.table import Table
from woundbook.core.words import fold, quote
from woundbook.lines.flags import plain, take_flags, with_short
from woundbook.lines.names import full_name, full_names, leading_name


class Answering(Model):
    answer: list[str] = Field([], description='Answer a question: `determination="6 4 2 1"`.')


def read_action(table: Table, words: Sequence[str], *others: type[Model]) -> Action:
    """`others` are models whose flags were also on offer, and have been taken out."""
    kind = table.ruleset.action_type(words[0])
    with within(kind.do):
        values, left = take_flags(words[1:], kind, kind.flags)
        answering, left = take_flags(left, Answering)
        left = plain(left, kind, Answering, *others)
        sides = {field.name: field.kind for field in fields_of(kind) if field.name in ("who", "by")}
        if "who" in sides and "who" not in values and left:
            values["who"], left = _who(table, left, sides["who"] == "characters", bool(kind.short))
        values = with_short(kind, values, left)
        for side in sides.keys() & values.keys():
            with within(side):
                read = full_names if sides[side] == "characters" else full_name
                values[side] = read(table, values[side])
        answers = _answers(answering.get("answer", ()))
        return table.ruleset.read_action({**values, "do": kind.do, "answers": answers})


def _who(table: Table, words: list[str], several: bool, short: bool) -> tuple[str, list[str]]:
    who, left = leading_name(table, words)
    while several and left and (who.endswith(",") or not short):
        more, left = leading_name(table, left)
        who += f",{more}"
    return who, left


def _answers(given: Sequence[str]) -> dict[str, Any]:
    queues: dict[str, list[str]] = {}
    for each in given:
        name, equals, answer = each.partition("=")
        if not (equals and answer.strip()):
            raise InvalidInput(f"--answer: {quote(each)} should be like QUESTION=ANSWER")
        queues.setdefault(fold(name), []).append(answer)
    return queues
