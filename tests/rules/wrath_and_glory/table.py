"""The table that the Wrath & Glory tests share."""

import re
from random import Random

from tests.helpers import Scene, do
from tests.rules.tables import table_after
from woundbook.core.referee import Referee, Waiting

# Resilience 8, Max Wounds 8, Max Shock 5, Defence 3, 4 dice of Determination.
VEX = {"tier": 2, "toughness": 4, "willpower": 3, "strength": 3, "initiative": 4, "armour": 3}
# Resilience 4, Max Wounds 5, Max Shock 5.
DOC = {"tier": 1, "rank": 2, "toughness": 3, "willpower": 4, "medicae": 5}
ORK = {
    "kind": "threat", "resilience": 7, "max_wounds": 6, "max_shock": 4, "defence": 2,
    "determination": 3, "strength": 5,
}  # fmt: skip
GROTS = {"mob": 6, "resilience": 3, "max_wounds": 1, "max_shock": 2, "defence": 2}

NO = {"use_determination": "no"}
DYING = do("set", "Vex", wounds=9)


def table(**changes):
    """The usual four, with fields changed or characters added: `table(Vex={"armour": 0})`.

    With two heroes, Ruin starts at 2 and stops at 4, and Glory stops at 6.
    """
    cast = {"Vex": VEX, "Doc": DOC, "Ork": ORK, "Grots": GROTS}
    changed = {name: cast.get(name, {}) | fields for name, fields in changes.items()}
    return Scene("wrath-and-glory", **cast | changed)


play = table()


def pools(status):
    return status.wounds, status.shock


NO_RUIN = do("ruin", change=-2)


def condition(who, name, rating=None):
    return do("condition", who, add=name, rating=rating)


def first_question(scene, *actions):
    """Where the last action stops for an answer, or None if its own answers are enough."""
    before = table_after(scene, *actions[:-1])
    action = before.ruleset.read_action(actions[-1])
    try:
        Referee(before, action, Random(0), waits=lambda _: True).run()
    except Waiting as waiting:
        return waiting.question
    return None


def asks(scene, *actions):
    """The name of that question, with its dice or its default: `pool 6d6` or `reroll no`."""
    question = first_question(scene, *actions)
    return question and f"{question.asks.name} {question.dice or question.default}"


# Ada has Defence 3, Resolve 2 and Strength 3. With one hero, Ruin starts at 1 and stops at 2.
ADA = VEX | {
    "ammo": 1,
    "weapons": {
        "blade": "S+5 +1ED, pool 4",
        "gun": "9 +1ED / Salvo 2, pool 3",
        "pistol": "9 +1ED / Pistol, Rapid Fire (1), pool 3",
        "bomb": "9 +1ED / Blast (4), uses 1, pool 3",
    },
}
BRUTE = ORK | {"max_wounds": 20, "resolve": 2, "weapons": {"gun": "9 / Salvo 2, pool 3"}}


def skirmish(**changes):
    """Ada against a Brute and some Grots, with fields changed or characters added."""
    cast = {"Ada": ADA, "Brute": BRUTE, "Grots": GROTS}
    changed = {name: cast.get(name, {}) | fields for name, fields in changes.items()}
    return Scene("wrath-and-glory", **cast | changed)


def attack(weapon, who="Brute", answers=None, by="Ada", **fields):
    return do("attack", who, answers, by=by, weapon=weapon, **fields)


def dn_of(scene, *actions, **options):
    """The DN of the last action's test."""
    return int(re.findall(r"against DN (\d+)", scene.told(*actions, **options))[-1])


def dice_of(scene, *actions, **options):
    """How many dice the last action's test threw, with its one Wrath Die."""
    plain = re.search(r"Plain dice[^\n]*?, (\d+)d6", scene.told(*actions, **options))
    return 1 + int(plain[1] if plain else 0)
