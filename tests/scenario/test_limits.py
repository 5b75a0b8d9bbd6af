import json

import pytest

import woundbook
from tests.helpers import Scene, do
from tests.rules.foresight.table import play as foresight
from tests.rules.wrath_and_glory.table import play
from woundbook.core import limits
from woundbook.scenario.documents import parse_document


def rejected(scenario):
    with pytest.raises(woundbook.InvalidInput) as error:
        woundbook.run(scenario)
    assert len(str(error.value)) < 400
    return str(error.value)


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "big.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "big.yaml"

    return write


@pytest.mark.parametrize(
    ("field", "limit", "action"),
    [
        ("pool", limits.DICE, do("test", "Vex", dn=3)),
        ("ed", limits.DICE, do("hit", "Vex", damage=0)),
        ("damage", limits.NUMBER, do("hit", "Vex")),
    ],
)
def test_a_number_may_reach_its_limit_but_not_pass_it(field, limit, action):
    assert play(action | {field: limit}).log[0].steps
    assert f"{field}: must be at most {limit}" in rejected(
        play.scenario(action | {field: limit + 1})
    )


@pytest.mark.parametrize("digits", ["9" * 5_000, "0x" + "f" * 5_000])
def test_a_number_too_long_to_print_is_rejected(file, digits):
    path = file(f"ruleset: mannerism\noptions: {{tracks: {digits}}}")
    assert "big.yaml: options: tracks: " in rejected(path)


def test_names_and_text_have_a_length():
    assert Scene("mannerism", **{"n" * limits.NAME: {}})().characters
    long_name = Scene("mannerism", **{"n" * (limits.NAME + 1): {}}).scenario()
    assert "name: is over the limit of 100" in rejected(long_name)
    assert play.status("Vex", do("note", "Vex", add="n" * limits.TEXT)).notes
    play.rejects("add: is over the limit of 1,000", do("note", "Vex", add="n" * (limits.TEXT + 1)))


def test_a_sheets_lists_and_a_characters_notes_have_a_length():
    skills = {f"skill {number}": 1 for number in range(limits.ITEMS + 1)}
    Scene("mannerism", Ila={"skills": skills}).rejects("'Ila': skills: is over the limit of 100")
    play.rejects(
        "action 101 .*at most 100 notes", *(do("note", "Vex", add=text) for text in skills)
    )


def test_a_question_has_only_so_many_answers():
    assert play(do("turn", "Vex", {"fire": [1] * limits.ANSWERS})).log
    too_many = do("turn", "Vex", {"fire": [1] * (limits.ANSWERS + 1)})
    play.rejects("answers: 'fire' is over the limit of 10,000 answers", too_many)


def test_too_many_characters_or_actions_are_refused_before_any_is_read():
    crowd = dict.fromkeys(range(limits.CHARACTERS + 1), "not a sheet")
    said = rejected({"ruleset": "mannerism", "characters": crowd})
    assert said == "characters: is over the limit of 20,000"
    said = rejected({"ruleset": "mannerism", "actions": ["not an action"] * (limits.ACTIONS + 1)})
    assert said == "actions: is over the limit of 200,000"


def test_a_file_has_a_size(file):
    text = json.dumps({"ruleset": "mannerism"})
    assert woundbook.run(file(text.ljust(limits.FILE_BYTES))).log == []
    assert rejected(file(text.ljust(limits.FILE_BYTES + 1))).endswith(
        "big.yaml: is over the limit of 2 MB"
    )


@pytest.mark.parametrize("depth", [limits.NESTING + 1, 50_000])
@pytest.mark.parametrize("start", ["", "actions: "], ids=["json", "yaml"])
def test_deep_nesting_is_refused(file, start, depth):
    assert rejected(file(start + "[" * depth + "]" * depth)).endswith("is nested more than 20 deep")


def test_an_alias_that_holds_itself_is_refused(file):
    assert rejected(file("actions: &all [*all]")).endswith("is nested more than 20 deep")


def test_aliases_cannot_multiply_into_millions_of_values(file):
    lines = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}' if n else '0'] * 10)}]" for n in range(12)]
    assert "more than 1,000,000 values" in rejected(file("\n".join(lines)))


def test_merges_cannot_either_as_each_is_made_at_once():
    lines = [f"l{n}: &l{n} {{<<: [{', '.join([f'*l{n - 1}'] * 10)}]}}" for n in range(1, 12)]
    merged = parse_document("\n".join(["l0: &l0 {a: 1}", *lines]))
    assert merged == {f"l{n}": {"a": 1} for n in range(12)}


def test_a_wait_is_at_most_ten_years():
    assert foresight.result(do("wait", time="3650 days")) == {"seconds": 3_650 * 86_400}
    foresight.rejects("time: is over the limit of 3,650 days", do("wait", time="3650 days 1 s"))
