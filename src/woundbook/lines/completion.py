"""What the unfinished word at the end of a line could become."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import fields_of
from woundbook.core.model import Model
from woundbook.core.table import Table
from woundbook.core.words import fold, fold_name, hyphenated
from woundbook.lines.actions import AnswerFlag, action_named, read_action
from woundbook.lines.command import ALL_COMMANDS, Command, game_flags
from woundbook.lines.flags import flag, is_flag, split, take_flags
from woundbook.lines.front_end import ActionFlags, FrontEnd
from woundbook.lines.help import command_model, offered_actions
from woundbook.lines.in_a_fight import name_in_turn, option_words
from woundbook.lines.names import full_name


class _Phrases(list[str]):
    """Completions that are typed without quotes, though they have several words."""


def completions(front: FrontEnd, line: str) -> tuple[str, list[str]]:
    """The unfinished word, and each word that could replace it."""
    before, _, start = line.rpartition(" ")
    words = split(before)
    if not words or [*map(fold, words)] == ["help"]:
        commands = [name for name in ALL_COMMANDS if command_model(front, name)]
        known = [hyphenated(do) for do in (*(k.do for k in offered_actions(front)), *commands)]
    elif not (known := _flags_or_values(front, words, start)):
        known, start = front.seat.sight().named.names(), start.rpartition(",")[2]
    fits = [word for word in known if fold_name(word).startswith(fold_name(start.lstrip('"')))]
    quotes = not isinstance(known, _Phrases)
    return start, [f'"{word}"' if quotes and " " in word else word for word in fits]


def _flags_or_values(front: FrontEnd, words: list[str], start: str) -> list[str]:
    table = front.seat.sight().named
    models: list[type[Model]] = []
    if command := command_model(front, fold(words[0])):
        models = [command, *game_flags(command, table.ruleset)]
    elif action := action_named(table.ruleset, words):
        models = [action[0], ActionFlags, AnswerFlag]
    fields = {flag(field.name): field for model in models for field in fields_of(model)}
    if start.startswith("-"):
        return list(fields)
    if words[-1] in fields and fields[words[-1]].choices:
        return list(fields[words[-1]].choices)
    if command:
        return list(command.completions(front, words[1:])) if issubclass(command, Command) else []
    if not action or "," in start or words[-1].endswith(","):
        return []
    if is_flag(words[-1]) and not (words[-1] in fields and fields[words[-1]].kind == "flag"):
        return _suggestions(table, action[0], words)
    return _short_form(table, action[0], words) if action[1] else []


def _suggestions(table: Table, kind: type[Action], words: Sequence[str]) -> list[str]:
    """After a flag: the values that the sheet of `by` offers for it."""
    field = fold(words[-1])
    return list(_on_the_sheet(table, kind, words[:-1]).get(kind.flags.get(field, field), ()))


def _on_the_sheet(
    table: Table, kind: type[Action], words: Sequence[str]
) -> Mapping[str, Sequence[str]]:
    with suppress(InvalidInput):
        by = take_flags(words, kind, kind.flags)[0].get("by") or name_in_turn(table) or ""
        return kind.suggestions(table.characters[table.find(full_name(table, by))].sheet)
    return {}


def _short_form(table: Table, kind: type[Action], words: Sequence[str]) -> list[str]:
    """After the target: the values of the first short field, and the options that suit."""
    first = next((field for field in fields_of(kind) if field.name in kind.short[:1]), None)
    if first is None or first.kind == "character":
        return []
    values = [
        *map(hyphenated, first.choices),
        *_on_the_sheet(table, kind, words).get(first.name, ()),
    ]
    if {*map(fold_name, values)} & {*map(fold_name, words)}:
        values = []
    options: dict[str, str] = {}
    # Until a weapon is named, an option may still pick one.
    for named in [[], *([value] for value in values if not first.choices)]:
        with suppress(InvalidInput):
            action = read_action(table, [*words, *named])
            options |= option_words(table, kind, action.given())
    return _Phrases([*values, *options])
