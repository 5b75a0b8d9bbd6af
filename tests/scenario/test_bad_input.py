"""Each mistake is named by its file, its place and its field."""

import pytest

import woundbook

PARTY = """\
ruleset: wrath-and-glory
characters:
  Vex: {tier: 2, toughness: 4, willpower: 3, armour: 3}
"""


@pytest.fixture
def complaint(tmp_path):
    def complain(text):
        path = tmp_path / "fight.yaml"
        path.write_text(text, encoding="utf-8")
        with pytest.raises(woundbook.InvalidInput) as error:
            woundbook.run(path)
        assert str(error.value).startswith(f"{path}: ")
        assert str(error.value).isprintable()
        return str(error.value).removeprefix(f"{path}: ")

    return complain


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("{do: hit, who: Vex, damge: 9}", "(hit): unknown field 'damge'; did you mean damage?"),
        ("{do: hit, who: Vex, damage: -1}", "(hit): damage: must be at least 0, not -1"),
        ("{do: hit, who: Vex, damage: lots}", "(hit): damage: must be a whole number, not 'lots'"),
        ("{do: hit, who: Vex, damage: 9.5}", "(hit): damage: must be a whole number, not 9.5"),
        ("{do: hit, who: Vex, damage: true}", "(hit): damage: must be a number, not true"),
        ("{do: hit, who: Vex, damage: 9, Damage: 8}", "(hit): damage is given twice"),
        ("{do: hit, damage: 9}", "(hit): say whom it is for (who)"),
        ("{do: hit, who: Vexx}", "(hit): who: unknown character 'Vexx'; did you mean Vex?"),
        ("{do: hit, who: [Vex, vex]}", "(hit): who: a character is named twice"),
        ("{do: hit, who: []}", "(hit): who: is empty"),
        ("{do: test, who: Vex, pool: 4}", "(test): dn is required"),
        ("{do: hti, who: Vex}", "(hti): unknown action 'hti'; did you mean hit?"),
        ("{who: Vex}", "2: do is required"),
        ("hit Vex", "2: must be a mapping with a `do`, not 'hit Vex'"),
    ],
)
def test_a_bad_action_is_named_by_its_number_and_field(complaint, action, message):
    said = complaint(f"{PARTY}actions:\n  - {{do: turn, who: Vex}}\n  - {action}")
    assert said.startswith("action 2")
    assert said.endswith(message)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ("{determination: 6 4 2}", "determination: 4d6 needs 4 faces"),
        ("{determination: [6, 4, 2, 1]}", "determination: 4d6 needs 4 faces"),
        ("{determination: 6 4 2 7}", "determination: a d6 has no face '7'"),
        ("{determination: 6 4 2 0}", "determination: a d6 has no face '0'"),
        ("{determination: 6,4,2,1}", "4 has no answer; put faces in quotes"),
        ("{determination: 6.5}", "'determination' needs faces or a choice, not 6.5"),
        (
            "{use_determination: maybe}",
            "use_determination: 'maybe' is not on offer; choose yes or no",
        ),
        ("{determinaton: 6 4 2 1}", "unknown question 'determinaton'; did you mean determination?"),
        ("6 4 2 1", "must be a mapping"),
    ],
)
def test_a_bad_answer_is_named_by_its_question(complaint, answers, message):
    said = complaint(f"{PARTY}actions: [{{do: hit, who: Vex, damage: 11, answers: {answers}}}]")
    assert said.startswith(f"action 1 (hit): answers: {message}")


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("  Doc: {tier: 1, willpower: 3}", "character 'Doc': toughness is required"),
        ("  Doc: {teir: 1}", "character 'Doc': unknown field 'teir'; did you mean tier?"),
        ("  Doc: 7", "character 'Doc': must be a mapping of fields"),
        (
            "  Doc: {kind: treat}",
            "character 'Doc': kind: unknown value 'treat'; did you mean threat?",
        ),
        ('  "\\e[2J": {}', "character '\\x1b[2J': name: '\\x1b[2J' holds a control character"),
        ("  Vex: {}", "line 4: 'Vex' is given twice"),
        (
            "  VEX: {tier: 1, toughness: 1, willpower: 1}",
            "characters: there is already a character named 'VEX'",
        ),
        (
            "options: {critical_tabel: no}",
            "options: unknown field 'critical_tabel'; did you mean critical_table?",
        ),
        ("action: []", "unknown field 'action'; did you mean actions?"),
        ("actions: {do: hit}", "actions: must be a list"),
        ("npcs: [Vix]", "npcs: unknown character 'Vix'; did you mean Vex?"),
        ("npcs: Vex", "npcs: must be a list"),
    ],
)
def test_a_bad_sheet_or_section_is_named(complaint, more, message):
    assert complaint(PARTY + more).startswith(message)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing yet", "is empty"),
        ("- hit", "must be a mapping with ruleset"),
        ("characters: {}", "ruleset is required"),
        ("ruleset: forsight", "unknown ruleset 'forsight'; did you mean foresight?"),
        (PARTY + "actions: [{do: hit", "line 4, column"),
        (PARTY + "\tDoc: {}", "line 4, column 1: YAML takes spaces here, not a tab"),
        (PARTY + "actions: [*blow]", "line 4, column 11: found undefined alias"),
        (PARTY + "actions: !!python/tuple []", "line 4, column 10"),
        (PARTY + "---\n" + PARTY, "line 4, column 1"),
        (PARTY + "\x00", "is not valid YAML"),
        ('{"ruleset": "foresight", "ruleset": "mannerism"}', "'ruleset' is given twice"),
        ('{"ruleset": "foresight",\n "actions": [}', "line 2, column"),
    ],
)
def test_a_broken_file_is_named_by_its_line(complaint, text, message):
    assert complaint(text).startswith(message)


@pytest.mark.parametrize("name", ["missing.yaml", "."])
def test_a_file_that_cannot_be_opened_is_named(tmp_path, name):
    with pytest.raises(woundbook.InvalidInput) as error:
        woundbook.run(tmp_path / name)
    assert str(error.value).startswith(f"{tmp_path / name}: cannot be read")


def test_a_refusal_names_the_file_the_action_and_the_rule(tmp_path):
    path = tmp_path / "fight.yaml"
    path.write_text(PARTY + "actions: [{do: wrath, who: vex, change: -3}]", encoding="utf-8")
    with pytest.raises(woundbook.Refused) as error:
        woundbook.run(path)
    assert (
        str(error.value) == f"{path}: action 1 (wrath): Vex has 2 Wrath, and cannot spend 3 (W16)"
    )
