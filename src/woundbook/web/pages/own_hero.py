"""A player fills in their own hero, and the GM accepts or declines the sheet."""

from zlib import crc32

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from woundbook.campaign.campaign import Campaign
from woundbook.campaign.edits import differences
from woundbook.campaign.gear import not_found
from woundbook.campaign.journal import NEW_PLAYER
from woundbook.campaign.offered_heroes import OfferedHero
from woundbook.campaign.seat import Seat
from woundbook.campaign.tokens import fingerprint, new_token
from woundbook.core.errors import Conflict, Forbidden
from woundbook.core.fields import described
from woundbook.core.outcome import sentences
from woundbook.core.table import Character, Who
from woundbook.web.forms import Fields, Orders, Posted, controls, given, text
from woundbook.web.host import AnySeat, GmSeat, Host, TheHost
from woundbook.web.pages.characters import posted_gear
from woundbook.web.pages.login import go_to_seat
from woundbook.web.pages.once import PageRouter
from woundbook.web.pages.table import frame
from woundbook.web.render import page

router = PageRouter()


def _whose(host: Host, seat: Seat, form: Fields) -> tuple[Campaign, str, Who | None]:
    """The campaign, the id of this player's offer, and the hero that they play, if any.

    New players share one link, so each is told apart by a ticket in their page's address.
    """
    assert host.campaign
    sight = seat.sight()
    if sight.seat == NEW_PLAYER:
        if len(ticket := text(form, "ticket")) < len(new_token()):
            raise Forbidden("open the link for new players again")
        return host.campaign, fingerprint(ticket), None
    if not sight.own_name:
        raise Forbidden("only a player fills in their own hero")
    return host.campaign, sight.seat, sight.known.find(sight.own_name)


@router.get("/my-hero")
def form(request: Request, host: TheHost, seat: AnySeat, ticket: str = "") -> Response:
    if seat.sight().seat == NEW_PLAYER and not ticket:
        return RedirectResponse(f"my-hero?ticket={new_token()}", 303)
    campaign, id, own = _whose(host, seat, request.query_params)
    hero, model = campaign.offered_heroes.all().get(id), campaign.ruleset.sheet
    if own and not (hero and hero.state == "waiting"):
        character = seat.sight().known.characters[own]
        hero = OfferedHero(character.name, character.sheet.given(), character.gear)
    first, folded = controls(model, hero.sheet if hero else {})
    for_threats = {*model.enemy_defaults, model.group_size_field}
    first, folded = (
        [c for c in part if c.field.name not in for_threats] for part in (first, folded)
    )
    return page(
        "my_hero.html",
        **frame(host, seat),
        ticket=ticket,
        hero=hero,
        offered=campaign.offered_heroes.all().get(id),
        first=first,
        folded=folded,
        gear_choices=campaign.items(),
    )


@router.get("/my-hero/state")
def state(request: Request, host: TheHost, seat: AnySeat, ticket: str = "") -> Response:
    campaign, id, _ = _whose(host, seat, request.query_params)
    offered = campaign.offered_heroes.all().get(id)
    return page("my_hero_state.html", offered=offered, ticket=ticket)


@router.post("/my-hero")
def offer(host: TheHost, seat: AnySeat, form: Posted) -> dict[str, str]:
    campaign, id, own = _whose(host, seat, form)
    earlier = campaign.offered_heroes.all().get(id)
    if earlier and not own and _token_of(campaign, earlier):
        raise Conflict(f"{earlier.name} has been accepted. Take your seat, and change them there")
    sheet = given(campaign.ruleset.sheet, form)
    hero = OfferedHero(text(form, "name"), sheet, posted_gear(form), own.number if own else None)
    _, warnings = _as_accepted(campaign, hero)
    campaign.offered_heroes.offer(id, hero)
    return {"message": sentences(warnings)}


def _as_accepted(campaign: Campaign, hero: OfferedHero) -> tuple[Character, list[str]]:
    """The hero with their gear, and what they still lack. Raises InvalidInput."""
    character = campaign.outfitted(hero.newcomer()).character(campaign.ruleset)
    return character, [*character.sheet.warnings(), *not_found(character)]


@router.post("/my-hero/seat")
def take_seat(request: Request, host: TheHost, seat: AnySeat, form: Posted) -> Response:
    campaign, id, _ = _whose(host, seat, form)
    hero = campaign.offered_heroes.all().get(id)
    if not (token := hero and _token_of(campaign, hero)):
        raise Forbidden("That hero has no seat now. Send the sheet again, or ask the GM for a link")
    return go_to_seat(request, host, token, "../../")


def _token_of(campaign: Campaign, hero: OfferedHero) -> str | None:
    tokens = campaign.seats().players.values()
    return next((token for token in tokens if fingerprint(token) == hero.seat), None)


@router.get("/offered-hero")
def review(campaign: GmSeat, id: str) -> Response:
    hero, present = _waiting(campaign, id)
    new, warnings = _as_accepted(campaign, hero)
    return page(
        "offered_hero.html",
        id=id,
        version=_version(hero),
        name=new.name,
        sheet=new.sheet.given(),
        changes=present and differences(present, present._replace(name=new.name, sheet=new.sheet)),
        present=present,
        described=described,
        warnings=warnings,
    )


@router.post_once("/offered-hero")
def decide(campaign: GmSeat, form: Posted) -> Orders:
    hero, present = _waiting(campaign, id := text(form, "id"))
    if text(form, "version") != _version(hero):
        raise Conflict("The player has changed the sheet meanwhile. Close this, and look again")
    if not text(form, "accept"):
        campaign.offered_heroes.keep(id, hero._replace(state="declined"))
        return f"Declined {hero.name}."
    with campaign.as_one_undo():
        if present:
            campaign.edit(present.name, rename=hero.name)
        [name] = campaign.admit([hero.newcomer()], update=bool(present))
    seat = "" if present else fingerprint(campaign.seats().players[name])
    campaign.offered_heroes.keep(id, hero._replace(name=name, state="accepted", seat=seat))
    return f"Accepted {name}."


def _waiting(campaign: Campaign, id: str) -> tuple[OfferedHero, Character | None]:
    """The offer, and the character whose sheet it would replace."""
    if not (hero := campaign.offered_heroes.waiting().get(id)):
        raise Conflict("that sheet is no longer waiting")
    return hero, campaign.sight().known.characters.get(Who.numbered(hero.replaces or 0))


def _version(hero: OfferedHero) -> str:
    return str(crc32(repr(hero).encode(errors="replace")))
