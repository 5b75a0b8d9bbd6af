"""Auras, what criticals add, bodyguards and powers that last (W57)."""

import pytest

from tests.helpers import do
from tests.rules.wrath_and_glory.table import BRUTE, DOC, NO, asks, attack, dice_of, dn_of, skirmish
from woundbook import Campaign

SHOT = attack("gun", "Ada", by="Brute")


def with_chief(effect, **others):
    return skirmish(Chief=BRUTE | {"abilities": {"Gift": effect}}, **others)


def test_w57_an_aura_reaches_the_others_while_its_holder_stands_and_has_it_on():
    scene, off = with_chief("+2 dice, aura allies"), do("aura", "Chief", off=True)
    assert (dice_of(scene, SHOT), dice_of(scene, off, do("aura", "Chief"), SHOT)) == (5, 5)
    assert dice_of(scene, SHOT | {"by": "Chief"}) == dice_of(scene, attack("gun")) == 3
    assert dice_of(scene, off, SHOT) == dice_of(scene, do("set", "Chief", dead=True), SHOT) == 3
    scene.refuses("W57", do("aura", "Brute"))


def test_w57_copies_of_an_aura_count_once_and_a_keyword_limits_it():
    copy = {"abilities": {"Gift": "+2 dice, aura allies"}}
    assert dice_of(with_chief("+2 dice, aura allies", Grots=copy), SHOT) == 5
    assert dice_of(with_chief("+2 dice, aura allies ORK"), SHOT) == 3


def test_w57_a_foes_aura_is_its_holders_secret():
    scene = with_chief("-1 dice, -1 defence, -1 resilience, -1 determination, -1 DN, aura foes")
    hit = do("hit", "Ada", damage=9)
    for action in (attack("gun", "Grots"), SHOT, hit):
        steps = [step for step in scene(action).log[-1].steps if "Gift" in step.text]
        assert steps
        assert all("Chief" in step.numbers for step in steps)
    assert dn_of(scene, SHOT) == 2


def test_w57_resolve():
    scene = skirmish(Ada={"abilities": {"Gift": "+2 resolve, +1 resolve DN"}})
    fear = do("fear", "Ada", dn=3)
    assert (dice_of(scene, fear), dn_of(scene, fear)) == (4, 4)


def test_w57_what_a_critical_adds():
    effect = "+2 mortal on a critical, +1 ruin on a critical, +1 glory on a critical"
    scene = with_chief(f"{effect}, inflict bleeding on a critical")
    hit = do("hit", "Ada", NO | {"critical": "3 1"}, by="Chief", damage=9)
    report = scene(hit | {"critical": True})
    ada = report.characters["Ada"]
    assert (ada.wounds, ada.conditions, report.table["ruin"]) == (5, ["bleeding"], 2)
    assert (scene.status("Ada", hit).wounds, scene(hit).table["ruin"]) == (1, 1)


def test_w57_once_a_fight_and_after_a_shift():
    scene = with_chief("+1 dice, once a fight")
    shot = SHOT | {"by": "Chief", "using": ["Gift"]}
    scene.refuses("W57", shot, shot)
    assert dice_of(scene, shot, do("respite"), shot) == 4
    scene, hit = with_chief("+2 damage, after a shift"), do("hit", "Brute", by="Chief", damage=8)
    shifted = hit | {"shifts": 1, "answers": {"ed": 1}}
    assert (scene.status("Brute", hit).wounds, scene.status("Brute", shifted).wounds) == (1, 3)


GUARDED = attack("gun", answers={"bodyguard": "yes", "pool": "4 1", "wrath": 4, "ed": 1})


def test_w57_a_bodyguard_takes_one_attack_a_round_and_pays_for_it():
    scene = with_chief("bodyguard, costs 1 ruin")
    report = scene(GUARDED)
    assert [report.characters[name].wounds for name in ("Brute", "Chief")] == [0, 2]
    assert report.table["ruin"] == 0
    ruin, turn = do("ruin", change=1), do("turn", "Chief")
    assert asks(scene, GUARDED, ruin, turn, attack("gun")) == "bodyguard no"
    for before in ([GUARDED, ruin], [GUARDED, turn], [do("set", "Chief", dead=True)]):
        assert asks(scene, *before, attack("gun")) == "pool 2d6"


@pytest.mark.parametrize(
    ("effect", "action"),
    [
        ("bodyguard PSYKER", attack("gun")),
        ("bodyguard, melee", attack("gun")),
        ("bodyguard", attack("bomb")),
        ("bodyguard", attack("gun", ["Brute", "Grots"])),
        ("bodyguard", SHOT),
    ],
)
def test_w57_when_no_bodyguard_is_asked(effect, action):
    assert asks(with_chief(effect), action) == "pool 2d6"


WARDED = skirmish(Doc=DOC | {"psychic_mastery": 1, "abilities": {"Ward": "power DN 2, +2 defence"}})
WARD = do("invoke", "Ada", {"pool": "4 4 1 1", "wrath": 2}, by="Doc")


@pytest.mark.parametrize(
    ("then", "defence"),
    [
        (do("hit", "Doc", mortal=1), 5),
        (do("hit", "Doc", mortal=6), 3),
        (do("hit", "Doc", mortal=60), 3),
        (do("set", "Doc", wounds=6), 3),
    ],
)
def test_w57_a_power_lasts_until_its_psyker_falls(then, defence):
    assert WARDED.status("Ada", WARD, then).defence == defence


@pytest.mark.parametrize(
    ("edit", "defence"),
    [
        (lambda campaign: campaign.edit("Doc", {"armour": 1}), 5),
        (lambda campaign: campaign.edit("Doc", {"max_wounds": 1}), 3),
        (lambda campaign: campaign.remove("Doc"), 3),
    ],
)
def test_w57_a_power_ends_with_a_psyker_whom_an_edit_fells_or_removes(tmp_path, edit, defence):
    scenario = WARDED.scenario(WARD, do("hit", "Doc", mortal=2))
    with Campaign.create_from(tmp_path / "a.woundbook", scenario) as campaign:
        edit(campaign)
        assert campaign.status().characters["Ada"].defence == defence
        campaign.undo()
        assert campaign.status().characters["Ada"].granted == ["Ward"]


def test_w57_a_power_can_fail_and_needs_a_psyker_who_stands():
    assert WARDED.status("Ada", WARD | {"answers": {"pool": "0 icons", "wrath": 2}}).granted == []
    WARDED.refuses("W57", do("set", "Doc", wounds=6), WARD)
    WARDED.refuses("W57", WARD | {"by": "Ada"})


def test_w57_a_terrified_bodyguard_flees_and_guards_nobody():
    terror = do("condition", "Chief", add="terror")
    assert asks(with_chief("bodyguard"), terror, attack("gun")) == "pool 2d6"


def test_without_the_full_rules_a_turn_names_what_it_would_have_brought():
    scene, turn = with_chief("each turn: +1 ruin"), do("turn", "Chief")
    assert "Left to the GM from the abilities of Chief: Gift" in scene.told(turn, full_rules=False)
    assert scene(turn, full_rules=False).table["ruin"] == 1
