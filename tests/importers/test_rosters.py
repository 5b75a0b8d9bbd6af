import datetime
import json

import pytest

from tests.importers.lookalikes import (
    FILES,
    FORESIGHT,
    MANNERISM,
    WRATH,
    is_npc,
    numbers,
    one,
    read,
    refusal,
    saved,
    workbook,
)

HEADER = "name,tier,toughness,willpower,armour"
CLEAN = f"{HEADER}\nZoë,2,4,3,3\nBrôn,1,5,2,\n"
CAST = [
    ("Zoë", {"tier": 2, "toughness": 4, "willpower": 3, "armour": 3}),
    ("Brôn", {"tier": 1, "toughness": 5, "willpower": 2}),
]
ROWS = [{"name": name, **sheet} for name, sheet in CAST]
GRID = [["Name", "Tier", "T", "Wil", "Armor"], ["Zoë", 2.0, 4, "3", 3], [], ["Brôn", 1, 5, 2]]
SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";").replace(";4;", ";4,0;"),
    "tabs": CLEAN.replace(",", "\t"),
    "a separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("windows-1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "titles": f"Party: night 3\nName,The Lanterns\n\n{CLEAN}",
    "empty rows": CLEAN.replace("\n", "\n,,,,\n\n"),
    "players' headers": CLEAN.replace(HEADER, "CHARACTER,Tier ,Toughness (T),WP,Armor"),
    "decimals": CLEAN.replace(",4,", ",4.0,").replace(",5,", ",5.00E+00,"),
    "spaces": CLEAN.replace(",", ", "),
    "a dash for nothing": CLEAN.replace("2,\n", "2,\u2013\n"),
    "a repeated header": CLEAN.replace("Brôn", f"{HEADER}\nBrôn"),
    "a row of totals": f"{CLEAN}Total,3,9,5,3\n",
    "a code fence": f"```csv\n{CLEAN}```\n",
    "Markdown": "|Name|Tier|T|Wil|AR|\n|---|--:|-|-|-|\n| Zoë | 2 |4|3|3|\n|Brôn|1|5|2||",
    "a JSON list": json.dumps(ROWS),
    "JSON lines": "\n".join(map(json.dumps, ROWS)),
    "names with sheets": json.dumps(dict(CAST)),
    "YAML": "- {Name: Zoë, Tier: 2, T: 4, Wil: 3, Armor: 3}\n- {name: Brôn, tier: 1, t: 5, wp: 2}",
    "xlsx": saved(workbook(Party=[["Our party"], *GRID])),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_roster_reads_the_same_however_it_was_saved(form):
    assert [(draft.name, draft.sheet) for draft in read(SAVED[form])] == CAST


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Иван", "cp1251"), ("Иван", "koi8-r"), ("Иван", "cp866"), ("Søren", "cp1252"),
        ("Łukasz Żółć", "cp1250"), ("Νίκος", "cp1253"), ("田中太郎", "shift_jis"),
        ("李小龙", "gbk"), ("김철수", "cp949"), ("Zoë", "utf-16-le"), ("+AGE- ~{ab~}", "ascii"),
    ],
)  # fmt: skip
def test_a_short_roster_is_read_in_its_own_encoding(name, encoding):
    assert one(f"Name,Tier,Toughness,Willpower\r\n{name},2,4,3\r\n".encode(encoding)).name == name


def test_a_class_under_type_makes_a_threat_whose_wounds_are_its_maximum():
    drafts = read((FILES / "threats-plain.csv").read_bytes())
    fields = ("kind", "threat_class", "max_wounds", "max_shock")
    assert [[each.sheet[field] for field in fields] for each in drafts] == [
        ["threat", "troop", 7, 3],
        ["threat", "elite", 8, 5],
    ]


def test_a_threats_wounds_are_its_maximum_even_if_a_formula_could_give_one():
    threat = "Name,Kind,Tier,T,Wil,Wounds\nEel,threat,1,3,3,9\n"
    assert [each.sheet["max_wounds"] for each in read(threat + "Vex,PC,1,3,3,6")] == [9, 6]
    assert "row 3, column F (Wounds): could be" in refusal(threat + "Vex,hero,1,3,3,0")


def test_a_tab_of_weapons_comes_in_beside_the_party():
    drafts = read((FILES / "party-and-weapons.xlsx").read_bytes())
    assert [each.name for each in drafts] == [
        "Kessa Vale",
        "Brother Orin",
        "Slag Hound",
        "Rivet Gun",
    ]
    assert drafts[-1].item.kind == "weapons"


def test_a_tab_of_places_gives_nobody_even_in_a_game_that_needs_only_a_name():
    book = workbook(Towns=[["Name", "Size"], ["Ash", 3]], Cast=[["Name", "skill: a"], ["Ila", 1]])
    assert one(saved(book), MANNERISM).name == "Ila"


def test_sides_come_from_a_column_or_from_a_scenario():
    rows = "Name,Tier,T,Wil,Side\nAda,1,3,3,Enemies\nBo,1,3,3,"
    assert [each.newcomer.side for each in read(rows)] == ["enemies", None]
    scenario = {"characters": dict(CAST), "sides": {"zoë": "none"}}
    assert [each.newcomer.side for each in read(scenario)] == ["none", None]
    assert "column E (Side)" in refusal("Name,Tier,T,Wil,Side\nAda,1,3,3,left")


def test_a_name_stays_as_it_was_typed():
    names = ["007", "3.0", "Ярослава", "-x", "李", "'Ard Boy"]
    assert [each.name for each in read("\n".join(["name", *names]), MANNERISM)] == names


def test_a_dash_under_max_shock_means_none_and_a_threat_is_an_npc():
    drafts = read(
        "Name;Type;Res;Max. Wounds;MaxShock;NPC\nA;Threat;7;4;\u2014;\nB;threat;7;4;3,0;no"
    )
    assert [(each.sheet["max_shock"], is_npc(each)) for each in drafts] == [
        ("none", True),
        (3, False),
    ]


def test_ratings_come_from_a_column_each():
    draft = one("Name,skill: craft,SKILL: SOCIAL,Manner:force,spell: fog\nIla,1,0,2.0,", MANNERISM)
    assert draft.sheet == {"manners": {"force": 2}, "skills": {"craft": 1, "social": 0}}


def test_a_decimal_comma_is_read_unless_it_could_mark_thousands():
    assert one("Name;EN;WP;Scale\nCat;5;6;0,25", FORESIGHT).sheet["scale"] == 0.25
    assert "column D (Scale): '1,000' could be" in refusal(
        "Name;EN;WP;Scale\nX;5;6;1,000", FORESIGHT
    )


def test_an_unknown_column_is_listed_with_the_nearest_field():
    draft = one("Name,Tier,T,Wil,Armuor,Player,Unused\nVex,1,3,3,4,Sam,")
    assert draft.not_applied == (
        "Unknown column E (Armuor); did you mean armour?",
        "Unknown column F (Player)",
    )


def test_a_row_of_numbers_above_the_header_is_listed():
    assert one("Ada,1,3,3\nName,Tier,T,Wil\nVex,1,3,3").not_applied == (
        "Row 1 is above the header",
    )


def test_wounds_beside_its_maximum_is_damage_taken():
    draft = one("Name,Tier,T,Wil,Max Wounds,Wounds,Shock taken\nVex,1,3,3,9,2,1")
    assert numbers(draft)[:2] == ("Wounds 2/9", "Shock 1/4")


def test_wounds_is_the_maximum_where_nothing_else_could_give_it():
    draft = one("Name,Kind,Resilience,Wounds,Shock\nHound,threat,7,4,-")
    assert (draft.sheet["max_wounds"], draft.sheet["max_shock"], draft.newcomer.status) == (
        4,
        "none",
        {},
    )
    assert "Wounds is read as the maximum" in draft.remarks


@pytest.mark.parametrize("text", ["Name,Tier,T,Wil,Wounds\nVex,1,3,3,2", "Name,Wounds\nVex,2"])
def test_wounds_that_could_be_either_is_refused(text):
    assert "(Wounds): could be the maximum or the damage taken" in refusal(text)


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("Name,Tier,T,Wil\nVex,1,,", ("toughness", "willpower")),
        ("Name,T,Wil\nVex,3,3", ("tier",)),
        ("Name,Kind,Res,Max Wounds,Max Shock\nHound,threat,7,,2", ("max_wounds",)),
    ],
)
def test_a_blank_that_the_sheet_needs_is_missing_and_not_an_error(text, missing):
    draft = one(text)
    assert draft.missing == missing
    assert not draft.sheet.keys() & missing
    assert not draft.filled(WRATH, dict.fromkeys(missing, "2")).missing


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Vex,1,four,3", "row 4, column C (T): toughness: must be a whole number, not 'four'"),
        ("Vex,1,3.5,3", "row 4, column C (T): toughness: must be a whole number"),
        ("Vex,,3,-1", "row 4, column D (Wil): willpower: must be at least 0"),
        (",1,3,3", "row 4, column A (Name): name: is empty"),
        ("Vex, the Bold,1,3,3", "row 4, column E: '3' is past the last header"),
        ('"Vex,1,3,3', "row 4: its quotes do not pair up"),
    ],
)
def test_a_bad_row_names_its_file_row_and_column(row, message):
    assert refusal(f"Name,Tier,T,Wil\nAda,1,3,3\n\n{row}").startswith(f"file: {message}")


def test_a_bad_rating_names_its_own_column():
    assert "column C (skill: b)" in refusal("name,skill: a,skill: b\nIla,1,9", MANNERISM)


def test_two_columns_for_one_field_are_refused():
    assert "column B (T) and column C (Toughness) both" in refusal("Name,T,Toughness\nVex,3,4")


@pytest.mark.parametrize(
    ("content", "game", "title"),
    [
        (CLEAN, FORESIGHT, "Wrath & Glory"),
        (CLEAN, MANNERISM, "Wrath & Glory"),
        ("Name,EN,WP\nNoor,9,9", WRATH, "ForeSight"),
        ("Name,skill: craft\nIla,1", WRATH, "Mannerism"),
        ("ruleset: mannerism\ncharacters: {Ila: {}}", WRATH, "Mannerism"),
    ],
)
def test_a_roster_for_another_game_is_named_as_such(content, game, title):
    assert f"for {title}, but this table plays {game.title}" in refusal(content, game)


def test_a_scenario_gives_its_cast_and_lists_its_actions():
    drafts = read({"characters": dict(CAST), "npcs": ["brôn"], "actions": [{"do": "respite"}]})
    assert [is_npc(each) for each in drafts] == [False, True]
    assert drafts[0].not_applied == ("The file's other parts: actions",)


def test_every_visible_sheet_with_a_header_is_read():
    book = workbook(Notes=[["Bring dice"]], Party=GRID[:2], Old=GRID, Foes=[GRID[0], GRID[3]])
    book["Old"].sheet_state = "hidden"
    drafts = read(saved(book))
    assert [each.place for each in drafts] == [
        "file, sheet Party, row 2",
        "file, sheet Foes, row 2",
    ]
    assert drafts[0].not_applied[0].endswith(": Notes, Old")


@pytest.mark.parametrize(
    ("cell", "why"),
    [("#REF!", "the error '#REF!'"), ("=B2+1", "a formula"), (datetime.date(2020, 1, 2), "a date")],
)
def test_a_workbook_cell_without_a_value_is_not_taken_for_a_blank(cell, why):
    message = refusal(saved(workbook(Party=[GRID[0], ["Vex", 1, 3, 3, cell]])))
    assert message.startswith("file: row 2, column E (Armor): ")
    assert why in message
