"""Seeded encounters of our own invention, each adjusted until it could go either way."""

from random import Random

from woundbook.odds.fights.forecast import forecast_fight
from woundbook.odds.starting_table import starting_table
from woundbook.scenario.script import read_script

GUNS = {
    "carbine": "8 +1ED / Range 12-24-36 / Salvo 2 / Rapid Fire (1)",
    "slug rifle": "10 +1ED / Range 12-24-36 / Salvo 2 / Brutal",
    "long gun": "10 +1ED / Range 18-36-54 / Sniper (2)",
    "sun gun": "13 +1ED AP-3 / Range 12-24-36 / Supercharge",
    "torch": "10 +1ED / Range 4-8-12 / Flamer",
    "scattergun": "8 +1ED / Range 6-12-18 / Spread",
    "sidearm": "8 +1ED / Range 6-12-18 / Pistol",
    "hand cannon": "10 +1ED / Range 6-12-18 / Pistol, Brutal",
    "bomb": "10 +4ED / Range 16m / Blast (6), uses 2",
}
BLADES = {
    "knife": "6 +2ED / Range melee",
    "sabre": "9 +3ED / Range melee / Parry",
    "saw": "9 +4ED / Range melee / Brutal",
    "maul": "11 +3ED AP-1 / Range melee / Unwieldy (1)",
    "barbs": "9 +2ED / Range melee / Inflict (Bleeding)",
}
ABILITIES = {
    "Headlong": "+2 damage, melee, when charge",
    "Steady hands": "+1 dice, ranged",
    "Thick hide": "+1 resilience",
    "Knitting flesh": "each turn: regain 1 wound",
    "Howl": "battlecry: fear 2",
}
FORESIGHT_WEAPONS = {
    "club": "4 I, melee", "sword": "6 M", "axe": "8 M", "pistol": "6 I", "rifle": "9 I",
}  # fmt: skip


def odds_of(scenario, runs, **asked):
    table = starting_table(read_script(scenario))
    return forecast_fight(table, asked | {"runs": runs})[0]


def encounter(seed, game="wrath-and-glory", heroes=None, edge=2):
    """A scenario whose enemies have `edge` more dice, and that much more to lose."""
    rng = Random(f"{game} {seed}")
    hero, foe = (_hero, _threat) if game == "wrath-and-glory" else (_person, _person)
    party = {f"Hero {letter}": hero(rng) for letter in "ABCD"[: heroes or rng.randint(2, 4)]}
    foes = {f"Foe {letter}": _stronger(foe(rng), edge) for letter in "ABC"[: rng.randint(2, 3)]}
    return {"ruleset": game, "characters": party | foes, "npcs": list(foes)}


def close_encounter(seed, game="wrath-and-glory", heroes=None):
    """One whose party wins between a quarter and three quarters of the time."""
    for attempt in range(20):
        low, high, drawn = -4, 8, f"{seed} {attempt}" if attempt else seed
        while high - low > 1:
            scenario = encounter(drawn, game, heroes, edge := (low + high) // 2)
            wins = odds_of(scenario, 200).party_wins
            if 0.25 <= wins <= 0.75:
                return scenario
            low, high = (edge, high) if wins > 0.5 else (low, edge)
    raise AssertionError(f"seed {seed} gives no close encounter")


def _armed(rng, pools, lines, word="pool"):
    names = rng.sample(sorted(lines), rng.randint(1, 2))
    return {name: f"{lines[name]}, {word} {rng.randint(*pools)}" for name in names}


def _abilities(rng):
    return {name: ABILITIES[name] for name in rng.sample(sorted(ABILITIES), rng.randint(0, 2))}


def _hero(rng):
    numbers = {name: rng.randint(3, 5) for name in ("toughness", "willpower", "initiative")}
    weapons = _armed(rng, (5, 9), GUNS) | _armed(rng, (4, 8), BLADES)
    more = {"armour": rng.randint(3, 5), "strength": 3, "medicae": rng.choice([0, 0, 6])}
    return {"tier": 2, **numbers, **more, "weapons": weapons}


def _threat(rng):
    sheet = {"kind": "threat", "defence": rng.randint(2, 3), "speed": rng.choice([5, 6, 6, 8])}
    weapons = _armed(rng, (4, 7), rng.choice([GUNS, BLADES, GUNS | BLADES]))
    if rng.random() < 0.25:
        mob = {"mob": rng.randint(4, 8), "resilience": rng.randint(5, 8), "max_wounds": 1}
        return sheet | mob | {"max_shock": 2, "weapons": weapons}
    numbers = {"resilience": rng.randint(6, 11), "max_wounds": rng.randint(5, 12), "max_shock": 4}
    return sheet | numbers | {"determination": 3, "weapons": weapons, "abilities": _abilities(rng)}


def _person(rng):
    numbers = {name: rng.randint(8, 14) for name in ("endurance", "willpower", "defence")}
    weapons = _armed(rng, (10, 15), FORESIGHT_WEAPONS, "score")
    return numbers | {
        "protection": f"M{rng.randint(0, 3)} I{rng.randint(0, 3)}",
        "weapons": weapons,
    }


def _stronger(sheet, edge):
    def raised(line):
        start, _, number = line.rpartition(" ")
        return f"{start} {max(int(number) + edge, 1)}"

    weapons = {name: raised(line) for name, line in sheet["weapons"].items()}
    size = next(name for name in ("mob", "max_wounds", "endurance") if name in sheet)
    return sheet | {"weapons": weapons, size: max(sheet[size] + edge, 2)}
