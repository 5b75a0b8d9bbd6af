import pytest

from tests.importers.lookalikes import (
    FORESIGHT,
    MANNERISM,
    WRATH,
    actor,
    empty,
    enhancement,
    export_string,
    imported,
    one,
    preview,
    read,
    seated,
)
from woundbook import InvalidInput
from woundbook.importers.previews import select

HEADER = "Name,Tier,T,Wil,Armour,Wounds taken\n"
PARTY = f"{HEADER}Vex,2,4,3,3,2\nVera,1,3,3,,\nOdile Brašk,1,3,3,5,1"


def updated(table, drafts, name):
    after = imported(table, drafts, True)
    who = after.find(name)
    return after.characters[who].sheet, after.states[who]


def test_only_picks_by_a_unique_start_and_hidden_makes_an_npc():
    drafts = select(read(PARTY), ["VEX", "od"], npc=False, hidden=True)
    assert [(each.name, each.newcomer.npc, each.newcomer.hidden) for each in drafts] == [
        ("Vex", True, True),
        ("Odile Brašk", True, True),
    ]


@pytest.mark.parametrize(("name", "words"), [("ve", "could be Vex or Vera"), ("Vax", "mean Vex")])
def test_only_refuses_a_name_that_is_not_one_character(name, words):
    with pytest.raises(InvalidInput, match=words):
        select(read(PARTY), [name], npc=False, hidden=False)


@pytest.mark.parametrize(
    ("update", "fates"),
    [
        (False, [("Vex 2", "to add"), ("Ada", "left out"), ("Vex 3", "to add")]),
        (True, [("Vex", "to update"), ("Ada", "left out"), ("Vex 2", "to add")]),
    ],
)
def test_the_preview_gives_each_name_as_it_will_be(update, fates):
    table, drafts = seated(PARTY), read(f"{HEADER}Vex,3,4,3,,\nAda,1,,3,,\nVex,1,1,1,,")
    assert [(each.name, each.fate) for each in preview(table, drafts, update)] == fates
    assert {*imported(table, drafts, update).names()} == {*table.names(), fates[0][0], fates[2][0]}


def test_a_name_that_is_at_the_table_points_to_update():
    (shown,) = preview(seated(f"{HEADER}Ada,1,3,3,,"), read(f"{HEADER}Ada,1,4,3,,"), False)
    assert (shown.name, shown.needs_a_look) == ("Ada 2", True)
    assert shown.draft.namesake == "Ada"


@pytest.mark.parametrize(
    ("roster", "game", "words"),
    [
        ("Name,Tier,T,Wil,I,Weapons\nAda,1,3,3,3,gun: 7", WRATH, "pool"),
        ('Name,Tier,T,Wil,I,Weapons\nAda,1,3,3,3,"axe: S+5, pool 4"', WRATH, "Strength"),
        ("Name,Kind,Res,Wounds,Shock\nEel,threat,5,4,3", WRATH, "Defence"),
        ("Name,EN,WP,Weapons\nNoor,9,9,club: 6 I", FORESIGHT, "score"),
    ],
)
def test_a_sheet_that_cannot_be_used_says_why(roster, game, words):
    (shown,) = preview(empty(game), read(roster, game), False)
    assert shown.needs_a_look
    assert words in " ".join(shown.warnings)


def test_the_preview_says_when_someone_arrives_dead():
    assert preview(empty(), read(actor(combat__wounds__value=8)), False)[0].numbers[-1] == "Dead"


def test_an_update_keeps_the_wounds_and_says_so_and_a_blank_cell_clears_its_field():
    table, drafts = seated(PARTY), read(f"{HEADER}Vex,3,4,3,,7")
    sheet, state = updated(table, drafts, "Vex")
    assert (sheet.tier, sheet.armour, state.wounds) == (3, 0, 2)
    assert "keeps the damage" in preview(table, drafts, True)[0].draft.not_applied[0]


def test_an_update_may_give_only_the_columns_that_changed():
    sheet, _ = updated(seated(PARTY), read("Name,Armour\nVex,6"), "Vex")
    assert sheet.given() == {"tier": 2, "toughness": 4, "willpower": 3, "armour": 6}


@pytest.mark.parametrize("bonus", [0, 1])
def test_an_update_keeps_armour_that_the_file_lacks(bonus):
    table = seated(PARTY)
    drafts = read(export_string(enhancements=[enhancement("traits", "resilience", bonus)]))
    (shown,) = preview(table, drafts, True)
    assert WRATH.sheet.parse(shown.draft.sheet).total_resilience == 9
    assert [each.effect for each in shown.abilities] == ["+1 resilience"] * bonus
    assert (shown.draft.wanted, shown.draft.remarks[-1]) == ((), "Kept from the table: Armour 5")
    assert preview(table, [shown.draft], True) == [shown]


def test_a_printed_resilience_is_kept_until_armour_is_given():
    table, draft = seated("Name,Tier,T,Wil,Res\nOdile Brašk,1,3,3,12"), one(export_string())
    assert updated(table, [draft], draft.name)[0].total_resilience == 12
    assert (
        updated(table, [draft.filled(WRATH, {"armour": "2"})], draft.name)[0].total_resilience == 6
    )


def test_an_update_takes_an_unfilled_number_from_the_table():
    unfilled = read(actor(combat__wounds__max=0, combat__shock__max=0))
    assert updated(seated(actor()), unfilled, "Slag Hound")[0].max_wounds == 7


def test_an_update_keeps_ratings_that_have_no_column():
    table = seated("name,skill: craft,skill: lore,skill: song\nIla,1,2,3", MANNERISM)
    sheet, _ = updated(table, read("name,skill: Craft,skill: lore\nIla,4,", MANNERISM), "Ila")
    assert sheet.skills == {"Craft": 4, "song": 3}


ARMED = "Name,Tier,T,Wil,Keywords,Weapons,Hidden\nVex,2,4,3,Psyker,knife: S+2; gun: 7 +1ED,yes"


def test_the_preview_shows_weapons_and_all_that_an_update_changes_and_removes():
    drafts = read("Name,Armour,Keywords,Weapons\nVex,2,,gun: 8 +1ED; axe: S+4")
    (shown,) = preview(seated(ARMED), drafts, True)
    assert shown.lists == ("gun: 8 +1ED", "axe: S+4")
    assert set(shown.changes) == {
        "Armour 2 (was 0)",
        "Weapons: gun 8 +1ED (was 7 +1ED)",
        "Weapons: axe S+4 (new)",
    }
    assert shown.removals == ("Weapons: knife", "Keywords Psyker")


@pytest.mark.parametrize(
    ("roster", "marks"),
    [
        ("Name,Hidden\nVex,no", (True, False)),
        ("Name,NPC\nVex,no", (False, False)),
        ("Name,NPC,Hidden\nVex,,", (True, True)),
    ],
)
def test_an_update_leaves_the_marks_that_it_previews(roster, marks):
    table, drafts = seated(ARMED), read(roster)
    (shown,) = preview(table, drafts, True)
    (vex,) = imported(table, drafts, True).characters.values()
    assert (shown.draft.newcomer.npc, shown.draft.newcomer.hidden) == (vex.npc, vex.hidden) == marks


def test_the_preview_says_when_an_update_kills():
    table = seated(actor(combat__wounds__value=3))
    (shown,) = preview(table, read("Name,Max Wounds\nSlag Hound,1"), True)
    assert (shown.death.name, shown.numbers[-1]) == ("Slag Hound", "Dead")
