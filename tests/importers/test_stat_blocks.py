"""Threats from the QK bestiary, and pasted from a book. All of them are invented."""

import re
from random import Random

import pytest

from tests.importers.lookalikes import (
    FILES,
    FORESIGHT,
    WRATH,
    imported,
    is_npc,
    one,
    read,
    refusal,
    seated,
)
from woundbook import InvalidInput
from woundbook.rulesets.wrath_and_glory.weapons import read_line

BLOCK = """\
SUMP KING
Tier 1 2 3 4
Threat A E E T
KEYWORDS: BEAST, HIVE SCUM
S T A I Wil Int Fel
6 5 2 4 3 1 1
Resilience
9 (Caked Silt: *3 AR)
Defence Wounds Shock
3 8 -
SKILLS: Default 5, Awareness 6 (Passive 3), Weapon Skill 7
BONUSES
Champion: It has 2 personal Ruin.
ABILITIES
ACTION: Rusted Hook: 9 +3 ED / AP -1 / Range 1 / Brutal, Inflict (Bleeding)
Bile Spit: 7 +1 ED / Range 6-12-18 / Salvo 1 / Rapid Fire (1)
RUIN: Submerge: Spend 1 Ruin to vanish.
DETERMINATION: Spend 1 Ruin to roll 4d6, even against Mortal Wounds.
Conviction Resolve Speed Size
3 2 6 Avg
"""
SHEET = {
    "kind": "threat", "strength": 6, "toughness": 5, "initiative": 4, "willpower": 3,
    "resilience": 9, "invulnerable": True, "defence": 3, "max_wounds": 8, "max_shock": "none",
    "medicae": 5, "determination": 4, "power_field": True, "keywords": ["BEAST", "HIVE SCUM"],
    "class_by_tier": {"1": "adversary", "2": "elite", "3": "elite", "4": "troop"},
    "personal_ruin": 2, "resolve": 2,
    "abilities": {
        "Champion": {"text": "It has 2 personal Ruin.", "counted": True},
        "Submerge": {"text": "Spend 1 Ruin to vanish."},
    },
    "weapons": {
        "Rusted Hook": "9 +3 ED / AP -1 / Range melee / Brutal, Inflict (Bleeding), pool 7",
        "Bile Spit": "7 +1 ED / Range 6-12-18 / Salvo 1 / Rapid Fire (1), pool 5",
    },
}  # fmt: skip


def entry(**changes):
    return {
        "name": "SUMP KING",
        "tierThreat": {"1": "A", "2": "E", "3": "E", "4": "T"},
        "keywords": ["BEAST", "HIVE SCUM"],
        "attributes": {"S": 6, "T": 5, "A": 2, "I": 4, "Wil": 3, "Int": 1, "Fel": 1},
        "resilience": {"value": 9, "note": "Caked Silt: 3* AR"},
        "defence": 3,
        "wounds": 8,
        "skills": "Default 5, Weapon Skill 7",
        "determination": "Spend 1 Ruin to roll 4d6, even against Mortal Wounds.",
        "bonuses": [{"name": "Champion", "description": "It has 2 personal Ruin."}],
        "resolve": 2,
        "abilities": [
            {
                "name": "Rusted Hook",
                "stats": "9 +3 ED / AP -1 / Range 1 / Brutal, Inflict (Bleeding)",
            },
            {"name": "Bile Spit", "stats": "7 +1 ED / Range 6-12-18 / Salvo 1 / Rapid Fire (1)"},
            {"name": "Submerge", "description": "Spend 1 Ruin to vanish."},
        ],
    } | changes  # fmt: skip


@pytest.mark.parametrize(
    "content", [BLOCK, BLOCK.replace("\n", "\r\n"), BLOCK.replace("\n", " "), [entry()]]
)
def test_a_stat_block_gives_its_whole_sheet(content):
    draft = one(content)
    assert (draft.name, is_npc(draft), draft.sheet) == ("SUMP KING", True, SHEET)
    assert (draft.not_applied, draft.unread) == ((), ())


def test_any_line_may_break():
    spaces = [found.start() for found in re.finditer(" ", BLOCK)]
    roll = Random(1)
    for breaks in [*([each] for each in spaces), *(roll.sample(spaces, 12) for _ in range(40))]:
        text = "".join("\n" if n in breaks else letter for n, letter in enumerate(BLOCK))
        draft = one(text)
        assert (draft.name, draft.sheet) == ("SUMP KING", SHEET), text


def test_each_number_may_follow_its_label():
    text = BLOCK.replace("Defence Wounds Shock\n3 8 -", "Defence 3, Wounds 8, Shock -").replace(
        "S T A I Wil Int Fel\n6 5 2 4 3 1 1", "S 6, T 5, A 2, I 4, Wil 3, Int 1, Fel 1"
    )
    assert one(text).sheet == SHEET


def test_several_blocks_are_read_and_a_broken_one_is_named():
    broken = BLOCK.replace("SUMP KING", "EEL").replace("3 8 -", "3 8")
    first, second, third = read(BLOCK + broken + "\n" + BLOCK.replace("SUMP KING", "Silt Hag"))
    assert (first.sheet, third.name, third.sheet) == (SHEET, "Silt Hag", SHEET)
    assert second.problem == (
        "file: line 21: Defence, Wounds and Shock have only 2 numbers under them"
    )


def test_a_number_that_was_not_copied_is_asked_for():
    assert one(BLOCK.replace("Defence Wounds Shock\n3 8 -", "")).missing == (
        "max_wounds",
        "max_shock",
    )


def test_a_resilience_that_was_not_copied_is_asked_for_and_not_quietly_derived():
    draft = one(BLOCK.replace("Resilience\n9 (Caked Silt: *3 AR)\n", ""))
    assert draft.wanted == ("resilience",)
    assert draft.not_applied[0] == "Resilience: none was found, so it counts no armour"
    filled = draft.filled(WRATH, {"resilience": "9"})
    assert (filled.sheet["resilience"], filled.not_applied) == (9, draft.not_applied[1:])


def test_the_preview_says_which_pools_were_not_found():
    draft = one([entry(skills="Ballistic Skill 4", determination="")])
    assert "Rusted Hook" in " ".join(WRATH.sheet.parse(draft.sheet).warnings())
    assert "Determination: no pool was found, so it rolls Toughness" in draft.remarks


@pytest.mark.parametrize(("tier", "expected"), [(1, "adversary"), (3, "elite"), (6, "troop")])
def test_the_class_is_that_of_the_partys_highest_tier_or_the_nearest(tier, expected):
    threat = one([entry(tierThreat={"1": "-", "2": "MC", "3": "E", "4": "T"})])
    table = imported(seated(f"Name,Tier,T,Wil\nAda,1,3,3\nBo,{tier},3,3"), [threat], False)
    assert "threat_class" not in threat.sheet
    assert table.characters[table.find("SUMP KING")].sheet.class_of_threat == expected


@pytest.mark.parametrize(
    ("stats", "line"),
    [
        ("8 +2 ED / Parry", "8 +2 ED / Parry / Range melee, pool 7"),
        ("8 +2 ED / Range 2m /", "8 +2 ED / Range melee, pool 7"),
        ("8 +2 ED / Range 2 [M]", "8 +2 ED / Range melee, pool 7"),
        ("8 +2 ED / Range 9 (M) / Blast 2", "8 +2 ED / Range melee / Blast 2, pool 7"),
        ("8 +2 ED / Melee Range / Brutal", "8 +2 ED / Range melee / Brutal, pool 7"),
        ("8 +2 ED / Range 4 / Agonising", "8 +2 ED / Range melee / Agonising, pool 7"),
        ("8 +2 ED / Range 1 [Brutal, Parry]", "8 +2 ED / Range melee / Brutal, Parry, pool 7"),
        ("8 +2 ED / Range Infinite", "8 +2 ED / Range Infinite, pool 5"),
        ("8 +2 ED / Flamer", "8 +2 ED / Flamer, pool 5"),
        ("8 +2 ED / Thrown 12m", "8 +2 ED / Thrown 12m, pool 5"),
        ("8 +2 ED / 2m", "8 +2 ED / Range melee, pool 7"),
        ("8 +2 ED / 9 - 18 - 27", "8 +2 ED / 9 - 18 - 27, pool 5"),
        ("8 +2 ED / Range Sx4", "8 +2 ED / Range Sx4, pool 5"),
        ("8 +2 ED / Range 8", "8 +2 ED / Range 8, pool 5"),
        ("8 +2 ED / Range 2-4-6", "8 +2 ED / Range 2-4-6, pool 5"),
        ("8 +2 ED / Range 3 / Blast (2)", "8 +2 ED / Range 3 / Blast (2), pool 5"),
    ],
)
def test_a_weapon_is_melee_by_its_mark_or_by_a_short_reach(stats, line):
    assert one([entry(abilities=[{"name": "It", "stats": stats}])]).sheet["weapons"] == {"It": line}


@pytest.mark.parametrize(
    ("text", "abilities"),
    [
        ("Spend 1 Ruin to roll 3d6.", set()),
        ("Roll 3d6. There is no need to spend Ruin.", {"free_determination"}),
        ("Roll 3d6 without spending Ruin.", {"free_determination"}),
        ("Roll 3d6. It can\u2019t roll Determination against Mortal Wounds.", set()),
        ("Roll 3d6. If it has moved (or flown) it may roll against Mortal Wounds.", set()),
        ("Roll 3d6. If it stood still, it may roll against Mortal Wounds.", set()),
        ("Roll 3d6. Wounds vanish instead of being converted to Shock.", {"painless"}),
        (
            "Roll 3d6. It does not suffer Shock, and works against Mortal Wounds.",
            {"painless", "power_field"},
        ),
    ],
)
def test_what_determination_may_do_is_read_from_its_sentences(text, abilities):
    sheet = one([entry(determination=text)]).sheet
    assert sheet.keys() & {"free_determination", "painless", "power_field"} == abilities
    assert sheet["determination"] == 3


def test_weapons_under_a_description_and_determination_with_a_name_are_read():
    dancer, herder, baron = (
        each.sheet for each in read((FILES / "qk-three-threats.json").read_bytes())
    )
    assert dancer["weapons"] == {"Hooked Fingers": "9 +2 ED / AP -1 / Range melee, pool 10"}
    assert herder["weapons"] == {
        "Long Goad": "9 +2 ED / Range melee, pool 10",
        "Brine Jet": "9 +2 ED / Salvo 2 / Flamer, pool 6",
    }
    assert baron["determination"] == 9
    assert baron["free_determination"] and baron["painless"] and baron["power_field"]


def test_a_poison_keeps_its_rating():
    sting = {"name": "Sting", "stats": "8 +1 ED / Range 1 / Inflict (Poisoned, 5)"}
    weapon = WRATH.sheet.parse(one([entry(abilities=[sting])]).sheet).weapons["Sting"]
    assert read_line(weapon.line).reading.traits.inflict == (("poisoned", 5),)


@pytest.mark.parametrize(
    "more",
    [
        {"mobOptions": "One may take:\n\u2022 Net Gun: 6 +1ED / Range 3-6-9"},
        {"threatOptions": "It may swap its hook for a Net Gun (6 +1ED / Range 3-6-9)."},
        {"biomorphs": "Either of these: Net Gun: 6 +1ED / Range 3-6-9; or nothing."},
        {"bonuses": [{"name": "Net Gun (Option)", "stats": "6 +1ED / Range 3-6-9"}]},
    ],
)
def test_a_weapon_on_offer_is_kept_as_optional(more):
    assert one([entry(**more)]).sheet["weapons"] == SHEET["weapons"] | {
        "Net Gun": "6 +1ED / Range 3-6-9 / optional, pool 5"
    }


def test_a_death_blast_is_no_weapon_and_an_unknown_key_is_named():
    blast = {"type": "ANNIHILATION", "name": "Pop", "description": "It dies. Gas: 9 +1ED / Blast 4"}
    draft = one([entry(abilities=[blast], defenceNote="6 Mounted")])
    assert ("weapons" in draft.sheet, draft.unread) == (False, ("defenceNote: 6 Mounted",))


def test_a_bad_entry_or_attack_loses_nothing_else():
    odd = entry(abilities=[{"name": "Gaze", "stats": "No Damage / Range 8"}])
    bad, good = read([entry(name="EEL", wounds="many"), odd])
    assert bad.problem.startswith("file: row 1: wounds: must be a whole number")
    assert good.not_applied[0].startswith("Weapon Gaze: 'No Damage")


@pytest.mark.parametrize("content", [BLOCK, [entry()]])
def test_another_game_says_whose_the_file_is(content):
    assert re.search(
        "is a Wrath & Glory .*, but this table plays Fore", refusal(content, FORESIGHT)
    )


def test_a_mangled_copy_is_read_or_refused_plainly():
    roll, words = Random(2), re.split(r"(\s)", BLOCK * 2)
    for _ in range(150):
        start = roll.randrange(len(words))
        mangled = [*words[:start], roll.choice(words), *words[start + roll.randrange(30) :]]
        try:
            drafts = read("".join(mangled))
        except InvalidInput as error:
            assert str(error).startswith("file: ")
        else:
            assert all(each.name.isprintable() and each.problem.isprintable() for each in drafts)
