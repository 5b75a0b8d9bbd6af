"""The rules that hold in every game, and the rulebooks themselves."""

import re
from pathlib import Path

import pytest

from tests.helpers import GAMES, do
from tests.rules.foresight.table import play as foresight
from tests.rules.mannerism.table import play as mannerism
from tests.rules.wrath_and_glory.table import play as wrath_and_glory
from woundbook.core.registry import load_ruleset

EVERY_GAME = pytest.mark.parametrize(
    ("play", "who", "kill", "harm"),
    [
        (wrath_and_glory, "Vex", {"dead": True}, {"do": "hit", "mortal": 1}),
        (foresight, "Amy", {"level": 8}, {"do": "wound", "levels": 1}),
        (mannerism, "Ila", {"dead": True}, {"do": "wound", "level": 1}),
    ],
    ids=GAMES,
)


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_has_a_test_of_its_own(game):
    sources = "".join(
        path.read_text("utf-8") for path in Path(__file__).parents[1].rglob("test_*.py")
    )
    tested = {id.upper() for id in re.findall(r"^def test_([a-z]\d+)_", sources, re.MULTILINE)}
    assert set(load_ruleset(game).rules) - tested == set()


@pytest.mark.parametrize(
    ("game", "letter", "last"), list(zip(GAMES, "WFM", (57, 23, 17), strict=True))
)
def test_the_rulebook_has_every_rule_and_each_question_cites_one(game, letter, last):
    ruleset = load_ruleset(game)
    own = [f"{letter}{n}" for n in range(1, last + 1)]
    assert list(ruleset.rules) == [*own, "T1", "T2", "T3", "T4", "T5", "T6"]
    assert all(rule.title and rule.parts for rule in ruleset.rules.values())
    assert {question.rule for question in ruleset.questions} <= set(ruleset.rules)


@EVERY_GAME
def test_t1_set_asks_nothing_and_may_name_the_dead(play, who, kill, harm):
    report = play(do("set", who, **kill), do("set", who))
    assert (report.characters[who].outlook, report.characters[who].effects) == ("dead", ["Dead"])
    assert {step.rule for entry in report.log for step in entry.steps} == {"T1"}


@EVERY_GAME
def test_t2_nothing_else_happens_to_the_dead(play, who, kill, harm):
    play.refuses("T2", do("set", who, **kill), harm | {"who": who})
    play.refuses("T2", do("set", who, **kill), do("note", who, add="buried"))


def test_t2_the_dead_do_nothing():
    dead = do("set", "Doc", dead=True)
    wrath_and_glory.refuses("T2", dead, do("hit", "Vex", by="Doc", damage=9))
    wrath_and_glory.refuses("T2", dead, do("regroup", "Vex", by="Doc"))
    mannerism.refuses("T2", do("set", "Oren", dead=True), do("conflict", "Ila", by="Oren"))


def test_t2_a_list_passes_over_its_dead_unless_all_are():
    dead, blast = do("set", "Doc", dead=True), do("hit", ["Doc", "Ork"], mortal=2)
    after = wrath_and_glory(dead, blast).characters
    assert (after["Doc"].wounds, after["Ork"].wounds) == (0, 2)
    assert "Doc is dead, and is passed over" in wrath_and_glory.told(dead, blast)
    wrath_and_glory.refuses("T2", dead, do("set", "Ork", dead=True), blast)


@EVERY_GAME
def test_t3_notes_are_kept_once_each_and_change_no_number(play, who, kill, harm):
    notes = [do("note", who, add=text) for text in ("pinned", "no boots", "pinned")]
    noted = play.status(who, *notes)
    assert noted.notes == ["pinned", "no boots"]
    assert noted.model_copy(update={"notes": []}) == play.status(who)
    assert play.status(who, *notes, do("note", who, remove="Pinned")).notes == ["no boots"]
    play.rejects("add or remove is required", do("note", who))
