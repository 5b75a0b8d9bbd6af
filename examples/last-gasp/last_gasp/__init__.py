"""Last Gasp: hit points and death saves. A whole ruleset, to start your own from."""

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

    player = "who"
    short = ("dice",)
    example = "hit wren 2"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        rolled, armour = play.roll(DAMAGE, d(6, self.dice), None), play.sheet(who).armour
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
        if play.roll(SAVE, d(20), who, f"(needs {SAVE_TARGET})") >= SAVE_TARGET:
            play.change(who, recover, 1)
        else:
            play.change(who, fail)


class Heal(Action):
    """Restore hit points."""

    who: Name
    points: authoring.Positive

    short = ("points",)
    example = "heal wren 4"

    def play(self, play: Play) -> None:
        play.change(play.find(self.who), recover, self.points)


class LastGasp(authoring.Ruleset[Sheet, Body, Status]):
    id = "last-gasp"
    title = "Last Gasp"
    sheet = Sheet
    state = Body
    actions = (Hit, Save, Heal)
    questions = (DAMAGE, SAVE)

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


RULESET = LastGasp()
