"""Invented threats in the layout and size of a Foundry pack: about 19 KB each."""

import json
from pathlib import Path
from random import Random

import plyvel
import yaml

ATTRIBUTES = "strength toughness agility initiative willpower intellect fellowship"
SKILLS = (
    "athletics awareness ballisticSkill cunning deception insight intimidation investigation "
    "leadership medicae persuasion pilot psychicMastery scholar stealth survival tech weaponSkill"
)
ONE_VEHICLE_IN = 20


def write_source(folder: Path, actors: int) -> None:
    """A YAML file for each actor, as a pack is built from."""
    folder.mkdir()
    for number, actor in enumerate(_actors(actors)):
        text = yaml.dump(actor, Dumper=yaml.CSafeDumper, sort_keys=False, allow_unicode=True)
        (folder / f"beast_{number}.yml").write_text(text, encoding="utf-8")


def write_pack(folder: Path, actors: int) -> None:
    """LevelDB, as a pack is installed."""
    with plyvel.DB(str(folder), create_if_missing=True) as pack:
        for number, actor in enumerate(_actors(actors)):
            for item in actor["items"]:
                key = f"!actors.items!{number}.{item['_id']}"
                pack.put(key.encode(), json.dumps(item).encode())
            listing = actor | {"items": [item["_id"] for item in actor["items"]]}
            pack.put(f"!actors!{number}".encode(), json.dumps(listing).encode())


def threats_among(actors: int) -> int:
    return actors - len(range(0, actors, ONE_VEHICLE_IN))


def _actors(actors):
    for number in range(actors):
        kind = "threat" if number % ONE_VEHICLE_IN else "vehicle"
        yield _actor(f"Mire Beast {number}", kind, Random(number))


def _actor(name, kind, random):
    def rating(key, **more):
        numbers = {"rating": random.randint(1, 6), "base": 0, "bonus": 0, "cost": 0, "total": 0}
        return {"label": f"STAT.{key.upper()}", **more, **numbers}

    combat = {key: {"bonus": 0, "total": 0} for key in ("defence", "resilience", "determination")}
    combat |= {key: {"value": 0, "max": random.randint(3, 15)} for key in ("wounds", "shock")}
    system = {
        "attributes": {key: rating(key) for key in ATTRIBUTES.split()},
        "skills": {key: rating(key, attribute="agility") for key in SKILLS.split()},
        "combat": combat | {"size": "average", "speed": 6},
        "bio": {"faction": "The Mire", "threat": {"first": "A", "second": "E", "third": "T"}},
    }
    items = [_item(f"FEN {number}", "keyword", random) for number in range(4)]
    items += [_item("Caked Silt", "armour", random, rating=3, equipped=True, traits=[])]
    items += [_weapon(f"Barb {number}", random) for number in range(9)]
    items += [_item(f"Knack {number}", "talent", random, effect="", cost=0) for number in range(8)]
    token = {f"setting{number}": number for number in range(30)}
    return {"name": name, "type": kind, "system": system, "prototypeToken": token, "items": items}


def _weapon(name, random):
    def amount(base):
        return {"base": base, "bonus": 0, "rank": "none"}

    return _item(
        name, "weapon", random, quantity=1, rarity="common", value=0, keywords="", equipped=True,
        attack=amount(0), damage=amount(random.randint(4, 18)) | {"attribute": "strength"},
        ed=amount(random.randint(1, 6)), ap=amount(-random.randint(0, 4)),
        category=random.choice(["melee", "ranged"]), ammo="", salvo=2, upgrades=[],
        range={"short": 6, "medium": 12, "long": 18, "melee": 1, "thrown": None},
        traits=[{"name": "rending", "rating": random.randint(1, 3)}, {"name": "brutal"}],
    )  # fmt: skip


def _item(name, kind, random, **system):
    id = f"{random.getrandbits(64):016x}"
    words = "It lurks in the reeds \u2014 and waits for dusk. " * (4 if kind == "talent" else 1)
    return {
        "name": name, "type": kind, "_id": id, "img": f"icons/mire/{kind}.webp",
        "system": {"description": f"<p>{words}</p>", **system}, "effects": [], "folder": None,
        "sort": 0, "ownership": {"default": 0}, "flags": {}, "_key": f"!actors.items!{id}.{id}",
    }  # fmt: skip
