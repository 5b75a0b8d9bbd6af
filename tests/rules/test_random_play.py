"""The random-play suite: that the games pass it, and that it catches a ruleset's faults."""

from itertools import count
from pathlib import Path

import pytest

from tests.helpers import GAMES
from woundbook.authoring import Action, Choice, Name, Refused, View
from woundbook.core.registry import load_ruleset
from woundbook.rulesets import mannerism
from woundbook.testing import check_ruleset


@pytest.mark.parametrize("game", GAMES)
def test_random_games_hold_together_and_go_all_the_way(game):
    tally = check_ruleset(load_ruleset(game), games=40)
    assert tally["played"] > tally["refused"] + tally["invalid"]
    assert min(tally["refused"], tally["hurt"], tally["dying"], tally["dead"]) >= 10
    assert tally["forecasts"] > 2 * len(load_ruleset(game).actions)


def with_rule(rule, **overrides):
    """Mannerism with one more action, which is `rule(play, who)`."""

    class Mishap(Action):
        who: Name

        def play(self, play):
            rule(play, play.find(self.who))

    class Faulty(type(mannerism.RULESET)):
        actions = (Mishap, *mannerism.RULESET.actions)
        folder = Path(mannerism.__file__).parent

    return type("Faultier", (Faulty,), overrides)()


def refuse(rule):
    raise Refused(rule, "no")


def meddle_and_refuse(play, who):
    play.table.states[who] = play.state(who)._replace(dead=True)
    refuse("M1")


def remember(play, who, calls=count()):  # noqa: B008 - the memory is the fault
    play.result(calls=next(calls))


def store_a_list(play, who):
    play.put(who, play.state(who)._replace(tracks=[[], [], [], [], []]))


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        (lambda play, who: play.say("M99", "Oh"), "cites unknown rule M99"),
        (lambda play, who: refuse("M99"), "cites an unknown rule"),
        (lambda play, who: play.choose(Choice("side", "M1", "Side"), "ab", "a", who), "declared"),
        (meddle_and_refuse, "did not happen changed the table"),
        (remember, "the same answers give another result"),
        (store_a_list, "does not survive JSON"),
    ],
)
def test_a_faulty_rule_is_caught_and_the_game_is_shown(rule, fault):
    with pytest.raises(AssertionError, match=fault) as caught:
        check_ruleset(with_rule(rule))
    assert '{"do": "mishap"' in "".join(caught.value.__notes__)


def test_an_exception_from_a_rule_escapes():
    with pytest.raises(ZeroDivisionError):
        check_ruleset(with_rule(lambda play, who: 1 / 0))


def test_a_view_that_offers_an_unknown_action_is_caught():
    faulty = with_rule(lambda play, who: None, table_view=lambda *_: View(offers=("dance",)))
    with pytest.raises(AssertionError, match="unknown action dance"):
        check_ruleset(faulty)
