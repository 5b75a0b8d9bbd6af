"""Games that give the odds no hints, and whose states are unlike those of the built-in ones."""

from typing import NamedTuple

import pytest

from woundbook import authoring
from woundbook.authoring import TABLE, Action, Name, Roll, View, Who, d
from woundbook.core.table import Character, Table
from woundbook.odds.budget import Budget
from woundbook.odds.forecasts import forecast_table
from woundbook.odds.simulate import Fallback

COIN = Roll("coin", "G1", "Coin")


class Body(NamedTuple):
    cuts: int = 0
    marked_by: Who | None = None

    @property
    def outlook(self):
        return "dead" if self.cuts >= 2 else "hurt" if self.cuts else "well"


class Weather(NamedTuple):
    """At the start, it equals an unhurt `Body`."""

    storm: int = 0
    omen: str | None = None


class Mark(Action):
    """A second mark by the same hand kills."""

    who: Name
    by: Name

    def play(self, play):
        who, by = play.find(self.who), play.find(self.by)
        body = play.state(who)
        play.put(who, body._replace(cuts=2) if body.marked_by == by else Body(body.cuts, by))


class Cut(Action):
    who: Name

    def play(self, play):
        who, storm = play.find(self.who), play.shared.storm
        body = play.state(who)
        play.put(who, body._replace(cuts=min(body.cuts + 1 + storm, 2)))


class Feint(Action):
    """It marks, after more questions than the sampler follows for all runs at once."""

    who: Name
    by: Name

    def play(self, play):
        for _ in range(70):
            play.roll(COIN, d(2), None)
        play.put(play.find(self.who), Body(0, play.find(self.by)))


class Punish(Action):
    """It kills one whom the same hand has marked."""

    who: Name
    by: Name

    def play(self, play):
        if play.state(who := play.find(self.who)).marked_by == play.find(self.by):
            play.put(who, Body(2))


class Grudge(authoring.Ruleset):
    id = "grudge"
    title = "Grudge"
    sheet = authoring.Sheet
    state = Body
    shared = Weather()
    actions = (Mark, Cut, Feint, Punish)
    questions = (COIN,)

    def start(self, sheet, options):
        return Body()

    def status(self, sheet, state):
        return authoring.Status(outlook=state.outlook, effects=[])

    def view(self, sheet, state, shared):
        return View()


@pytest.fixture
def table():
    """A and B against X. Its game is new, so nothing is cached for it."""
    game = Grudge()
    cast = [Character(name, game.sheet(), npc=name == "X") for name in "ABX"]
    return Table.empty(game, game.options()).joined_by(cast)


def forecast(table, **asked):
    return forecast_table(table, asked, Budget(), Fallback())


def party_wins(table, rounds, **does):
    tactics = {name: {"does": {"do": do}} for name, do in does.items()}
    return forecast(table, fight={"tactics": tactics, "rounds": rounds, "runs": 3}).fight.party_wins


def test_a_fight_in_which_states_name_others_is_the_same_when_asked_again(table):
    # A and B mark X in turn, so no mark follows one by the same hand.
    assert [party_wins(table, 1, A="mark", B="mark") for _ in range(2)] == [0, 0]
    assert [party_wins(table, 2, A="mark", B="mark") for _ in range(2)] == [0, 0]
    assert party_wins(table, 2, B="mark") == 1


def test_a_name_that_is_stored_in_one_run_is_not_read_as_a_role(table):
    # B is the second at the table, and whoever is `by` has the second role.
    assert party_wins(table, 2, A="punish", B="feint") == 0


def test_rounds_in_which_states_name_others_are_the_same_when_asked_again(table):
    def outlooks(*repeat):
        last = forecast(table, rounds=1, repeat=list(repeat)).characters["X"].rounds[-1]
        return last.well, last.hurt, last.dead

    mark, cut = {"do": "mark", "who": "X", "by": "A"}, {"do": "cut", "who": "X"}
    assert outlooks(mark, cut) == (0, 1, 0)
    assert outlooks(cut, mark) == (0, 1, 0)
    assert outlooks(mark, cut) == (0, 1, 0)


def test_a_shared_state_is_not_taken_for_a_characters_that_equals_it(table):
    assert table.states[TABLE] == table.states[table.find("X")]
    assert party_wins(table, 1, A="cut", B="cut") == 1


def test_a_forecast_that_is_interrupted_spoils_no_later_one(table, monkeypatch):
    def interrupt_at_a_cut(_game, state):
        if state.cuts:
            raise KeyboardInterrupt
        return True

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Grudge, "can_fight", interrupt_at_a_cut)
        party_wins(table, 1, A="cut")
    assert [party_wins(table, rounds, A="cut") for rounds in (1, 2)] == [0, 1]
