"""One action's figures, and each meter's mean by round, against plain enumeration."""

from collections import defaultdict
from xml.etree import ElementTree

import pytest

import woundbook
from tests.helpers import do
from tests.odds.scenes import scenario
from woundbook.core.table import DOWN, TABLE
from woundbook.core.view import Bar
from woundbook.odds.budget import Budget
from woundbook.odds.charts import draw
from woundbook.odds.outcomes import tables_after
from woundbook.odds.tree import explore
from woundbook.scenario.script import read_script

GAME = "wrath-and-glory"
ORK = {"kind": "threat", "resilience": 6, "max_wounds": 3, "max_shock": 2, "defence": 2}
KIT = {"tier": 1, "toughness": 2, "willpower": 1, "initiative": 2}
PLAIN = {"critical_table": False}


def once(action, **characters):
    made = scenario(GAME, characters or {"Ork": ORK}, action=action) | {"options": PLAIN}
    return woundbook.forecast(made)


def test_one_hit_gives_the_distribution_and_mean_of_each_meter():
    # One extra die adds 0, 1 or 2, and all that passes Resilience 6 is Wounds.
    ork = once(do("hit", "Ork", damage=8, ed=1)).action.characters["Ork"]
    assert ork.meters["Wounds"].distribution == pytest.approx({2: 1 / 2, 3: 1 / 3, 4: 1 / 6})
    assert ork.meters["Wounds"].mean == pytest.approx(8 / 3)
    assert ork.meters["Shock"].distribution == pytest.approx({0: 1})
    assert ork.outlook.dead == pytest.approx(1 / 6)


def test_one_attack_gives_the_chance_to_hit_and_of_a_critical():
    # Two dice miss DN 2 with no Icon (9 in 36) or one (12). A 6 on the Wrath Die always hits.
    chances = once(do("attack", "Ork", pool=2, damage=7)).action.chances
    assert chances == pytest.approx({"hit": 15 / 36, "critical": 1 / 6})


def test_a_change_is_from_where_the_meter_stood_and_may_be_negative():
    mob = ORK | {"mob": 5}
    made = scenario(GAME, {"Mob": mob}, [do("hit", "Mob", mortal=1)])
    made["forecast"] = {"action": do("hit", "Mob", damage=20, members=2)}
    members = woundbook.forecast(made).action.characters["Mob"].meters["Members"]
    assert members.distribution == {-2: 1}


def test_an_action_that_the_rules_forbid_is_refused_with_their_reason():
    made = scenario(GAME, {"Ork": ORK}, [do("hit", "Ork", mortal=9)], action=do("turn", "Ork"))
    with pytest.raises(woundbook.Refused, match="forecast: action: Ork is dead"):
        woundbook.forecast(made)


def plain_means(made):
    """Each meter's mean after the last round, following whole tables with nothing lumped."""
    script, asked = read_script(made), made["forecast"]
    start, rules = script.table, script.table.ruleset
    tables = {tuple(start.states.values()): (start, 1.0)}
    for action in map(rules.read_action, asked["repeat"] * asked["rounds"]):
        before, tables = tables.values(), {}
        for table, chance in before:
            down = any(table.states[who].outlook in DOWN for who in table.characters)
            program = (
                () if down and asked["stop_when_down"] else explore(table, action, Budget())[0]
            )
            for end, share in tables_after(table, program, Budget()):
                key = tuple(end.states.values())
                tables[key] = end, tables.get(key, (end, 0))[1] + chance * share
    means = defaultdict(float)
    for table, chance in tables.values():
        for who, each in table.characters.items():
            for meter in rules.view(each.sheet, table.states[who], table.states[TABLE]).meters:
                value = min(meter.value, meter.maximum) if isinstance(meter, Bar) else meter.value
                means[each.name, meter.label] += chance * value
    return means


@pytest.mark.parametrize("stop", [False, True])
@pytest.mark.parametrize(
    ("game", "characters", "repeat"),
    [
        (
            GAME,
            {"Kit": KIT, "Ork": ORK},
            [do("hit", "Kit", damage=5, ed=1), do("hit", "Ork", damage=6, ed=1)],
        ),
        (GAME, {"Kit": KIT}, [do("hit", "Kit", damage=6, ed=1), do("heal", "Kit", wounds=1)]),
        ("mannerism", {"Ila": {}}, [do("wound", "Ila", level=2), do("wound", "Ila", level=1)]),
        ("foresight", {"Amy": {"endurance": 9, "willpower": 9}}, [do("hit", "Amy", dc=4, qr=3)]),
    ],
)
def test_each_meters_mean_is_that_of_a_plain_enumeration(game, characters, repeat, stop):
    asked = {"rounds": 3, "repeat": repeat, "stop_when_down": stop}
    made = scenario(game, characters, mean_meters=True, **asked)
    reply = woundbook.forecast(made).characters
    means = {(n, m): each[-1] for n in reply for m, each in reply[n].mean_meters.items()}
    assert means == pytest.approx(plain_means(made))
    without = woundbook.forecast(scenario(game, characters, **asked)).characters
    assert [each.rounds for each in reply.values()] == [each.rounds for each in without.values()]


def test_the_figures_can_be_swept():
    blow = do("hit", "Ork", damage=7)
    made = scenario(GAME, {"Ork": ORK}, action=blow, rounds=2, repeat=[blow], mean_meters=True)
    rows = woundbook.sweep(made, {"damage": [7, 8, 12]}).rows
    assert [row["action.Ork.mean_wounds"] for row in rows] == [1, 2, 6]
    assert [row["Ork.mean_wounds"] for row in rows] == [2, 3, 3]


def test_a_chart_shows_the_figures_and_carries_its_inputs():
    svg = draw(once(do("hit", "Ork", damage=8, ed=1)), "svg")
    words = " ".join(text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text"))
    for expected in ("Wounds, mean +2.67", "damage 8", "Resilience 6", "no critical table"):
        assert expected in words
