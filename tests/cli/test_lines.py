import pytest

from tests.helpers import HERO
from woundbook import InvalidInput
from woundbook.lines.actions import read_action
from woundbook.lines.flags import split
from woundbook.scenario.script import read_script

NAMES = (
    "Sister Vex",
    "Doc",
    "Ork",
    "Ork 2",
    "Grot 1",
    "Grot 2",
    "Gob 10",
    "Zoë",
    "Ash, the Younger",
)


def table_of(names, sheet=HERO):
    characters = dict.fromkeys(names, sheet)
    return read_script({"ruleset": "wrath-and-glory", "characters": characters}).table


TABLE = table_of(NAMES)


def read(line):
    action = read_action(TABLE, split(line))
    return {name: value for name, value in action.given().items() if value != {}}


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("hit sis 13 --ap -2", {"who": ["Sister Vex"], "damage": 13, "ap": -2}),
        ("HIT vex --Damage=13", {"who": ["Sister Vex"], "damage": 13}),
        ("hit sister vex 13", {"who": ["Sister Vex"], "damage": 13}),
        ("hit d 10 +1ED AP -1", {"who": ["Doc"], "weapon": "10 +1ED AP -1"}),
        ("hit doc \u201c10 +1ED\u201d", {"who": ["Doc"], "weapon": "10 +1ED"}),
        ("hit doc, ZOË 3 --critical", {"who": ["Doc", "Zoë"], "damage": 3, "critical": True}),
        ("hit --critical no --who doc --who z", {"who": ["Doc", "Zoë"], "critical": False}),
        ("hit ork2,grot1 9", {"who": ["Ork 2", "Grot 1"], "damage": 9}),
        ("hit grot 2 9", {"who": ["Grot 2"], "damage": 9}),
        ("hit ork 2", {"who": ["Ork"], "damage": 2}),
        ("hit 'ash, the younger' 1", {"who": ["Ash, the Younger"], "damage": 1}),
        ("respite doc vex", {"who": ["Doc", "Sister Vex"]}),
        ("medicae vex doc", {"who": "Sister Vex", "by": "Doc"}),
        ("hit doc 9 --by grot 2", {"who": ["Doc"], "damage": 9, "by": "Grot 2"}),
        ("hit doc --by sister vex 9", {"who": ["Doc"], "damage": 9, "by": "Sister Vex"}),
        ("hit doc --by ork 9", {"who": ["Doc"], "damage": 9, "by": "Ork"}),
        ("hit doc --by 'ork 2' 9", {"who": ["Doc"], "damage": 9, "by": "Ork 2"}),
        ("heal --who grot 1 --wounds 2", {"who": "Grot 1", "wounds": 2}),
        ("turn ork 2", {"who": "Ork 2"}),
        ("hit gob 9", {"who": ["Gob 10"], "damage": 9}),
        ("recover-shock doc", {"who": "Doc"}),
        ("condition vex hindered 2", {"who": "Sister Vex", "add": "hindered", "rating": 2}),
        (
            "attack gob --by vex --with boltgun short +2ED +1 die",
            {"who": ["Gob 10"], "by": "Sister Vex", "weapon": "boltgun", "range": "short"}
            | {"bonus_ed": 2, "bonus": 1},
        ),
        ("ruin -1", {"change": -1}),
        ("ruin gob +1", {"who": "Gob 10", "change": 1}),
        ("glory -1", {"change": -1}),
        ("note doc can't move, won't", {"who": "Doc", "add": "can't move, won't"}),
        (
            "turn doc --answer fire=2 --answer Fire='3'",
            {"who": "Doc", "answers": {"fire": ["2", "3"]}},
        ),
    ],
)
def test_a_line_is_read_as_people_type_it(line, fields):
    assert read(line) == fields


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hit gr 3", "'gr' could be Grot 1 or Grot 2"),
        ("hit ork 2 9", "'ork 2' could be a name, or 'ork' and a value"),
        ("hit docc 3", "did you mean Doc"),
        ("hit '' 3", "unknown character ''"),
        ("hit", "say whom it is for.*as in `hit vex"),
        ("hit doc 3 --damage 4", "damage: is given twice"),
        ("hit doc --ap 1 --ap 2", "--ap is given twice"),
        ("hit doc --ap", "--ap needs a value"),
        ("hit doc --critcal", "did you mean --critical"),
        ("hit doc -3", "damage: must be at least 0"),
        ("hit doc 3 --answer ed", "QUESTION=ANSWER"),
        ("hit doc 3 --answer luck=1", "unknown question"),
        ("turn doc now", "unknown character 'doc now'"),
        ("hit doc 9 hard", "'hard' is not understood"),
        ("hit doc 13 2", "'2' is not understood"),
        ("hit doc grot1 9", "put commas between"),
        ("hit ork 2 --mortal 2", "could be a name"),
        ("hit doc --by ork 2", "by: 'ork 2' could be a name, or 'ork' and a value"),
        ("hit 'gob 1' 9", "unknown character 'gob 1'"),
        ("note gob 2 fled", "there is no 'gob 2'; for Gob 10, type Gob10"),
    ],
)
def test_a_line_that_is_wrong_or_unclear_names_the_cause(line, message):
    with pytest.raises(InvalidInput, match=message):
        read(line)


CROWD = (
    "Ork Nob",
    "Nobz",
    "Ork 1",
    "Ork 2",
    "Doc Halden",
    "Vex",
    "Big Mek 1",
    "Big Mek 2",
    "Ash, Jr",
)


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("hit nob 12", ["Ork Nob"]),
        ("hit ork nob 12", ["Ork Nob"]),
        ("hit ork 1,ork 2 12", ["Ork 1", "Ork 2"]),
        ("hit ork 1 , ork 2, vex 12", ["Ork 1", "Ork 2", "Vex"]),
        ("hit 'ork 1,ork 2' 12", ["Ork 1", "Ork 2"]),
        ("hit doc halden,vex 12", ["Doc Halden", "Vex"]),
        ("hit doc hal,mek 2 12", ["Doc Halden", "Big Mek 2"]),
        ("hit mek1,vex 12", ["Big Mek 1", "Vex"]),
        ("hit ash, jr,vex 12", ["Ash, Jr", "Vex"]),
        ("hit vex, ash, jr 12", ["Vex", "Ash, Jr"]),
        ("hit ash,vex 12", ["Ash, Jr", "Vex"]),
        ("hit --who ork 1,doc halden 12", ["Ork 1", "Doc Halden"]),
        ("hit vex 12 +1ED, Brutal", ["Vex"]),
        ("respite ork 1,doc halden vex", ["Ork 1", "Doc Halden", "Vex"]),
        ("recover shock doc halden", "Doc Halden"),
    ],
)
def test_names_may_hold_spaces_and_commas(line, who):
    table = table_of(CROWD)
    assert read_action(table, split(line)).given()["who"] == who


@pytest.mark.parametrize(
    ("line", "message"),
    [("hit ork 5,ork 2 9", "unknown character 'ork 5'"), ("hit vex,ork 5 9", "'ork( 5)?'")],
)
def test_a_stranger_among_several_is_named(line, message):
    with pytest.raises(InvalidInput, match=message):
        read_action(table_of(CROWD), split(line))


def test_a_weapons_name_may_hold_spaces():
    table = table_of(["Vex", "Ork"], {**HERO, "weapons": "power sword: 9, pool 5"})
    assert (
        read_action(table, split("attack ork --with Power Sword --by vex")).weapon == "Power Sword"
    )


@pytest.mark.parametrize(
    ("words", "weapon", "range"),
    [
        ("melee", "melee", None),
        ("staff melee", "staff melee", None),
        ("melee long", "melee", "long"),
    ],
)
def test_a_weapons_name_wins_over_a_word_of_the_game(words, weapon, range):
    table = table_of(["Vex", "Ork"], {**HERO, "weapons": {"melee": "9", "staff melee": "7"}})
    fields = read_action(table, split(f"attack ork {words} --by vex")).given()
    assert (fields["weapon"], fields.get("range")) == (weapon, range)


@pytest.mark.parametrize("typed", ["9x", "1.5", "2d6", "lots"])
def test_junk_in_the_place_of_damage_is_refused_under_that_name(typed, cli, campaign):
    assert f"damage or weapon: '{typed}'" in cli.fails(2, f"hit vex {typed}")


@pytest.mark.parametrize("name", ["9mm", ".45"])
def test_a_weapons_name_may_look_like_a_number(name):
    table = table_of(["Vex", "Ork"], {**HERO, "weapons": {name: "9"}})
    assert read_action(table, split(f"hit ork {name} --by vex")).given()["weapon"] == name
