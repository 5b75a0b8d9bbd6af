"""The three properties of sensible play. Each gives how many points one scenario is off by."""

from itertools import permutations
from random import Random

from tests.odds.close_encounters import (
    ABILITIES,
    BLADES,
    FORESIGHT_WEAPONS,
    GUNS,
    odds_of,
)

MOST_FOR_ORDER = MOST_FOR_MORE = 3
MOST_FOR_FIXED = 5


def _wins(scenario, runs, **asked):
    return 100 * odds_of(scenario, runs, **asked).party_wins


def _party(scenario):
    return [name for name in scenario["characters"] if name not in scenario["npcs"]]


def _reversed(mapping):
    items = reversed(mapping.items())
    return {key: _reversed(each) if isinstance(each, dict) else each for key, each in items}


def from_listing(scenario, runs):
    """The change when the characters, weapons and abilities are listed in reverse."""
    other = scenario | {"characters": _reversed(scenario["characters"])}
    return abs(_wins(other, runs) - _wins(scenario, runs))


def from_more(scenario, runs, seed):
    """What a side loses by one more weapon, ability or ally, for some of each."""
    rng, cast, usual = Random(seed), scenario["characters"], _wins(scenario, runs)
    is_foresight, losses = scenario["ruleset"] == "foresight", {}
    lines, word = (FORESIGHT_WEAPONS, "score") if is_foresight else (GUNS | BLADES, "pool")
    for side, sign in ((_party(scenario), 1), (scenario["npcs"], -1)):
        name, weapon = rng.choice(side), rng.choice(sorted(lines))
        sheet, line = cast[name], f"{lines[weapon]}, {word} {rng.randint(2, 7) + 5 * is_foresight}"
        changes = {
            f"{name} gains {line}": {name: sheet | {"weapons": sheet["weapons"] | {"spare": line}}},
            f"an ally of {name} with {line}": {"Extra": sheet | {"weapons": {"spare": line}}},
        }
        if not is_foresight:
            ability = rng.choice(sorted(ABILITIES))
            abilities = sheet.get("abilities", {}) | {ability: ABILITIES[ability]}
            changes[f"{name} gains {ability}"] = {name: sheet | {"abilities": abilities}}
        for change, sheets in changes.items():
            npcs = [*scenario["npcs"], *["Extra"] * (sign < 0 and "Extra" in sheets)]
            wins = _wins(scenario | {"characters": cast | sheets, "npcs": npcs}, runs)
            losses[change] = sign * (usual - wins)
    return losses


def from_fixed_tactics(scenario, runs):
    """What a side gains by each fixed order of targets, and by each fixed weapon."""
    cast, foes, odds = scenario["characters"], scenario["npcs"], odds_of(scenario, runs)
    usual = 100 * odds.party_wins
    gains = {"targets at random": _wins(scenario, runs, party={"target": "random"}) - usual}
    for order in permutations(foes):
        listed = scenario | {
            "characters": {name: cast[name] for name in (*_party(scenario), *order)}
        }
        gains[f"targets {', '.join(order)}"] = (
            _wins(listed, runs, party={"target": "focus"}) - usual
        )
    for name, sheet in cast.items():
        used = odds.characters[name].actions.keys() & sheet["weapons"]
        # Fixing the only weapon that they use anyway would change nothing.
        for weapon in (each for each in sheet["weapons"] if used != {each}):
            gain = _wins(scenario, runs, tactics={name: {"weapon": weapon}}) - usual
            gains[f"{name} uses {weapon}"] = -gain if name in foes else gain
    return gains
