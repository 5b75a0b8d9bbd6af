"""Lists of gear, and heroes who are equipped from them. All of it is invented."""

import json

import pytest

from tests.importers.lookalikes import (
    FORESIGHT,
    WRATH,
    effect,
    export_string,
    item,
    one,
    read,
    refusal,
    saved,
    workbook,
)
from woundbook import Campaign
from woundbook.importers.destinations import ToTable
from woundbook.importers.files import read_files
from woundbook.importers.roster.writing import write_roster


def qk_weapon(name, base, kind="ranged", **more):
    damage = {"base": base, "attribute": "strength" if kind == "melee" else None, "bonus": 0}
    usual = {"id": "x", "type": kind, "ed": 1, "ap": 0, "traits": [], "source": "core", "page": 1}
    return {"name": name, "damage": damage, **usual, **more}


BANDS = {"short": 6, "medium": 12, "long": 18}
WEAPONS = [
    qk_weapon("Rivet Gun", 9, ap=-1, range=BANDS, salvo=2, traits=["Brutal", "Heavy (4)"]),
    qk_weapon("Boat Hook", 3, "melee", ed="1d3", range=2),
    qk_weapon("Tar Grenade", 8, range="(S) x4m", salvo=0, traits=["Blast (4)"]),
]
LINES = {
    "Rivet Gun": "9 +1ED AP-1 / Range 6-12-18 / Salvo 2 / Brutal, Heavy (4)",
    "Boat Hook": "S+3 +1d3ED",
    "Tar Grenade": "8 +1ED / Blast (4), uses 1",
}
TABLE = """\
Name,Damage,ED,AP,Range,Salvo,Traits
Rivet Gun,9,+1,\u22121,6/12/18,2,"Brutal, Heavy (4)"
Boat Hook,(S)+3,1d3,-,2,,
Tar Grenade,8,1,0,Thrown,0,Blast (4)
"""
ARMOUR = [{"name": "Dredge Rig (Mk II)", "type": "heavy", "ar": 5, "traits": ["Powered (2)"]}]
TALENTS = [{"name": "Tanned", "cost": 5, "effect": "Old hide.", "bonuses": {"resilience": "rank"}}]


def lines_in(drafts):
    return {each.name: each.item.gives["weapons"][each.name] for each in drafts}


@pytest.mark.parametrize(
    "content",
    [
        WEAPONS,
        TABLE,
        f"Guns of the fen\n\n{TABLE}",
        TABLE.replace("Name", "Weapon").replace("8,1,0", "8.0,1.0,0.0"),
        saved(workbook(Guns=[["Weapon", "Damage"], *LINES.items()])),
    ],
    ids=["QK", "CSV", "a title", "under Weapon", "whole lines"],
)
def test_a_list_of_weapons_gives_their_lines(content):
    assert lines_in(read(content)) == LINES


def test_what_deals_no_damage_is_named_and_stops_nothing():
    smoke, gun = read([qk_weapon("Smoke Pot", 0, ed=0), WEAPONS[0] | {"colour": "red"}])
    assert (smoke.name, smoke.problem) == ("Smoke Pot", "file: row 1: has no damage of its own")
    assert (gun.problem, gun.passed_over) == ("", ("Unknown columns: colour",))


def test_armour_gives_its_rating_and_what_its_traits_do():
    rig, field, door = read(
        'Armour,AR,Traits\nRig,5,"Powered (2), Bulk (1)"\nHaze,*3,Power Field\nDoor,2,Shield'
    )
    assert (rig.item.gives, rig.item.adds) == ({"armour": 5, "powered": True}, {"strength": 2})
    assert rig.not_applied == ("Traits: Bulk (1)",)
    assert field.item.gives == {"armour": 3, "invulnerable": True, "power_field": True}
    assert [each.effect for each in door.abilities] == ["+2 defence, +2 resilience"]


@pytest.mark.parametrize("header", ["Name,AR", "Name,AR,T,Traits"])
def test_a_roster_that_gives_armour_is_no_list(header):
    assert one(f"{header}\nVex,3").sheet["armour"] == 3


def test_a_talent_may_give_its_effect_as_a_text_as_numbers_or_in_our_words():
    [tanned] = one(TALENTS).abilities
    assert (tanned.text, tanned.effect, tanned.partial) == ("Old hide.", "+rank resilience", True)
    ours, read_out = read(
        'Talent,Effect\nGrudge,"+1 ED, against ORK"\nKeen,You gain +2 ED to melee attacks.'
    )
    assert ours.abilities[0].effect == "+1 ED, against ORK"
    assert read_out.abilities[0].effect == "+2 ED, melee"


def test_a_power_that_attacks_is_a_weapon_too():
    power = {"name": "Scald", "dn": "Target's Defence", "duration": "Instant", "range": "9m"}
    power |= {"effect": "The target suffers 1d3 Mortal Wounds.", "potency": "[2] +1 Mortal Wound."}
    draft = one([power])
    assert draft.item.gives["weapons"] == {"Scald": "1d3 Mortal / Psychic, Potency (2)"}
    assert "suffers 1d3 Mortal Wounds. Potency: [2]" in draft.abilities[0].text


def test_foundrys_items_go_to_their_lists():
    hardy = effect("Hardy", "system.combat.determination.bonus", "2")
    burly = effect("Burly", "system.attributes.strength.bonus", "1")
    harm = {"mortalWounds": "1d3", "wounds": "", "shock": ""}
    axe, vest, talent, power = read(
        [
            item("weapon", "Axe", category="melee", damage={"base": 4}, ed={"base": 2}),
            item("armour", "Vest", rating=3, traits=[{"name": "powered", "rating": "1"}]),
            item("talent", "Hardy", description="<p>Hard to kill.</p>", effects=[hardy, burly]),
            item("psychicPower", "Rot", dn="5", description="It rots.", otherDamage=harm),
            item("gear", "Rope"),
        ]
    )
    assert axe.item.gives == {"weapons": {"Axe": "S+4 +2ED"}}
    assert (vest.item.gives, vest.item.adds) == ({"armour": 3, "powered": True}, {"strength": 1})
    assert (talent.abilities[0].effect, talent.item.adds) == ("+2 determination", {"strength": 1})
    assert power.item.gives["weapons"] == {"Rot": "1d3 Mortal / Psychic, DN 5"}
    assert axe.passed_over[0].endswith("Rope (gear)")


def test_the_first_of_a_name_keeps_it():
    knives = [qk_weapon("Knife", n, "melee", source=s) for n, s in ((2, "a"), (2, "b"), (3, "c"))]
    _, items = read_files(WRATH, [("file", json.dumps(knives).encode())])
    assert lines_in(items) == {"Knife": "S+2 +1ED", "Knife (c)": "S+3 +1ED"}


def test_foresights_lists():
    def row(name, kind, damage, pm=0):
        return {"name": name, "kind": kind, "pm": pm, "damage": damage, "rof": "1", "tl": 1}

    weapons = [
        row("Pick", "melee", "+3 M 2P", 1),
        row("Sling", "ranged", "5 M"),
        row("Dazer", "ranged", "6 S"),
    ]
    assert lines_in(read(weapons, FORESIGHT)) == {
        "Pick": "5 M/P2, PM 1", "Sling": "5 M, ranged", "Dazer": "6 stun",
    }  # fmt: skip
    assert lines_in(read("Weapon;DC;Type\nDart;4;I", FORESIGHT)) == {"Dart": "4 I"}
    coat = one([{"name": "Coat", "protection": "M2", "absorb": 1, "coverage": "torso"}], FORESIGHT)
    assert coat.item.gives == {"protection": "M2", "absorb": 1}
    assert coat.not_applied == ("Coverage: torso",)
    assert "is a list for ForeSight, but this table plays Wrath" in refusal(weapons)
    assert "is a list for Wrath & Glory" in refusal(WEAPONS, FORESIGHT)


HERO = export_string(
    attributes={"strength": 2, "toughness": 3, "agility": 5, "initiative": 4, "willpower": 5,
                "intellect": 4},
    skills={"ballisticSkill": 3, "weaponSkill": 1},
    wargear=[{"name": name} for name in ("Rivet Gun", "Boat Hook", "Dredge Rig (Mk II)", "Rope")],
    talents=[{"name": "Tanned"}],
).encode()  # fmt: skip
LISTS = [json.dumps(each).encode() for each in (WEAPONS, ARMOUR, TALENTS)]


def bring_in(campaign, files, update=False):
    drafts, items = read_files(campaign.ruleset, [(str(n), each) for n, each in enumerate(files)])
    to = ToTable(campaign, update, items)
    previews = to.preview(to.fit_to_table(drafts))
    to.store(previews)
    return previews


@pytest.mark.parametrize("imports", [[[HERO], LISTS], [LISTS, [HERO]], [[HERO, *LISTS]]])
def test_a_hero_is_equipped_whichever_comes_first(tmp_path, imports):
    with Campaign.create(tmp_path / "a.woundbook", WRATH.id) as campaign:
        for files in imports:
            bring_in(campaign, files)
        sheet = campaign.sheet("Odile Brašk")
        assert (sheet.total_resilience, sheet.strength, sheet.powered) == (9, 4, True)
        pools = {name: sheet.pool_of(weapon) for name, weapon in sheet.weapons.items()}
        assert (pools, list(sheet.abilities)) == ({"Rivet Gun": 8, "Boat Hook": 5}, ["Tanned"])
        [again] = bring_in(campaign, [HERO], update=True)
        assert (campaign.sheet("Odile Brašk"), again.changes, again.draft.wanted) == (sheet, (), ())
        assert again.warnings[-1].endswith(": Rope")
        for _ in imports:
            campaign.undo()
        assert (campaign.items(), campaign.status().characters) == ([], {})


PASTED = b"""Kit Marl
Human | Diver | Tier 2 | Rank 2

ATTRIBUTES
STR: 5 | TOU: 3 | AGI: 4 | INI: 4 | WIL: 3 | INT: 2 | FEL: 2

TRAITS
Defence: 5 | Resilience: 12 | Determination: 5 | Speed: 6
Max Wounds: 7 | Max Shock: 5 | Conviction: 3 | Resolve: 2

TALENTS
  Tanned
  Slippery
  Wary
  Set

WARGEAR
  Dredge Rig (Mk II)
  Lid
  Rope
"""
MORE = [
    b'Talent,Effect\nSlippery,"+1 defence, +rank determination, +1 dice"\nWary,"+1 defence, melee"',
    b'Talent,Effect\nSet,"+1 resolve, also, +1 ED, melee"',
    b"Armour,AR,Traits\nLid,1,Shield",
]


@pytest.mark.parametrize("imports", [[[PASTED], LISTS, MORE], [[*LISTS, *MORE], [PASTED]]])
def test_gear_that_a_pasted_heros_numbers_count_is_not_counted_again(tmp_path, imports):
    with Campaign.create(tmp_path / "a.woundbook", WRATH.id) as campaign:
        for files in imports:
            bring_in(campaign, files)
        sheet, status = campaign.sheet("Kit Marl"), campaign.status().characters["Kit Marl"]
        assert (sheet.strength, sheet.powered, sheet.total_determination) == (5, True, 5)
        assert (status.defence, status.resilience) == (5, 12)
        effects = {name: each.effect for name, each in sheet.abilities.items()}
        assert effects == {
            "Tanned": None, "Slippery": "+1 dice", "Wary": "+1 defence, melee", "Lid": None,
            "Set": "+1 ED, melee",
        }  # fmt: skip
        assert bring_in(campaign, [PASTED], update=True)[0].warnings[-1].endswith(": Rope")
        assert campaign.sheet("Kit Marl") == sheet


def test_a_talent_that_an_export_lists_among_its_enhancements_counts_once(tmp_path):
    tough = {"targetGroup": "traits", "targetValue": "resilience", "rank": 1, "source": "talent.t1"}
    hero = export_string(enhancements=[tough], talents=[{"name": "Tanned", "id": "t1"}]).encode()
    with Campaign.create(tmp_path / "a.woundbook", WRATH.id) as campaign:
        bring_in(campaign, [hero, *LISTS])
        abilities = campaign.sheet("Odile Brašk").abilities
        assert [name for name, each in abilities.items() if each.effect] == ["Enhancements"]
        assert abilities["Tanned"].counted


@pytest.mark.parametrize("format", ["csv", "xlsx", "yaml"])
def test_a_roster_writes_and_reads_abilities_and_gear(tmp_path, format):
    with Campaign.create(tmp_path / "a.woundbook", WRATH.id) as campaign:
        bring_in(campaign, [b'Name,Tier,T,Wil,Gear\nKit,1,3,3,"Tanned, Rope (wet, long)"', *LISTS])
        draft = one(write_roster(campaign.sight().known, format))
        assert WRATH.sheet.parse(draft.sheet) == campaign.sheet("Kit")
        assert (list(draft.sheet["abilities"]), draft.newcomer.gear) == (
            ["Tanned"],
            ("Rope (wet, long)",),
        )


@pytest.mark.parametrize("row", ["9,about 1,1", "9,1,lots", "some,1,1"])
def test_a_number_that_cannot_be_read_is_never_guessed(row):
    assert refusal(f"Weapon,Damage,ED,Salvo\nGun,{row}").startswith("file: row 2: ")
