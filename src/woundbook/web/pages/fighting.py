"""Running a fight from the table page: its turns, attacks in two clicks, and known damage."""

from fastapi import APIRouter, Request, Response

from woundbook.campaign.turns import EndFight, NextTurn, StartFight, still_due
from woundbook.core.errors import Conflict, InvalidInput
from woundbook.core.table import Table
from woundbook.core.words import unknown
from woundbook.web.forms import Orders, Posted, given, play, reply, require_button, text
from woundbook.web.host import AnySeat, GmSeat
from woundbook.web.offers import harm_field
from woundbook.web.render import page

router = APIRouter()


@router.post("/fight/start")
def start(request: Request, campaign: GmSeat, form: Posted) -> Response:
    require_button(form, "first", "who")
    action = StartFight.parse({name: text(form, name) or None for name in ("first", "who")})
    return reply(request, campaign, lambda: play(campaign, action, form))


@router.get("/fight/give")
def give_turn_form(campaign: GmSeat, who: str) -> Response:
    """Asks whether an ally's turn comes after the present one, or instead of it."""
    sight = campaign.sight()
    if not ((fight := sight.fight()) and fight.turn):
        raise Conflict("that turn is already over")
    return page("give_turn.html", name=who, holder=fight.turn, turn_id=sight.turn_id)


@router.post("/fight/next")
def next_turn(request: Request, seat: AnySeat, form: Posted) -> Response:
    require_button(form, "who", "instead")
    instead = text(form, "instead")
    who, expected = instead or text(form, "who") or None, text(form, "expected") or None
    action = NextTurn.parse({"who": who, "instead": bool(instead), "expected": expected})
    return reply(request, seat, lambda: play(seat, action, form))


@router.get("/fight/end")
def end_form(campaign: GmSeat) -> Response:
    table = campaign.sight().known
    enemies = [each.name for each in table.characters.values() if each.side == "enemies"]
    return page("end_fight.html", enemies=enemies, still_due=_still_due(table))


@router.post("/fight/end")
def end(request: Request, campaign: GmSeat, form: Posted) -> Response:
    require_button(form, "clear")

    def work() -> Orders:
        orders = play(campaign, EndFight.parse({"clear": text(form, "clear")}), form)
        if (table := campaign.sight().known).fight:
            return orders
        # Its summary tells of everyone, and as a message would cover the log that has it all.
        return " ".join(["The fight is over. The log says who fell.", *_still_due(table)])

    return reply(request, campaign, work)


def _still_due(table: Table) -> list[str]:
    """A sentence for each who is not an enemy, and still burns, bleeds or the like."""
    return [
        table.spell(f"Still due for {who}: {'; '.join(due)}.")
        for who, due in still_due(table).items()
        if table.characters[who].side != "enemies"
    ]


@router.post("/attack")
def attack(request: Request, seat: AnySeat, form: Posted) -> Response:
    """One of the attacks on a sheet. It is refused if the turn has passed since it was drawn."""

    def work() -> Orders:
        sight, by, weapon = seat.sight(), text(form, "by"), text(form, "weapon")
        if text(form, "turn") != sight.turn_id:
            raise Conflict("the turn has passed, so choose the weapon again")
        attacks = sight.known.attacks(sight.known.find(by))
        if weapon not in attacks:
            raise InvalidInput(unknown("weapon", weapon, attacks))
        if not (targets := form.getlist("who")):
            raise InvalidInput("Choose a target.")
        options = given(seat.ruleset.action_type(attacks[weapon]["do"]), form)
        sides = {"by": by, "who": targets if len(targets) > 1 else targets[0]}
        return play(seat, {**attacks[weapon], **options, **sides}, form)

    return reply(request, seat, work)


@router.post("/harm")
def harm(request: Request, campaign: GmSeat, form: Posted) -> Response:
    """The game's first action, from a number or from what follows the name on a typed line."""
    kind, field = campaign.ruleset.actions[0], harm_field(campaign.ruleset)
    words = text(form, "amount").split()
    if not (field and words):
        raise InvalidInput("Type a number first.")
    is_number = len(words) == 1 and words[0].isdecimal()
    fields = {field.name: words[0]} if is_number or not kind.short else kind.read_short(words)
    action = {**fields, "do": kind.do, "who": text(form, "who")}
    return reply(request, campaign, lambda: play(campaign, action, form))


@router.get("/keys")
def keys(campaign: GmSeat) -> Response:
    return page("keys.html", has_turns=bool(campaign.ruleset.turns))
