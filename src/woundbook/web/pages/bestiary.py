"""The bestiary on the Encounters page: searching it, and a threat's form."""

from typing import Any, NamedTuple

from fastapi import Request, Response

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.bestiary import Filters, Found
from woundbook.campaign.campaign import Campaign
from woundbook.core.errors import InvalidInput
from woundbook.core.outcome import sentences
from woundbook.core.table import Table, party_sheets
from woundbook.core.view import Bar
from woundbook.core.words import fold_name, listing, quote
from woundbook.web.forms import Fields, Orders, Posted, changed, controls, given, text
from woundbook.web.host import GmSeat
from woundbook.web.pages.once import PageRouter
from woundbook.web.render import page

router = PageRouter()
MOST_FOUND = 40


class Numbers(NamedTuple):
    """An unhurt threat at a glance."""

    facts: list[str]
    weapons: list[str]
    """Its attacks, the usual one first."""
    is_mob: bool


def numbers(table: Table, fields: object) -> Numbers:
    """As it would come to this table."""
    ruleset, party = table.ruleset, party_sheets(table.characters.values())
    sheet = ruleset.against_party(ruleset.sheet.parse(fields), party)
    view = ruleset.view(sheet, ruleset.start(sheet, table.options), ruleset.shared)
    is_mob = bool(getattr(sheet, sheet.group_size_field, None))
    bars = [f"{meter.label} {meter.maximum}" for meter in view.meters if isinstance(meter, Bar)]
    return Numbers([*bars, *view.facts], list(ruleset.attacks(sheet)), is_mob)


def ranked(campaign: Campaign, form: Fields) -> list[Found]:
    """What the search form finds: names that begin as it does, then those that hold its words."""
    start = fold_name(text(form, "search"))
    filters = {name: text(form, name) for name in Filters.model_fields}

    def distance(found: Found) -> tuple[bool, bool]:
        name = fold_name(found.name)
        return not name.startswith(start), not all(word in name for word in start.split())

    return sorted(campaign.search_bestiary(start, **filters), key=distance)


def search_results(campaign: Campaign, form: Fields) -> dict[str, Any]:
    """What `bestiary.html` needs."""
    found, table, ruleset = ranked(campaign, form), campaign.sight().known, campaign.ruleset
    everyone = campaign.search_bestiary()
    return {
        "search": text(form, "search"),
        "found": [(e, numbers(table, e.creature(ruleset).sheet)) for e in found[:MOST_FOUND]],
        "total": len(found),
        "is_empty": not everyone,
        "mob_rank": ruleset.ranks[0] if ruleset.ranks else "",
        "filters": {
            "keyword": sorted({word.upper() for e in everyone for word in e.listing.keywords}),
            "rank": ruleset.ranks if everyone else (),
            "tier": sorted({tier for each in everyone for tier in each.listing.tiers}),
            "source": sorted({each.source for each in everyone} - {""}),
        },
        "chosen": {name: text(form, name) for name in Filters.model_fields},
        "has_npcs": any(each.npc for each in table.characters.values()),
    }


@router.get("/bestiary")
def search(request: Request, campaign: GmSeat) -> Response:
    return page("bestiary.html", **search_results(campaign, request.query_params))


@router.get("/creature")
def creature_form(campaign: GmSeat, name: str = "") -> Response:
    sheet = campaign.ruleset.sheet
    creature = campaign.creature(name) if name else Newcomer("", sheet.enemy_defaults)
    first, folded = controls(sheet, dict(creature.sheet))
    return page("creature.html", name=creature.name, first=first, folded=folded)


def _folded_names(campaign: Campaign) -> set[str]:
    return {fold_name(each.name) for each in campaign.search_bestiary()}


@router.post_once("/creature")
def save_creature(campaign: GmSeat, form: Posted) -> Orders:
    """Under a new name, an entry that was opened is saved as another."""
    opened, name, model = text(form, "opened"), text(form, "name"), campaign.ruleset.sheet
    if fold_name(name) in _folded_names(campaign) - {fold_name(opened)}:
        raise InvalidInput(f"name: the bestiary already has {quote(name)}")
    sheet, source = given(model, form), ""
    if opened:
        old = campaign.creature(opened)
        sheet, source = dict(old.sheet) | changed(model, form), old.source
    filled = {field: value for field, value in sheet.items() if value is not None}
    [saved] = campaign.add_to_bestiary([Newcomer(name, filled, source=source)])
    return sentences([f"Saved {saved} in the bestiary", *model.parse(filled).warnings()])


@router.post_once("/creature/drop")
def drop_creature(campaign: GmSeat, form: Posted) -> Orders:
    campaign.drop_from_bestiary(name := text(form, "name"))
    return f"Dropped {name} from the bestiary. Undo brings it back."


@router.post_once("/bestiary/npcs")
def keep_npcs(campaign: GmSeat) -> Orders:
    kept, characters = _folded_names(campaign), campaign.sight().known.characters.values()
    new = [each for each in characters if each.npc and fold_name(each.name) not in kept]
    names = campaign.add_to_bestiary([Newcomer(each.name, each.sheet) for each in new])
    return f"Copied {listing(names) or 'nobody new'} to the bestiary."
