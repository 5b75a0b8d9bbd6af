"""Mannerism: tracks of five boxes, armour and downtime. It has choices, and no dice."""

from woundbook.authoring import Plan, Ruleset, View
from woundbook.rulesets.mannerism import view
from woundbook.rulesets.mannerism.actions.armour import MoveArmour, TakeOff, Wear
from woundbook.rulesets.mannerism.actions.downtime import Downtime, EndScene, Recover
from woundbook.rulesets.mannerism.actions.override import Set
from woundbook.rulesets.mannerism.actions.wounds import Conflict, FinalConflict, Upgrade, Wound
from woundbook.rulesets.mannerism.harm import TRACK
from woundbook.rulesets.mannerism.recovery import ERASE
from woundbook.rulesets.mannerism.sheet import Options, Sheet
from woundbook.rulesets.mannerism.state import FATAL_MANNER, TRAUMATIC, Hero, Shared
from woundbook.rulesets.mannerism.view import Status

__all__ = [
    "RULESET", "Conflict", "Downtime", "EndScene", "FinalConflict", "MoveArmour", "Options",
    "Recover", "Set", "Sheet", "Status", "TakeOff", "Upgrade", "Wear", "Wound",
]  # fmt: skip


class _Mannerism(Ruleset[Sheet, Hero, Status]):
    id = "mannerism"
    title = "Mannerism"
    sheet = Sheet
    state = Hero
    options = Options
    shared = Shared()
    questions = (TRACK, ERASE)
    actions = (
        Wound, Conflict, Upgrade, FinalConflict, Downtime, EndScene, Recover, Wear, TakeOff,
        MoveArmour, Set,
    )  # fmt: skip
    assumptions = (
        "By default a wound goes where it does least harm, and recovery erases the deepest box.",
        "Penalties to ratings are reminders: the table decides how each Conflict comes out.",
    )

    def start(self, sheet: Sheet, options: Options) -> Hero:
        return Hero(((),) * options.tracks, (None,) * options.tracks)

    def refit(self, sheet: Sheet, options: Options, state: Hero) -> Hero:
        return state.refitted(sheet, options)

    def cause_of_death(self, state: Hero) -> tuple[str, str] | None:
        # No rating is below 0, so it takes this many boxes before any Manner can be fatal.
        if not state.dead or (boxes := state.marked(TRAUMATIC)) < -FATAL_MANNER:
            return None
        lowest = boxes + FATAL_MANNER
        return "M8", f"{boxes} Traumatic boxes take a Manner of {lowest} or less to {FATAL_MANNER}"

    def status(self, sheet: Sheet, state: Hero) -> Status:
        return view.status(sheet, state)

    def view(self, sheet: Sheet, state: Hero, shared: Shared) -> View:
        return view.view(sheet, state, shared)

    def table_view(self, shared: Shared) -> View:
        return View(
            facts=("Downtime" if shared.downtime else "In a scene",),
            offers=("end_scene", "downtime"),
        )

    def lump(self, state: Hero, plan: Plan) -> Hero:
        return state.lumped(plan)


RULESET = _Mannerism()
