"""Counting how fights end."""

import numpy as np

from woundbook.core.fight import is_standing
from woundbook.odds.fights.request import Lineup
from woundbook.odds.reply import Fate, FightOdds
from woundbook.odds.sampling.arrays import Ints
from woundbook.odds.sampling.states import DEAD, STANDING


def odds_from(lineup: Lineup, footings: Ints, rounds: Ints) -> FightOdds:
    """`footings` has a row for each fight, and a column for each fighter, the party's first."""
    characters, size = lineup.table.characters, len(lineup.sides["party"])
    fighters = [each.who for each in (*lineup.sides["party"], *lineup.sides["enemies"])]
    down, dead = footings != STANDING, footings == DEAD
    party_stands, enemies_stand = ~down[:, :size].all(axis=1), ~down[:, size:].all(axis=1)
    stood = [is_standing(lineup.table, who) for who in fighters[:size]]
    fates = {
        who: Fate(down=down[:, column].mean(), dead=dead[:, column].mean())
        for column, who in enumerate(fighters)
    }
    return FightOdds(
        party_wins=(party_stands & ~enemies_stand).mean(),
        enemies_win=(~party_stands).mean(),
        undecided=(party_stands & enemies_stand).mean(),
        anyone_down=down[:, :size][:, stood].any(axis=1).mean(),
        anyone_dead=dead[:, :size].any(axis=1).mean(),
        mean_rounds=float(np.mean(rounds)),
        characters={each.name: fates[who] for who, each in characters.items() if who in fates},
        party=tuple(characters[who].name for who in fighters[:size]),
    )
