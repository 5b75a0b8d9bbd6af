"""A small game that uses every hint, and uses it rightly. The tests break one at a time."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import Field

from woundbook import authoring
from woundbook.authoring import TABLE, Action, Count, Lookup, Name, Names, Roll, View, d, needs_only

AIM, BLAST, CRITICAL = (Roll(name, "S1", name) for name in ("aim", "blast", "critical"))
SCAR = Roll("scar", "S1", "Scar", flavour=True)
STEER = authoring.Choice("steer", "S1", "Spend Luck")


class Sheet(authoring.Sheet):
    health: authoring.Positive
    armour: Count = 0
    nimble: bool = False


class Options(authoring.Options):
    gritty: bool = False


class Body(NamedTuple):
    health: int
    lost: int = 0
    tired: int = 0
    marks: tuple[str, ...] = ()

    @property
    def outlook(self):
        if self.lost >= self.health:
            return "dead" if self.tired >= 3 else "dying"
        return "hurt" if self.lost else "well"


class Shared(NamedTuple):
    luck: int = 0


@dataclass(frozen=True)
class Effect:
    extra: int
    words: str = field(compare=False)


def effect(face):
    return Effect(2, "deep") if face == 6 else Effect(0, "graze" if face < 5 else "gash")


def aim(play, by, needed):
    return play.roll(AIM, d(6), by) >= needed


def explode(play, total):
    face = play.roll(BLAST, d(3), None)
    return total + face, face == 3 and total < 3


def wound(play, who, body, amount):
    return body._replace(lost=body.lost + amount)


def tire(play, who, body):
    return body._replace(tired=min(body.tired + 1, 3))


def mend(play, who, body, amount):
    return body._replace(lost=max(body.lost - amount, 0))


def mark(play, who, body, word):
    return body._replace(marks=tuple(sorted({*body.marks, word})))


def scar(play, who, body):
    side = play.roll(SCAR, d(2), who)
    return mark(play, who, body, ("left", "right")[side - 1])


def land(play, who, amount):
    if amount > 0:
        play.change(who, wound, amount)
        play.flavour(who, scar)


def is_prone(body):
    return "prone" in body.marks


class Strike(Action):
    who: Name
    by: Name | None = None
    damage: Count
    keen: bool = False
    trait: str = Field(default="", description="Such as `heavy` or `shiny`.")

    needs_to_know = needs_only()

    def play(self, play):
        who, by = play.find(self.who), self.by and play.find(self.by)
        needed = 4 + play.sheet(who).nimble - play.look(who, is_prone)
        if play.stage(aim, by, needed):
            rolled = play.roll(CRITICAL, Lookup(1, 6, effect), by)
            spent = play.choose(STEER, range(min(play.shared.luck, 1) + 1), 0, by)
            if spent:
                play.put(TABLE, Shared(play.shared.luck - 1))
            play.stage(land, who, self.margin(play.table) + rolled.extra + 2 * spent)

    def margin(self, table):
        armour = 0 if self.keen else table.characters[table.find(self.who)].sheet.armour
        return self.damage + 2 * (self.trait == "heavy") + table.options.gritty - armour

    def odds_key(self, table):
        nimble = table.characters[table.find(self.who)].sheet.nimble
        return self.who, self.by, nimble, self.margin(table)

    def expand_for_sweep(self, table, fields):
        extra = 2 * (self.trait == "heavy")
        return self.parse(self.given() | {"damage": self.damage + extra, "trait": ""})


class Blast(Action):
    who: Names

    needs_to_know = needs_only()

    def play(self, play):
        for who in play.targets(self.who):
            play.change(who, wound, play.repeat(explode, 0))

    def targets_independent(self):
        return True


class Mend(Action):
    who: Name
    amount: Count

    needs_to_know = needs_only("lost")

    def play(self, play):
        play.change(play.find(self.who), mend, self.amount)


class Strain(Action):
    who: Name

    needs_to_know = needs_only()

    def play(self, play):
        play.change(play.find(self.who), tire)


class Mark(Action):
    who: Name
    word: Literal["muddy", "prone", "singed", "winded"]

    needs_to_know = needs_only()

    def play(self, play):
        change = play.change if self.word == "prone" else play.flavour
        change(play.find(self.who), mark, self.word)


class Pray(Action):
    needs_to_know = needs_only()

    def play(self, play):
        play.put(TABLE, Shared(min(play.shared.luck + 1, 2)))


class Skirmish(authoring.Ruleset):
    id = "skirmish"
    title = "Skirmish"
    sheet = Sheet
    state = Body
    options = Options
    shared = Shared()
    actions = (Strike, Blast, Mend, Strain, Mark, Pray)
    questions = (AIM, BLAST, CRITICAL, SCAR, STEER)

    def start(self, sheet, options):
        return Body(sheet.health)

    def status(self, sheet, state):
        return authoring.Status(outlook=state.outlook, effects=[])

    def view(self, sheet, state, shared):
        return View()

    def lump(self, state, plan):
        lost = state.lost if plan.needs("lost") else min(state.lost, state.health)
        return state._replace(lost=lost, marks=("prone",) * is_prone(state))

    def lump_shared(self, shared, plan):
        return shared if "steer" in plan.answered or plan.optimises else Shared()


RULESET = Skirmish()
