"""Reading traits and shorthand, forms, cards, and what a person or a player is told."""

import re

import pytest

import woundbook
from tests.helpers import do
from tests.rules.tables import table_after
from tests.rules.wrath_and_glory.table import DYING, condition, first_question, play, table
from woundbook.authoring import Chosen
from woundbook.core.table import view_of
from woundbook.lines.actions import read_action
from woundbook.rulesets.wrath_and_glory import Attack, Set
from woundbook.rulesets.wrath_and_glory.traits import Traits, read_traits

GUNS = {"weapons": "boltgun: 9 +1ED, pool 6; plasma: 12 / Supercharge; torch: 8 / Flamer"}
ARMED = table(Vex=GUNS)


@pytest.mark.parametrize(
    ("text", "traits", "left"),
    [
        ("Rending (3)", Traits(rending=3), ""),
        ("RENDING 3, rapid fire", Traits(rending=3, rapid_fire=1), ""),
        ("Agonizing / Warp Weapons", Traits(agonising=1, warp_weapon=1), ""),
        ("Blast (Medium)", Traits(blast=6), ""),
        ("Inflict (Poisoned 4)", Traits(inflict=(("poisoned", 4),)), ""),
        ("Inflicts (Poison 3), Waaagh!", Traits(inflict=(("poisoned", 3),), waaagh=1), ""),
        ("Inflict (On Fire)", Traits(inflict=(("on_fire", 0),)), ""),
        (
            "Range 12-24-36 / Salvo 2 / Assault, Kustom, Pistol, Reaping, Silent",
            Traits(pistol=1, reaping=1),
            "",
        ),
        ("Two-Handed, Heavy (4), Parry, Arc (2)", Traits(heavy=4, parry=1), "Arc (2)"),
        ("Inflict (Fear)", Traits(), "Inflict (Fear)"),
        ("gains Rending (1) when charging", Traits(), "gains Rending (1) when charging"),
    ],
)
def test_traits_are_read_as_books_print_them(text, traits, left):
    reading = read_traits(text)
    assert (reading.traits, reading.left_to_gm) == (traits, left)


def test_what_is_left_to_the_gm_is_named_in_the_log_and_in_a_forecast():
    hit = do("hit", "Ork", weapon="9 / Pistol, Gauss, Rending (2)")
    assert re.search(r"Left to the GM.*: Gauss$", play.told(hit), re.MULTILINE)
    odds = woundbook.forecast(play.scenario() | {"forecast": {"repeat": [hit], "rounds": 1}})
    assert "Left out of that weapon: Gauss." in odds.assumptions


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (
            "attack ork --by vex --with boltgun short +2ED +1 die",
            {"weapon": "boltgun", "range": "short", "bonus_ed": 2, "bonus": 1},
        ),
        (
            "attack ork plasma aim supercharge +2 damage AP-1 --by vex",
            {
                "weapon": "plasma",
                "aim": True,
                "supercharge": True,
                "bonus_damage": 2,
                "bonus_ap": 1,
            },
        ),
        ("hit ork 9 +2ED AP-1 2 shifts", {"weapon": "9 +2ED AP-1", "shifts": 2}),
        ("hit ork 9 long range", {"damage": 9, "range": "long"}),
        ("condition vex hindered 2", {"add": "hindered", "rating": 2}),
        ("condition vex on fire", {"add": "on_fire"}),
        ("resist vex on fire", {"condition": "on_fire"}),
        ("hit ork 7+2", {"damage": 9}),
        ("hit ork 7 + 2 crit", {"damage": 9, "critical": True}),
        ("hit ork 3 mortal", {"mortal": 3}),
        ("hit ork 1d3+1 mortal wounds, 2 shock", {"mortal": "1d3+1", "shock": 2}),
        ("hit ork 12 crit", {"damage": 12, "critical": True}),
        ("hit ork 9 +1ED critical", {"weapon": "9 +1ED", "critical": True}),
        ("attack ork charge all-out", {"charge": True, "all_out": True}),
        ("attack ork full-auto called 2", {"full_auto": True, "called_shot": 2}),
        (
            "attack ork cover 0 glory 1 glory damage 2",
            {"cover": 0, "glory_dice": 1, "glory_damage": 2},
        ),
        (
            "attack ork braced using held breath spray",
            {"braced": True, "using": ["held breath"], "spray": True},
        ),
        ("condition vex cover 2", {"add": "cover", "rating": 2}),
        ("fear vex,doc 3 terror", {"dn": 3, "terror": True}),
        ("grant vex luck +1 dice, melee", {"name": "luck", "effect": "+1 dice, melee"}),
        ("ruin -1", {"change": -1}),
    ],
)
def test_shorthand_gives_the_fields(line, fields):
    given = read_action(table_after(ARMED), line.split()).given()
    assert {name: given[name] for name in given.keys() - {"who", "by", "answers"}} == fields


@pytest.mark.parametrize("name", ["melee", "short", "aim", "staff melee"])
def test_a_weapon_named_like_shorthand_is_that_weapon(name):
    armed = table_after(table(Ork={"weapons": {name: "9, pool 4"}}))
    action = read_action(armed, f"attack vex {name} --by ork".split())
    assert (action.weapon, action.range, action.aim) == (name, None, False)


@pytest.mark.parametrize(
    "line",
    [
        "attack ork boltgun short long --by vex",
        "hit ork 9 +1ED mortal 2",
        "hit ork 9 ouch",
        "attack ork 9 crit",
    ],
)
def test_shorthand_that_could_mean_two_things_is_refused(line):
    with pytest.raises(woundbook.InvalidInput):
        read_action(table_after(ARMED), line.split())


def test_a_form_offers_only_what_the_weapon_and_the_table_can_use():
    def form(scene, weapon):
        return Attack.form_for(table_after(scene), {"by": "Vex", "weapon": weapon})

    assert "supercharge" in form(ARMED, "plasma").first
    assert {"supercharge", "damage"} <= set(form(ARMED, "boltgun").omitted)
    assert form(ARMED, "boltgun").present == {"pool": 6}
    assert "damage" not in form(ARMED, "no such thing").omitted
    assert Set.form_for(table_after(play), {"who": "Grots"}).first[0] == "mob"


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (do("hit", "Vex"), "Give some damage"),
        (do("attack", "Vex", pool=3), "Give a weapon"),
        (do("heal", "Vex", wounds=2), "none of that"),
        (do("recover_shock", "Vex"), "no Shock"),
        (do("medicae", "Vex", by="Doc"), "no Wounds"),
        (do("condition", "Vex", remove="bleeding"), "not bleeding"),
        (do("wrath", "Vex", change=0), "nothing"),
        (do("set", "Vex", wounds=0), "nothing"),
    ],
)
def test_an_action_that_gains_nothing_says_why(action, words):
    before = table_after(play)
    assert words in before.ruleset.read_action(action).pointless(before)


def test_a_person_is_cautioned_before_everyone_is_restored():
    before = table_after(play)
    read = before.ruleset.read_action
    assert "Glory and Ruin" in read(do("new_session")).caution(before)
    assert "Everyone" in read(do("respite")).caution(before)
    assert not read(do("respite", "Vex")).caution(before)


def test_a_card_shows_each_condition_with_its_rating_and_effect():
    harried = condition("Vex", "hindered", 2), condition("Vex", "prone")
    assert play.status("Vex", *harried).effects == [
        "Hindered 2: +2 DN to all tests, until their turn ends",
        "Prone: -2 Defence in melee, +1 Defence at range",
    ]


def test_players_learn_nothing_of_ruin(campaign):
    campaign.edit("Ork", {"personal_ruin": 1})
    for action in (
        do("new_session"),
        do("ruin", change=2),
        do("ruin", "Ork", change=1),
        do("test", "Ork", {"pool": 1, "wrath": 6, "reroll": "yes"}, pool=2, dn=9),
        do("hit", "Ork", {"use_determination": "yes"}, damage=19),
        do("ruin", change=-1),
        do("hit", ["Vex", "Ork"], damage=19),
    ):
        campaign.play(action)
    vex = campaign.seat(campaign.seats().players["Vex"])
    seen = vex.status().model_dump_json()
    seen += " ".join(entry.model_dump_json(exclude={"id"}) for entry in vex.log())
    assert not re.search(r"Ruin|change|\"ruin\":[1-9]", seen)
    assert "ruin" not in vex.status().table


@pytest.mark.parametrize(
    ("before", "action"),
    [
        ([], do("wrath", "Vex", change=50)),
        ([condition("Vex", "on_fire")], do("condition", "Vex", remove="on_fire")),
        ([condition("Vex", "exhausted")], do("condition", "Vex", remove="exhausted")),
        ([condition("Vex", "bleeding")], do("resist", "Vex", condition="bleeding", pool=30)),
        ([do("set", "Vex", wounds=4), do("start_fight")], do("regroup", "Vex", by="Vex")),
        ([do("set", "Vex", wounds=4)], do("turn", "Vex")),
        ([], condition("Vex", "cover", 2)),
        ([], do("resupply", "Vex")),
        ([], do("grant", "Vex", name="Luck", effect="+9 dice")),
        ([], do("full_defence", "Vex", pool=30)),
        ([], do("test", "Vex", pool=30, dn=1)),
        ([], do("interact", "Ork", by="Vex", pool=30, dn=1, condition="hindered")),
        ([condition("Vex", "fear")], do("rally", "Vex", by="Vex", pool=30, dn=1)),
        ([], do("attack", "Vex", by="Vex", pool=30, damage=0)),
        ([], do("fear", "Ork", dn=9)),
        (
            [do("grant", "Ork", name="Luck", effect="+2 damage")],
            do("hit", "Vex", by="Ork", damage=9),
        ),
    ],
)
def test_a_player_cannot_help_themselves_without_the_gm(campaign, before, action):
    campaign.edit("Vex", {"medicae": 5, "regenerates": 1})
    for each in before:
        campaign.play(each)
    status = campaign.status()
    with pytest.raises(woundbook.Forbidden):
        campaign.seat(campaign.seats().players["Vex"]).play(action)
    assert campaign.status() == status


def test_a_player_may_stand_up_and_regroup_out_of_a_fight(campaign):
    campaign.edit("Vex", {"medicae": 5})
    campaign.play(do("set", "Vex", wounds=4))
    vex = campaign.seat(campaign.seats().players["Vex"])
    for action in (condition("Vex", "prone"), do("condition", "Vex", remove="prone")):
        vex.play(action)
    vex.play(do("regroup", "Vex", by="Vex"))
    assert vex.status().characters["Vex"].effects == ["Acts freely"]


@pytest.mark.parametrize(
    ("action", "words"),
    [
        (do("attack", "Ork", by="Vex", weapon="sword", range="short"), "sword is a melee weapon"),
        (do("attack", "Ork", by="Vex", weapon="axe", aim=True), "axe is a melee weapon"),
        (do("medicae", "Vex", by="Vex"), "no Medicae pool"),
        (do("resist", "Vex", condition="bleeding"), "not bleeding"),
    ],
)
def test_what_cannot_work_is_refused_with_the_reason(campaign, action, words):
    weapons = "sword: S+5, pool 4; axe: 9 / Range melee, pool 4"
    campaign.edit("Vex", {"strength": 3, "weapons": weapons})
    with pytest.raises(woundbook.Refused, match=words):
        campaign.play(action)


def test_aim_is_not_offered_to_the_dying_and_a_thrown_weapon_has_a_range():
    seated = table_after(table(Vex={"weapons": "knife: S+2 / Range 12 [T], pool 4"}), DYING)
    vex = seated.find("Vex")
    assert "cannot aim" in Attack.why_not(seated, Chosen((), vex, {"aim": True}))
    assert not Attack.why_not(seated, Chosen((), vex, {"weapon": "knife", "range": "short"}))


def test_a_test_is_summed_up_as_passed_or_failed():
    def summary(faces):
        return play(do("test", "Vex", {"pool": faces, "wrath": 2}, pool=3, dn=2)).log[-1].summary

    assert (summary("4 4"), summary("1 1")) == ("Vex passes the test.", "Vex fails the test.")


def test_a_critical_asks_for_tens_first_and_tells_the_table_what_else_happens():
    hit = do("hit", "Ork", damage=1, critical=True)
    assert "tens first" in first_question(play, hit).text
    assert "Ork loses a limb" in play(hit | {"answers": {"critical": "6 6"}}).log[-1].summary


def test_a_card_counts_traumatic_injuries_and_says_what_is_still_due():
    injured = do("set", "Vex", traumatic_injuries=["arm", "eye"])
    seated = table_after(play, injured, condition("Vex", "on_fire"), condition("Vex", "prone"))
    view = view_of(seated, seated.find("Vex"))
    assert view.tags == ("Traumatic 2", "On fire", "Prone")
    assert view.due == ("On fire: d3 Mortal Wounds each turn",)
