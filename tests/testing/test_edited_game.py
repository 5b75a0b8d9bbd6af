"""Ordinary edits to a copy of Wrath & Glory: each gives right odds, or fails the check."""

import pytest

import woundbook
from tests.helpers import HERO, assert_holds, do
from tests.odds.naive import Naive
from tests.testing.copies import edited_copy
from woundbook.rulesets import wrath_and_glory
from woundbook.testing import check_ruleset

NEW_ROW = ("_BONUSES = (\n", '_BONUSES = (\n    ("savage", Modifier("Savage", "ap", 6, "W34")),\n')
NEW_TRAIT = (("    melta: int = 0\n", "    melta: int = 0\n    savage: int = 0\n"), NEW_ROW)
NEW_OPTION = (
    ("    bonus_damage: Count", "    savage: bool = False\n    bonus_damage: Count"),
    NEW_ROW,
)
STIMM = """
from woundbook.authoring import Action, Name, d, needs_only
from woundbook.rulesets.wrath_and_glory import dice


def stimulate(play, who, state, wounds):
    return state._replace(wounds=max(state.wounds - wounds, 0))


class Stimm(Action):
    who: Name

    def play(self, play):
        who = play.find(self.who)
        play.change(who, stimulate, play.roll(dice.MEDICAE, d(6), who))


class _WrathAndGlory("""
NEW_HEALING = (
    ("class _WrathAndGlory(", STIMM),
    ("Hit, Attack, Test,", "Hit, Attack, Stimm, Test,"),
)
STAGGERED_IN_THE_TABLE = (
    (
        '"staggered": ConditionRules(',
        '"staggered": ConditionRules((Modifier("Staggered", "defence", -1, "W28"),), ',
    ),
)
STAGGERED_IN_THE_RULE = (
    (
        '    modifiers = state.modifiers("defence") + ',
        '    exposed = Modifier("Exposed", "defence", -("staggered" in state.conditions), "W28")\n'
        '    modifiers = state.modifiers("defence") + (exposed,) + ',
    ),
)


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Makes the copy, which then stands in for the game in scenarios."""

    def edit(edits):
        game = edited_copy(wrath_and_glory, edits, tmp_path).RULESET
        monkeypatch.setattr("woundbook.scenario.script.load_ruleset", lambda _id: game)
        return game

    return edit


def chance_down(*repeat, **options):
    """By a forecast, which must agree with the plain replay."""
    scenario = {
        "ruleset": "wrath-and-glory",
        "options": {"critical_table": False, **options},
        "characters": {"Vex": HERO | {"determination": 0}},
        "forecast": {"rounds": 1, "repeat": list(repeat)},
    }
    reply = woundbook.forecast(scenario, exact=True)
    assert_holds(reply.model_dump()["characters"]["Vex"]["rounds"], Naive(scenario).rounds()["Vex"])
    return reply.characters["Vex"].rounds[0].down


@pytest.mark.parametrize(
    ("edits", "savage"),
    [(NEW_TRAIT, {"traits": "Savage"}), (NEW_OPTION, {"savage": True})],
    ids=["trait", "option"],
)
def test_a_new_trait_gives_right_odds_after_a_forecast_without_it(edited, edits, savage):
    edited(edits)
    hit = do("hit", "Vex", damage=10, ed=1)
    assert chance_down(hit) == 0
    assert chance_down(hit | savage) == pytest.approx(1 / 2)


def test_a_new_action_that_heals_and_declares_nothing_gives_right_odds(edited):
    edited(NEW_HEALING)
    # 12 Wounds of 8: it takes a 4 or more to come round, and not just any healing.
    assert chance_down(do("hit", "Vex", mortal=12), do("stimm", "Vex")) == pytest.approx(1 / 2)


def test_a_new_action_that_heals_and_denies_it_fails_the_check(edited):
    game = edited(
        (
            *NEW_HEALING,
            ("class Stimm(Action):\n", "class Stimm(Action):\n    needs_to_know = needs_only()\n"),
        )
    )
    with pytest.raises(AssertionError, match="`needs_to_know` of `stimm`"):
        check_ruleset(game, games=1)


def test_a_condition_that_counts_through_the_table_gives_right_odds(edited):
    edited(STAGGERED_IN_THE_TABLE)
    attack = do("attack", "Vex", pool=2, damage=20)
    assert chance_down(attack) == pytest.approx(5 / 36)
    assert chance_down(do("condition", "Vex", add="staggered"), attack) == pytest.approx(15 / 36)


def test_a_condition_that_a_rule_reads_directly_fails_the_check(edited):
    with pytest.raises(AssertionError, match=r"(?s)(`lump`|`play.flavour`).*staggered"):
        check_ruleset(edited(STAGGERED_IN_THE_RULE), games=1)
