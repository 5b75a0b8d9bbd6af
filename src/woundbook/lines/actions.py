"""A typed line as one of the game's actions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from typing import Any

from pydantic import Field

from woundbook.core.actions import NAME_FIELDS, Action, Note
from woundbook.core.errors import InvalidInput, MissingField, within
from woundbook.core.fields import fields_of
from woundbook.core.model import Model
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Table
from woundbook.core.words import fold, fold_name, hyphenated, matching, quote
from woundbook.lines.flags import is_flag, refuse_other_flags, take_flags, with_short
from woundbook.lines.in_a_fight import (
    from_open_sheets,
    is_attack_in_a_fight,
    name_in_turn,
    usual_attack,
    with_actor,
)
from woundbook.lines.names import all_names, full_name, full_names, leading_name, leading_names

_MOST_WORDS = 30


class AnswerFlag(Model):
    answer: list[str] = Field(default=[], description='Answer a question: `QUESTION="6 4 2 1"`.')


def action_named(
    ruleset: AnyRuleset, words: Sequence[str]
) -> tuple[type[Action], Sequence[str]] | None:
    """The action that the words start with, which may take several of them, and the rest."""
    for length, _ in enumerate(takewhile(lambda word: not is_flag(word), words[:4]), 1):
        if kind := ruleset.action_types.get(fold(" ".join(words[:length]))):
            return kind, words[length:]
    return None


def read_action(table: Table, words: Sequence[str], *others: type[Model]) -> Action:
    """The action that a typed line gives. Raises InvalidInput.

    `others` are models whose flags were also on offer, and have been taken out.
    """
    kind, rest = action_named(table.ruleset, words) or (table.ruleset.action_type(words[0]), ())
    with within(hyphenated(kind.do)):
        values, left = take_flags(_names_joined(table, kind, rest), kind, kind.flags)
        answering, left = take_flags(left, AnswerFlag)
        left = refuse_other_flags(left, kind, AnswerFlag, *others)
        naming = {field.name: field.kind for field in fields_of(kind) if field.name in NAME_FIELDS}
        in_a_fight = is_attack_in_a_fight(table, kind)
        has_flags = bool(values) or in_a_fight
        if "who" in naming and "who" not in values and _starts_with_who(table, kind, left):
            with within("who"):
                values["who"], left = _take_who(table, kind, left, has_flags)
        by = values.get("by") or (name_in_turn(table) if "by" in naming else None)
        values = _with_short(table, kind, values, left, by)
        for field in naming.keys() & values.keys():
            with within(field):
                read = full_names if naming[field] == "characters" else full_name
                if isinstance(values[field], str):
                    values[field] = read(table, values[field])
        if not kind.strikes:  # those complete a weapon's name themselves, and have slow forms
            values = _with_choices_completed(table, kind, values)
        values |= {"do": kind.do, "answers": read_answer_flags(answering.get("answer", ()))}
        try:
            if in_a_fight:
                return usual_attack(table, values)
            return table.ruleset.read_action(with_actor(table, kind, values))
        except MissingField as missing:
            example = kind.example.partition("\n")[0]
            raise InvalidInput(f"{missing}{example and f', as in `{example}`'}") from None


def _with_short(
    table: Table, kind: type[Action], values: dict[str, Any], words: list[str], by: str | None
) -> dict[str, Any]:
    """As `with_short`, but a name on the sheet of `by` comes first, even one such as `melee`."""
    if by and words and kind.short and (field := kind.short[0]) not in values:
        with within("by"):
            sheet = table.characters[table.find(full_name(table, by))].sheet
        name, rest = _leading_value(words, kind.suggestions(sheet).get(field, ()))
        if name and not name.isdigit():
            with suppress(InvalidInput):
                return with_short(kind, {**values, field: name}, rest)
    return with_short(kind, values, words)


def _with_choices_completed(
    table: Table, kind: type[Action], values: dict[str, Any]
) -> dict[str, Any]:
    """Where the action's form would list the values of a field, part of one of them will do."""
    completed = dict(values)
    with suppress(InvalidInput):  # it names someone whose numbers are a secret
        for field, choices in kind.form_for(table, values).choices.items():
            typed = values.get(field)
            if isinstance(typed, str) and len(found := matching(typed, choices)) == 1:
                completed[field] = found[0]
    return completed


def _names_joined(table: Table, kind: type[Action], words: Sequence[str]) -> list[str]:
    """The words, with a name of several words after its flag as one."""
    joined: list[str] = []
    for flags, run in groupby(words, is_flag):
        values = list(run)
        field = "" if flags or not joined else fold(joined[-1])
        field = kind.flags.get(field, field)
        if field == "who" and _takes_several(kind):
            with within(field):
                names, left = leading_names(table, values, flags=True)
            values = [", ".join(names), *left]
        elif field in NAME_FIELDS:
            with within(field):
                name, left = leading_name(table, values, flags=True)
            values = [name, *left]
        elif field and len(values) > 1:
            value, left = _leading_value(values, _known_values(table, kind, field))
            values = [value, *left] if value else values
        joined += values
    return joined


def _known_values(table: Table, kind: type[Action], field: str) -> Iterator[str]:
    """What a flag may name: a choice, something on a sheet, or a note that someone has."""
    for each in fields_of(kind):
        if each.name == field:
            yield from (choice.replace("_", " ") for choice in each.choices)
    for offered in from_open_sheets(table, kind.suggestions):
        yield from offered.get(field, ())
    for character in table.characters.values() if kind is Note else ():
        yield from character.notes


def _leading_value(words: list[str], known: Iterable[str]) -> tuple[str, list[str]]:
    """The longest of `known` that the words start with, as typed, or "", and the other words."""
    folded = set(map(fold_name, known))
    for length in range(min(len(words), _MOST_WORDS), 0, -1):
        if fold_name(value := " ".join(words[:length])) in folded:
            return value, words[length:]
    return "", words


def _takes_several(kind: type[Action]) -> bool:
    return any(field.kind == "characters" for field in fields_of(kind))


def _starts_with_who(table: Table, kind: type[Action], words: Sequence[str]) -> bool:
    """Where `who` may be left out, a number is the short form's, as in `ruin -1`."""
    if words and kind.short and not kind.model_fields["who"].is_required():
        return fold_name(words[0]) in table.index or not re.fullmatch(r"[+-]?\d+", words[0])
    return bool(words)


def _take_who(
    table: Table, kind: type[Action], words: list[str], flags: bool
) -> tuple[Any, list[str]]:
    if not kind.short:
        return (all_names(table, words) if _takes_several(kind) else " ".join(words)), []
    if not _takes_several(kind):
        return leading_name(table, words, flags)
    who, left = leading_names(table, words, flags)
    following = _without_spaces(left[0]) if who and left and not left[0].isdigit() else None
    if following and following in map(_without_spaces, table.index):
        raise InvalidInput(f"put commas between the names, as in {who[-1]},{left[0]}")
    return who, left


def _without_spaces(name: str) -> str:
    return fold_name(name).replace(" ", "")


def read_answer_flags(given: Sequence[str]) -> dict[str, Any]:
    """An action's `answers`, from the values of its `--answer` flags."""
    queues: dict[str, list[str]] = {}
    for each in given:
        name, equals, answer = each.partition("=")
        if not (equals and answer.strip()):
            raise InvalidInput(f"--answer: {quote(each)} should be like QUESTION=ANSWER")
        queues.setdefault(fold(name), []).append(answer)
    return queues
