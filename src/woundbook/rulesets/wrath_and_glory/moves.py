"""What a fighter has at hand beside their attacks, for the turn bar."""

from collections.abc import Iterator

from woundbook.authoring import Chosen, Move, Table, Who
from woundbook.rulesets.wrath_and_glory.actions.manoeuvres import Pin
from woundbook.rulesets.wrath_and_glory.attack.weapon import best_first
from woundbook.rulesets.wrath_and_glory.holdings import abilities_of, others_on
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import State

_TRICKS = {"Hinder": "hindered", "Expose": "vulnerable"}


def moves(table: Table, who: Who) -> Iterator[Move]:
    character, state = table.characters[who], table.states[who]
    yield from _on_themselves(character.name, character.sheet, state)
    yield from _at_foes(table, who)
    for ally in others_on(table, who, "allies"):
        if table.states[ally].needs_a_rally:
            name = table.characters[ally].name
            yield Move(f"Rally {name}", {"do": "rally", "who": name, "by": character.name})


def _on_themselves(name: str, sheet: Sheet, state: State) -> Iterator[Move]:
    condition = {"do": "condition", "who": name}
    if "prone" in state.conditions:
        yield Move("Stand up", {**condition, "remove": "prone"})
    if cover := state.rating("cover"):
        yield Move("Leave cover", {**condition, "remove": "cover"})
    else:
        yield Move("Cover", {**condition, "add": "cover"})
    if cover < 2:
        yield Move("Full cover", {**condition, "add": "cover", "rating": 2})
    if not state.full_defence:
        pool = {"pool": None} if sheet.initiative is None else {}
        yield Move("Full Defence", {"do": "full_defence", "who": name, **pool})
    for each in abilities_of(sheet, state):
        if each.power:
            power = {"do": "invoke", "who": name, "by": name, "name": each.name, "pool": None}
            yield Move(each.name, power)


def _at_foes(table: Table, who: Who) -> Iterator[Move]:
    name, sheet = table.characters[who].name, table.characters[who].sheet
    guns = (each for each in best_first(sheet) if sheet.weapons[each].reading.salvo is not None)
    ready = (gun for gun in guns if not Pin.why_not(table, Chosen((), who, {"weapon": gun})))
    if gun := next(ready, None):
        yield Move("Pin", {"do": "pin", "by": name, "weapon": gun}, needs_target=True)
    for label, condition in _TRICKS.items():
        yield Move(label, {"do": "interact", "by": name, "condition": condition}, needs_target=True)
