"""The Encounters page. Each change is saved at once, as one undo."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Annotated, Any
from zlib import crc32

from fastapi import Query, Request, Response
from starlette.datastructures import FormData

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.members import Encounter, Member, Opening, mob_size, with_mob_size
from woundbook.campaign.tactics import Tactic
from woundbook.campaign.turns import StartFight
from woundbook.core.errors import InvalidInput, within
from woundbook.core.fight import living_on
from woundbook.core.model import Model
from woundbook.core.table import Character, Side, Table
from woundbook.core.values import Positive
from woundbook.core.words import fold_name, quote
from woundbook.odds.difficulty import DIFFICULTIES
from woundbook.web.forms import Orders, Posted, text
from woundbook.web.host import GmSeat, Host, TheHost
from woundbook.web.pages import bestiary
from woundbook.web.pages.encounter_odds import posted_line
from woundbook.web.pages.once import PageRouter
from woundbook.web.pages.table import frame
from woundbook.web.render import page

router = PageRouter()
_Names = Annotated[list[str], Query(alias="name", default_factory=list)]
"""An encounter's name, and then its other names, to which Undo and Redo may lead."""


class _Change(Model):
    copies: Positive | None = None
    mob: Positive | None = None
    hidden: bool | None = None
    locked: bool | None = None
    side: Side | None = None


@router.get("/encounters")
def encounters(request: Request, host: TheHost, campaign: GmSeat, names: _Names) -> Response:
    found = bestiary.search_results(campaign, request.query_params)
    return page("encounters.html", **_live(host, campaign, names), **found)


@router.get("/encounters/live")
def live(host: TheHost, campaign: GmSeat, names: _Names) -> Response:
    return page("encounter_live.html", **_live(host, campaign, names))


def _live(host: Host, campaign: Campaign, names: Sequence[str]) -> dict[str, Any]:
    saved, table, ruleset = campaign.encounters(), campaign.sight().known, campaign.ruleset
    by_name = {fold_name(each.name): each for each in saved}
    unused = next(name for n in count(1) if fold_name(name := f"Encounter {n}") not in by_name)
    names = [name for name in names if name.strip()] or [saved[0].name if saved else unused]
    known = (by_name[name] for name in map(fold_name, names) if name in by_name)
    encounter = next(known, Encounter(names[0], ()))
    party = living_on(table, "party")
    return frame(host, campaign) | {
        "saved": saved,
        "unused": unused,
        "encounter": encounter,
        "lines": [_line(campaign, table, encounter, member) for member in encounter.members],
        "heroes": {
            hero.name: _tactic(campaign, encounter, hero, table.ruleset.attacks(hero.sheet))
            for hero in map(table.characters.__getitem__, party)
        },
        "party": party,
        "present": [table.characters[who].name for who in living_on(table, "enemies")],
        "fight": table.fight,
        "difficulties": DIFFICULTIES,
        # The odds are asked for again only when this differs.
        "version": crc32(repr((encounter[1:], table)).encode(errors="replace")),
        "undo": campaign.undoable(),
        "redo": campaign.redoable(),
        "has_odds": bool(ruleset.turns),
    }


def _line(campaign: Campaign, table: Table, encounter: Encounter, member: Member) -> dict[str, Any]:
    numbers = bestiary.numbers(table, member.sheet)
    line = {"member": member, "mob": mob_size(table.ruleset, member), "numbers": numbers}
    return line | _tactic(campaign, encounter, member, numbers.weapons)


def _tactic(
    campaign: Campaign, encounter: Encounter, fighter: Member | Character, weapons: Iterable[str]
) -> dict[str, Any]:
    """What `encounter_tactic.html` needs."""
    ways = {"": "As usual", "best": "The best", "weakest": "The weakest", "random": "At random"}
    foes = campaign.foes_of(fighter.side, encounter.members)
    return {
        "tactic": (tactic := Tactic.of(fighter)),
        "chosen": tactic.in_words(),
        "weapons": {"": "The best"} | {name: name for name in weapons},
        "targets": ways | {name: f"{name} first" for name in foes},
    }


def _posted(form: FormData, model: type[Model]) -> dict[str, str]:
    return {name: text(form, name) for name in model.model_fields if name in form}


@contextmanager
def _editing(campaign: Campaign, form: FormData) -> Iterator[list[Member]]:
    """The members of the form's encounter, which are saved as they are left."""
    members = list(campaign.encounter_or_new(name := text(form, "name")).members)
    yield members
    campaign.save_encounter(name, members)


@router.post_once("/encounters/add")
def add(campaign: GmSeat, form: Posted) -> Orders:
    """One more of a creature, or of the first that a search finds. The odds turn to its `line`."""
    if name := text(form, "creature"):
        creature = campaign.creature(name)
    elif found := bestiary.ranked(campaign, form):
        creature = found[0].creature(campaign.ruleset)
    else:
        raise InvalidInput(f"nothing in the bestiary matches {quote(text(form, 'search'))}")
    new = Member(creature.name, creature.sheet)
    if size := _Change.parse(_posted(form, _Change)).mob:
        new = with_mob_size(campaign.ruleset, new, size)
    with _editing(campaign, form) as members:
        for line, member in enumerate(members):
            # One that has been given a weapon or hidden stays a line of its own.
            if member._replace(copies=1) == new:
                members[line] = member._replace(copies=member.copies + 1)
                return {"line": line}
        members.append(new)
    return {"line": len(members) - 1}


@router.post_once("/encounters/change")
def change_line(campaign: GmSeat, form: Posted) -> Orders:
    with _editing(campaign, form) as members:
        member = members[line := posted_line(form, members)]
        values = _Change.parse(_posted(form, _Change)).given()
        if mob := values.pop("mob", None):
            member = with_mob_size(campaign.ruleset, member, mob)
        with within(member.name):
            tactic = Tactic.of(member).changed(_posted(form, Tactic))
        members[line] = tactic.given_to(member._replace(**values))
    return {"line": line}


@router.post_once("/encounters/opening")
def change_opening(campaign: GmSeat, form: Posted) -> Orders:
    name, members, *_ = campaign.encounter_or_new(text(form, "name"))
    opening = {field: value or None for field, value in _posted(form, Opening).items()}
    campaign.save_encounter(name, members, **opening)
    return {}


@router.post_once("/encounters/hero")
def change_hero(campaign: GmSeat, form: Posted) -> Orders:
    """A hero's tactic is their own, so it holds in every encounter."""
    campaign.set_tactic(text(form, "hero"), _posted(form, Tactic))
    return {}


@router.post_once("/encounters/remove")
def remove_line(campaign: GmSeat, form: Posted) -> Orders:
    with _editing(campaign, form) as members:
        del members[posted_line(form, members)]
    return {"line": 0}


@router.post_once("/encounters/rename")
def rename(campaign: GmSeat, form: Posted) -> Orders:
    with campaign.as_one_undo():
        if not campaign.encounter_or_new(name := text(form, "name")).members:
            campaign.save_encounter(name, [])
        return {"renamed": campaign.rename_encounter(name, text(form, "to")).name}


@router.post_once("/encounters/drop")
def drop(campaign: GmSeat, form: Posted) -> Orders:
    campaign.drop_encounter(name := text(form, "name"))
    return f"Deleted {name}. Undo brings it back."


@router.post_once("/encounters/start")
def start(campaign: GmSeat, form: Posted) -> Orders:
    """Bring its members in. If a fight is on they join it, and otherwise one begins."""
    with campaign.as_one_undo():
        campaign.start_encounter(name := text(form, "name"))
        if campaign.ruleset.turns and not campaign.sight().fight():
            campaign.begin(StartFight(**campaign.encounter(name).opening), roll="table")
    return {"go": "./"}
