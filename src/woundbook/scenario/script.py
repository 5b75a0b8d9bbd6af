"""A scenario, checked: the table at the start, and the actions to play."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from os import PathLike, fspath
from typing import Any, NamedTuple

from woundbook.core import limits
from woundbook.core.actions import Action
from woundbook.core.errors import InvalidInput, within
from woundbook.core.model import checked_field_names
from woundbook.core.registry import load_ruleset
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import Character, Table, checked_name, checked_side, usual_side
from woundbook.core.words import fold_name, quote, unknown
from woundbook.scenario.documents import read_document

Source = Mapping[str, Any] | str | PathLike[str]
_SECTIONS = ("ruleset", "options", "characters", "npcs", "sides", "actions", "forecast")
_SHAPES = {"characters": "a mapping of names to sheets", "sides": "a mapping of names to sides"}


class Script(NamedTuple):
    table: Table
    actions: list[Action]
    forecast: Any


@contextmanager
def opened(source: Source) -> Iterator[dict[str, Any]]:
    """A scenario's sections. While it is open, errors name its file."""
    is_path = isinstance(source, str | PathLike)
    with within(fspath(source)) if is_path else nullcontext():  # type: ignore[arg-type]
        document = read_document(source) if is_path else source  # type: ignore[arg-type]
        if not isinstance(document, Mapping):
            wanted = ", ".join(_SECTIONS)
            raise InvalidInput(f"must be a mapping with {wanted}, not {quote(document)}")
        yield checked_field_names(document, _SECTIONS)


def read_script(scenario: Mapping[str, Any]) -> Script:
    if scenario.get("ruleset") is None:
        raise InvalidInput("ruleset is required")
    ruleset = load_ruleset(str(scenario["ruleset"]))
    with within("options"):
        options = ruleset.options.parse(scenario.get("options"))
    table, actions = _seat_cast(Table.empty(ruleset, options), scenario), list[Action]()
    given = _part(scenario, "actions", list | tuple, limits.ACTIONS)
    with within(lambda: action_place(len(actions) + 1, given[len(actions)])):
        for data in given:
            actions.append(ruleset.read_action(data))
    return Script(table, actions, scenario.get("forecast"))


def _seat_cast(table: Table, scenario: Mapping[str, Any]) -> Table:
    sheets = _part(scenario, "characters", Mapping, limits.CHARACTERS) or {}
    npcs = _part(scenario, "npcs", list | tuple, limits.CHARACTERS)
    sides = _part(scenario, "sides", Mapping, limits.CHARACTERS) or {}
    names = {fold_name(str(name)): str(name) for name in sheets}

    def key(section: str, name: object) -> str:
        if (folded := fold_name(str(name))) not in names:
            raise InvalidInput(f"{section}: {unknown('character', name, names.values())}")
        return folded

    marked = {key("npcs", name): True for name in npcs}
    sided = {key("sides", name): side for name, side in sides.items()}
    cast = []
    for name, sheet in sheets.items():
        npc, side = marked.get(fold_name(str(name))), sided.get(fold_name(str(name)))
        cast.append(read_character(table.ruleset, name, sheet, npc, side=side))
    with within("characters"):
        return table.joined_by(cast)


def read_character(
    ruleset: AnyRuleset,
    name: object,
    sheet: object,
    npc: bool | None = None,
    hidden: bool = False,
    side: str | None = None,
) -> Character:
    """A new character, however they are added. Raises InvalidInput.

    Unless `npc` says otherwise, the game's threats are the GM's. The hidden always are.
    """
    with within(f"character {quote(name)}"):
        name, sheet = checked_name(name), ruleset.sheet.parse(sheet)
        npc = bool(hidden or (ruleset.is_enemy(sheet) if npc is None else npc))
        side = usual_side(ruleset, sheet, npc) if side is None else checked_side(side)
        return Character(name, sheet, npc, bool(hidden), side=side)


def at_action(number: int, action: object) -> AbstractContextManager[None]:
    return within(lambda: action_place(number, action))


def action_place(number: int, action: object) -> str:
    do = action.get("do") if isinstance(action, Mapping) else getattr(action, "do", None)
    if isinstance(do, str) and do.isprintable():
        return f"action {number} ({do[:30]})"
    return f"action {number}"


def _part(scenario: Mapping[str, Any], name: str, kind: Any, limit: int) -> Any:
    part = scenario.get(name)
    if part is not None and not isinstance(part, kind):
        shape = _SHAPES.get(name, "a list")
        raise InvalidInput(f"{name}: must be {shape}, not {quote(part)}")
    if part and len(part) > limit:
        raise InvalidInput(f"{name}: is over the limit of {limit:,}")
    return part or ()
