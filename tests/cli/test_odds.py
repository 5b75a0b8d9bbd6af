"""What `woundbook odds` prints for one action, for meters and for sweeps."""

import json

import pytest

SWEEP = "odds hit vex --mortal 1 --rounds 2 --vary mortal=1..5"


def test_one_action_is_shown_with_its_distribution(cli, campaign):
    out = cli("odds attack vex --pool 2 --mortal 2 --once")
    assert "Hit: 13.9%" in out
    assert "Vex: change in Wounds, mean +" in out
    action = json.loads(cli("odds hit vex --mortal 2 --once --json"))["action"]
    assert action["characters"]["Vex"]["meters"]["Wounds"] == {"mean": 2, "distribution": {"2": 1}}


def test_each_meters_mean_is_shown_by_round(cli, campaign):
    out = " ".join(cli("odds hit vex --mortal 3 --rounds 3 --mean-meters").split())
    assert "mean Wounds mean Shock 1 3.00 0.00 2 6.00 0.00 3 8.00 0.00" in out


def test_a_figure_narrows_a_sweep_of_one_thing(cli, campaign):
    assert "Vex.down" in cli(SWEEP)
    assert cli(f"{SWEEP} --figure dead").split()[:3] == ["mortal", "Vex.dead", "1"]


def test_the_nearest_values_are_named(cli, campaign):
    out = cli(f"{SWEEP} --nearest mean_rounds_to_down=4.8")
    assert out.startswith("Nearest to Vex.mean_rounds_to_down 4.8: mortal=2 gives 5.")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{SWEEP} --nearest 0.5", "should be like Vex.down=0.5"),
        (f"{SWEEP} --nearest down=half", "such as 0.5 or 50%"),
        (f"{SWEEP} --nearest down=nan", "from 0 to 1"),
        (f"{SWEEP} --nearest dwon=0.5", "unknown figure"),
        ("odds hit vex 9 --nearest down=0.5", "give --vary too"),
        ("odds hit vex 9 --once --rounds 2", "--once is for one action"),
        ("odds hit vex 9 --vary vex.copies=1..2", "is for a forecast of a whole fight"),
    ],
)
def test_a_bad_line_is_explained(line, words, cli, campaign):
    assert words in cli.fails(2, line)
