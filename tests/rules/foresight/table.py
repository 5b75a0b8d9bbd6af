"""The table that the ForeSight tests share."""

from tests.helpers import Scene, do

# Amy rolls toughness on 12 and Ben on 10, so unhurt they have Success Chances of 60 and 50.
play = Scene(
    "foresight",
    Amy={"endurance": 10, "willpower": 12},
    Ben={"endurance": 10, "willpower": 8, "protection": "M4 I2 B1"},
    Ogre={"endurance": 20, "willpower": 5, "absorb": 1, "scale": 2},
)


def amy(**fields):
    return do("set", "Amy", **fields)
