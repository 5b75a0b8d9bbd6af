"""How sensibly fights are played: three properties, over close encounters.

It takes about ten minutes, so it runs only as `python -m bench.sensible_play`.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from bench.measure import report
from tests.odds import trust
from tests.odds.close_encounters import close_encounter

SEEDS = range(300, 320)
"""The chooser's constants were picked on other seeds."""
RUNS = 3_000
LIMITS = {
    "moved by the listing": trust.MOST_FOR_ORDER,
    "lost by having more": trust.MOST_FOR_MORE,
    "gained by a fixed tactic": trust.MOST_FOR_FIXED,
}


def properties(game, seed):
    scenario = close_encounter(seed, game)
    return [
        trust.from_listing(scenario, RUNS),
        max(trust.from_more(scenario, RUNS, seed).values()),
        max(trust.from_fixed_tactics(scenario, RUNS).values()),
    ]


def main():
    for game in ("wrath-and-glory", "foresight"):
        with ProcessPoolExecutor() as pool:
            found = list(pool.map(partial(properties, game), SEEDS))
        for (what, most), points in zip(LIMITS.items(), zip(*found, strict=True), strict=True):
            needed = len(SEEDS) - (most == trust.MOST_FOR_FIXED)
            within = sum(each <= most for each in points)
            report(f"{game}: at most {most} points {what}", within, "of 20", least=needed)
            print(f"    the median is {median(points):.1f}, and the worst {max(points):.1f}")


if __name__ == "__main__":
    main()
