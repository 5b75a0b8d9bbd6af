"""The bestiary on the Encounters page: searching it, and a threat's form."""

from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.campaign import Campaign
from woundbook.core.errors import InvalidInput
from woundbook.core.outcome import sentences
from woundbook.core.table import Table, party_sheets
from woundbook.core.view import Bar
from woundbook.core.words import fold_name, listing, quote
from woundbook.web.forms import Posted, changed, controls, given, reply, text
from woundbook.web.host import GmSeat
from woundbook.web.render import page

router = APIRouter()
MOST_FOUND = 40


class Numbers(NamedTuple):
    """An unhurt threat at a glance."""

    facts: list[str]
    weapons: list[str]
    """Its attacks, the usual one first."""


def numbers(table: Table, fields: object) -> Numbers:
    """As it would come to this table."""
    ruleset, party = table.ruleset, party_sheets(table.characters.values())
    sheet = ruleset.against_party(ruleset.sheet.parse(fields), party)
    view = ruleset.view(sheet, ruleset.start(sheet, table.options), ruleset.shared)
    bars = [f"{meter.label} {meter.maximum}" for meter in view.meters if isinstance(meter, Bar)]
    return Numbers([*bars, *view.facts], list(ruleset.attacks(sheet)))


def ranked(campaign: Campaign, search: str) -> list[Newcomer]:
    """What a search finds, with the names that begin as it does first."""
    start = fold_name(search)
    found = campaign.bestiary(search)
    return sorted(found, key=lambda each: not fold_name(each.name).startswith(start))


def search_results(campaign: Campaign, search: str) -> dict[str, Any]:
    """What `bestiary.html` needs."""
    found, table = ranked(campaign, search), campaign.sight().known
    shown = [(each.name, numbers(table, each.sheet)) for each in found[:MOST_FOUND]]
    has_npcs = any(each.npc for each in table.characters.values())
    return {"search": search, "found": shown, "total": len(found), "has_npcs": has_npcs}


@router.get("/bestiary")
def search(campaign: GmSeat, search: str = "") -> Response:
    return page("bestiary.html", **search_results(campaign, search.strip()))


@router.get("/creature")
def creature_form(campaign: GmSeat, name: str = "") -> Response:
    sheet = campaign.ruleset.sheet
    creature = campaign.creature(name) if name else Newcomer("", sheet.enemy_defaults)
    first, folded = controls(sheet, dict(creature.sheet))
    return page("creature.html", name=creature.name, first=first, folded=folded)


@router.post("/creature")
def save_creature(request: Request, campaign: GmSeat, form: Posted) -> Response:
    """Under a new name, an entry that was opened is saved as another."""
    opened, name, model = text(form, "opened"), text(form, "name"), campaign.ruleset.sheet

    def work() -> str:
        is_taken = any(fold_name(each.name) == fold_name(name) for each in campaign.bestiary(name))
        if is_taken and fold_name(name) != fold_name(opened):
            raise InvalidInput(f"name: the bestiary already has {quote(name)}")
        sheet = given(model, form)
        if opened:
            sheet = dict(campaign.creature(opened).sheet) | changed(model, form)
        filled = {field: value for field, value in sheet.items() if value is not None}
        [saved] = campaign.add_to_bestiary([Newcomer(name, filled)])
        return sentences([f"Saved {saved} in the bestiary", *model.parse(filled).warnings()])

    return reply(request, campaign, work)


@router.post("/creature/drop")
def drop_creature(request: Request, campaign: GmSeat, form: Posted) -> Response:
    def work() -> str:
        campaign.drop_from_bestiary(name := text(form, "name"))
        return f"Dropped {name} from the bestiary. Undo brings it back."

    return reply(request, campaign, work)


@router.post("/bestiary/npcs")
def keep_npcs(request: Request, campaign: GmSeat) -> Response:
    def work() -> str:
        kept = {fold_name(each.name) for each in campaign.bestiary()}
        characters = campaign.sight().known.characters.values()
        new = [each for each in characters if each.npc and fold_name(each.name) not in kept]
        names = campaign.add_to_bestiary([Newcomer(each.name, each.sheet) for each in new])
        return f"Copied {listing(names) or 'nobody new'} to the bestiary."

    return reply(request, campaign, work)
