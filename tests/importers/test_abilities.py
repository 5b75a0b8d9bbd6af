"""What importers bring for a turn of combat: abilities, powers, grenades and the like."""

import pytest

from tests.importers.lookalikes import actor, effect, enhancement, export_string, item, one, read
from tests.importers.test_stat_blocks import BLOCK, entry
from woundbook.importers.abilities import readings_in

KEEN = "This Threat gains +2 ED to melee attacks when it Charges."
TOUGH = "You gain +2 Resilience."


def effects(draft):
    return {each.name: each.effect for each in readings_in(draft.sheet)}


@pytest.mark.parametrize(
    "content",
    [
        [entry(bonuses=[{"name": "Keen", "description": KEEN}])],
        BLOCK.replace("BONUSES\n", f"BONUSES\nKeen: {KEEN}\n"),
        actor(items=[item("talent", "Keen", description=f"<p>{KEEN}</p>")]),
    ],
    ids=["QK", "pasted", "Foundry"],
)
def test_an_ability_keeps_its_text_beside_its_effect(content):
    expected = {"effect": "+2 ED, melee, when charge", "text": KEEN}
    assert one(content).sheet["abilities"]["Keen"] == expected


def test_a_part_is_marked_and_what_is_only_on_offer_is_not_applied():
    more = {"name": "Keen", "description": f"{KEEN} It may also swim 4m."}
    draft = one([entry(bonuses=[more], threatOptions=f"Spurs: {KEEN}", mobAbilities="Din: Loud.")])
    standings = {each.name: each.standing for each in readings_in(draft.sheet)}
    assert standings == {
        "Keen": "partly applied", **dict.fromkeys(("Submerge", "Din", "Spurs"), "left to the GM"),
    }  # fmt: skip


@pytest.mark.parametrize("pointer", ["", None, "See page 12."])
def test_a_text_that_only_points_elsewhere_is_taken_from_a_namesake(pointer):
    first, _ = read(
        [entry(bonuses=[{"name": "Keen", "description": text}]) for text in (pointer, KEEN)]
    )
    assert first.sheet["abilities"]["Keen"]["text"] == KEEN


def test_a_bonus_is_counted_once_whether_foundry_has_an_effect_for_it_or_not():
    adds = effect("Thick", "system.combat.resilience.bonus", "2")
    with_effect, without = (
        one(actor("agent", items=[item("talent", "Tough", description=TOUGH, effects=each)]))
        for each in ([adds], [])
    )
    assert (with_effect.sheet["resilience"], effects(with_effect)) == (7, {"Tough": ""})
    assert ("resilience" in without.sheet, effects(without)) == (False, {"Tough": "+2 resilience"})
    printed = one([entry(bonuses=[{"name": "Tough", "description": TOUGH}])])
    assert effects(printed)["Tough"] == ""


def test_size_speed_resolve_and_powered_armour_come_from_each_source():
    def brought(content):
        return [one(content).sheet.get(field) for field in ("size", "speed", "resolve", "powered")]

    suit = {"value": 9, "note": "Rusty Power Armour: 4 AR"}
    assert brought([entry(size="Large", speed=8, resolve=4, resilience=suit)]) == [
        "large", 8, 4, True,
    ]  # fmt: skip
    assert brought(BLOCK.replace("3 2 6 Avg", "3 4 8 Huge")) == ["huge", 8, 4, None]
    rig = item("armour", "Rig", rating=4, equipped=True, traits="Powered (1)")
    numbers = {"combat__size": "large", "combat__speed": 8, "combat__resolve": {"bonus": 3}}
    assert brought(actor(items=[rig], **numbers)) == ["large", 8, 4, True]
    bonuses = [enhancement("traits", name, 1) for name in ("speed", "resolve")]
    assert brought(export_string(enhancements=bonuses)) == [None, 7, 5, None]


def test_grenades_have_their_uses():
    bombs = [{"name": "Tar Bomb (2)", "stats": "9 +1ED / Range 12 / Blast (4)"}]
    claws = [{"name": "Claws (2)", "stats": "6 +1ED"}]
    assert one([entry(abilities=bombs + claws)]).sheet["weapons"] == {
        "Tar Bomb": "9 +1ED / Range 12 / Blast (4) / uses 2, pool 5",
        "Claws (2)": "6 +1ED / Range melee, pool 7",
    }
    pot = item("weapon", "Pot", category="grenade-missile", quantity=3, damage={"base": 9})
    assert one(actor(items=[pot])).sheet["weapons"] == {"Pot": "9 / uses 3, pool 4"}


def test_a_psyker_can_attack_with_its_powers():
    knows = [{"name": "Seer", "type": "ACTION", "description": "It knows Smite."}]
    sheet = one([entry(abilities=knows, skills="Default 5, Psychic Mastery 8")]).sheet
    assert [each.standing for each in readings_in(sheet)] == ["on the sheet", "partly on the sheet"]
    assert sheet["weapons"] == {"Smite": "1d3 Mortal / Psychic, Potency (3), pool 8"}
    scald = item("psychicPower", "Scald", dn="4", description="Hot.", damage={"base": 9})
    sheet = one(actor(items=[scald], skills__psychicMastery={"rating": 5})).sheet
    assert sheet["weapons"] == {"Scald": "9 / Psychic, DN 4, pool 7"}


def test_a_namesake_lends_its_text_to_a_run_on_but_not_one_about_itself():
    def threat(name, **texts):
        return entry(name=name, bonuses=[{"name": n, "description": t} for n, t in texts.items()])

    *_, kin, stranger = read(
        [
            threat("Mire Hag", Keen=KEEN, Aura="The Hag glows."),
            threat("Old Hag", Aura="The Hag glows."),
            threat("Hag Matron", Aura=""),
            threat("Eel", Aura="See page 3.", Slick="It is wet. KEEN:"),
        ]
    )
    assert kin.sheet["abilities"]["Aura"]["text"] == "The Hag glows."
    texts = {each.name: each.text for each in readings_in(stranger.sheet)}
    assert (texts["Aura"], texts["Slick"], texts["KEEN"]) == ("See page 3.", "It is wet.", KEEN)
