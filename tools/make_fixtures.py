"""Freezes one campaign per game, once a new stored shape has a new version and an upgrade."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from woundbook import Campaign, Item, Newcomer
from woundbook.campaign.file import FORMAT, File
from woundbook.campaign.members import Encounter
from woundbook.campaign.offered_heroes import OfferedHero
from woundbook.campaign.waiting_action import WaitingAction
from woundbook.core.fields import fields_of
from woundbook.core.fight import Fight
from woundbook.core.record import Record, StoredStep
from woundbook.core.registry import load_ruleset
from woundbook.core.table import Character

FIXTURES = Path(__file__).parent.parent / "tests" / "campaign" / "released"
WAITS = {
    "wrath-and-glory": {"do": "hit", "who": "Doc Halloran", "damage": 12, "ed": 2},
    "foresight": {"do": "wound", "who": "Cleo Tan", "levels": 2},
    "mannerism": {"do": "wound", "who": "Oren Vale", "level": 2},
}
LISTED_WEAPONS = {"wrath-and-glory": "S+1 +1ED", "foresight": "3 I, melee"}


def fixture_path(ruleset):
    return FIXTURES / f"format-{FORMAT}" / f"{ruleset.id}-{ruleset.state_version}.woundbook"


def shape(ruleset):
    """All that decides whether a stored campaign can be read."""
    file = File.blank(Path())
    tables = [" ".join(sql.split()) for (sql,) in file.run("SELECT sql FROM sqlite_master") if sql]
    file.close()
    stored = (
        Character,
        Record,
        StoredStep,
        WaitingAction,
        Fight,
        Encounter,
        Item,
        OfferedHero,
        ruleset.state,
        type(ruleset.shared),
    )
    typed = [
        {
            field.name: [field.kind, repr(field.default), *field.choices]
            for field in fields_of(model)
        }
        for model in (ruleset.sheet, ruleset.options)
    ]
    return {"sql": tables, "values": [_type_shape(kind) for kind in stored], "typed": typed}


def _type_shape(kind):
    origin = get_origin(kind)
    if hasattr(kind, "_fields"):
        return {name: _type_shape(each) for name, each in get_type_hints(kind).items()}
    if origin is Literal:
        return list(get_args(kind))
    if origin:
        name = "or" if origin in (Union, UnionType) else origin.__name__
        return [name, *map(_type_shape, get_args(kind))]
    return getattr(kind, "__name__", "...")


def contents(campaign):
    """What every later release must still find in the campaign."""
    return {
        "status": campaign.status().model_dump(
            mode="json", exclude={"characters": {"__all__": {"effects"}}}
        ),
        "log": [entry.model_dump(mode="json") for entry in campaign.log(edits=True)],
        "sheets": {name: campaign.sheet(name).given() for name in campaign.status().characters},
        "options": campaign.options().model_dump(mode="json"),
        "seen_by_players": list(campaign.screen().status().characters),
        "waiting": [pending.title for pending in campaign.waiting()],
        "bestiary": {creature.name: creature.sheet for creature in campaign.bestiary()},
        "encounters": {
            encounter.name: [member._asdict() for member in encounter.members]
            for encounter in campaign.encounters()
        },
        "lists": [item._asdict() for item in campaign.items()],
        "sides and gear": {
            each.name: [each.side, list(each.gear)]
            for each in campaign.sight().known.characters.values()
        },
        "offered heroes": [each.name for each in campaign.offered_heroes.waiting().values()],
        "redo": campaign.redoable().title,
        "seats": campaign.seats().model_dump(mode="json"),
    }


def freeze(ruleset, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    # In a scratch folder, where its automatic backup goes too.
    with (
        TemporaryDirectory() as folder,
        Campaign.create_from(Path(folder, path.name), ruleset.example) as campaign,
    ):
        first = next(iter(campaign.status().characters))
        campaign.add("Lurker", campaign.sheet(first), hidden=True, copies=2)
        campaign.play({"do": "note", "who": "Lurker 1", "add": "in the rafters"})
        campaign.remove("Lurker 1")
        campaign.add_to_bestiary([Newcomer("Shade", campaign.sheet(first))])
        campaign.add("Guide", campaign.sheet(first), npc=True, side="none", gear=["Lantern"])
        if line := LISTED_WEAPONS.get(ruleset.id):
            campaign.add_to_lists([Item("weapons", "Stick", {"weapons": {"Stick": line}})])
        campaign.offered_heroes.offer("ticket", OfferedHero("Ram", campaign.sheet(first).given()))
        campaign.save_encounter("Ambush", first="enemies")
        with campaign.as_one_undo():
            campaign.start_encounter("Ambush")
            if ruleset.turns:
                campaign.play({"do": "start_fight", "distance": 30})
        if "grant" in ruleset.action_types:
            campaign.play({"do": "grant", "who": first, "name": "Blessed", "effect": "+1 dice"})
        campaign.edit(first, rename="Zoë O'Hara")
        campaign.play({"do": "set", "who": "Lurker 2"})
        campaign.undo()
        campaign.begin(WAITS[ruleset.id], roll="own")
        frozen = {"shape": shape(ruleset), "contents": contents(campaign)}
        path.write_bytes(campaign.backup())
    path.with_suffix(".json").write_text(json.dumps(frozen, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    for game in map(load_ruleset, WAITS):
        if not fixture_path(game).exists():
            freeze(game, fixture_path(game))
            print(f"Wrote {fixture_path(game)}")
