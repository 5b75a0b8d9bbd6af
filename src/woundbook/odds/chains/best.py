"""The best that a character can do with their choices, by working back from the last round."""

from typing import Any

import numpy as np

from woundbook.core.table import Who
from woundbook.odds.budget import ARRAY_CALL, Budget
from woundbook.odds.chains.chain import Chain
from woundbook.odds.chains.kernel import Block
from woundbook.odds.chains.operator import Array
from woundbook.odds.programs import Changes, Lottery


class _Indexed:
    """A block, with its starts and ends ready to index an array."""

    def __init__(self, block: Block, live: list[int], budget: Budget) -> None:
        self.starts = np.ix_(*(block.starts(index) for index in live))
        self._lottery = block.lottery
        size = np.broadcast(*self.starts, 0).size
        budget.spend(len(block.parts) * (ARRAY_CALL + size / 10))
        self._ends = {
            changes: np.ix_(*(block.ends[index][parts[index]] for index in live))
            for changes, parts in block.parts.items()
        }
        edges = sum(1 for _ in block.lottery.every_outcome())
        self._work = ARRAY_CALL + edges * (3 + size / 500) + len(self._ends) * (2 + size / 100)

    def best(self, values: Array, budget: Budget) -> Any:
        budget.spend(self._work)
        return _worth(self._lottery, {changes: values[at] for changes, at in self._ends.items()})


def _worth(lottery: Lottery, values: dict[Changes, Array]) -> Any:
    total: Any = sum(chance * values[changes] for changes, chance in lottery.outcomes.items())
    for options, chance in lottery.choices:
        total = total + chance * np.maximum.reduce([_worth(option, values) for option in options])
    return total


def best_survival(chain: Chain, who: Who, others_go_on: Array, budget: Budget) -> float:
    """`others_go_on` is, step by step, the chance that no other group has stopped the fight."""
    up, going, live = chain.up(who).astype(float), chain.going(), chain.live
    steps = [
        [(k.chance, [_Indexed(block, live, budget) for block in k.blocks.values()]) for k in step]
        for step in chain.steps
    ]
    values = up
    for step in reversed(range(len(others_go_on))):
        before = others_go_on[step - 1] if step else 1.0
        goes_on = others_go_on[step] / before if before else 0.0
        after = np.where(going, goes_on * values + (1 - goes_on) * up, up)
        values = after.copy()
        budget.spend(3 * ARRAY_CALL + up.size / 30)
        for chance, blocks in steps[step % len(steps)]:
            for block in blocks:
                values[block.starts] += chance * (block.best(after, budget) - after[block.starts])
    return float(np.clip(values.flat[0], 0, 1))
