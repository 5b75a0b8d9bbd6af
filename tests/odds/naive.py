"""A scenario's whole forecast by the plain replay, to check the engine against."""

from collections import defaultdict
from functools import cache, partial

import numpy as np

from woundbook.core.table import DOWN
from woundbook.scenario.game import play_script
from woundbook.scenario.script import read_script
from woundbook.testing.replay import (
    ExactReplay,
    Shortcuts,
    TooLarge,
    Tree,
    advance,
    outlook_chances,
    with_states,
)

leaves = Tree.leaves


class Naive:
    """A scenario's forecast. A `state` here is the whole table's, as a tuple."""

    def __init__(self, scenario, replays=300_000):
        self.table, _ = play_script(read_script(scenario), seed=0)
        self.asked = scenario["forecast"]
        self.start = tuple(self.table.states.values())
        self.actions = []
        self.steps = [self._picks(step) for step in self.asked.get("repeat", [])]
        self._replay = ExactReplay(replays)
        self.tree = cache(self._tree)

    def _picks(self, step):
        items = [dict(item) for item in step.get("one_of", [step])]
        weights = [item.pop("weight", 1) for item in items]
        picks = []
        for item, weight in zip(items, weights, strict=True):
            self.actions.append(self.table.ruleset.read_action(item) if item else None)
            picks += [(len(self.actions) - 1, weight / sum(weights))] if weight else []
        return picks

    def outlook(self, state, name):
        return state[list(self.table.states).index(self.table.find(name))].outlook

    def stopped(self, state):
        down = (self.outlook(state, name) in DOWN for name in self.table.names())
        return self.asked.get("stop_when_down") and any(down)

    def _tree(self, number, state, chooser, flavour):
        if self.actions[number] is None or self.stopped(state):
            return Tree("end", state)
        return self.follow(self.actions[number], state, chooser, flavour)

    def follow(self, action, state, chooser=None, flavour=True):
        return self._replay.tree(
            with_states(self.table, state), action, Shortcuts(flavour, chooser)
        )

    def ends(self, step, flavour, state):
        for number, chance in step:
            yield from self.tree(number, state, None, flavour).leaves(chance)

    def rounds(self, flavour=True):
        chances, table = {self.start: 1.0}, defaultdict(list)
        for _ in range(self.asked["rounds"]):
            for step in self.steps:
                chances = advance(chances, partial(self.ends, step, flavour))
            for who, character in self.table.characters.items():
                table[character.name].append(outlook_chances(self.table, chances, who))
        return table

    def best_survival(self, name):
        steps, chooser = self.steps * self.asked["rounds"], self.table.find(name)

        @cache
        def value(time, state):
            if time == len(steps):
                return float(self.outlook(state, name) not in DOWN)
            trees = ((self.tree(n, state, chooser, False), chance) for n, chance in steps[time])
            return sum(chance * worth(tree, time + 1) for tree, chance in trees)

        def worth(tree, time):
            kind, branches = tree
            if kind == "end":
                return value(time, branches)
            worths = [chance * worth(branch, time) for branch, chance in branches]
            return max(worths) if kind == "choice" else sum(worths)

        return value(0, self.start)

    def mean_rounds_to_down(self, name, most=1_500):
        """An equation for each state at each step. It leaves out flavour, as a clock never ends."""
        if self.outlook(self.start, name) in DOWN:
            return 0.0
        if not self.steps:
            return None
        nodes, moves, falling = [(0, self.start)], [], set()
        places = {nodes[0]: 0}
        for place, (time, state) in enumerate(nodes):
            if place > most:
                raise TooLarge
            for end, chance in self.ends(self.steps[time], False, state):
                node = ((time + 1) % len(self.steps), end)
                if self.outlook(end, name) in DOWN:
                    falling.add(place)
                    continue
                if places.setdefault(node, len(nodes)) == len(nodes):
                    nodes.append(node)
                moves.append((place, places[node], chance))
        while more := {start for start, end, _ in moves if end in falling} - falling:
            falling |= more
        if len(falling) < len(nodes):
            return None
        equations = np.eye(len(nodes))
        for start, end, chance in moves:
            equations[start, end] -= chance
        return float(np.linalg.solve(equations, [float(time == 0) for time, _ in nodes])[0])
