"""ForeSight: attacks, the injury track from 0 to 8, convalescence and exhaustion."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from woundbook.authoring import Plan, Recovery, Ruleset, TurnOption, Turns, View
from woundbook.rulesets.foresight import dice, harm, view
from woundbook.rulesets.foresight.actions.attack import Attack
from woundbook.rulesets.foresight.actions.combat import Hit, Turn, Wake, Wound
from woundbook.rulesets.foresight.actions.downtime import Care, Rest, Wait
from woundbook.rulesets.foresight.actions.override import Set
from woundbook.rulesets.foresight.actions.tasks import Check, Exert, Gather, Strain
from woundbook.rulesets.foresight.clock import moment
from woundbook.rulesets.foresight.recovery import convalesce_alone
from woundbook.rulesets.foresight.sheet import Options, Sheet
from woundbook.rulesets.foresight.state import CRITICAL, DEAD, Person, Shared
from woundbook.rulesets.foresight.view import Status
from woundbook.rulesets.foresight.weapons import read_weapon

__all__ = [
    "RULESET", "Attack", "Care", "Check", "Exert", "Gather", "Hit", "Options", "Rest", "Set",
    "Sheet", "Status", "Strain", "Turn", "Wait", "Wake", "Wound",
]  # fmt: skip
_METRES_CLOSED_WITH_AN_ATTACK = 10


class _ForeSight(Ruleset[Sheet, Person, Status]):
    id = "foresight"
    title = "ForeSight"
    sheet = Sheet
    state = Person
    options = Options
    shared = Shared()
    lists = ("weapons", "armour")
    importers = f"{__name__}.importing"
    questions = dice.QUESTIONS
    actions = (Wound, Hit, Attack, Turn, Wake, Wait, Care, Exert, Gather, Strain, Rest, Check, Set)
    recovery = Recovery(attrgetter("countdown"), convalesce_alone, Care)
    turns = Turns(
        start=Turn,
        leaves_action=lambda result: result["actions"] > 0,
        allowance=harm.allowance,
    )
    state_version = 3  # What versions 2 and 3 added is optional, so none is upgraded.
    rests = ("wait 10 minutes", "wait 1 hour", "wait 8 hours", "wait 1 day", "wait 1 week")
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

    def cause_of_death(self, state: Person) -> tuple[str, str] | None:
        return ("F4", f"the injury level is {DEAD}") if state.dead else None

    def can_fight(self, state: Person) -> bool:
        return state.conscious and state.level < CRITICAL

    def attacks(self, sheet: Sheet) -> Mapping[str, Mapping[str, Any]]:
        weapons = {name: read_weapon(line) for name, line in sheet.weapons.items()}
        usable = [name for name, weapon in weapons.items() if weapon.score is not None]
        usable.sort(key=lambda name: (weapons[name].only_stuns, -weapons[name].dc))
        return {name: {"do": Attack.do, "weapon": name} for name in usable}

    def turn_options(self, sheet: Sheet) -> Sequence[TurnOption]:
        return [
            TurnOption(name, action, farthest=0, moves=_METRES_CLOSED_WITH_AN_ATTACK)
            if read_weapon(sheet.weapons[name]).is_melee
            else TurnOption(name, action)
            for name, action in self.attacks(sheet).items()
        ]

    def health(self, state: Person) -> float:
        return max(1 - state.level / CRITICAL, 0)

    def ignored(self, sheet: Sheet, options: Options) -> Sequence[str]:
        return [name for name, line in sheet.weapons.items() if read_weapon(line).score is None]

    def rest_actions(self, rest: str, party: Mapping[str, Sheet]) -> Sequence[Mapping[str, Any]]:
        time = rest.partition(" ")[2] or None
        return [{"do": Wait.do, "time": time, "keep_going": True, "resting": True}]

    def lump(self, state: Person, plan: Plan) -> Person:
        return state.lumped(plan)


RULESET = _ForeSight()
