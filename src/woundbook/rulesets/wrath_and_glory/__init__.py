"""Wrath & Glory, revised edition: Wounds, Shock, Dying and recovery."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from woundbook.authoring import Plan, Ruleset, Turns, View
from woundbook.rulesets.wrath_and_glory import dice, lumping, view
from woundbook.rulesets.wrath_and_glory.actions import (
    Condition,
    EndTurn,
    Glory,
    Heal,
    Medicae,
    NewSession,
    RecoverShock,
    Regroup,
    Resist,
    Respite,
    Ruin,
    Set,
    Test,
    Turn,
    Wrath,
)
from woundbook.rulesets.wrath_and_glory.assumptions import WITH_FULL_RULES, WITHOUT_FULL_RULES
from woundbook.rulesets.wrath_and_glory.sheet import Options, Sheet, Weapon
from woundbook.rulesets.wrath_and_glory.state import Fighter, Frame, Shared
from woundbook.rulesets.wrath_and_glory.strikes import Attack, Hit
from woundbook.rulesets.wrath_and_glory.view import Status
from woundbook.rulesets.wrath_and_glory.wielding import best_first

__all__ = [
    "RULESET", "Attack", "Condition", "EndTurn", "Glory", "Heal", "Hit", "Medicae", "NewSession",
    "Options", "RecoverShock", "Regroup", "Resist", "Respite", "Ruin", "Set", "Sheet", "Status",
    "Test", "Turn", "Weapon", "Wrath",
]  # fmt: skip


class _WrathAndGlory(Ruleset[Sheet, Fighter, Status]):
    id = "wrath-and-glory"
    title = "Wrath & Glory"
    sheet = Sheet
    state = Fighter
    state_version = 3
    options = Options
    shared = Shared()
    gm_only = ("ruin", "ruin_is_untouched")
    questions = dice.QUESTIONS
    actions = (
        Hit, Attack, Test, Turn, EndTurn, Resist, Heal, Medicae, RecoverShock, Regroup, Condition,
        Wrath, Glory, Ruin, Respite, NewSession, Set,
    )  # fmt: skip
    turns = Turns(Turn, EndTurn)
    assumptions = WITHOUT_FULL_RULES
    importers = f"{__name__}.importing"

    def start(self, sheet: Sheet, options: Options) -> Fighter:
        frame = Frame.of(sheet, options)
        return Fighter(frame, mob=sheet.mob, ruin=frame.personal_ruin)

    def refit(self, sheet: Sheet, options: Options, state: Fighter) -> Fighter:
        return state.refitted(Frame.of(sheet, options))

    def shared_for(self, shared: Shared, sheets: Iterable[Sheet]) -> Shared:
        if not shared.ruin_is_untouched:
            return shared
        return shared._replace(ruin=sum(not sheet.threat for sheet in sheets))

    def upgrade(self, version: int, kind: str, stored: dict[str, Any]) -> dict[str, Any]:
        if version == 1 and kind == "options":
            return {**stored, "full_rules": False}
        if version == 2 and kind == "table":
            return {**stored, "ruin_is_untouched": False}
        return stored

    def cause_of_death(self, state: Fighter) -> tuple[str, str] | None:
        return state.cause_of_death

    def status(self, sheet: Sheet, state: Fighter) -> Status:
        return view.status(sheet, state)

    def view(self, sheet: Sheet, state: Fighter, shared: Shared) -> View:
        return view.view(sheet, state)

    def table_status(self, shared: Shared) -> dict[str, Any]:
        return {"glory": shared.glory, "ruin": shared.ruin}

    def table_view(self, shared: Shared) -> View:
        return View(facts=(f"Glory {shared.glory}",), offers=("glory", "respite", "new_session"))

    def gm_view(self, shared: Shared, options: Options) -> View:
        return (
            View(facts=(f"Ruin {shared.ruin}",), offers=("ruin",)) if options.full_rules else View()
        )

    def is_enemy(self, sheet: Sheet) -> bool:
        return sheet.threat

    def attacks(self, sheet: Sheet) -> Mapping[str, Mapping[str, Any]]:
        return {name: {"do": "attack", "weapon": name} for name in best_first(sheet)}

    def fight_choices(self, sheet: Sheet) -> Mapping[str, str]:
        return {"use_determination": "yes"} | ({} if sheet.threat else {"reroll": "yes"})

    def assumed(self, options: Options) -> Sequence[str]:
        return WITH_FULL_RULES if options.full_rules else WITHOUT_FULL_RULES

    def lump(self, state: Fighter, plan: Plan) -> Fighter:
        return lumping.lumped(state, plan)

    def lump_shared(self, shared: Shared, plan: Plan) -> Shared:
        return lumping.lumped_shared(shared, plan)


RULESET = _WrathAndGlory()
