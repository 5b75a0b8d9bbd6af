"""Invented characters in the shapes that other programs save, and ways to read them."""

import base64
import io
import json
from pathlib import Path

import pytest
from openpyxl import Workbook

from woundbook import InvalidInput
from woundbook.campaign.edits import admit
from woundbook.core.registry import load_ruleset
from woundbook.core.table import Table
from woundbook.importers.merging import fit_to_table
from woundbook.importers.previews import preview_fitted
from woundbook.importers.reading import read_file

WRATH, FORESIGHT, MANNERISM = map(load_ruleset, ("wrath-and-glory", "foresight", "mannerism"))

FILES = Path(__file__).parent / "files"


def read(content, game=WRATH):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    return read_file(game, "file", content.encode() if isinstance(content, str) else content)


def one(content, game=WRATH):
    (draft,) = read(content, game)
    return draft


def refusal(content, game=WRATH):
    with pytest.raises(InvalidInput) as error:
        read(content, game)
    return str(error.value)


def empty(game=WRATH):
    return Table.empty(game, game.options())


def preview(table, drafts, update):
    return preview_fitted(table, fit_to_table(table, drafts, update))


def imported(table, drafts, update):
    """The table once it has what the preview showed, as the front ends store it."""
    shown = [each for each in preview(table, drafts, update) if each.fate != "left out"]
    return admit(table, [each.draft.newcomer for each in shown], update)[0]


def seated(content, game=WRATH):
    return imported(empty(game), read(content, game), False)


def is_npc(draft, game=WRATH):
    return draft.newcomer.character(game).npc


def numbers(draft, game=WRATH):
    return preview(empty(game), [draft], False)[0].numbers


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def actor(kind="threat", *, name="Slag Hound", root="system", items=(), effects=(), **changes):
    """Toughness 4, Initiative 3 and so on. A change is a path with `__` for each dot."""
    attributes = {
        "strength": 5, "toughness": 4, "agility": 2, "initiative": 3, "willpower": 2,
        "intellect": 1,
    }  # fmt: skip
    skills = {"medicae": "intellect", "weaponSkill": "initiative", "ballisticSkill": "agility"}
    stats = {
        "attributes": {
            key: {"base": 1, "rating": value - 1, "bonus": 0, "total": 0}
            for key, value in attributes.items()
        },
        "skills": {key: {"attribute": uses, "rating": 2} for key, uses in skills.items()},
        "combat": {
            "defence": {"bonus": 0, "total": 0},
            "resilience": {"bonus": 0, "total": 0},
            "determination": {"bonus": 0, "total": 0},
            "wounds": {"value": 0, "bonus": 0, "max": 7},
            "shock": {"value": None, "bonus": 0, "max": 3},
            "size": "average",
        },
        **({"advances": {"tier": 2, "rank": 2}} if kind == "agent" else {"mob": None}),
    }
    for path, value in changes.items():
        *parents, last = path.split("__")
        holder = stats
        for key in parents:
            holder = holder[key]
        holder[last] = value
    return {"name": name, "type": kind, root: stats, "items": [*items], "effects": [*effects]}


def item(kind, name, *, root="system", effects=(), **stats):
    return {"_id": f"id{name}", "name": name, "type": kind, root: stats, "effects": [*effects]}


def effect(name, key, value, mode=2, **more):
    return {"name": name, "changes": [{"key": key, "mode": mode, "value": value}], **more}


def forged(**changes):
    """What a Doctors of Doom export holds."""
    return {
        "name": "Odile Brašk",
        "settingTier": 2,
        "customRank": "2",
        "archetype": {"tier": 1},
        "attributes": {
            "strength": 2, "toughness": 3, "intellect": 4, "willpower": 5, "initiative": 4,
        },
        "skills": {"medicae": 2},
        "wargear": [{"name": "Quilted Coat"}],
        "enhancements": [],
        "maxWounds": {"spend": 0},
        "maxShock": {"spend": 0},
    } | changes  # fmt: skip


def export_string(**changes):
    return base64.b64encode(json.dumps(forged(**changes), ensure_ascii=False).encode()).decode()


def enhancement(group, value, modifier, **more):
    return {"targetGroup": group, "targetValue": value, "modifier": modifier, **more}


def built(**changes):
    """A file from the ForeSight builder."""
    return {
        "name": "Inés",
        "base": {"EN": 7, "WP": 8},
        "buyBonus": {"EN": 2, "WP": -1},
        "bfs": [{"attrs": {"EN": 1}}, {"name": "Clerk"}, {"attrs": {"EN": 1, "WP": 2}}],
        "wound": 0,
        "exh": {"Fatigue": 0, "Mana": 0},
        "shaken": False,
        "stunned": False,
        "gear": "",
    } | changes
