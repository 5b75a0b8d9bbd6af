"""Last Gasp: hit points and death saves. A whole ruleset, to start your own from."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import Field

from woundbook import authoring
from woundbook.authoring import Action, Bar, Count, Name, Outlook, Refused, Roll, View, Who, d

DAMAGE = Roll("damage", "L1", "Damage")
SAVE = Roll("save", "L2", "Death save")
SAVE_TARGET, FATAL_FAILURES = 11, 3


class Sheet(authoring.Sheet):
    hit_points: authoring.Positive
    armour: Count = Field(default=0, description="Taken off the damage of each hit.")
    weapon_dice: authoring.DiceCount = Field(default=1, description="The d6 that its blows deal.")

    headers = {"hp": "hit_points"}


class Body(NamedTuple):
    hit_points: int
    lost: int = 0
    failures: int = 0

    @property
    def outlook(self) -> Outlook:
        if self.failures >= FATAL_FAILURES:
            return "dead"
        return "dying" if self.lost >= self.hit_points else "hurt" if self.lost else "well"


class Status(authoring.Status):
    left: int
    failures: int


Play = authoring.Play[Sheet, Body, authoring.Options]


class Hit(Action):
    """A blow that has landed."""

    who: Name
    dice: authoring.DiceCount = Field(description="How many d6 of damage.")
    by: Name | None = Field(default=None, description="Who strikes, and rolls the damage.")

    player = "who"
    short = ("dice",)
    example = "hit wren 2"

    def reads_actor_sheet(self) -> bool:
        return False  # so a player may say that an NPC struck them

    def play(self, play: Play) -> None:
        who, by = play.find(self.who), play.find(self.by) if self.by else None
        rolled, armour = play.roll(DAMAGE, d(6, self.dice), by), play.sheet(who).armour
        play.say("L1", f"{who}: Damage {rolled} - Armour {armour} = {max(rolled - armour, 0)}")
        if rolled > armour:
            play.change(who, suffer, rolled - armour)


def suffer(play: Play, who: Who, body: Body, damage: int) -> Body:
    if body.outlook == "dying":
        return fail(play, who, body)
    lost = min(body.lost + damage, body.hit_points)
    play.say("L1", f"{who} has {body.hit_points - lost} of {body.hit_points} hit points left")
    return body._replace(lost=lost)


def fail(play: Play, who: Who, body: Body) -> Body:
    play.say("L2", f"{who}: failure {body.failures + 1} of {FATAL_FAILURES}")
    return body._replace(failures=body.failures + 1)


def recover(play: Play, who: Who, body: Body, points: int) -> Body:
    play.say("L3", f"{who} gets back {min(points, body.lost)} of {body.lost} lost hit points")
    return Body(body.hit_points, max(body.lost - points, 0))


class Save(Action):
    """A dying character's roll to come round."""

    who: Name

    player = "who"
    example = "save wren"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        if play.state(who).outlook != "dying":
            raise Refused("L2", f"{who} is not dying")
        death_save(play, who)


def death_save(play: Play, who: Who) -> None:
    if play.roll(SAVE, d(20), who, f"(needs {SAVE_TARGET})") >= SAVE_TARGET:
        play.change(who, recover, 1)
    else:
        play.change(who, fail)


class Turn(Action):
    """Start a turn, with a death save for someone dying."""

    who: Name

    player = "who"
    example = "turn wren"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        if play.state(who).outlook == "dying":
            death_save(play, who)
        else:
            play.announce("L2", f"{who} needs no death save")


class Heal(Action):
    """Restore hit points."""

    who: Name
    points: authoring.Positive

    short = ("points",)
    example = "heal wren 4"

    def play(self, play: Play) -> None:
        play.change(play.find(self.who), recover, self.points)

    def pointless(self, table: authoring.Table) -> str:
        who = table.find(self.who)
        return "" if table.states[who].lost else f"{who} has lost no hit points"


class LastGasp(authoring.Ruleset[Sheet, Body, Status]):
    id = "last-gasp"
    title = "Last Gasp"
    sheet = Sheet
    state = Body
    actions = (Hit, Save, Heal, Turn)
    questions = (DAMAGE, SAVE)
    turns = authoring.Turns(start=Turn)

    def start(self, sheet: Sheet, options: Any) -> Body:
        return Body(sheet.hit_points)

    def refit(self, sheet: Sheet, options: Any, state: Body) -> Body:
        return Body(sheet.hit_points, min(state.lost, sheet.hit_points), state.failures)

    def status(self, sheet: Sheet, state: Body) -> Status:
        can = {"dying": "Can only make death saves", "dead": "Dead"}.get(
            state.outlook, "Acts freely"
        )
        left = state.hit_points - state.lost
        return Status(outlook=state.outlook, effects=[can], left=left, failures=state.failures)

    def view(self, sheet: Sheet, state: Body, shared: Any) -> View:
        meters = (
            Bar("Damage", state.lost, state.hit_points),
            Bar("Failures", state.failures, FATAL_FAILURES),
        )
        offers = ("hit", "save", "heal") if state.outlook == "dying" else ("hit", "heal")
        return View(meters, (f"Armour {sheet.armour}",), offers=offers)

    def attacks(self, sheet: Sheet) -> Mapping[str, Mapping[str, Any]]:
        return {"weapon": {"do": Hit.do, "dice": sheet.weapon_dice}}


RULESET = LastGasp()
