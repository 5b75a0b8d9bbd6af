"""The engine against plain replay, which has none of its stages, lumping, groups or arrays."""

from collections import Counter
from itertools import product

import pytest

import woundbook
from tests.helpers import GAMES, assert_holds, do
from tests.odds import random_forecasts
from tests.odds.naive import Naive
from tests.odds.scenes import AMY, FRAIL, attack, either, fight, scenario
from woundbook.core.dice import Lookup, Pool, d
from woundbook.odds.chains import best, going_down, operator

NO_TABLE = {"critical_table": False}
PAIR = {"A": FRAIL, "B": FRAIL | {"determination": 0, "max_shock": "none"}}
GLORY = [do("glory", change=2)]
# For a mean, plain replay follows every amount of these, unless they are at their limits or spent.
SETTLED = [do("glory", change=6), do("ruin", change=4), do("wrath", "A", change=-2)]


def jab(who, by=None, **more):
    return do("attack", who, pool=2, damage=2, **({"by": by} if by else {}), **more)


def wounds(who, *levels):
    return either(*(do("wound", who, level=level) for level in levels))


def boxes(*repeat, rounds=3, tracks=3, **more):
    cast = {"A": {"manners": {"force": 1}}, "B": {}}
    options = {"tracks": tracks}
    return scenario("mannerism", cast, options=options, rounds=rounds, repeat=list(repeat), **more)


def levels(*repeat, rounds=3, **more):
    return scenario("foresight", {"A": AMY, "B": AMY}, rounds=rounds, repeat=list(repeat), **more)


def able(sheet, *effects):
    return sheet | {"abilities": {f"Ability {n}": each for n, each in enumerate(effects)}}


def skirmish(cast, *repeat, rounds=2, **more):
    return fight(cast, *repeat, options=NO_TABLE, rounds=rounds, **more)


HARDY = PAIR["B"] | {"resolve": 1}
FOE = HARDY | {"kind": "threat", "threat_class": "troop"}
ARMED = HARDY | {"ammo": 1, "weapons": {"gun": "3 / Range 6-12-18 / Salvo 1, pool 1"}}
WITH_OPTIONS = {
    "a trick that lasts until its giver's turn": skirmish(
        {"A": HARDY, "B": FOE},
        either(do("interact", "A", by="B", pool=1, dn=1, condition="vulnerable"), do("turn", "B")),
        do("end_turn", "A"),
        do("attack", "A", by="B", pool=1, damage=4, modifier=1),
        actions=[do("condition", "A", add="cover")],
    ),
    "pinning, and running dry": skirmish(
        {"A": ARMED, "B": FOE},
        either(do("pin", "B", by="A", weapon="gun"), do("turn", "A"), do("resupply", "A")),
        do("attack", "A", by="B", pool=2, damage=4, range="short"),
        do("attack", "B", by="A", weapon="gun", full_auto=True),
        rounds=1,
    ),
    "an aura that falls with its holder": skirmish(
        {"A": HARDY, "B": FOE, "C": able(FOE, "+1 dice, aura allies")},
        either(do("hit", "C", mortal=3), do("aura", "C", off=True), {}),
        do("attack", "A", by="B", pool=1, damage=3),
    ),
    "a bodyguard who explodes": skirmish(
        {"A": HARDY, "B": FOE, "C": able(FOE, "bodyguard", "on death: blast 4")},
        do("attack", "B", {"bodyguard": "yes"}, by="A", pool=1, damage=5),
        do("death_strike", "A", by="C"),
        do("attack", "A", by="B", pool=1, damage=3),
    ),
    "a battlecry, and rallying from it": skirmish(
        {"A": HARDY, "B": able(FOE, "battlecry: fear 1"), "C": HARDY},
        either(do("battlecry", "A", by="B"), do("fear", "A", dn=1)),
        either(do("rally", "A", by="C", pool=1, dn=1), do("full_defence", "A", pool=1)),
        do("attack", "B", by="A", pool=1, damage=5),
        rounds=1,
    ),
    "a power that ends with its psyker": skirmish(
        {"A": HARDY, "B": able(HARDY, "power DN 1, pool 1, +2 resilience")},
        do("invoke", "A", by="B"),
        either(do("hit", "B", mortal=3), {}),
        do("hit", "A", damage=4),
    ),
    "healing that was granted beforehand": skirmish(
        {"A": HARDY},
        either(do("hit", "A", mortal=4), do("hit", "A", mortal=3)),
        do("turn", "A"),
        actions=[do("grant", "A", name="Mending", effect="each turn: regain 1 wound")],
    ),
    "a grant that lapses": skirmish(
        {"A": HARDY},
        either(do("grant", "A", name="Ward", effect="+1 resilience", turns=1), {}),
        do("hit", "A", damage=4),
        do("end_turn", "A"),
    ),
}

FORECASTS = {
    **WITH_OPTIONS,
    "a duel that nobody stops": fight(
        PAIR, jab("B", "A"), jab("A", "B"), options=NO_TABLE, rounds=2
    ),
    "a duel to the end": fight(
        PAIR, jab("B", "A"), jab("A", "B"), options=NO_TABLE, actions=SETTLED, rounds=1
    ),
    "a medic and a patient": fight(
        PAIR, jab("A"), jab("B"), do("medicae", "A", by="B"), options=NO_TABLE, rounds=2
    ),
    "a mob": fight(
        {"A": FRAIL, "B": FRAIL | {"mob": 4}},
        jab("B", "A"),
        do("attack", "A", by="B", pool=1, damage=2),
        options=NO_TABLE,
        rounds=2,
    ),
    "a mob to the end": fight(
        {"A": FRAIL, "B": FRAIL | {"mob": 3, "kind": "threat"}},
        jab("B", "A"),
        do("attack", "A", by="B", pool=1, damage=2),
        options=NO_TABLE,
        actions=SETTLED,
        rounds=1,
    ),
    "one answer for two targets": fight(
        PAIR, do("hit", ["A", "B"], {"use_determination": "no"}, damage=2, ed=1)
    ),
    "fire from a critical": fight(
        {"A": FRAIL}, do("hit", "A", damage=1, critical=True), do("turn", "A"), rounds=1
    ),
    "Glory that one attack takes from another": fight(
        {"A": FRAIL | {"determination": 0}, "B": FRAIL | {"kind": "threat", "max_wounds": 9}},
        either(do("hit", "B", {"glory": 2}, critical=True), {}),
        do("hit", "A", {"glory": 1}, critical=True),
        actions=GLORY,
        rounds=1,
    ),
    "Glory spent at will": fight(
        {"A": FRAIL, "B": FRAIL | {"kind": "threat", "max_wounds": 5}},
        do("hit", "B", by="A", critical=True),
        do("hit", "A", by="B", damage=4),
        actions=GLORY,
        rounds=2,
    ),
    "a stop in another group": fight(
        PAIR, jab("A"), jab("B"), options=NO_TABLE, stop_when_down=True, rounds=4
    ),
    "a choice that depends on how near another is to stopping it": fight(
        {"A": FRAIL, "B": FRAIL | {"max_wounds": 1}},
        either(do("hit", "A", damage=3), do("hit", "A", damage=5), do("hit", "A", shock=1)),
        either(do("hit", "B", mortal=1), {}),
        stop_when_down=True,
        rounds=4,
    ),
    "a bystander to a stop, while Glory is spent": fight(
        {"A": FRAIL | {"determination": 0}, "B": FRAIL},
        either(do("hit", "A", {"glory": 1}, critical=True), {}),
        actions=GLORY,
        stop_when_down=True,
        rounds=2,
    ),
    "someone down at the start": fight(
        PAIR, jab("A", "B"), actions=[do("set", "B", wounds=3)], options=NO_TABLE
    ),
    "downtime and armour": boxes(
        wounds("A", 2, 4),
        wounds("A", 1, 3),
        do("downtime"),
        either(*(do("recover", "A", success=success) for success in (True, False))),
        actions=[do("wear", "A", piece="coat", quality=2, track=2)],
        tracks=2,
    ),
    "a wait that stops for either": levels(
        do("wait", time="31 min"),
        actions=[do("set", "A", level=6), do("set", "B", level=5)],
        rounds=2,
    ),
    "days of waiting": levels(
        either(do("wound", "A", levels=1, pain=False), {}),
        do("wait", time="5 days"),
        options={"base_ease": 6},
        rounds=2,
    ),
    "exhaustion": levels(
        do("gather", "A", track="mana", score=8, push=True), do("exert", "A"), do("turn", "A")
    ),
}

# With no limit on rounds, these have more states than plain replay can follow.
NO_MEANS = {
    *WITH_OPTIONS,
    "a duel that nobody stops",
    "a mob",
    "Glory spent at will",
    "a medic and a patient",
    "Glory that one attack takes from another",
    "a wait that stops for either",
    "days of waiting",
}

# Seeds whose forecasts are small enough for plain replay to finish quickly.
SEEDS = {
    "wrath-and-glory": (
        1, 2, 6, 7, 14, 21, 25, 26, 28, 29, 30, 32, 34, 39, 41, 45, 46, 50, 52, 55, 59, 70, 74, 108,
        132, *(f"full {seed}" for seed in (3, 8, 12, 13, 14, 15, 18, 19, 23, 27, 28, 30)),
    ),
    "foresight": (
        1, 2, 3, 5, 7, 8, 10, 12, 13, 19, 23, 25, 29, 37, 40, 50, 51, 53, 55, 57, 58, 59, 91,
    ),
    "mannerism": (
        3, 4, 6, 7, 9, 10, 11, 12, 15, 18, 20, 22, 23, 25, 28, 30, 32, 33, 34, 35, 37, 41, 45, 48,
    ),
}  # fmt: skip


def assert_agrees(made, flavour=True, means=True):
    reply, naive = woundbook.forecast(made, exact=True).model_dump(), Naive(made)
    for name, rounds in naive.rounds(flavour).items():
        own = reply["characters"][name]
        assert_holds(own["rounds"], rounds, name)
        assert [sum(each.values()) for each in own["rounds"]] == pytest.approx([1] * len(rounds))
        if means:
            assert not own["not_calculated"]
            assert_holds(own["mean_rounds_to_down"], naive.mean_rounds_to_down(name), name)
    if not (name := made["forecast"].get("best_for")):
        return
    own = reply["characters"][name]
    survival, last = own["best_survival"], own["rounds"][-1]
    assert_holds(survival, naive.best_survival(name), "best_survival")
    assert survival >= min(last["well"] + last["hurt"], 1)


@pytest.mark.parametrize("name", FORECASTS)
def test_chosen_forecasts_agree_with_plain_replay(name):
    made = FORECASTS[name]
    if name in ("a duel that nobody stops", "a mob"):  # with every reroll open, one round is plenty
        assert_agrees(made, flavour=False, means=False)
        made = {**made, "forecast": {**made["forecast"], "rounds": 1}}
    made = {**made, "forecast": {**made["forecast"], "best_for": "A"}}
    assert_agrees(made, flavour=False, means=name not in NO_MEANS)


@pytest.mark.parametrize(("game", "seed"), [(game, seed) for game in GAMES for seed in SEEDS[game]])
def test_lumping_and_flavour_change_no_answer(game, seed):
    made = random_forecasts.scenario(game, seed)
    if (game, seed) == ("foresight", 19):
        # Bo's reactions mount for ever, so the plain replay has a mean only without the defence.
        assert_agrees(made, means=False)
        del made["forecast"]["repeat"][-1]["defence"]
    assert_agrees(made)


@pytest.mark.parametrize("game", GAMES)
def test_these_forecasts_hold_every_action(game):
    made = [random_forecasts.scenario(game, seed) for seed in SEEDS[game]]
    made += [each for each in WITH_OPTIONS.values() if each["ruleset"] == game]
    held = {action.do for each in made for action in Naive(each).actions if action}
    assert held == set(Naive(made[0]).table.ruleset.action_types)


def test_sparse_matrices_and_an_iterated_mean_agree_too(monkeypatch):
    monkeypatch.setattr(operator, "_MOST_DENSE_CELLS", 0)
    monkeypatch.setattr(operator, "_WORTH_MERGING", 10)
    monkeypatch.setattr(operator, "_AT_ONCE", 50)
    monkeypatch.setattr(best, "_AT_ONCE", 50)
    monkeypatch.setattr(going_down, "_SOLVED_DIRECTLY", 0)
    repeat = do("hit", "A", damage=3, ed=1), do("medicae", "A", by="A")
    assert_agrees(fight(PAIR, *repeat, best_for="A", actions=SETTLED), flavour=False)


def test_a_mean_of_billions_of_rounds_keeps_its_digits():
    # Down on the second Mortal Wound running: the mean wait for two heads is (1 + p) / p squared.
    rare = either(do("hit", "A", mortal=2), {"weight": 999_999, **do("heal", "A", wounds=2)})
    mean = woundbook.forecast(fight({"A": FRAIL}, rare)).characters["A"].mean_rounds_to_down
    assert mean == pytest.approx((1 + 1e-6) / 1e-12, rel=1e-12)


def test_forecasts_that_differ_in_one_field_do_not_share_an_answer():
    sheets = [{}, {"resilience": 3}, {"invulnerable": True}, {"power_field": True}, {"defence": 2}]
    blows = [{}, {"ap": 1}, {"mortal": 1}, {"brutal": True}, {"modifier": 1}, {"shock": 1}]
    rules = [{}, {"annihilation": "damage"}, {"minimum_resilience": 2}]
    for sheet, blow, options in product(sheets, blows, rules):
        step = attack("A", pool=1, damage=3, **blow)
        made = fight({"A": FRAIL | sheet}, step, options=NO_TABLE | options, rounds=1)
        reply = woundbook.forecast(made).model_dump()["characters"]["A"]["rounds"]
        assert_holds(reply, Naive(made).rounds(flavour=False)["A"])


@pytest.mark.parametrize("dice", [d(3, 3), Pool(4, (0, 0, 0, 1, 1, 2)), Lookup(2, 6, max)])
def test_the_chances_of_dice_are_those_of_their_faces(dice):
    throws = Counter(map(dice.read, product(range(1, dice.sides + 1), repeat=dice.count)))
    counted = {meaning: ways / throws.total() for meaning, ways in throws.items()}
    assert dict(dice.chances()) == pytest.approx(counted)
