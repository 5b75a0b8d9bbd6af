"""A plug-in written against release 1. It stands for those in use, so it is never updated."""

from typing import NamedTuple

from woundbook import authoring
from woundbook.authoring import Action, Bar, Count, Name, Names, Roll, View, d

PUNCH = Roll("punch", "B1", "Punch")


class Sheet(authoring.Sheet):
    grit: authoring.Positive
    muscle: Count = 0


class Body(NamedTuple):
    grit: int
    bruises: int = 0

    @property
    def outlook(self):
        return "dying" if self.bruises >= self.grit else "hurt" if self.bruises else "well"


def bruise(play, who, body, amount):
    after = body._replace(bruises=max(body.bruises + amount, 0))
    play.say("B1", f"{who} has {after.bruises} bruises")
    return after


class Fight(Action):
    """Throw a punch."""

    who: Names
    by: Name | None = None
    force: Count = 0
    heavy: bool = False

    player = "who"
    short = ("force",)

    def total(self, table):
        muscle = table.characters[table.find(self.by)].sheet.muscle if self.borrows() else 0
        return self.force + muscle

    def play(self, play):
        total = self.total(play.table) + play.roll(PUNCH, d(2), None)
        for who in play.targets(self.who):
            play.change(who, bruise, total)

    def borrows(self):
        return self.heavy and self.by is not None

    def apart(self):
        return True

    def gist(self, table):
        return tuple(self.named(table, "who")), self.total(table)

    def open_to(self, table, fields):
        if "force" not in fields:
            return super().open_to(table, fields)
        return self.parse(self.given() | {"force": self.total(table), "heavy": False})


class Next(Action):
    """The next morning: some bruises fade, with a friend's help."""

    who: Name
    by: Name | None = None

    def play(self, play):
        play.change(play.find(self.who), bruise, -2 if self.by else -1)

    def gist(self, table):
        return "next", super().gist(table)


class Brawl(authoring.Ruleset):
    id = "brawl"
    title = "Brawl"
    sheet = Sheet
    state = Body
    actions = (Fight, Next)
    questions = (PUNCH,)

    def start(self, sheet, options):
        return Body(sheet.grit)

    def status(self, sheet, state):
        return authoring.Status(outlook=state.outlook, effects=[f"{state.bruises} bruises"])

    def view(self, sheet, state, shared):
        return View((Bar("Bruises", state.bruises, state.grit),), offers=("fight", "next"))

    def lump(self, state, plan):
        if "next" in plan.actions - plan.lent:
            return state
        return state._replace(bruises=min(state.bruises, state.grit))


RULESET = Brawl()
