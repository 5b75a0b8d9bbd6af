"""Wrath & Glory, revised edition: Wounds, Shock, Dying and recovery."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from woundbook.authoring import (
    Due,
    Listing,
    Move,
    Plan,
    Ruleset,
    Table,
    TurnOption,
    Turns,
    View,
    Who,
)
from woundbook.rulesets.wrath_and_glory import (
    bestiary,
    dice,
    features,
    fight_options,
    fights,
    grants,
    lumping,
    view,
)
from woundbook.rulesets.wrath_and_glory.actions.granting import Aura, Grant, Invoke
from woundbook.rulesets.wrath_and_glory.actions.healing import (
    Heal,
    Medicae,
    NewSession,
    RecoverShock,
    Regroup,
    Respite,
    regroup_for,
)
from woundbook.rulesets.wrath_and_glory.actions.manoeuvres import (
    Fear,
    FullDefence,
    Interact,
    Pin,
    Rally,
    Resupply,
)
from woundbook.rulesets.wrath_and_glory.actions.override import Set
from woundbook.rulesets.wrath_and_glory.actions.resources import Glory, Ruin, Wrath
from woundbook.rulesets.wrath_and_glory.actions.triggers import Battlecry, DeathStrike
from woundbook.rulesets.wrath_and_glory.actions.turns import Condition, EndTurn, Resist, Test, Turn
from woundbook.rulesets.wrath_and_glory.attack.action import Attack
from woundbook.rulesets.wrath_and_glory.attack.hit import Hit
from woundbook.rulesets.wrath_and_glory.attack.weapon import best_first
from woundbook.rulesets.wrath_and_glory.moves import moves
from woundbook.rulesets.wrath_and_glory.options import Options
from woundbook.rulesets.wrath_and_glory.sheet import Sheet, highest_tier
from woundbook.rulesets.wrath_and_glory.sheet_weapons import Weapon
from woundbook.rulesets.wrath_and_glory.state import DerivedStats, Shared, State
from woundbook.rulesets.wrath_and_glory.view import Status

__all__ = [
    "RULESET", "Attack", "Aura", "Battlecry", "Condition", "DeathStrike", "EndTurn", "Fear",
    "FullDefence", "Glory", "Grant", "Heal", "Hit", "Interact", "Invoke", "Medicae", "NewSession",
    "Options", "Pin", "Rally", "RecoverShock", "Regroup", "Resist", "Respite", "Resupply", "Ruin",
    "Set", "Sheet", "Status", "Test", "Turn", "Weapon", "Wrath",
]  # fmt: skip


class _WrathAndGlory(Ruleset[Sheet, State, Status]):
    id = "wrath-and-glory"
    title = "Wrath & Glory"
    sheet = Sheet
    state = State
    state_version = 3
    options = Options
    shared = Shared()
    gm_only = ("ruin", "ruin_is_untouched")
    questions = dice.QUESTIONS
    actions = (
        Hit, Attack, Test, Turn, EndTurn, Resist, Heal, Medicae, RecoverShock, Regroup, Condition,
        Wrath, Glory, Ruin, FullDefence, Fear, Pin, Interact, Rally, Resupply, Grant, Invoke, Aura,
        Battlecry, DeathStrike, Respite, NewSession, Set,
    )  # fmt: skip
    turns = Turns(
        Turn,
        EndTurn,
        leaves_action=lambda result: not result.get("flees"),
        opens=fights.opens,
        new_round=fights.new_round,
        closes=fights.closes,
        seize=fights.seize,
    )
    sensible_choices = MappingProxyType({"reroll": "yes"})
    rests = ("regroup", "respite")
    assumptions = (
        "By default heroes, adversaries and anyone for whom it is free roll Determination."
        " No other Wrath, Glory or Ruin is spent.",
        "Fire and poison act only in a turn action, and bleeding only in an end_turn.",
        "A hit that annihilates, or that falls on the Dying, adds nothing to their Wounds.",
    )
    lists = ("weapons", "armour", "talents", "powers")
    ranks = bestiary.CLASSES
    importers = f"{__name__}.importing"

    def start(self, sheet: Sheet, options: Options) -> State:
        stats = DerivedStats.of(sheet, options)
        return State(stats, mob=sheet.mob, ruin=stats.personal_ruin)

    def refit(self, sheet: Sheet, options: Options, state: State) -> State:
        return state.refitted(DerivedStats.of(sheet, options))

    def after_edit(self, states: Mapping[Who, State]) -> Mapping[Who, State]:
        return grants.without_lost_powers(states)

    def shared_for(self, shared: Shared, sheets: Iterable[Sheet]) -> Shared:
        if not shared.ruin_is_untouched:
            return shared
        return shared._replace(ruin=sum(not sheet.threat for sheet in sheets))

    def upgrade(self, version: int, kind: str, stored: dict[str, Any]) -> dict[str, Any]:
        if version == 1 and kind == "options":
            return {**stored, "full_rules": False}
        if version == 2 and kind == "table":
            return {
                "glory": stored["glory"],
                "ruin": stored.get("ruin", 0),
                "ruin_is_untouched": False,
            }
        if version == 2 and kind == "state":
            stored = dict(stored)
            old = {"full_rules": False} | stored.pop("frame")  # version 1 had no such option
            return {
                **stored,
                "stats": {name: old[name] for name in DerivedStats._fields if name in old},
            }
        return stored

    def cause_of_death(self, state: State) -> tuple[str, str] | None:
        return state.cause_of_death

    def status(self, sheet: Sheet, state: State) -> Status:
        return view.status(sheet, state)

    def view(self, sheet: Sheet, state: State, shared: Shared) -> View:
        return view.view(sheet, state)

    def table_status(self, shared: Shared) -> dict[str, Any]:
        return {"glory": shared.glory, "ruin": shared.ruin}

    def table_view(self, shared: Shared) -> View:
        return View(facts=(f"Glory {shared.glory}",), offers=("glory", "respite", "new_session"))

    def gm_view(self, shared: Shared, options: Options) -> View:
        return View(facts=(f"Ruin {shared.ruin}",), offers=("ruin", "fear", "resupply"))

    def tier_of(self, party: Sequence[Sheet]) -> int:
        return highest_tier(party)

    def listing(self, fields: Mapping[str, Any], tier: int) -> Listing:
        return bestiary.listing(fields, tier)

    def against_party(self, sheet: Sheet, party: Sequence[Sheet]) -> Sheet:
        return sheet.against(party)

    def is_enemy(self, sheet: Sheet) -> bool:
        return sheet.threat

    def can_fight(self, state: State) -> bool:
        return "terror" not in state.conditions

    def moves(self, table: Table, who: Who) -> Sequence[Move]:
        return list(moves(table, who))

    def due(self, table: Table) -> Sequence[Due]:
        return list(fights.due(table))

    def ignored(self, sheet: Sheet, options: Options) -> Sequence[str]:
        return features.ignored(sheet, options.full_rules)

    def attacks(self, sheet: Sheet) -> Mapping[str, Mapping[str, Any]]:
        return {name: {"do": "attack", "weapon": name} for name in best_first(sheet)}

    def turn_options(self, sheet: Sheet) -> Sequence[TurnOption]:
        return fight_options.turn_options(sheet)

    def run_speed(self, sheet: Sheet) -> int:
        return fight_options.run_speed(sheet)

    def health(self, state: State) -> float:
        return fight_options.health(state)

    def is_ailing(self, state: State) -> bool:
        return fight_options.is_ailing(state)

    def rest_actions(self, rest: str, party: Mapping[str, Sheet]) -> Sequence[Mapping[str, Any]]:
        return regroup_for(party) if rest == Regroup.do else super().rest_actions(rest, party)

    def fight_choices(self, sheet: Sheet) -> Mapping[str, str]:
        return {"use_determination": "yes", "bodyguard": "yes"} | (
            {} if sheet.threat else {"reroll": "yes"}
        )

    def lump(self, state: State, plan: Plan) -> State:
        return lumping.lumped(state, plan)

    def lump_shared(self, shared: Shared, plan: Plan) -> Shared:
        return lumping.lumped_shared(shared, plan)


RULESET = _WrathAndGlory()
