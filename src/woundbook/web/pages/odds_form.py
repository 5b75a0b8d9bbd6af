"""The Odds page's form: what it offers, and the forecast that it asks for."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from starlette.datastructures import FormData

from woundbook.campaign.allowed import may_play
from woundbook.campaign.sight import Sight
from woundbook.core.actions import NAME_FIELDS, Action
from woundbook.core.errors import InvalidInput, Refused, within
from woundbook.core.fields import fields_of
from woundbook.core.fight import living_on
from woundbook.core.model import Model
from woundbook.core.table import TABLE, Table
from woundbook.core.turn_order import OTHER_SIDE
from woundbook.core.words import label
from woundbook.lines.actions import read_action
from woundbook.lines.flags import split, take_flags, with_short
from woundbook.lines.odds import read_values
from woundbook.odds.starting_table import check_allowed
from woundbook.web.action_forms import action_form
from woundbook.web.forms import PREFIX, Fields, given, is_touched, text
from woundbook.web.offers import living_characters

RECOVERY, WHOLE_FIGHT = "recovery", "whole-fight"
"""Beside the game's actions, whose names have no hyphen."""
SWEEP_AXES = ("across", "down")
Offers = dict[str, dict[str, str]]
"""What a sweep can vary: under each heading, names with their titles."""

_MOST_VARIED_CHARACTERS = 20
_MOST_TRIED = 5


def subjects(sight: Sight) -> list[str]:
    """What the page can give the odds of."""
    ruleset = sight.ruleset
    actions = [a.do for a in ruleset.actions if "who" in a.model_fields and may_play(sight.seat, a)]
    fight = [WHOLE_FIGHT] if ruleset.turns and sight.sees(TABLE) else []
    return [*actions, *([RECOVERY] if ruleset.recovery else []), *fight]


def offered(sight: Sight, do: str, who: str, typed: Fields) -> dict[str, Any]:
    """What the template needs to draw the form, as filled in so far. It opens on `who`."""
    table, recovery = sight.known, sight.known.ruleset.recovery
    if do == WHOLE_FIGHT and sight.sees(TABLE):
        return _fight_offered(table)
    cards = [card for card in sight.cards(table.characters) if card.outlook != "dead"]
    example: dict[str, Any] = {}
    if do == RECOVERY and recovery:
        kind = recovery.care
        cards.sort(key=lambda card: card.outlook == "well")
    else:
        kind = table.ruleset.action_type(do)
        example, typed = _with_example(table, kind, typed)
    names = [card.name for card in cards]
    values = example | {"who": who or next(iter(names), "")}
    chosen = values | given(kind, typed)
    named = [name for name in names if any(_names(chosen.get(side), name) for side in NAME_FIELDS)]
    varies = {label(kind.do): _numbers(kind), **_sheet_numbers(table, named)}
    form = action_form(sight, kind, values, names, typed, anyone=True)
    return {"varies": varies, "form": form}


def request(sight: Sight, form: Fields) -> dict[str, Any]:
    """A scenario's `forecast`. Raises InvalidInput."""
    table, do = sight.named, text(form, "do")
    if not table.characters:
        raise InvalidInput("Nobody is at the table yet. Add characters on the Table page.")
    if do == WHOLE_FIGHT:
        return {"fight": _fight(table, form)}
    if do == RECOVERY and table.ruleset.recovery:
        care = given(table.ruleset.recovery.care, form)
        if "who" not in care:
            raise InvalidInput("Choose whom it is for.")
        # Care that a sweep varies is given, even if its boxes are all empty.
        cared = care.keys() - {"who"} or any("." not in name for name in ranges(form))
        return {"recovery": care.pop("who"), "care": care if cared else None}
    kind = table.ruleset.action_type(do)
    example, form = _with_example(sight.known, kind, form)
    first = kind.parse(example | given(kind, form))
    with within("Also"):
        lines = [split(line) for line in text(form, "also").splitlines() if line.strip()]
        repeat = [first, *(read_action(table, words) for words in lines)]
    # The forecast itself refuses one that names someone whose numbers this seat may not see.
    is_known = sight.knows(*(who for field in NAME_FIELDS for who in first.named(table, field)))
    return {
        "repeat": [action.as_json() for action in repeat],
        "rounds": text(form, "rounds") or None,
        "stop_when_down": bool(text(form, "stop")),
        "mean_meters": bool(text(form, "meters")),
        "best_for": next(iter(first.names("who")), None) if text(form, "best") else None,
        "action": first.as_json() if is_known and _is_allowed(sight.known, first) else None,
    }


def ranges(form: Fields) -> dict[str, Iterable[Any]]:
    """What to sweep, if anything."""
    varied: dict[str, Iterable[Any]] = {}
    for axis in SWEEP_AXES:
        name, values = text(form, axis), text(form, f"{axis}-values")
        if name in varied:
            raise InvalidInput(f"{name} is varied twice")
        if name and not values:
            raise InvalidInput(f"give the values of {name} to try, such as 1..5 or 2, 4, 8")
        if name:
            varied[name] = read_values(values)
    return varied


def _fight_offered(table: Table) -> dict[str, Any]:
    sides = {each.name: each.side for each in living_characters(table)}
    names, size = sorted(sides, key=sides.__getitem__), table.ruleset.sheet.group_size_field
    how_many = {f"{name}.copies": f"{name}: how many" for name in names}
    groups = [each.name for each in table.characters.values() if getattr(each.sheet, size, None)]
    members = {f"{name}.{size}": f"{name}: members" for name in groups}
    return {
        "sides": sides,
        "first": table.fight.first if table.fight else "party",
        "varies": {"Numbers": members | how_many, **_sheet_numbers(table, names)},
    }


def _fight(table: Table, form: Fields) -> dict[str, Any]:
    extras = () if ranges(form) else ("what_if", "watch")
    names = ("first", "ambushed", "distance", "rounds", "runs", *extras)
    fight: dict[str, Any] = {name: text(form, name) for name in names}
    ticked = {side: form.getlist(side) for side in OTHER_SIDE}
    for side, members in ticked.items():
        if not members:
            raise InvalidInput(f"Tick someone for the {side}.")
        # To list members would also fix their order, so a side that is as usual is left unlisted.
        usual = {table.characters[who].name for who in living_on(table, side)}
        is_usual = {*members} == usual - {*ticked[OTHER_SIDE[side]]}
        target = text(form, f"{side}-target") or None
        fight[side] = {"members": None if is_usual else members, "target": target}
    return {name: value for name, value in fight.items() if value}


def _with_example(table: Table, kind: type[Action], form: Fields) -> tuple[dict[str, Any], Fields]:
    """The example's numbers that still stand, and the form without the boxes that held them.

    The page opens on an example, so that it has a chart to show. A weapon that a person then picks
    brings its own numbers, so the example's go, unless the action cannot be played without them.
    """
    example = {n: v for n, v in _example(table, kind).items() if not is_touched(form, PREFIX + n)}
    form = FormData(
        [(n, v) for n, v in form.multi_items() if n.removeprefix(PREFIX) not in example]
    )
    own, sheets = given(kind, form), (each.sheet for each in table.characters.values())
    if not any(field in own for sheet in sheets for field in kind.suggestions(sheet)):
        return example, form
    needed = not _is_complete(table, kind, own) and _is_complete(table, kind, example | own)
    return example if needed else {}, form


def _example(table: Table, kind: type[Action]) -> dict[str, Any]:
    """The first of the action's examples that needs nobody's sheet but that of a target."""
    examples = []
    for line in kind.example.splitlines():
        with suppress(InvalidInput):
            values, left = take_flags(split(line)[2:], kind, kind.flags)
            values = with_short(kind, values, left)
            examples.append(
                {name: value for name, value in values.items() if name not in NAME_FIELDS}
            )
    targets = [{"who": each.name} for each in living_characters(table)[:_MOST_TRIED]]
    playable = (e for e in examples for who in targets if _is_complete(table, kind, e | who))
    return next(playable, {})


def _is_complete(table: Table, kind: type[Action], fields: dict[str, Any]) -> bool:
    try:
        _is_allowed(table, kind.parse(fields))
    except InvalidInput:
        return False
    return True


def _is_allowed(table: Table, action: Action) -> bool:
    """Whether the rules let it be played now. Raises InvalidInput if it lacks a number."""
    try:
        check_allowed(table, action)
    except Refused:
        return False
    return True


def _names(value: str | list[str] | None, name: str) -> bool:
    return name in value if isinstance(value, list) else name == value


def _numbers(model: type[Model]) -> dict[str, str]:
    fields = fields_of(model)
    return {f.name: f.title for f in fields if f.kind == "number" or type(f.default) is int}


def _sheet_numbers(table: Table, names: list[str]) -> Offers:
    """Less those that cannot matter, such as armour beside a printed total."""
    numbers = _numbers(table.ruleset.sheet)
    return {
        name: {
            f"{name}.{field}": f"{name}: {title}"
            for field, title in numbers.items()
            if not table.characters[table.find(name)].sheet.overridden(field)
        }
        for name in names[:_MOST_VARIED_CHARACTERS]
    }
