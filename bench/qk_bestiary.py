"""Invented threats in the layout of QK's bestiary, with about six abilities each."""

import json
from pathlib import Path
from random import Random

TEXTS = (
    ("TRAIT", "The {name} gains +{n} ED to melee attacks when it Charges."),
    ("BATTLECRY", "Anyone who can see the {name} must make a DN {n} Fear Test."),
    ("RUIN", "Spend 1 Ruin. The {name} adds +{n} bonus dice to its next ranged attack."),
    ("TRAIT", "The {name} lurks in the reeds, and may swim {n}m. It is immune to Fear."),
    ("ACTION", "The {name} sinks. Until its next turn, attacks against it suffer +{n} DN."),
    ("TRAIT", "If the {name} is under water when it is hit, roll {n}d6. Each 6 heals a Wound, "
              "unless the attack has the Flamer trait. This does not stack with cover."),
)  # fmt: skip


def write_threats(path: Path, threats: int) -> None:
    entries = [_threat(f"Mire Beast ({number})", Random(number)) for number in range(threats)]
    path.write_text(json.dumps(entries, indent=2), encoding="utf-8")


def _threat(name, random):
    roll = random.randint
    abilities = [
        {
            "type": kind,
            "name": f"Knack {number}",
            "description": text.format(name="Mire Beast", n=roll(1, 5)),
        }
        for number, (kind, text) in enumerate(TEXTS)
    ]
    abilities += [
        {
            "type": "ACTION",
            "name": f"Barb {number}",
            "stats": f"{roll(4, 18)} +{roll(1, 6)}ED / {rest}",
        }
        for number, rest in enumerate(("AP -1 / Range 1 / Brutal", "Range 6-12-18 / Salvo 2"))
    ]
    return {
        "name": name, "tierThreat": {"1": "A", "2": "E", "3": "T"}, "keywords": ["BEAST", "MIRE"],
        "attributes": {key: roll(1, 9) for key in ("S", "T", "A", "I", "Wil", "Int", "Fel")},
        "resilience": {"value": roll(3, 15), "note": "Caked Silt: 3 AR"}, "defence": roll(1, 6),
        "wounds": roll(3, 20), "shock": roll(2, 9), "skills": "Default 5, Weapon Skill 7",
        "abilities": abilities, "determination": "Spend 1 Ruin to roll 4d6.", "resolve": 3,
        "speed": 6, "size": "Avg", "source": "Fen Tales",
    }  # fmt: skip
