"""How sensibly fights are played: the worst of each of three properties, over close encounters.

It takes about a minute for each encounter, so it runs only as `python -m bench.sensible_play`.
"""

from bench.measure import report
from tests.odds import trust
from tests.odds.close_encounters import close_encounter

ENCOUNTERS, RUNS = 10, 4_000


def properties(game, seed):
    scenario = close_encounter(seed, game)
    return [
        trust.from_listing(scenario, RUNS),
        max(trust.from_more(scenario, RUNS, seed).values()),
        max(trust.from_fixed_tactics(scenario, RUNS).values()),
    ]


def main():
    for game in ("wrath-and-glory", "foresight"):
        found = [properties(game, seed) for seed in range(ENCOUNTERS)]
        listing, more, fixed = map(max, zip(*found, strict=True))
        report(f"{game}: most moved by the listing", listing, "points", most=trust.MOST_FOR_ORDER)
        report(f"{game}: most lost by having more", more, "points", most=trust.MOST_FOR_MORE)
        report(f"{game}: most gained by a fixed tactic", fixed, "points", most=trust.MOST_FOR_FIXED)


if __name__ == "__main__":
    main()
