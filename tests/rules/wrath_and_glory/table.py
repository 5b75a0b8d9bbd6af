"""The table that the Wrath & Glory tests share."""

from tests.helpers import Scene, do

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
    """The usual four, with fields changed or characters added: `table(Vex={"armour": 0})`."""
    cast = {"Vex": VEX, "Doc": DOC, "Ork": ORK, "Grots": GROTS}
    changed = {name: cast.get(name, {}) | fields for name, fields in changes.items()}
    return Scene("wrath-and-glory", **cast | changed)


play = table()


def pools(status):
    return status.wounds, status.shock
