"""How sensibly fights are played: three properties, over close encounters.

It takes about a quarter of an hour, so it runs only as `python -m bench.sensible_play`.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from bench.measure import report
from tests.odds import trust
from tests.odds.close_encounters import close_encounter

SEEDS = range(500, 520)
"""The chooser's constants were picked on other seeds."""
RUNS = 3_000
LIMITS = {
    "moved by the listing": trust.MOST_FOR_ORDER,
    "lost by having more": trust.MOST_FOR_MORE,
    "gained by a fixed tactic": trust.MOST_FOR_FIXED,
}


def properties(game, seed):
    """For each, its worst points and the change that gave them."""
    scenario = close_encounter(seed, game)
    found = (
        {"reversed": trust.from_listing(scenario, RUNS)},
        trust.from_more(scenario, RUNS, seed),
        trust.from_fixed_tactics(scenario, RUNS),
    )
    return [max((n, f"seed {seed}, {change}") for change, n in each.items()) for each in found]


def main():
    for game in ("wrath-and-glory", "foresight"):
        with ProcessPoolExecutor() as pool:
            found = list(pool.map(partial(properties, game), SEEDS))
        for (what, most), worst in zip(LIMITS.items(), zip(*found, strict=True), strict=True):
            points = [each for each, _ in worst]
            needed = len(SEEDS) - (most == trust.MOST_FOR_FIXED)
            within = sum(each <= most for each in points)
            report(f"{game}: at most {most} points {what}", within, "of 20", least=needed)
            print(f"    the median is {median(points):.1f}, and the worst {max(points):.1f}")
            for each, change in (each for each in worst if each[0] > most):
                print(f"    {each:.1f} by {change}")


if __name__ == "__main__":
    main()
