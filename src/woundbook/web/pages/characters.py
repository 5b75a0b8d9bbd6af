"""The GM's forms: characters and house rules."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from fastapi import Request, Response
from starlette.datastructures import FormData, QueryParams

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.edit_effects import Edited
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import as_text
from woundbook.core.outcome import sentences
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import listing
from woundbook.lines.changes import Add, warnings_for
from woundbook.web.forms import (
    PREFIX,
    Fields,
    Orders,
    Posted,
    changed,
    confirm_deaths,
    controls,
    edited,
    given,
    is_confirmed,
    is_touched,
    text,
)
from woundbook.web.host import GmSeat
from woundbook.web.offers import groups_of
from woundbook.web.pages.once import PageRouter
from woundbook.web.render import page

router = PageRouter()


@router.get("/character")
def character_form(request: Request, campaign: GmSeat, who: str = "") -> Response:
    table, sheet, typed = campaign.sight().known, campaign.ruleset.sheet, request.query_params
    character = table.characters[table.find(who)] if who else None
    if character:
        whose = "hidden" if character.hidden else "npc" if character.npc else "player"
        side: str = character.side
        first, folded = controls(sheet, character.sheet.given())
    else:
        whose, side, values = _new_character(campaign.ruleset, typed)
        entered = QueryParams({PREFIX + name: as_text(value) for name, value in values.items()})
        first, folded = controls(sheet, {}, typed=entered)
    return page(
        "character.html",
        character=character,
        whose=whose,
        side=side,
        first=first,
        folded=folded,
        gear_choices=campaign.items(),
    )


def posted_gear(form: Fields) -> tuple[str, ...]:
    return tuple(str(name) for name in form.getlist("gear") if str(name).strip())


def _new_character(ruleset: AnyRuleset, form: Fields) -> tuple[str, str, dict[str, Any]]:
    """Who plays them, their side and their sheet. A control that is left alone follows the rest."""
    defaults = ruleset.sheet.enemy_defaults
    values = {
        name: value
        for name, value in given(ruleset.sheet, form).items()
        if name not in defaults or is_touched(form, PREFIX + name)
    }
    whose, side = (text(form, name) if is_touched(form, name) else "" for name in ("whose", "side"))
    is_enemy = _is_enemy(ruleset, values)
    whose = whose or ("npc" if is_enemy else "player")
    # As in `usual_side`, which needs a whole sheet.
    side = side or ("enemies" if is_enemy or whose != "player" else "party")
    return whose, side, values if whose == "player" else {**defaults, **values}


def _is_enemy(ruleset: AnyRuleset, values: Mapping[str, Any]) -> bool:
    sheet = ruleset.sheet
    try:
        return ruleset.is_enemy(sheet.parse(values))
    except InvalidInput:  # the form is only half filled in
        marked = any(values.get(name) == value for name, value in sheet.enemy_defaults.items())
        return marked or sheet.group_size_field in values


@router.post_once("/character")
def save_character(campaign: GmSeat, form: Posted) -> Orders:
    if who := text(form, "who"):
        return _edit(campaign, form, who)
    whose, side, values = _new_character(campaign.ruleset, form)
    asked = {"name": text(form, "name"), "copies": text(form, "copies") or 1, "side": side}
    return Add.parse(asked | _marks(whose)).apply(campaign, values, posted_gear(form)).message


def _edit(campaign: Campaign, form: FormData, who: str) -> Orders:
    name, values = text(form, "name"), changed(campaign.ruleset.sheet, form)
    marks = _marks(text(form, "whose")) if edited(form, "whose") else {}
    marks |= {"side": text(form, "side")} if edited(form, "side") else {}
    marks |= {"gear": posted_gear(form)} if "gear" in form else {}
    saved = _saved(campaign, form, name, partial(campaign.edit, who, values, rename=name, **marks))
    if not isinstance(saved, str):
        return saved
    return sentences([saved, *warnings_for(campaign, name, values)])


def _marks(whose: str) -> dict[str, Any]:
    return {"npc": whose in ("npc", "hidden"), "hidden": whose == "hidden"}


@router.post_once("/reveal")
def reveal(campaign: GmSeat, form: Posted) -> Orders:
    campaign.reveal(name := text(form, "who"))
    return f"The players can see {name}."


@router.get("/remove")
def remove_form(campaign: GmSeat) -> Response:
    sight = campaign.sight()
    return page("remove.html", cards=sight.cards(), groups=groups_of(sight))


@router.post_once("/remove")
def remove(campaign: GmSeat, form: Posted) -> Orders:
    names = [str(name) for name in form.getlist("who")]
    campaign.remove(*names)
    return f"Removed {listing(names) or 'nobody'}."


@router.get("/options")
def options_form(campaign: GmSeat) -> Response:
    first, folded = controls(campaign.ruleset.options, campaign.options().model_dump(mode="json"))
    return page("options.html", first=first, folded=folded)


@router.post_once("/options")
def save_options(campaign: GmSeat, form: Posted) -> Orders:
    change = partial(campaign.set_options, changed(campaign.ruleset.options, form))
    return _saved(campaign, form, "the house rules", change)


def _saved(campaign: Campaign, form: FormData, what: str, change: Callable[[], Edited]) -> Orders:
    """Make a change, asking first if it kills, and say what else it did."""
    if not is_confirmed(form) and (deaths := campaign.deaths_from(change)):
        return confirm_deaths(deaths)
    deaths, removed = change()
    gone = [f"Gone from {field}: {listing(names)}." for field, names in removed.items()]
    return " ".join([f"Saved {what}.", *(f"{death.name} is dead." for death in deaths), *gone])
