import pytest

import woundbook
from tests.helpers import do
from tests.rules.wrath_and_glory.table import NO, ORK, VEX, play, table
from woundbook.rulesets.wrath_and_glory import RULESET, Sheet, Weapon
from woundbook.rulesets.wrath_and_glory.traits import Reading, Traits
from woundbook.rulesets.wrath_and_glory.weapons import read_line

MINUS, EN_DASH = "\u2212", "\u2013"


def reading(text):
    line = read_line(text)
    ed = f"{line.ed.number}d{line.ed.sides}" if line.ed.sides else line.ed.number
    return (
        f"{line.damage} {ed} {line.ap}"
        + " brutal" * line.reading.traits.brutal
        + " melee" * line.melee
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("13", "13 0 0"),
        ("9+1ED", "9 1 0"),
        ("9 +2 ED / Range 4", "9 2 0"),
        ("13 + 2ED / AP -3 / 8 - 16 - 24", "13 2 3"),
        ("13 + 2 ED / AP-2 / Range 3m / Unwieldy (1) /", "13 2 2"),
        ("6 +3 / AP -2", "6 3 2"),
        ("6 +3 Brutal", "6 3 0 brutal"),
        ("6 +3 ED / -1 AP / Reach", "6 3 1"),
        ("6 AP-1 +3ED", "6 3 1"),
        ("6; ED 3; AP 1", "6 3 1"),
        ("6 +3ED AP 0", "6 3 0"),
        (f"6 +3ED / AP {MINUS}4", "6 3 4"),
        (f"6 +3ED / AP {EN_DASH} / 5-10-15", "6 3 0"),
        ("6 +3ED AP - 5-10-15", "6 3 0"),
        ("6 +3ED / Salvo 2 AP-1", "6 3 1"),
        ("14 +1d3ED / AP -1 / Salvo - / Blast (2)", "14 1d3 1"),
        ("14 + 2D6 ED", "14 2d6 0"),
        ("8 +2ED / AP -1 / Parry, Brutal, Warp Weapon", "8 2 1 brutal"),
        ("8 +2ED AP-1 Inflict (On Fire) Brutal", "8 2 1 brutal"),
        ("8 +2ed ap-1 brutal rapid fire", "8 2 1 brutal"),
        ("8 +2ED / Brutal. It howls when swung.", "8 2 0 brutal"),
        ("S+4 +2 ED / AP -2 / Range 1 [M]", "4 2 2 melee"),
        ("(S) + 4 +2ED Brutal", "4 2 0 brutal melee"),
        ("(Once a scene) 11 +3ED / Blast (8)", "11 3 0"),
        ("Damage 0 / AP - / Blast (4), Smoke", "0 0 0"),
        ("Damage: 7 +1ED", "7 1 0"),
    ],
)
def test_a_printed_line_gives_damage_ed_ap_and_traits(line, expected):
    assert reading(line) == expected


@pytest.mark.parametrize(
    "prose",
    [
        "Spread. On a charge the tusks are Brutal, with AP -2 and +3ED.",
        "Spread, but it gains Brutal in water",
        "Brutal when thrown",
        "AP -2 against vehicles",
        "a charge grants +3ED",
        "AP -1d3",
    ],
)
def test_a_stat_in_a_sentence_is_left_to_the_gm(prose):
    line = read_line(f"8 / {prose}")
    assert reading(f"8 / {prose}") == "8 0 0"
    assert line.reading.left_to_gm.endswith(prose[-7:])


@pytest.mark.parametrize(
    "line",
    [
        "Range 5-10-15 / Salvo 1 / Inflict (Pinned)",
        "5-10-15 / Salvo 1",
        "5 - 10 - 15 / Salvo 1",
        "12m / Blast (4)",
        "12 m / Blast (4)",
        "No Damage / Gas",
        "Damage - / Blast (4)",
        "Damage as the loaded shell / AP -1",
        "2 Shock on a failed test",
        "+2ED / AP -1",
        "2 ED / AP -1",
        "7.5 +1ED",
    ],
)
def test_a_line_without_damage_is_an_error(line):
    play.rejects("weapon: .* does not start with damage", do("hit", "Vex", weapon=line))


@pytest.mark.parametrize("line", ["1001", "9 +101ED", "9 +1d10ED", "9 AP-1001"])
def test_a_line_past_the_limits_is_an_error(line):
    play.rejects("weapon: .*must be", do("hit", "Vex", weapon=line))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Range 12-24-36 / Salvo 2", {"ranges": (12, 24, 36), "salvo": 2}),
        (
            "Range 18m / Salvo - / Pistol",
            {"ranges": (18,), "salvo": "-", "traits": Traits(pistol=1)},
        ),
        ("Range 4 [M]", {"range_is_melee": True}),
        ("Range 4 [T]", {"ranges": (4,)}),
        ("Range Infinite", {}),
        ("Salvo 2 / Flamer", {"salvo": 2, "traits": Traits(flamer=1)}),
        ("Inflict (Poisoned, 5)", {"traits": Traits(inflict=(("poisoned", 5),))}),
        ("optional", {"optional": True}),
        ("optional bayonet", {"left_to_gm": "optional bayonet"}),
    ],
)
def test_a_line_keeps_its_range_salvo_and_traits(text, said):
    assert read_line(f"9 +1ED / {text}").reading == Reading(**said)


def test_an_optional_weapon_is_never_the_default():
    lone = Sheet.parse(VEX | {"weapons": "cannon: 20 / optional, pool 9"})
    attacks = [each for each in RULESET.turn_options(lone) if each.action["do"] == "attack"]
    assert {each.only_if_chosen for each in attacks} == {True}
    weapons = "cannon: 20 / optional, pool 9; bomb: 9 / Blast (2), pool 3; knife: 2, pool 2"
    assert list(RULESET.attacks(Sheet.parse(VEX | {"weapons": weapons}))) == [
        "knife",
        "bomb",
        "cannon",
    ]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"weapons": "gun: 9 +1ED"}, "The gun cannot attack: add its dice"),
        (
            {"weapons": "sword: S+5, pool 4", "strength": None},
            "sword cannot attack: it adds Strength",
        ),
        ({"initiative": None}, "With no Defence"),
    ],
)
def test_a_sheet_says_what_of_it_cannot_be_used(changes, words):
    sheet = Sheet.parse(VEX | changes)
    [warning] = sheet.warnings()
    assert words in warning
    assert not RULESET.attacks(sheet)
    assert not Sheet.parse(VEX).warnings()


def test_editing_or_sweeping_what_a_printed_total_replaces_says_so():
    words = "Armour does not change Resilience, which the sheet gives as a total of 7"
    assert words in Sheet.parse(ORK).warnings_after(["armour"])[0]
    assert not Sheet.parse(VEX).warnings_after(["armour"])
    scenario = play.scenario() | {"forecast": {"rounds": 1, "repeat": [do("hit", "Ork", damage=9)]}}
    assert words in woundbook.sweep(scenario, {"Ork.armour": [0, 3]}).inputs[0]


def test_the_example_of_the_weapons_field_is_usable_and_its_sword_is_melee():
    example = Sheet.model_fields["weapons"].description.split("`")[1]
    sheet = Sheet.parse(VEX | {"weapons": example})
    assert read_line(sheet.weapons["sword"].line).reading.range_is_melee
    assert not sheet.warnings()


def test_what_was_not_applied_is_named():
    told = play.told(do("hit", "Vex", NO, weapon="9 / AP -1 / Range 2 / Brutal, Gauss"))
    assert "Left to the GM from the weapon's line: Gauss\n" in told


def test_a_line_cannot_be_mixed_with_its_own_fields():
    play.rejects("weapon: gives the damage", do("hit", "Vex", weapon="9 +1ED", ap=1))


def test_a_name_on_the_sheet_wins_over_reading_it_as_a_line():
    armed = table(Ork={"weapons": {"12 Gauge": "9"}})
    assert armed.status("Vex", do("hit", "Vex", NO, by="Ork", weapon="12 gauge")).wounds == 1


def test_an_unknown_weapon_offers_the_nearest():
    armed = table(Ork={"weapons": {"choppa": "9"}})
    armed.rejects("weapon: .*did you mean choppa", do("hit", "Vex", by="Ork", weapon="chpopa"))


@pytest.mark.parametrize("line", ["5 +1ED", "Damage 5 +1ED", "(Two hands) 5 +1ED", "S+5 +1ED"])
def test_a_melee_weapon_survives_being_written_out(line):
    sheet = Sheet(**VEX, weapons={"axe": Weapon(line=line, pool=4, melee=True)})
    assert (
        Sheet.parse(sheet.given()).weapons["axe"].model_dump() == sheet.weapons["axe"].model_dump()
    )
    typed = Weapon.parse(str(sheet.weapons["axe"]))
    assert (reading(typed.line), typed.pool) == ("5 1 0 melee", 4)
