"""The campaign's lists, and looking gear up in them."""

import pytest

from tests.helpers import HERO
from woundbook import Campaign, InvalidInput, Item, Newcomer

MARINE = {"tier": 3, "toughness": 4, "willpower": 4, "strength": 4, "initiative": 4}
MARINE |= {"agility": 4, "ballistic_skill": 3, "weapon_skill": 2}
ITEMS = [
    Item("weapons", "Rivet Rifle", {"weapons": {"Rivet Rifle": "10 +1ED / Range 15-30-45"}}),
    Item("weapons", "Cleaver", {"weapons": {"Cleaver": "S+3 +2ED"}}),
    Item("armour", "Hull Armour", {"armour": 5, "powered": True}, {"strength": 3}),
    Item("armour", "Lifter Rig", {"armour": 2, "powered": True}, {"strength": 2}),
    Item("armour", "Door Shield", {}, {"armour": 1}),
    Item("talents", "Grudge", {"abilities": {"Grudge": {"effect": "+2 damage, melee"}}}),
]
GEAR = ["rivet rifle", "Cleavers", "Hull Armor", "Grudge (Orks)", "Lucky Spoon"]


def waiting_for(campaign, name):
    table = campaign.sight().known
    return table.characters[table.find(name)].gear


def assert_is_equipped(campaign):
    sheet = campaign.sheet("Ram")
    assert (sheet.total_resilience, sheet.strength, sheet.powered) == (10, 7, True)
    assert {name: sheet.pool_of(each) for name, each in sheet.weapons.items()} == {
        "Rivet Rifle": 7,
        "Cleaver": 6,
    }
    assert list(sheet.abilities) == ["Grudge"]
    assert waiting_for(campaign, "Ram") == ("Lucky Spoon",)


def test_gear_is_looked_up_if_the_lists_came_first(campaign):
    assert campaign.add_to_lists(ITEMS) == []
    campaign.admit([Newcomer("Ram", MARINE, gear=GEAR)])
    assert_is_equipped(campaign)


def test_gear_is_looked_up_when_the_lists_come_later_as_one_undo(campaign):
    campaign.admit([Newcomer("Ram", MARINE, gear=GEAR)])
    assert campaign.sheet("Ram").total_resilience == 5
    assert campaign.add_to_lists(ITEMS) == ["Ram"]
    assert_is_equipped(campaign)
    campaign.undo()
    assert (campaign.items(), waiting_for(campaign, "Ram")) == ([], tuple(GEAR))


def test_importing_a_hero_or_a_list_again_counts_nothing_twice(campaign):
    campaign.add_to_lists(ITEMS)
    for _ in range(2):
        campaign.admit([Newcomer("Ram", MARINE, gear=GEAR)], update=True)
        campaign.add_to_lists(ITEMS)
    campaign.edit("Ram", gear=GEAR)
    assert_is_equipped(campaign)


def test_only_the_better_of_two_suits_is_worn_and_a_shield_adds_to_it(campaign):
    campaign.add_to_lists(ITEMS)
    campaign.add("Ram", MARINE, gear=["Lifter Rig", "Door Shield", "Hull Armour"])
    assert (campaign.sheet("Ram").armour, campaign.sheet("Ram").strength) == (6, 7)


def test_a_weapon_that_the_sheet_has_is_not_replaced(campaign):
    campaign.add_to_lists(ITEMS)
    campaign.add("Ram", MARINE | {"weapons": {"cleaver": "S+9"}}, gear=["Cleaver"])
    assert campaign.sheet("Ram").given()["weapons"] == {"cleaver": "S+9"}


def test_raising_a_skill_raises_every_pool(campaign):
    campaign.add_to_lists(ITEMS)
    campaign.add("Ram", MARINE, gear=GEAR)
    campaign.edit("Ram", {"ballistic_skill": 5})
    entry = campaign.play({"do": "attack", "who": "Ork", "by": "Ram", "weapon": "Rivet Rifle"})
    assert any("8d6" in step.text for step in entry.steps)  # and the Wrath Die


def test_the_command_line_picks_by_name_and_names_what_it_lacks(campaign, cli):
    campaign.add_to_lists(ITEMS)
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in MARINE.items())
    said = cli(f'add Ram {flags} --gear "{", ".join(GEAR[1:])}"')
    assert "not on the sheet yet: Lucky Spoon" in " ".join(said.split())
    cli('edit ram --gear "rivet rifle"')
    assert_is_equipped(campaign)
    assert "armour 5, powered, strength +3" in cli("gear hull")
    cli("gear cleaver --drop")
    assert "Cleaver" not in [each.name for each in campaign.items("weapons")]


@pytest.mark.parametrize(
    ("item", "words"),
    [
        (Item("potions", "Red", {}), "Red: unknown list"),
        (Item("armour", "Coat", {"armor_class": 1}), "Coat: unknown field"),
        (Item("armour", " ", {}), "name"),
    ],
)
def test_a_bad_item_is_refused_and_nothing_is_kept(item, words, campaign):
    with pytest.raises(InvalidInput, match=words):
        campaign.add_to_lists([ITEMS[0], item])
    assert campaign.items() == []


def test_the_lists_and_what_a_hero_waits_for_survive_an_export(campaign, tmp_path):
    campaign.add_to_lists(ITEMS)
    campaign.add("Ram", HERO, gear=["Lucky Spoon"])
    with Campaign.create_from(tmp_path / "again.woundbook", campaign.export()) as again:
        assert again.items() == campaign.items()
        assert waiting_for(again, "Ram") == ("Lucky Spoon",)


def test_foresight_has_weapons_and_armour(tmp_path):
    with Campaign.create(tmp_path / "f.woundbook", "foresight") as campaign:
        mace = Item("weapons", "Mace", {"weapons": {"Mace": "6 I, melee"}})
        campaign.add_to_lists([mace, Item("armour", "Mail", {"protection": "M4 I1"})])
        campaign.add("Amy", {"endurance": 10, "willpower": 8}, gear=["mace", "mail"])
        assert campaign.sheet("Amy").protection == "M4 I1"
        assert list(campaign.sheet("Amy").weapons) == ["Mace"]
