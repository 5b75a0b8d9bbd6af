"""Wrath & Glory, revised edition: Wounds, Shock, Dying and recovery."""

from woundbook.authoring import Plan, Ruleset, View
from woundbook.rulesets.wrath_and_glory import dice, view
from woundbook.rulesets.wrath_and_glory.actions import (
    Condition,
    Glory,
    Heal,
    Medicae,
    NewSession,
    RecoverShock,
    Regroup,
    Respite,
    Set,
    Test,
    Turn,
    Wrath,
)
from woundbook.rulesets.wrath_and_glory.sheet import Options, Sheet, Weapon
from woundbook.rulesets.wrath_and_glory.state import Fighter, Frame, Shared
from woundbook.rulesets.wrath_and_glory.strikes import Attack, Hit
from woundbook.rulesets.wrath_and_glory.view import Status

__all__ = [
    "RULESET", "Attack", "Condition", "Glory", "Heal", "Hit", "Medicae", "NewSession", "Options",
    "RecoverShock", "Regroup", "Respite", "Set", "Sheet", "Status", "Test", "Turn", "Weapon",
    "Wrath",
]  # fmt: skip


class _WrathAndGlory(Ruleset[Sheet, Fighter, Status]):
    id = "wrath-and-glory"
    title = "Wrath & Glory"
    sheet = Sheet
    state = Fighter
    options = Options
    shared = Shared()
    questions = dice.QUESTIONS
    actions = (
        Hit, Attack, Test, Turn, Heal, Medicae, RecoverShock, Regroup, Condition, Wrath, Glory,
        Respite, NewSession, Set,
    )  # fmt: skip
    assumptions = (
        "By default heroes always roll Determination, threats never do, and no Glory is spent.",
        "Staggered, hindered, vulnerable, prone and restrained are only reminders.",
        "Fire and bleeding do harm only if the round has a turn action.",
    )

    def start(self, sheet: Sheet, options: Options) -> Fighter:
        return Fighter(Frame.of(sheet), mob=sheet.mob)

    def refit(self, sheet: Sheet, options: Options, state: Fighter) -> Fighter:
        return state.refitted(sheet)

    def status(self, sheet: Sheet, state: Fighter) -> Status:
        return view.status(sheet, state)

    def view(self, sheet: Sheet, state: Fighter, shared: Shared) -> View:
        return view.view(sheet, state)

    def table_view(self, shared: Shared) -> View:
        return View(facts=(f"Glory {shared.glory}",), offers=("glory", "respite", "new_session"))

    def lump(self, state: Fighter, plan: Plan) -> Fighter:
        return state.lumped(plan)

    def lump_shared(self, shared: Shared, plan: Plan) -> Shared:
        # By default no Glory is spent, and then its amount cannot matter.
        return shared if "glory" in plan.answered or plan.optimises else Shared()


RULESET = _WrathAndGlory()
