"""F19: weapons, and the roll to hit."""

import pytest

import woundbook
from tests.helpers import Scene, do
from tests.rules.foresight.table import amy, attack, duel
from tests.rules.tables import table_after
from woundbook.rulesets.foresight import RULESET, Attack, Sheet
from woundbook.rulesets.foresight.weapons import Weapon, read_weapon


def sheet(weapons):
    return Sheet.parse({"endurance": 9, "willpower": 9, "weapons": weapons})


@pytest.mark.parametrize(("face", "qr", "level"), [(5, 1, 4), (12, 2, 3), (25, 3, 2), (50, 4, 1)])
def test_f19_a_success_is_a_hit_at_the_qr_rolled(face, qr, level):
    report = duel(attack("pistol", {"attack": face}))
    assert report.log[-1].result == {"success_chance": 50, "qr": qr, "hit": True}
    assert report.characters["Bo"].level == level


@pytest.mark.parametrize(("face", "qr"), [(51, 7), (60, 10)])
def test_f19_a_failure_does_nothing(face, qr):
    report = duel(attack("pistol", {"attack": face}))
    assert report.log[-1].result == {"success_chance": 50, "qr": qr, "hit": False}
    assert report.characters["Bo"].outlook == "well"


def test_f19_the_ease_takes_the_pm_the_modifier_wounds_and_all_of_fatigue():
    tired = amy(level=1, exhaustion={"fatigue": 2})
    lunge = attack("rapier", {"attack": 99}, ease=8, modifier=-2)
    assert duel.result(tired, lunge)["success_chance"] == 12 * (8 + 1 - 2 - 3)
    assert "PM +1, modifier -2, wounds and fatigue -3 = -4" in duel.told(tired, lunge)
    assert duel.result(attack("pistol", {"attack": 99}), base_ease=3)["success_chance"] == 30


@pytest.mark.parametrize("state", [{"pain": "stunned"}, {"level": 6}])
def test_f19_the_stunned_and_the_unconscious_cannot_attack(state):
    duel.refuses("F19", amy(**state), attack("pistol", {}))


def test_f19_piercing_and_stun_come_from_the_weapon():
    assert duel.status("Bo", attack("rapier", {"attack": 1}, defence=0)).level == 4
    assert duel.status("Bo", attack("stunner", {"attack": 45})).pain == "stunned"


def test_f19_each_field_overrides_the_weapons_even_with_nothing():
    def bo(weapon, **fields):
        return duel.status("Bo", attack(weapon, {"attack": 1}, defence=0, **fields))

    assert bo("rapier", piercing=0).level == 3
    assert bo("rapier", dc=2).level == 1
    assert bo("pistol", type="melee").level == 3
    assert bo("stunner", stun=False).pain == "none"
    assert duel.result(attack("rapier", {"attack": 99}, pm=0, score=7))["success_chance"] == 35


def test_f19_a_weapon_may_be_a_line_the_start_of_a_name_or_bare_numbers():
    for action in (
        attack("8 I, score 10", {"attack": 12}),
        attack("PIS", {"attack": 12}),
        attack(None, {"attack": 12}, dc=8, score=10),
    ):
        assert duel.status("Bo", action).level == 3


def test_f19_what_is_missing_is_named():
    duel.rejects("the weapon has no score", attack("cannon", {}))
    duel.rejects("name a weapon.*rapier, pistol", attack(None, {}))
    duel.rejects("did you mean rapier", attack("rapeir", {}))
    duel.rejects("weapon: .*M, I or B", attack("8", {}))
    duel.rejects("say who does it", do("attack", "Bo", weapon="8 I, score 9"))


def test_f19_a_limb_is_hit_more_gently_with_accumulation():
    shot = attack("pistol", {"attack": 25}, location="arm")
    assert duel.status("Bo", shot, shot, accumulation=True).level == 2


@pytest.mark.parametrize(
    ("line", "weapon"),
    [
        ("5 M/P2, score 14, PM 1", Weapon(5, "melee", 2, False, 14, 1)),
        ("5m/p pm:\u22121 / Score: 14", Weapon(5, "melee", 1, False, 14, -1)),
        ("6 B stun, score 9", Weapon(6, "beam", 0, True, 9)),
        ("DC 8 impact / PM +2", Weapon(8, pm=2)),
        ("8 I/P0", Weapon(8)),
        ("6 I, melee, score 14", Weapon(6, score=14, melee=True)),
        ("6 melee Ranged", Weapon(6, "melee", melee=False)),
        ("6 stun", Weapon(6, None, stun=True)),
        ("6, melee, stun", Weapon(6, None, stun=True, melee=True)),
    ],
)
def test_f19_a_line_is_read_as_people_write_it(line, weapon):
    assert read_weapon(line) == weapon == read_weapon(str(weapon))


@pytest.mark.parametrize(
    "line",
    [
        "8",
        "8 X",
        "8.5 I",
        "8 I 12",
        "8 I, score 9, score 10",
        "8 I, score -1",
        "8 I, burst",
        "8, melee",
        "8 I, melee, ranged",
        "8 stunner",
    ],
)
def test_f19_a_line_that_is_not_wholly_understood_is_refused(line):
    with pytest.raises(woundbook.InvalidInput, match="weapons: gun: "):
        sheet({"gun": line})


@pytest.mark.parametrize("separator", ["; ", ", ", "\n"])
def test_f19_two_weapons_never_become_one(separator):
    weapons = sheet(f"gun: 8 I, score 12{separator}knife: 3 M, PM 1").weapons
    assert weapons == {"gun": "8 I, score 12", "knife": "3 M, PM 1"}


def test_f19_a_fight_takes_the_highest_damage_class_that_has_a_score():
    armed = sheet("knife: 3 M, score 9; rifle: 8 I, score 5; cannon: 20 I; axe: 8 M, score 15")
    attacks = RULESET.attacks(armed)
    assert list(attacks) == ["rifle", "axe", "knife"]
    assert attacks["rifle"] == {"do": "attack", "weapon": "rifle"}


def test_f19_the_odds_are_the_share_of_faces_that_wound():
    shot = {"do": "attack", "who": "Bo", "by": "Amy", "weapon": "pistol", "dc": 10}
    odds = woundbook.forecast(duel.scenario() | {"forecast": {"repeat": [shot], "rounds": 1}})
    # Only QR1, which is 5 faces, deals the 5 levels that put Bo down.
    assert odds.characters["Bo"].rounds[0].down == pytest.approx(0.05)


def test_f19_a_form_and_a_forecast_state_the_weapons_numbers():
    table = table_after(duel)
    form = Attack.form_for(table, {"by": "amy", "who": "Bo", "weapon": "rapier"})
    assert (form.present["dc"], form.present["score"], form.present["defence"]) == (8, 12, 10)
    assert "score" in Attack.form_for(table, {"by": "Amy", "weapon": "cannon"}).first
    assert Attack.form_for(table, {"by": "nobody", "weapon": 7}).present == {"ease": 5}
    assert Attack(who="Bo", by="Amy", weapon="rapier").assumptions(table) == [
        "Amy attacks Bo with rapier (8 M/P1, score 12, PM 1) at ease 6, "
        "against defence 10 at ease 5, before wounds and fatigue."
    ]


@pytest.mark.parametrize(("protection", "pain"), [("M9 I5 B9", "stunned"), ("I6", "none")])
def test_f19_stun_with_no_type_meets_impact_protection_and_deals_no_levels(protection, pain):
    scene = Scene(
        "foresight",
        Amy=duel.characters["Cy"],
        Bo={**duel.characters["Cy"], "protection": protection},
    )
    bo = scene.status("Bo", attack("6 stun, score 10", {"attack": 1}))
    assert (bo.level, bo.pain) == (0, pain)
    cy = duel.status("Cy", attack("20 stun, score 10", {"attack": 1}, who="Cy"))
    assert (cy.level, cy.pain) == (0, "stunned")


def test_f19_a_list_of_weapons_keeps_each_ones_use():
    weapons = sheet("mace: 6 I, melee, bow: 6 M/P, ranged, taser: 6 stun").weapons
    assert weapons == {"mace": "6 I, melee", "bow": "6 M/P, ranged", "taser": "6 stun"}


def test_a_weapon_with_no_score_is_warned_of_and_the_sheets_example_needs_no_warning():
    (warning,) = sheet("cannon: 20 I; knife: 3 M, score 9").warnings()
    assert "cannon has no score" in warning
    assert "20 I, score 12" in warning
    example = sheet(Sheet.model_fields["weapons"].description.split("`")[1])
    assert not example.warnings()
    assert read_weapon(example.weapons["mace"]).is_melee
