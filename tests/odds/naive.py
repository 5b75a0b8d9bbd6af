"""The odds the slow way, to check the engine against.

It replays the rules over every answer, on whole tables: no stages, lumping, groups or arrays.
"""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import numpy as np

from woundbook.core.errors import Refused
from woundbook.core.play import Play
from woundbook.core.questions import offered
from woundbook.core.table import DOWN, OUTLOOKS
from woundbook.scenario.game import play_script
from woundbook.scenario.script import read_script


class TooLarge(Exception):
    pass


class _Asked(Exception):
    pass


class _Scripted(Play):
    def __init__(self, table, action, script, chooser, flavour):
        super().__init__(table)
        self._typed = {name: list(queue) for name, queue in action.answers.items()}
        self._script, self._chooser, self._flavour = list(script), chooser, flavour

    def _ask(self, kind, options):
        if not self._script:
            raise _Asked(kind, options)
        return self._script.pop(0)

    def roll(self, roll, dice, owner, detail=""):
        if dice.count and self._typed.get(roll.name):
            return dice.typed(self._typed[roll.name].pop(0))
        if not dice.count or (roll.flavour and not self._flavour):
            return dice.chances()[-1][0]
        return self._ask("roll", dice.chances())

    def choose(self, choice, options, default, owner, detail="", about=None):
        if len(options) == 1:
            return options[0]
        if self._typed.get(choice.name):
            option = offered(self._typed[choice.name].pop(0), options)
            return default if option is None else option
        if owner and owner == self._chooser:
            return self._ask("choice", [(option, 1) for option in options])
        return default

    def flavour(self, who, rule, *numbers):
        if self._flavour:
            super().flavour(who, rule, *numbers)


class Naive:
    """A scenario's forecast. A `state` here is the whole table's, as a tuple."""

    def __init__(self, scenario, replays=300_000):
        self.table, _ = play_script(read_script(scenario), seed=0)
        self.asked = scenario["forecast"]
        self.start = tuple(self.table.states.values())
        self.actions = []
        self.steps = [self._picks(step) for step in self.asked.get("repeat", [])]
        self.replays = replays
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
            return "end", state
        return self.follow(self.actions[number], state, chooser, flavour)

    def follow(self, action, state, chooser=None, flavour=True, script=()):
        """An action's whole tree: `("end", state)`, or a roll or choice with its branches."""
        self.replays -= 1
        if self.replays < 0:
            raise TooLarge
        table = replace(self.table, states=dict(zip(self.table.states, state, strict=True)))
        play = _Scripted(table, action, script, chooser, flavour)
        try:
            action.perform(play)
        except Refused:
            return "end", state
        except _Asked as asked:
            kind, options = asked.args
            return kind, [
                (self.follow(action, state, chooser, flavour, (*script, option)), chance)
                for option, chance in options
            ]
        return "end", tuple({**table.states, **play.changed}.values())

    def after(self, step, state, flavour):
        ends = defaultdict(float)
        for number, chance in step:
            for end, share in leaves(self.tree(number, state, None, flavour)):
                ends[end] += chance * share
        return ends

    def rounds(self, flavour=True):
        law, table = {self.start: 1.0}, defaultdict(list)
        for _ in range(self.asked["rounds"]):
            for step in self.steps:
                last, law = law, defaultdict(float)
                for state, chance in last.items():
                    for end, share in self.after(step, state, flavour).items():
                        law[end] += chance * share
            for name in self.table.names():
                table[name].append(dict.fromkeys(OUTLOOKS, 0.0))
                for state, chance in law.items():
                    table[name][-1][self.outlook(state, name)] += chance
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
            for end, chance in self.after(self.steps[time], state, False).items():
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


def leaves(tree, chance=1.0):
    kind, branches = tree
    if kind == "end":
        yield branches, chance
    else:
        for branch, share in branches:
            yield from leaves(branch, chance * share)
