"""Games that give the odds no hints, and whose states are unlike those of the built-in ones."""

from dataclasses import replace
from typing import NamedTuple

import pytest

from woundbook import authoring
from woundbook.authoring import TABLE, Action, Name, Refused, Roll, View, Who, d
from woundbook.core.table import Character, Table
from woundbook.odds.budget import Budget
from woundbook.odds.forecasts import forecast_table
from woundbook.odds.sampling import simulator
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


class Lunge(Action):
    """It cuts, and half the time is then refused."""

    who: Name

    def play(self, play):
        body = play.state(who := play.find(self.who))
        play.put(who, body._replace(cuts=body.cuts + 1))
        if play.roll(COIN, d(2), None) == 1:
            raise Refused("G1", "it falls short")


class Avenge(Action):
    """It kills whoever marked the one who does it, if they are still at the table."""

    by: Name

    def play(self, play):
        if (marker := play.state(play.find(self.by)).marked_by) in play.table.characters:
            play.put(marker, Body(2))


class Grudge(authoring.Ruleset):
    id = "grudge"
    title = "Grudge"
    sheet = authoring.Sheet
    state = Body
    shared = Weather()
    actions = (Mark, Cut, Feint, Punish, Lunge, Avenge)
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
    game, sides = Grudge(), {"A": "party", "B": "party", "X": "enemies"}
    cast = [Character(name, game.sheet(), side=side) for name, side in sides.items()]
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


@pytest.fixture
def no_plain_play(monkeypatch):
    monkeypatch.setattr(
        simulator, "OneRun", lambda *_: pytest.fail("a move was played the slow way")
    )


@pytest.mark.parametrize("marker", "AB")
def test_an_id_in_a_state_is_followed_in_all_runs_at_once(marker, table, no_plain_play):
    tactics = {marker: {"does": {"do": "mark"}}, "X": {"does": {"do": "avenge"}}}
    fates = forecast(table, fight={"tactics": tactics, "rounds": 2, "runs": 3}).fight.characters
    assert [name for name, fate in fates.items() if fate.dead] == [marker]


def test_the_id_of_one_who_has_left_is_not_taken_for_a_role(table, no_plain_play):
    a, _, x = table.characters
    table = replace(table, states={**table.states, x: Body(0, a)}).only({*table.characters} - {a})
    assert party_wins(table, 1, B="punish", X="avenge") == 0
    assert party_wins(table, 2, B="mark") == 1


def test_a_refusal_after_a_change_takes_it_back_in_all_runs_at_once(table, no_plain_play):
    asked = {"tactics": {"A": {"does": {"do": "lunge"}}}, "rounds": 3, "runs": 4_000}
    assert forecast(table, fight=asked).fight.party_wins == pytest.approx(0.5, abs=0.03)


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
