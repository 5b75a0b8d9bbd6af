"""F20: parrying and dodging."""

import pytest

from tests.helpers import do
from tests.rules.foresight.table import attack, duel

# A face for each QR, from 1 to 10, at a Success Chance of 50.
FACES = (5, 12, 25, 50, 51, 60)
LEVELS = {None: 0, 1: 4, 2: 3, 3: 2, 4: 1}
TABLE = (
    (None, 4, 3, 2, 1, 1),
    (None, None, 4, 3, 2, 1),
    (None, None, None, 4, 3, 2),
    (None, None, None, None, 4, 3),
)
PERFECT = {"attack": 1, "defence": 1}


@pytest.mark.parametrize("row", range(4))
def test_f20_the_defence_moves_the_qr_or_blocks(row):
    for face, landed in zip(FACES, TABLE[row], strict=True):
        report = duel(attack("rapier", {"attack": FACES[row], "defence": face}, score=10, pm=0))
        assert report.characters["Bo"].level == LEVELS[landed]
        assert report.log[-1].result == {"success_chance": 50, "qr": row + 1, "hit": bool(landed)}


def test_f20_the_step_shows_both_ratings():
    told = duel.told(attack("rapier", {"attack": 7, "defence": 25}))
    assert "Attack QR1 against defence QR3 = QR3" in told


def test_f20_a_sheets_defence_serves_only_in_melee():
    assert duel.result(attack("pistol", PERFECT))["hit"]
    assert not duel.result(attack("pistol", PERFECT, type="melee"))["hit"]
    assert duel.result(attack("rapier", PERFECT, who="Cy"))["hit"]


def test_f20_an_actions_defence_serves_against_anything_and_0_is_none():
    assert not duel.result(attack("pistol", PERFECT, who="Cy", defence=10))["hit"]
    assert "Defence for" not in duel.told(attack("rapier", PERFECT, defence=0))


@pytest.mark.parametrize("state", [{"pain": "stunned"}, {"level": 6}])
def test_f20_the_stunned_and_the_unconscious_never_defend(state):
    actions = do("set", "Bo", **state), attack("rapier", PERFECT, defence=20)
    assert duel.result(*actions)["hit"]
    assert "cannot defend" in duel.told(*actions)


def test_f20_it_is_a_physical_task_at_the_base_ease():
    tired = do("set", "Bo", level=1, exhaustion={"fatigue": 2})
    told = duel.told(tired, attack("rapier", PERFECT, ease=9, defence_modifier=2))
    assert "Defence for Bo (SC 40)" in told


def test_f20_a_miss_needs_no_defence():
    assert "Defence for" not in duel.told(attack("rapier", {"attack": 99}))


@pytest.mark.parametrize(
    ("line", "parried"),
    [
        ("6 I, melee", True),
        ("6 M/P, ranged", False),
        ("6 M", True),
        ("6 B", False),
        ("6 stun", False),
        ("6 stun, melee", True),
    ],
)
def test_f20_the_line_says_whether_it_is_melee_whatever_its_damage(line, parried):
    assert duel.result(attack(f"{line}, score 10", PERFECT))["hit"] != parried


def test_f20_an_action_may_say_how_the_weapon_is_used():
    assert duel.result(attack("rapier", PERFECT, melee=False))["hit"]
    assert not duel.result(attack("pistol", PERFECT, melee=True))["hit"]
    assert duel.result(attack("6 I, ranged, score 10", PERFECT, type="melee"))["hit"]
