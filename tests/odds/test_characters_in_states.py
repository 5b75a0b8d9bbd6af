"""States that hold a character's id, and actions that involve someone whom they do not name."""

import pytest

from tests.testing import skirmish
from woundbook.authoring import Action, Name, Names, Who, d
from woundbook.core.table import Character, Table
from woundbook.odds.budget import Budget
from woundbook.odds.forecasts import forecast_table
from woundbook.odds.simulate import Fallback


class Bond(Action):
    who: Name
    by: Name

    def play(self, play):
        play.change(play.find(self.who), skirmish.mark, play.find(self.by))


class Lash(Action):
    """Half the time, it wounds whomever the target is bonded to."""

    who: Name

    def play(self, play):
        if play.roll(skirmish.AIM, d(2), None) == 2:
            for bonded in play.state(play.find(self.who)).marks:
                play.change(Who(bonded), skirmish.wound, 1)


class Volley(Action):
    """It wounds each target, unless someone nimble stands by."""

    who: Names

    def also_involves(self, table):
        return [who for who, each in table.characters.items() if each.sheet.nimble]

    def targets_independent(self):
        return True

    def play(self, play):
        if not set(self.also_involves(play.table)) & set(play.living()):
            for who in play.targets(self.who):
                play.change(who, skirmish.wound, 1)


class Bonds(skirmish.Skirmish):
    actions = (Bond, Lash, Volley)

    def lump(self, state, plan):
        return state._replace(lost=min(state.lost, state.health))


RULESET = Bonds()


def dying(*repeat, nimble="", bonded=False):
    cast = [Character(name, skirmish.Sheet(health=1, nimble=name == nimble)) for name in "ABC"]
    table = Table.empty(RULESET, skirmish.Options()).joined_by(cast)
    if bonded:
        table.states[table.find("C")] = skirmish.Body(1, marks=(table.find("A"),))
    asked = {"rounds": 2, "repeat": [action.as_json() for action in repeat]}
    reply = forecast_table(table, asked, Budget(), Fallback(exact=True))
    return [reply.characters[name].rounds[-1].dying for name in "ABC"]


def test_an_id_that_one_action_writes_means_the_same_character_to_the_next():
    assert dying(Bond(who="C", by="A"), Lash(who="C")) == pytest.approx([0.75, 0, 0])


def test_an_id_in_a_starting_state_is_followed():
    assert dying(Lash(who="C"), bonded=True) == pytest.approx([0.75, 0, 0])


def test_targets_are_not_solved_apart_from_someone_who_is_also_involved():
    assert dying(Volley(who=["A", "B"])) == [1, 1, 0]
    assert dying(Volley(who=["A", "B"]), nimble="C") == [0, 0, 0]
