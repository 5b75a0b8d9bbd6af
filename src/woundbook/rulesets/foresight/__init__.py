"""ForeSight: the injury track from 0 to 8, convalescence and exhaustion."""

from operator import attrgetter

from woundbook.authoring import Plan, Recovery, Ruleset, View
from woundbook.rulesets.foresight import dice, view
from woundbook.rulesets.foresight.actions import (
    Care,
    Check,
    Exert,
    Gather,
    Hit,
    Rest,
    Set,
    Strain,
    Turn,
    Wait,
    Wake,
    Wound,
)
from woundbook.rulesets.foresight.clock import moment
from woundbook.rulesets.foresight.recovery import convalesce_alone
from woundbook.rulesets.foresight.sheet import Options, Sheet
from woundbook.rulesets.foresight.state import Person, Shared
from woundbook.rulesets.foresight.view import Status

__all__ = [
    "RULESET", "Care", "Check", "Exert", "Gather", "Hit", "Options", "Rest", "Set", "Sheet",
    "Status", "Strain", "Turn", "Wait", "Wake", "Wound",
]  # fmt: skip


class _ForeSight(Ruleset[Sheet, Person, Status]):
    id = "foresight"
    title = "ForeSight"
    sheet = Sheet
    state = Person
    options = Options
    shared = Shared()
    questions = dice.QUESTIONS
    actions = (Wound, Hit, Turn, Wake, Wait, Care, Exert, Gather, Strain, Rest, Check, Set)
    recovery = Recovery(attrgetter("countdown"), convalesce_alone, Care)
    assumptions = (
        "Toughness rolls use the higher of Endurance and Willpower, unless an action says which.",
        "Convalescence happens only during a wait, or in a recovery forecast.",
    )

    def start(self, sheet: Sheet, options: Options) -> Person:
        return Person()

    def status(self, sheet: Sheet, state: Person) -> Status:
        return view.status(state)

    def view(self, sheet: Sheet, state: Person, shared: Shared) -> View:
        return view.view(sheet, state)

    def table_view(self, shared: Shared) -> View:
        return View(facts=(f"Clock: {moment(shared.elapsed_seconds)}",), offers=("wait",))

    def lump(self, state: Person, plan: Plan) -> Person:
        return state.lumped(plan)

    def lump_shared(self, shared: Shared, plan: Plan) -> Shared:
        return Shared()


RULESET = _ForeSight()
