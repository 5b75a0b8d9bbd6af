from typing import Annotated

import pytest

from woundbook.authoring import InvalidInput, Model, Name, Pairs, Text, named_lines
from woundbook.core.fields import as_text

LINES = named_lines(
    labels=("pool", "AP", "range", "damage"),
    asides=("Blast", "Note"),
    start=r"S ?\+ ?\d|\d+ ?\+ ?\d+ ?ED",
    example="axe: 9; bow: 7",
)


class Kit(Model):
    weapons: Annotated[dict[Name, Text], LINES] = {}
    ratings: Annotated[dict[Name, int], Pairs] = {}


@pytest.mark.parametrize("joint", [", ", ",", "; ", "\n", "\r\n", ",\n", ";\n\n"])
def test_two_weapons_stay_two(joint):
    typed = f"sword: S+5 +2ED, Parry{joint}bolt pistol: 10 +1ED AP-1 Brutal"
    assert Kit.parse({"weapons": typed}).weapons == {
        "sword": "S+5 +2ED, Parry",
        "bolt pistol": "10 +1ED AP-1 Brutal",
    }


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("10, pool: 7, AP: -1, Range: 12", None),
        ("Damage: 10 +1ED / Brutal, Rending (2) / Range: 12", None),
        ("10 / Inflict (Bleeding, Poison: 3)", None),
        ("10 +1ED. Note: it is loud", None),
        ("10 +1ED /\nBrutal", "10 +1ED / Brutal"),
        ("10\nAP: -1; pool 7", "10 / AP: -1 / pool 7"),
        ("\n10 +1ED", "10 +1ED"),
    ],
)
def test_what_belongs_to_a_line_stays_in_it(typed, line):
    assert Kit.parse({"weapons": f"gun: {typed}"}).weapons == {"gun": line or typed}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("sword: S+5 +2ED pistol: 10", "put a semicolon before its name"),
        ("sword: S+5, pool 7 pistol: 10", "put a semicolon before its name"),
        ("sword: S+5, long range: 10 +1ED", "put a semicolon before its name"),
        ("sword: S+5, pistol 10 +1ED", "'pistol' needs a colon"),
        ("sword: S+5\npistol 10", "'pistol 10' needs a name and a colon"),
        ("sword: S+5, Sword: 3", "given twice"),
    ],
)
def test_unclear_weapons_are_refused(typed, cause):
    with pytest.raises(InvalidInput, match=cause):
        Kit.parse({"weapons": typed})


@pytest.mark.parametrize(
    "typed",
    [
        "force 0 sleight of hand 3",
        "force: 0 sleight of hand: 3",
        "force=0 sleight of hand=3",
        "force 0\nsleight of hand 3",
        "force 0 and sleight of hand +3",
        "force (0) / sleight of hand - 3",
        ["force 0", {"sleight of hand": 3}],
    ],
)
def test_two_numbers_stay_two(typed):
    assert Kit.parse({"ratings": typed}).ratings == {"force": 0, "sleight of hand": 3}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("force 0 3", "a number with no name"),
        ("2 force 3 speed", "a number with no name"),
        ("force 0 speed", "'speed' should be a name and a number"),
        ("force 0 speed: 3", "one name or two"),
        ("force two", "must be a whole number"),
    ],
)
def test_unclear_numbers_are_refused(typed, cause):
    with pytest.raises(InvalidInput, match=cause):
        Kit.parse({"ratings": typed})


def test_a_mapping_is_never_cut_and_survives_a_form():
    stored = {"weapons": {"sword": "5, pistol: 10"}, "ratings": {"force 0 speed": 3, "ward 2": 1}}
    assert Kit.parse(stored).given() == stored
    assert Kit.parse({name: as_text(value) for name, value in stored.items()}).given() == stored


@pytest.mark.parametrize("rest", ["Blast: 3", "Note: ignores cover", "or 12 +2ED when charged"])
def test_a_trait_or_remark_after_a_comma_is_no_second_weapon(rest):
    assert Kit.parse({"weapons": f"gun: 10 +1ED, {rest}"}).weapons == {"gun": f"10 +1ED, {rest}"}


@pytest.mark.parametrize(
    ("rest", "name", "line"),
    [
        ("; Blast: 12", "Blast", "12"),
        (", Blast: 12 +1ED", "Blast", "12 +1ED"),
        (", blaster: 12", "blaster", "12"),
    ],
)
def test_a_weapon_may_be_named_like_a_trait(rest, name, line):
    assert Kit.parse({"weapons": f"gun: 10{rest}"}).weapons == {"gun": "10", name: line}


@pytest.mark.parametrize(
    ("typed", "ratings"),
    [
        ("illusion: 2, level 2 ward: 3", {"illusion": 2, "level 2 ward": 3}),
        ("2 faces 3", {"2 faces": 3}),
    ],
)
def test_a_ratings_name_may_hold_a_number(typed, ratings):
    assert Kit.parse({"ratings": typed}).ratings == ratings
