"""Recovery forecasts, against the `wait` action followed one roll at a time."""

from collections import defaultdict
from heapq import heappop, heappush

import numpy as np
import pytest

import woundbook
from tests.helpers import do
from tests.odds.naive import Naive, leaves
from tests.odds.scenes import AMY, scenario

DAY = 86_400


def patient(*actions, sheet=AMY, options=None, **more):
    return scenario("foresight", {"Amy": sheet}, actions, options, recovery="Amy", **more)


def waits(made):
    """From each state, the present one first: seconds until the next roll, and where it leads."""
    naive = Naive(made)
    states, moves = [naive.start], []
    for state in states:
        seconds, ends = state[1].countdown or 0, defaultdict(float)
        wait = naive.table.ruleset.read_action(do("wait", time=f"{seconds} s"))
        for end, chance in leaves(naive.follow(wait, state, flavour=False)) if seconds else ():
            states += [] if end in states else [end]
            ends[states.index(end)] += chance
        moves.append((seconds, ends))
    return [state[1].outlook for state in states], moves


def healing_times(outlooks, moves):
    """The chance of healing at each moment, to the second."""
    due, moments, healed = {0: {0: 1.0}}, [0], defaultdict(float)
    while moments:
        now = heappop(moments)
        for place, chance in due.pop(now).items():
            healed[now / DAY] += chance * (outlooks[place] == "well")
            seconds, ends = moves[place]
            for end, share in ends.items() if chance > 1e-8 else ():
                if now + seconds not in due:
                    due[now + seconds] = defaultdict(float)
                    heappush(moments, now + seconds)
                due[now + seconds][end] += chance * share
    return healed


@pytest.mark.parametrize(
    "actions",
    [
        [do("set", "Amy", level=3), do("wait", time="12 days 7 hours")],
        [do("set", "Amy", level=5), do("wait", time="10 min")],
        [do("set", "Amy", level=4), do("care", "Amy", penalty=2, levels=2)],
    ],
    ids=["part of a countdown", "critical", "after care"],
)
def test_recovery_agrees_with_waiting_it_out(actions):
    made = patient(*actions, sheet={"endurance": 14, "willpower": 4}, options={"base_ease": 8})
    reply, (outlooks, moves) = woundbook.forecast(made).recovery, waits(made)
    steps = np.array([[ends.get(end, 0) for end in range(len(moves))] for _, ends in moves])
    visits = np.linalg.inv(np.eye(len(moves)) - steps)
    heals, dies = (visits @ [each == end for each in outlooks] for end in ("well", "dead"))
    mean = visits[0] @ (heals * [seconds / DAY for seconds, _ in moves]) / heals[0]
    expected = heals[0], dies[0], mean
    assert (reply.healed, reply.dead, reply.mean_days) == pytest.approx(expected, rel=1e-9)
    times = healing_times(outlooks, moves)
    for days, share in ((reply.median_days, 0.5), (reply.p90_days, 0.9)):
        early, late = (sum(p for d, p in times.items() if d <= days + n) for n in (-1, 1))
        assert early < share * heals[0] <= late


@pytest.mark.parametrize(
    ("level", "figures"), [(0, [1, 0, 0, 0, 0]), (8, [0, 1, None, None, None])]
)
def test_the_healthy_take_no_days_and_the_dead_have_no_figures(level, figures):
    reply = woundbook.forecast(patient(do("set", "Amy", level=level))).recovery
    assert list(reply.model_dump().values()) == [*figures, {}]


def test_care_is_compared_with_none():
    hurt = do("set", "Amy", level=3)
    both = woundbook.forecast(patient(hurt, care={"penalty": 3}))
    cared = woundbook.forecast(patient(hurt, do("care", "Amy", penalty=3)))
    assert both.recovery == woundbook.forecast(patient(hurt)).recovery
    assert both.recovery_with_care == cared.recovery != both.recovery


def test_bad_care_names_its_field():
    with pytest.raises(woundbook.InvalidInput, match="forecast: care: penalty: must be at least 0"):
        woundbook.forecast(patient(care={"penalty": -1}))
