"""The table that the ForeSight tests share."""

from tests.helpers import Scene, do

# Amy rolls toughness on 12 and Ben on 10, so unhurt they have Success Chances of 60 and 50.
play = Scene(
    "foresight",
    Amy={"endurance": 10, "willpower": 12},
    Ben={"endurance": 10, "willpower": 8, "protection": "M4 I2 B1"},
    Ogre={"endurance": 20, "willpower": 5, "absorb": 1, "scale": 2},
)

# Amy's Success Chances are 72 with the rapier and 50 with the pistol. Bo's defence has 50.
duel = Scene(
    "foresight",
    Amy={
        "endurance": 10,
        "willpower": 8,
        "weapons": "rapier: 8 M/P, score 12, PM 1; pistol: 8 I, score 10; stunner: 6 B stun, "
        "score 9; cannon: 20 I",
    },
    Bo={"endurance": 10, "willpower": 8, "defence": 10, "protection": "M1"},
    Cy={"endurance": 10, "willpower": 8},
)


def attack(weapon, answers, who="Bo", **fields):
    return do("attack", who, {"pain": 1, **answers}, by="Amy", weapon=weapon, **fields)


def amy(**fields):
    return do("set", "Amy", **fields)
