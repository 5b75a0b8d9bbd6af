"""Characters and forecasts that several test modules share."""

from tests.helpers import do

KIT = {"tier": 1, "toughness": 2, "willpower": 2, "initiative": 3, "armour": 2, "medicae": 3}
HERO = {"tier": 3, "toughness": 5, "willpower": 4, "initiative": 4, "armour": 4, "medicae": 6}
FRAIL = {"tier": 1, "resilience": 2, "max_wounds": 2, "max_shock": 1, "determination": 1}
FRAIL |= {"defence": 1, "medicae": 2}
ORK = {"kind": "threat", "resilience": 8, "max_wounds": 6, "max_shock": 3, "defence": 3}
AMY = {"endurance": 10, "willpower": 6}


def scenario(game, characters, actions=(), options=None, **forecast):
    return {
        "ruleset": game,
        "options": options or {},
        "characters": characters,
        "actions": list(actions),
        "forecast": forecast,
    }


def fight(characters, *repeat, rounds=3, **more):
    return scenario("wrath-and-glory", characters, rounds=rounds, repeat=list(repeat), **more)


def attack(who, by=None, pool=8, damage=10, **more):
    return do("attack", who, pool=pool, damage=damage, ed=1, **({"by": by} if by else {}), **more)


def either(*picks):
    return {"one_of": list(picks)}


def brawl(rounds=4):
    """Four heroes trading attacks with three threats."""
    heroes, orks = ["A", "B", "C", "D"], ["X", "Y", "Z"]
    blows = [attack(orks[number % 3], hero) for number, hero in enumerate(heroes)]
    blows += [either(*(attack(hero, ork) for hero in heroes)) for ork in orks]
    return fight(dict.fromkeys(heroes, HERO) | dict.fromkeys(orks, ORK), *blows, rounds=rounds)
