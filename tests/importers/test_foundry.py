import json

import pytest

from tests.importers.lookalikes import (
    FILES,
    FORESIGHT,
    WRATH,
    actor,
    effect,
    is_npc,
    item,
    numbers,
    one,
    read,
    refusal,
)
from woundbook.rulesets.wrath_and_glory.importing.sheet_builder import SheetBuilder

RESILIENCE = "system.combat.resilience.bonus"


def armour(name, rating, equipped=True, **more):
    return item("armour", name, rating=rating, equipped=equipped, **more)


def weapon(name="Cleaver", category="melee", **more):
    parts = {"damage": {"base": 6, "bonus": 1}, "ed": {"base": 2}, "ap": {"base": -1}}
    return item("weapon", name, category=category, **(parts | more))


@pytest.mark.parametrize("root", ["system", "data"])
def test_a_threat_is_an_npc_with_attributes_and_its_stored_maxima(root):
    draft = one(actor(root=root, items=[armour("Hide", 3, root=root)]))
    assert is_npc(draft)
    assert draft.sheet == {
        "kind": "threat", "toughness": 4, "willpower": 2, "strength": 5, "initiative": 3,
        "armour": 3, "medicae": 3, "max_wounds": 7, "max_shock": 3,
    }  # fmt: skip
    assert "Resilience 8 = Toughness 4 + 1 + armour 3" in draft.remarks


def test_an_agent_gets_the_formula_and_its_bonus_and_not_the_stored_maxima():
    draft = one(actor("agent", combat__wounds__bonus=2, combat__wounds__value=3))
    assert not is_npc(draft)
    assert numbers(draft)[:2] == ("Wounds 3/10", "Shock 0/4")
    assert "max_shock" not in draft.sheet


@pytest.mark.parametrize(("tier", "toughness", "initiative"), [(1, 1, 1), (2, 7, 2), (5, 3, 9)])
def test_the_arithmetic_of_a_preview_is_that_of_the_rules(tier, toughness, initiative):
    fields = {"tier": tier, "toughness": toughness, "initiative": initiative}
    fields |= {"willpower": 4, "armour": 3}
    builder, sheet = SheetBuilder("Vex", dict(fields)), WRATH.sheet.parse(fields)
    totals = ("resilience", "defence", "max_wounds", "max_shock", "determination")
    for total in totals:
        builder.derive(total, bonus=1)
    raised = {total: getattr(sheet, f"total_{total}") + 1 for total in totals}
    # A bonus counts before Defence is raised to 1.
    raised["defence"] = max(initiative, 1)
    built = WRATH.sheet.parse(builder.sheet)
    assert {total: getattr(built, f"total_{total}") for total in totals} == raised


def test_only_the_best_equipped_suit_counts_and_shields_add_to_defence_too():
    shield = armour("Door", 1, traits={"list": [{"name": "shield"}]})
    suits = [armour("Vest", 2), armour("Mail", 3), armour("Plate", 6, False, invulnerable=True)]
    draft = one(actor(items=[*suits, shield]))
    assert numbers(draft)[2:4] == ("Resilience 9", "Defence 3")
    assert "Armour that is not equipped: Plate" in draft.not_applied


def test_armour_can_be_invulnerable_powered_or_a_power_field():
    traits = [{"name": "powered", "rating": "2"}, {"name": "powerField"}]
    sheet = one(actor(items=[armour("Rig", 4, invulnerable=True, traits=traits)])).sheet
    assert (sheet["invulnerable"], sheet["power_field"], sheet["strength"]) == (True, True, 7)


def test_size_is_added_after_defence_is_raised_to_one():
    draft = one(actor(attributes__initiative__rating=0, combat__size="tiny"))
    assert (draft.sheet["size"], WRATH.sheet.parse(draft.sheet).total_defence) == ("tiny", 3)


def test_old_spellings_and_attributes_without_a_base_are_read():
    old = actor(root="data", attributes__toughness={"rating": 6})
    combat = old["data"]["combat"]
    del combat["defence"], combat["resilience"]
    combat |= {"defense": {"bonus": 2}, "resilence": {"bonus": 1}}
    assert numbers(one(old))[2:4] == ("Resilience 8", "Defence 4")


def test_a_stored_total_counts_only_when_its_switch_is_off():
    off = {"autoCalc": {"resilience": False, "wounds": False, "shock": False}}
    typed = {"combat__resilience__total": 12, "combat__defence__total": 9}
    old = actor("agent", **typed) | {"flags": {"wrath-and-glory": off}}
    for document in (old, actor("agent", settings=off, **typed)):
        assert numbers(one(document))[:4] == (
            "Wounds 0/7",
            "Shock 0/3",
            "Resilience 12",
            "Defence 2",
        )


def test_determination_takes_its_bonus():
    assert one(actor(combat__determination__bonus=2)).sheet["determination"] == 6


@pytest.mark.parametrize("stored", [0, None])
def test_a_finished_threat_with_no_stored_shock_has_none(stored):
    assert one(actor(combat__shock__max=stored)).sheet["max_shock"] == "none"


@pytest.mark.parametrize("zero", [0, "0"])
def test_unfilled_maxima_are_asked_for(zero):
    draft = one(actor(combat__wounds__max=zero, combat__shock__max=zero))
    assert draft.missing == ("max_wounds", "max_shock")
    filled = draft.filled(WRATH, {"max_wounds": "5", "max_shock": "-"})
    assert numbers(filled) == ("Wounds 0/5", "Resilience 5", "Defence 2", "Elite")
    assert not any("not filled" in line for line in filled.remarks)


def test_a_bonus_survives_a_tier_that_had_to_be_asked_for():
    draft = one(actor("agent", advances__tier=None, combat__wounds__bonus=1))
    assert draft.missing == ("tier",)
    assert numbers(draft.filled(WRATH, {"tier": "3"}))[:2] == ("Wounds 0/11", "Shock 0/5")


@pytest.mark.parametrize(("mob", "members"), [(8, 8), ({"value": 8}, 8), (1, None), ({}, None)])
def test_a_mob_is_read_in_both_layouts(mob, members):
    assert one(actor(mob=mob)).sheet.get("mob") == members


@pytest.mark.parametrize("origin", ["Actor.a.Item.idField", None])
def test_an_effect_on_both_the_actor_and_its_item_applies_once(origin):
    field = armour("Field", 6, effects=[effect("Hum", RESILIENCE, "-2", transfer=True)])
    copy = effect("Hum", RESILIENCE, "-2", origin=origin)
    assert one(actor(items=[field], effects=[copy])).sheet["resilience"] == 9
    assert one(actor(items=[field])).sheet["resilience"] == 9
    switched_off = one(actor(items=[field], effects=[copy | {"disabled": True}]))
    assert "resilience" not in switched_off.sheet


def test_an_effect_on_an_attribute_reaches_what_is_derived_from_it():
    draft = one(actor("agent", effects=[effect("Stout", "data.attributes.toughness.bonus", "1")]))
    assert numbers(draft)[:3] == ("Wounds 0/9", "Shock 0/4", "Resilience 6")


def test_every_other_effect_is_listed_and_changes_nothing():
    on_target = {"transferData": {"type": "damage"}}
    when_worn = {"transferData": {"equipTransfer": True}}
    effects = [
        effect("Override", RESILIENCE, "9", mode=5),
        effect("Formula", RESILIENCE, "@rank"),
        effect("Fleet", "system.combat.speed", "2"),
        {"label": "Clever", "system": {"scriptData": [{"script": "x"}]}},
    ]
    items = [
        item("gear", "Vial", effects=[effect("Acid", RESILIENCE, "-1", system=on_target)]),
        item(
            "gear",
            "Charm",
            equipped=False,
            effects=[effect("Luck", RESILIENCE, "1", system=when_worn)],
        ),
    ]
    draft = one(actor(effects=effects, items=items))
    assert draft.sheet == one(actor()).sheet
    listed = {line.split()[1].rstrip(":") for line in draft.not_applied[:-1]}
    assert listed == {"Override", "Formula", "Fleet", "Clever", "Acid", "Luck"}
    assert draft.not_applied[-1] == "Other items: Vial, Charm"


def test_only_an_agent_still_adds_strength_in_melee():
    cleaver = weapon(traits=[{"name": "brutal"}, {"name": "rending", "rating": 2}])
    threat, agent = (one(actor(kind, items=[cleaver])) for kind in ("threat", "agent"))
    assert threat.sheet["weapons"] == {
        "Cleaver": "7 +2ED AP-1 / Range melee / Brutal, Rending (2), pool 5"
    }
    assert agent.sheet["weapons"] == {"Cleaver": "S+7 +2ED AP-1 / Brutal, Rending (2)"}
    sheet = WRATH.sheet.parse(agent.sheet)
    assert sheet.pool_of(sheet.weapons["Cleaver"]) == 5


def test_the_later_weapon_layout_wins_over_keys_left_behind():
    damage = {"base": 9, "rank": "double", "ed": {"base": 0, "dice": 1}, "ap": {"base": -3}}
    gun = weapon("Gun", "ranged", damage=damage, ed={}, attack={"bonus": 1})
    assert one(actor("agent", items=[gun])).sheet["weapons"] == {"Gun": "13 +1d6ED AP-3, pool 5"}


def test_weapons_of_one_name_are_numbered_and_one_without_damage_is_listed():
    tube = weapon("Tube", "launcher", damage={}, ed={})
    draft = one(actor(items=[weapon(), weapon(), weapon(ed={"base": 3}), tube]))
    assert list(draft.sheet["weapons"]) == ["Cleaver", "Cleaver 2"]
    assert "Weapon Tube: has no damage of its own" in draft.not_applied


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_pack_gives_the_latest_of_each_actor_and_lists_the_rest(end):
    lines = [
        actor(name="Old") | {"_id": "a"},
        actor(name="Gone") | {"_id": "b"},
        actor("vehicle", name="Cart"),
        actor(name="New") | {"_id": "a"},
        {"_id": "b", "$$deleted": True},
    ]
    draft = one(end.join(map(json.dumps, lines)))
    assert (draft.name, draft.place) == ("New", "file, line 4")
    assert draft.not_applied == ("Not agents, threats or gear for the lists: Cart (vehicle)",)


def test_a_gun_keeps_its_range_and_salvo_and_gains_no_strength():
    assert one((FILES / "foundry-ranged.json").read_bytes()).sheet["weapons"] == {
        "gun": "7 +1ED / Range 6-12-18 / Salvo 2, pool 4",
        "axe": "S+5 +2ED, pool 4",
    }


@pytest.mark.parametrize(
    ("kind", "first", "optional"),
    [("threat", True, True), ("threat", False, False), ("agent", True, False)],
)
def test_what_an_armed_threat_has_not_equipped_is_optional(kind, first, optional):
    items = [weapon(equipped=first), weapon("Pike", equipped=False)]
    weapons = one(actor(kind, items=items)).sheet["weapons"]
    assert ["optional" in line for line in weapons.values()] == [False, optional]


def test_a_described_determination_that_foundry_does_not_roll_is_named():
    dodge = item("ability", "Determination", description="<p>Spend 1 Ruin to roll 7d6.</p>")
    assert one(actor(items=[dodge])).not_applied == (
        "Determination 7, in its text: Foundry rolls 4",
    )


def test_a_list_of_actors_is_read():
    assert [each.name for each in read([actor(name="A"), actor(name="B")])] == ["A", "B"]


def test_an_entry_that_cannot_be_read_is_named_and_the_rest_come_in():
    lines = [
        *map(json.dumps, [actor(), actor(name="B", combat__wounds__max="lots"), actor(name="C")])
    ]
    drafts = read("\n".join([lines[0][:-9], *lines]))
    assert [each.name for each in drafts if not each.problem] == ["Slag Hound", "C"]
    assert "is not valid JSON" in drafts[0].problem
    assert drafts[2].problem.startswith("file: line 3: system.combat.wounds.max: must be a whole")
    assert refusal(lines[1]).startswith("file: B: system.combat.wounds.max: must be a whole")


def test_an_item_and_another_game_are_named_as_such():
    assert "Rope is a Foundry gear, which cannot be imported" in refusal(item("gear", "Rope"))
    assert "(dnd5e)" in refusal(actor("npc") | {"_stats": {"systemId": "dnd5e"}})
    assert "Wrath & Glory actor or item from Foundry, but" in refusal(actor(), FORESIGHT)


def test_only_the_chosen_background_of_a_faction_counts():
    draft = one((FILES / "foundry-faction.json").read_bytes())
    sheet = WRATH.sheet.parse(draft.sheet)
    assert (sheet.total_max_wounds, sheet.total_max_shock, sheet.total_determination) == (6, 6, 4)
    assert "Effect b: not the chosen background" in draft.not_applied


def test_a_forced_effect_of_a_faction_counts_too():
    forced = effect("Oath", RESILIENCE, "2", flags={"wrath-and-glory": {"forceTransfer": True}})
    assert one(actor(items=[item("faction", "Guild", effects=[forced])])).sheet["resilience"] == 7


@pytest.mark.parametrize(
    ("kind", "category", "attribute", "line"),
    [
        ("threat", "melee", "strength", "S+5"),
        ("agent", "melee", "", "S+5"),
        ("threat", "melee", "", "5 / Range melee"),
        ("agent", "melee", "willpower", "7 / Range melee"),
        ("threat", "ranged", "strength", "5"),
        ("agent", "grenade-missile", "strength", "5"),
        ("agent", "ranged", "willpower", "5"),
    ],
)
def test_only_a_melee_weapon_adds_the_attribute_that_it_names(kind, category, attribute, line):
    axe = item("weapon", "Axe", category=category, damage={"base": 5, "attribute": attribute})
    assert (
        one(actor(kind, items=[axe]))
        .sheet["weapons"]["Axe"]
        .removesuffix(", pool 5")
        .removesuffix(", pool 4")
        == line
    )


@pytest.mark.parametrize(
    ("base", "dice", "ed", "left"),
    [(0, "1d3", "1d3", ""), (1, "2", "3", ""), (1, "0", "1", ""), (2, "1d3", "2", "1d3 more ED")],
)
def test_extra_dice_are_a_roll_formula(base, dice, ed, left):
    gun = weapon("Gun", "ranged", ed={"base": base, "dice": dice})
    draft = one(actor(items=[gun]))
    assert draft.sheet["weapons"]["Gun"].startswith(f"7 +{ed}ED")
    assert draft.not_applied == ((f"On Gun: {left}",) if left else ())


@pytest.mark.parametrize("emptied", [float("nan"), "NaN"])
def test_a_skill_that_is_not_a_number_is_untrained(emptied):
    assert one(actor(skills__medicae__rating=emptied)).sheet["medicae"] == 1


def test_an_effect_that_does_not_ask_to_be_equipped_always_applies():
    charm = item("gear", "Charm", equipped=False, effects=[effect("Luck", RESILIENCE, "1")])
    assert one(actor(items=[charm])).sheet["resilience"] == 6


def test_an_effect_behind_a_script_is_listed_and_not_applied():
    scripted = {"transferData": {"enableConditionScript": "return false"}}
    draft = one(actor(effects=[effect("Dug in", RESILIENCE, "1", system=scripted)]))
    assert "resilience" not in draft.sheet
    assert draft.not_applied == ("Effect Dug in: a script decides when it holds",)


@pytest.mark.parametrize(("members", "resilience"), [(9, None), (10, 6)])
def test_a_mob_ability_needs_its_members(members, resilience):
    wall = item("ability", "Wall", effects=[effect("Wall", RESILIENCE, "1")])
    mob = {"value": members, "abilities": {"list": [{"id": "idWall", "requiredMob": 10}]}}
    draft = one(actor(items=[wall], mob=mob))
    assert draft.sheet.get("resilience") == resilience
    assert ("Effect Wall: needs a mob of 10" in draft.not_applied) == (resilience is None)


def test_a_threat_brings_its_keywords_class_ruin_and_determination():
    shrug = "<p>Roll 4d6, even against <b>Mortal Wounds</b>.</p><p>It costs no Ruin.</p>"
    burning = {"name": "inflict", "custom": True, "display": "Inflict (On Fire)"}
    items = [
        item("keyword", "Ork"),
        item("talent", "Champion", description="<p>It has 2 personal Ruin.</p>"),
        item("ability", "Shrug", abilityType="determination", description=shrug),
        weapon("Torch", "ranged", traits=[burning, {"name": "rapidFire", "rating": 2}]),
    ]
    sheet = one(actor(items=items, bio={"threat": {"first": "-", "second": "E"}})).sheet
    assert sheet["weapons"]["Torch"] == "7 +2ED AP-1 / Inflict (On Fire), Rapid Fire (2), pool 4"
    assert (sheet["keywords"], sheet["class_by_tier"], sheet["personal_ruin"]) == (
        ["ORK"],
        {"2": "elite"},
        2,
    )
    assert (sheet["power_field"], sheet["free_determination"]) == (True, True)
    assert "painless" not in sheet


def test_a_threats_melee_damage_below_its_strength_cannot_be_a_printed_total():
    knife = item("weapon", "Knife", category="melee", damage={"base": 2})
    assert one(actor(items=[knife])).sheet["weapons"] == {"Knife": "S+2, pool 5"}
