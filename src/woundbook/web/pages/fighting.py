"""Running a fight from the table page: its turns, actions in two clicks, and known damage."""

from typing import Any

from fastapi import Request, Response

from woundbook.campaign.turns import EndFight, NextTurn, StartFight, may_seize, still_due
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.core.table import Table
from woundbook.web.forms import Orders, Posted, play, require_button, text
from woundbook.web.host import AnySeat, GmSeat
from woundbook.web.offers import harm_field
from woundbook.web.pages.once import PageRouter
from woundbook.web.presses import aim_of, posted_action
from woundbook.web.render import page
from woundbook.web.scheduler import Forecaster

router = PageRouter()


@router.post_once("/fight/start")
def start(campaign: GmSeat, form: Posted) -> Orders:
    require_button(form, *(buttons := ("first", "who", "ambushed")))
    action = StartFight.parse({name: text(form, name) or None for name in buttons})
    return play(campaign, action, form)


@router.get("/fight/give")
def give_turn_form(campaign: GmSeat, who: str) -> Response:
    """Asks whether an ally's turn comes after the present one, or instead of it."""
    sight = campaign.sight()
    if not ((fight := sight.fight()) and fight.turn):
        raise Conflict("that turn is already over")
    can_seize = sight.known.find(who) in may_seize(sight.known)
    return page(
        "give_turn.html", name=who, holder=fight.turn, turn_id=sight.turn_id, can_seize=can_seize
    )


@router.post_once("/fight/next")
def next_turn(seat: AnySeat, form: Posted) -> Orders:
    require_button(form, "who", "instead", "seize")
    who = text(form, "who") or text(form, "instead") or text(form, "seize") or None
    how = {"instead": "instead" in form, "seize": "seize" in form}
    action = NextTurn.parse({"who": who, "expected": text(form, "expected") or None, **how})
    return play(seat, action, form)


@router.get("/fight/end")
def end_form(campaign: GmSeat) -> Response:
    table = campaign.sight().known
    enemies = [each.name for each in table.characters.values() if each.side == "enemies"]
    return page("end_fight.html", enemies=enemies, still_due=_still_due(table))


@router.post_once("/fight/end")
def end(campaign: GmSeat, form: Posted) -> Orders:
    require_button(form, "clear")
    orders = play(campaign, EndFight.parse({"clear": text(form, "clear")}), form)
    if (table := campaign.sight().known).fight:
        return orders
    # Its summary tells of everyone, and as a message would cover the log that has it all.
    return " ".join(["The fight is over. The log says who fell.", *_still_due(table)])


def _still_due(table: Table) -> list[str]:
    """A sentence for each who is not an enemy, and still burns, bleeds or the like."""
    return [
        table.spell(f"Still due for {who}: {'; '.join(due)}.")
        for who, due in still_due(table).items()
        if table.characters[who].side != "enemies"
    ]


@router.post_once("/press")
def press(seat: AnySeat, form: Posted) -> Orders:
    """An action from the turn bar. It is refused if the turn has passed since it was drawn."""
    if text(form, "turn") != seat.turn_id():
        raise Conflict("the turn has passed, so choose again")
    action = posted_action(seat.ruleset, form)[1]
    if "aims" in form and "who" not in action:
        raise InvalidInput("Choose a target.")
    return play(seat, action, form)


@router.get("/aim")
def aim(request: Request, seat: AnySeat) -> Response:
    """The options that can be used beside those that are on."""
    pressed, chosen = posted_action(seat.ruleset, request.query_params)
    return page("aim.html", aim=aim_of(seat.sight(), pressed, chosen))


@router.get("/chances")
async def chances(request: Request, campaign: GmSeat, forecaster: Forecaster) -> dict[str, Any]:
    """What the attack that is being aimed can expect, by target."""
    attack = posted_action(campaign.ruleset, request.query_params)[1]
    found = await forecaster.run(
        lambda cancelled: campaign.target_chances(attack, cancelled=cancelled), brief=True
    )
    return {"targets": {name: each.text for name, each in found.items()}}


@router.post_once("/harm")
def harm(campaign: GmSeat, form: Posted) -> Orders:
    """The game's first action, from a number or from what follows the name on a typed line."""
    kind, field = campaign.ruleset.actions[0], harm_field(campaign.ruleset)
    words = text(form, "amount").split()
    if not (field and words):
        raise InvalidInput("Type a number first.")
    is_number = len(words) == 1 and words[0].isdecimal()
    fields = {field.name: words[0]} if is_number or not kind.short else kind.read_short(words)
    action = {**fields, "do": kind.do, "who": text(form, "who")}
    return play(campaign, action, form)


@router.get("/keys")
def keys(campaign: GmSeat) -> Response:
    return page("keys.html", has_turns=bool(campaign.ruleset.turns))
