"""Whole encounters: groups, the budget, and simulation."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import woundbook
from tests.helpers import GAMES, assert_holds, do
from tests.odds import random_forecasts
from tests.odds.naive import Naive
from tests.odds.scenes import AMY, FRAIL, HERO, KIT, ORK, attack, brawl, either, fight, scenario
from woundbook.authoring import Action, Name
from woundbook.core.referee import Referee
from woundbook.odds import caches, rounds, simulate
from woundbook.odds.advice import weigh
from woundbook.odds.budget import Budget, OverBudget
from woundbook.odds.chains.groups import Dependencies
from woundbook.odds.forecasts import forecast_script
from woundbook.odds.request import Request, read_rounds
from woundbook.odds.simulate import Fallback
from woundbook.rulesets.wrath_and_glory import RULESET
from woundbook.rulesets.wrath_and_glory.state import State
from woundbook.scenario.script import read_script

NO_TABLE = {"critical_table": False}
SIX = {f"H{armour}": KIT | {"armour": armour} for armour in range(6)}


@pytest.fixture(autouse=True)
def few_runs_and_no_kept_answers(monkeypatch):
    monkeypatch.setattr(simulate, "MOST_RUNS", 400)
    caches.figures.clear()


def within_budget(made, work, **fallback):
    return forecast_script(read_script(made), Budget(work), Fallback(**fallback))


@pytest.mark.parametrize("stop", [False, True])
def test_solved_apart_equals_solved_jointly(monkeypatch, stop):
    cast = {"A": FRAIL, "B": FRAIL | {"max_wounds": 3}, "C": FRAIL | {"kind": "threat"}}
    blast = either(do("hit", ["B", "C"], damage=2, ed=1), {"weight": 2})
    made = fight(cast, attack("A", pool=2, damage=1), blast, stop_when_down=stop, best_for="B")
    apart = woundbook.forecast(made).model_dump()
    caches.figures.clear()
    monkeypatch.setattr(Dependencies, "group_of", lambda self, _: frozenset(self._table.states))
    assert_holds(woundbook.forecast(made).model_dump(), apart)


def test_six_heroes_under_fire_each_fare_as_if_alone():
    together = fight(SIX | {"Ork": ORK}, *(attack(name, "Ork", 3, 6) for name in SIX))
    replies = woundbook.forecast(together, exact=True).model_dump()["characters"]
    for name, sheet in SIX.items():
        alone = woundbook.forecast(fight({name: sheet}, attack(name, None, 3, 6))).model_dump()
        assert_holds(replies[name], alone["characters"][name])


def test_an_action_that_reaches_beyond_those_it_names_joins_their_groups(monkeypatch):
    class Shout(Action):
        who: Name

        def play(self, play):
            if play.look(play.find(self.who), lambda fighter: fighter.wounds):
                for other in play.living():
                    play.put(other, play.state(other)._replace(shock=1))

    monkeypatch.setitem(RULESET.action_types, "shout", Shout)
    made = fight({"A": FRAIL, "B": FRAIL}, either(do("hit", "A", mortal=1), {}), do("shout", "A"))
    reply = woundbook.forecast(made).model_dump()["characters"]["B"]["rounds"]
    assert reply[0]["hurt"] == 0.5
    assert_holds(reply, Naive(made).rounds()["B"])


def test_a_stage_that_looks_is_worked_out_once_for_each_thing_that_it_sees(monkeypatch):
    seen = []

    def is_wounded(state):
        return state.wounds > 0

    def wound(_play, _who, state, wounds):
        return state._replace(wounds=min(state.wounds + wounds, 9))

    def worsen(play, who):
        seen.append(wounded := play.look(who, is_wounded))
        play.change(who, wound, 1 + wounded)

    class Worsen(Action):
        who: Name

        def play(self, play):
            play.stage(worsen, play.find(self.who))

    monkeypatch.setitem(RULESET.action_types, "worsen", Worsen)
    for sheet, falls_in in ((KIT, 3), (FRAIL, 2)):
        reply = woundbook.forecast(fight({"A": sheet}, do("worsen", "A")))
        assert reply.characters["A"].mean_rounds_to_down == falls_in
    assert seen == [False, True]


def test_a_change_is_made_once_for_states_that_differ_only_in_what_it_leaves_unused(monkeypatch):
    seen = []

    def scratch(_play, _who, fighter):
        seen.append(fighter.wounds)
        return fighter._replace(wounds=fighter.wounds + 1)

    class Scratch(Action):
        who: Name

        def play(self, play):
            play.change(play.find(self.who), scratch)

    monkeypatch.setitem(RULESET.action_types, "scratch", Scratch)
    monkeypatch.setattr("woundbook.odds.chains.cases._FEW_CHANGES", 0)
    made = fight({"A": KIT}, either(do("hit", "A", shock=2), do("scratch", "A")), rounds=6)
    reply = woundbook.forecast(made).model_dump()["characters"]["A"]["rounds"]
    assert seen.count(1) == 1
    assert_holds(reply, Naive(made).rounds(flavour=False)["A"])


@pytest.mark.parametrize(
    "scratched",
    [
        lambda state: state._replace(wounds=state.wounds + 1 + (state.wounds == 1 and state.shock)),
        lambda state: state._replace(wounds=state.wounds + 1 + state[2]),
        lambda state: state._replace(wounds=state.wounds + 1 + [*state][2]),
        lambda state: state._replace(wounds=state.wounds + 1 + state._asdict()["shock"]),
        lambda state: state._replace(wounds=state.wounds + 1 + 2 * ("shock=2" in repr(state))),
        lambda state: state._replace(wounds=state.wounds + 1, shock=0),
        lambda state: type(state)(state.stats, state.wounds + 1),
        lambda state: State(state.stats, state.wounds + 1),
    ],
)
def test_a_change_is_right_however_it_uses_a_field(monkeypatch, scratched):
    def scratch(_play, _who, state):
        return scratched(state._replace(wounds=min(state.wounds, 6)))

    class Scratch(Action):
        who: Name

        def play(self, play):
            play.change(play.find(self.who), scratch)

    monkeypatch.setitem(RULESET.action_types, "scratch", Scratch)
    monkeypatch.setattr("woundbook.odds.chains.cases._FEW_CHANGES", 0)
    made = fight({"A": KIT}, either(do("hit", "A", shock=2), do("scratch", "A")), rounds=6)
    reply = within_budget(made, 300_000, exact=True).model_dump()["characters"]["A"]["rounds"]
    assert_holds(reply, Naive(made).rounds(flavour=False)["A"])


@pytest.mark.parametrize(
    "made",
    [
        fight({"A": HERO}, do("hit", "A", damage=2, ed=1), rounds=1000),
        fight(
            {"A": KIT, "B": KIT},
            attack("B", "A", 3, 6),
            attack("A", "B", 3, 6),
            rounds=100,
        ),
    ],
    ids=["a harmless weapon", "a duel that nobody stops"],
)
def test_a_fight_that_cannot_end_is_answered_on_a_small_budget(made):
    reply = within_budget(made, 4_000_000, exact=True)
    assert reply.characters["A"].mean_rounds_to_down is None
    assert not reply.not_calculated


@pytest.mark.parametrize(("hero", "options"), [(KIT, {}), (HERO, NO_TABLE)])
def test_two_against_one_is_calculated(hero, options):
    """A critical's Hindered and Vulnerable give two of `HERO` too many joint states."""
    blows = attack("Ork", "A"), attack("Ork", "B"), either(attack("A", "Ork"), attack("B", "Ork"))
    made = fight({"A": hero, "B": hero, "Ork": ORK}, *blows, stop_when_down=True, options=options)
    reply = woundbook.forecast(made, exact=True)
    assert not reply.not_calculated
    assert sum(each.rounds[-1].down for each in reply.characters.values()) <= 1


def test_glory_that_grows_and_is_never_spent_changes_nothing():
    blow = attack("A", pool=3, damage=6)
    plain = woundbook.forecast(fight({"A": KIT}, blow, best_for="A")).model_dump()
    rich = woundbook.forecast(fight({"A": KIT}, do("glory", change=1), blow, best_for="A"))
    # The small print lists the actions, so only that may differ.
    assert_holds(rich.model_dump(), plain | {"assumptions": rich.assumptions})


def test_a_state_that_grows_for_ever_leaves_only_the_mean_uncalculated():
    repeat = [do("exert", "Amy"), do("care", "Amy", levels=1)]
    made = scenario("foresight", {"Amy": AMY}, rounds=8, repeat=repeat)
    reply = within_budget(made, 2_000_000)
    amy = reply.characters["Amy"]
    assert (reply.method, len(amy.rounds), amy.mean_rounds_to_down) == ("calculated", 8, None)
    assert list(amy.not_calculated) == ["mean_rounds_to_down"]
    assert list(reply.not_calculated) == ["characters.Amy.mean_rounds_to_down"]


def test_best_survival_among_too_many_who_may_stop_it_has_its_reason():
    made = fight(
        SIX, *(attack(name, None, 3, 6) for name in SIX), stop_when_down=True, best_for="H0"
    )
    reply = woundbook.forecast(made, exact=True)
    assert reply.characters["H0"].best_survival is None
    assert "joint states" in reply.not_calculated["characters.H0.best_survival"]


def test_exact_refuses_an_encounter_past_the_state_limit():
    with pytest.raises(woundbook.InvalidInput, match=r"cannot be calculated exactly.*joint states"):
        woundbook.forecast(brawl(), exact=True)


def test_an_encounter_past_the_state_limit_is_simulated_with_progress():
    progress = []
    reply = woundbook.forecast(brawl(), progress=progress.append)
    assert (reply.method, reply.runs) == ("simulated", 400)
    assert reply.margin_of_error == pytest.approx(0.049)
    assert progress == sorted(progress)
    assert progress[0] < progress[-1] == 1
    for each in reply.characters.values():
        assert [sum(dict(chances).values()) for chances in each.rounds] == pytest.approx([1] * 4)
        assert list(each.not_calculated) == ["mean_rounds_to_down"]


def test_a_seed_repeats_a_simulation_that_the_budget_cuts_short(monkeypatch):
    monkeypatch.setattr(rounds, "_SIMULATION", 250_000)
    monkeypatch.setattr(simulate, "MOST_RUNS", 100_000)
    first, again, other = (woundbook.forecast(brawl(), seed=seed) for seed in (7, 7, 8))
    assert first.runs < simulate.MOST_RUNS
    assert first == again != other


def test_with_no_budget_even_to_simulate_the_rounds_have_their_reason():
    reply = within_budget(brawl(), 5_000)
    assert reply.characters["A"].rounds is None
    assert "budget" in reply.not_calculated["characters.A.rounds"]


def played_out(naive, rng):
    """One run as at the table, through the referee, with choices left to their defaults."""
    table = naive.table
    for step in naive.steps * naive.asked["rounds"]:
        action = naive.actions[rng.choices(*zip(*step, strict=True))[0]]
        if action and not naive.stopped(tuple(table.states.values())):
            try:
                table, _ = Referee(table, action, rng).run()
            except woundbook.Refused:
                continue
    return table


PLAYED = {
    "wrath-and-glory": fight(
        {"A": KIT, "B": KIT},
        attack("B", "A", 4, 7),
        attack("A", "B", 4, 7),
        either(do("turn", "A"), do("heal", "B", wounds=2)),
    ),
    "foresight": scenario(
        "foresight",
        {"A": AMY},
        rounds=3,
        repeat=[either(do("wound", "A", levels=2), do("wait", time="1 day")), do("turn", "A")],
    ),
    "mannerism": scenario(
        "mannerism",
        {"A": {"manners": {"force": 1}}},
        options={"tracks": 3},
        rounds=4,
        repeat=[either(*(do("wound", "A", level=level) for level in (1, 2, 4)))],
    ),
}


@pytest.mark.parametrize("game", GAMES)
def test_calculated_odds_agree_with_seeded_play(game):
    naive, rng, runs = Naive(PLAYED[game]), Random(1), 1_000
    tables = [played_out(naive, rng) for _ in range(runs)]
    for name, own in woundbook.forecast(PLAYED[game], exact=True).characters.items():
        seen = [table.states[table.find(name)].outlook for table in tables]
        for outlook, chance in own.rounds[-1]:
            spread = 4 * (chance * (1 - chance) / runs) ** 0.5 + 1e-9
            assert seen.count(outlook) / runs == pytest.approx(chance, abs=spread)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", [1, 2, 3, 5, 7])
def test_a_simulation_is_within_twice_its_margin_of_plain_replay(game, seed):
    naive = Naive(random_forecasts.scenario(game, seed))
    asked = read_rounds(naive.table, Request.parse(naive.asked))
    shares, runs = simulate.simulate(naive.table, asked, Budget(), seed)
    for name, expected in naive.rounds(flavour=False).items():
        for got, chances in zip(shares[naive.table.find(name)], expected, strict=True):
            assert got == pytest.approx(chances, abs=2 * simulate.margin_of_error(runs))


def test_forecasts_and_advice_from_many_threads_equal_those_from_one():
    def ask(damage):
        made = fight({"A": KIT | {"toughness": 3}}, attack("A", pool=4, damage=damage))
        hit = do("hit", "A", damage=damage)
        return weigh(made, hit), woundbook.forecast(made).model_dump()

    with ThreadPoolExecutor(4) as pool:
        threaded = list(pool.map(ask, range(7, 15)))
    caches.figures.clear()
    assert_holds([list(each) for each in threaded], [list(ask(n)) for n in range(7, 15)])


def test_a_share_of_the_budget_is_spent_from_the_whole():
    whole = Budget(100)
    half = whole.share(0.5)
    half.spend(40)
    with pytest.raises(OverBudget):
        half.spend(11)
    assert (half.left, whole.left) == (10, 60)


def test_work_that_cannot_finish_at_its_pace_stops_early():
    budget = Budget(10_000_000)
    with pytest.raises(OverBudget):
        for _, share in budget.paced(range(1_000)):
            share.spend(100_000)
    assert budget.left > 9_000_000
