import csv
import io
from typing import Annotated, NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from tests.importers.lookalikes import (
    FORESIGHT,
    MANNERISM,
    WRATH,
    actor,
    empty,
    item,
    one,
    refusal,
    saved,
    seated,
    workbook,
)
from woundbook import InvalidInput
from woundbook.authoring import Pairs, Ruleset, Sheet, Status, View
from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.edits import admit
from woundbook.importers.roster.writing import ROSTER_FORMATS, write_roster

AWKWARD = [
    "=1+1", "+Ada", "-", "@home", "'=quoted", "007", "3.0", "no", "null", "Total", "Name", "# one",
    'A, "B"; C|D', "_x0041_", "<r>x</r>", "{=A1}", "http://a.b", "Ярослава 🎲", "```", ";0",
]  # fmt: skip
HERO = {"tier": 2, "toughness": 4, "willpower": 3}
SHEETS = {
    WRATH: [
        HERO | {"weapons": {"=saw": "S+5 +2ED AP-1, pool 7", "gun": "10"}, "power_field": True},
        HERO | {"weapons": {"a: b; c": {"line": "4", "melee": True}}, "armour": 0},
        {"mob": 1000, "resilience": 5, "max_wounds": 0, "max_shock": "none"},
    ],
    FORESIGHT: [
        {"endurance": 9, "willpower": 8, "protection": "M3 I1", "scale": 0.001},
        {"endurance": 0, "willpower": 8, "protection": "-", "absorb": 1, "scale": 1.125},
    ],
    MANNERISM: [
        {"manners": {"Force": 2, "a.b: c": 0}, "skills": {"craft": 1, "x=": 2}},
        {"skills": {"Craft": 3}},
        {},
    ],
}


def table_of(game, names):
    sheets = SHEETS[game]
    cast = [
        Newcomer(
            name,
            sheets[n % len(sheets)],
            npc=n % 2 == 1,
            hidden=n % 4 == 3,
            side=("none", None, "enemies")[n % 3],
        )
        for n, name in enumerate(names)
    ]
    return admit(empty(game), cast)[0]


def cast_of(table):
    return [each._replace(sheet=each.sheet.given()) for each in table.characters.values()]


@pytest.mark.parametrize("format", ROSTER_FORMATS)
@pytest.mark.parametrize("game", SHEETS, ids=lambda game: game.id)
def test_a_written_roster_imports_again_unchanged(game, format):
    table = table_of(game, AWKWARD)
    assert cast_of(seated(write_roster(table, format), game)) == cast_of(table)


@settings(max_examples=40, deadline=None)
@given(
    st.text(st.characters(categories="LMNPS"), min_size=1, max_size=12),
    st.sampled_from(ROSTER_FORMATS),
)
def test_any_name_and_any_skill_survive_the_round_trip(name, format):
    table = admit(empty(MANNERISM), [Newcomer(name, {"skills": {name: 1}})])[0]
    assert cast_of(seated(write_roster(table, format), MANNERISM)) == cast_of(table)


def test_an_imported_actor_survives_the_round_trip():
    table = seated(actor("agent", items=[item("weapon", "Maul", damage={"base": 4})]))
    assert cast_of(seated(write_roster(table, "csv"))) == cast_of(table)


def test_no_cell_of_a_text_roster_starts_like_a_formula():
    text = write_roster(table_of(WRATH, AWKWARD), "csv").decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_no_cell_of_a_workbook_is_a_formula():
    sheet = load_workbook(io.BytesIO(write_roster(table_of(WRATH, AWKWARD), "xlsx"))).active
    assert sheet["A2"].value == "=1+1"
    assert {cell.data_type for row in sheet.rows for cell in row} == {"s", "n"}


def test_ratings_get_a_column_each():
    table = admit(empty(MANNERISM), [Newcomer("Ila", {"skills": {"craft": 1}})])[0]
    assert b"name,manners,skill: craft,spells,npc,hidden,side" in write_roster(table, "csv")


@pytest.mark.parametrize("format", ROSTER_FORMATS)
def test_an_untouched_template_holds_nobody(format):
    assert refusal(write_roster(empty(), format)) == "file: holds no characters"


def test_a_template_can_be_filled_in():
    filled = write_roster(empty(FORESIGHT), "csv") + b"Noor,13,11,,,,,,,yes"
    draft = one(filled, FORESIGHT)
    assert (draft.sheet, draft.newcomer.hidden) == ({"endurance": 13, "willpower": 11}, True)


def test_an_unknown_format_is_refused():
    with pytest.raises(InvalidInput, match="did you mean xlsx"):
        write_roster(empty(), "xls")


class Brawler(Sheet):
    max_grit: int
    motto: str = ""
    knacks: Annotated[dict[str, int], Pairs] = {}

    headers = {"mg": "max_grit"}


class Unhurt(NamedTuple):
    outlook: str = "well"


class Brawl(Ruleset):
    id, title, sheet, actions = "brawl", "Brawl", Brawler, ()

    def start(self, *_):
        return Unhurt()

    def status(self, *_):
        return Status(outlook="well", effects=[])

    def view(self, *_):
        return View()


@pytest.mark.parametrize("format", ROSTER_FORMATS)
def test_a_strangers_ruleset_gets_rosters_from_its_sheet_alone(format):
    game = Brawl()
    table = seated("Name;MG;Motto;Knack: kick\nMo;4,0;3.0;2", game)
    assert cast_of(table)[0].sheet == {"max_grit": 4, "motto": "3.0", "knacks": {"kick": 2}}
    assert cast_of(seated(write_roster(table, format), game)) == cast_of(table)


@pytest.mark.parametrize("format", ROSTER_FORMATS)
@pytest.mark.parametrize(
    ("game", "sheet"),
    [
        (
            WRATH,
            {
                "kind": "threat", "resilience": 8, "max_wounds": 7, "max_shock": 3,
                "keywords": ["HIVE SCUM", "[CLAN]"], "threat_class": "elite", "personal_ruin": 2,
                "free_determination": True, "painless": True, "regenerates": 1,
                "weapons": {"hook": "9 +3ED / Range melee / Brutal, Rending (2), pool 7"},
            },
        ),
        (
            FORESIGHT,
            {
                "endurance": 9, "willpower": 9, "defence": 12,
                "weapons": {"pistol": "8 I, score 12", "rapier": "5 M/P2, score 14, PM 1"},
            },
        ),
    ],
)  # fmt: skip
def test_keywords_abilities_and_weapons_read_back(format, game, sheet):
    table = seated([{"name": "Kit", **sheet}], game)
    assert one(write_roster(table, format), game).sheet == sheet


def test_two_weapons_on_two_lines_of_a_cell_stay_two():
    weapons = "sword: S+5 +2ED\npistol: 10 +1ED AP-1 Brutal"
    rows = [["Name", "Tier", "T", "Wil", "Weapons"], ["Vex", 1, 3, 3, weapons]]
    for content in (saved(workbook(Party=rows)), f'Name,Tier,T,Wil,Weapons\nVex,1,3,3,"{weapons}"'):
        assert one(content).sheet["weapons"] == {
            "sword": "S+5 +2ED",
            "pistol": "10 +1ED AP-1 Brutal",
        }
