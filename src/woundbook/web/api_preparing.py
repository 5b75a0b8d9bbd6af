"""The HTTP API of the bestiary and encounters. All of it is the GM's alone."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.balancing import Matchup
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.members import Encounter, Member, with_mob_size
from woundbook.core import stored
from woundbook.core.errors import within
from woundbook.core.fight import FightingSide
from woundbook.core.model import Model, Reply
from woundbook.core.table import Side
from woundbook.core.values import Name, Positive
from woundbook.odds.budget import IsCancelled
from woundbook.odds.difficulty import RUNS
from woundbook.odds.reply import FightOdds, Forecast
from woundbook.web import api
from woundbook.web.api import Body, RetryKey, once
from woundbook.web.host import GmSeat
from woundbook.web.openapi import takes
from woundbook.web.scheduler import Forecaster

router = APIRouter(responses=api.router.responses, generate_unique_id_function=lambda r: r.name)


class Spawn(Model):
    name: Name = Field(description="Of an entry in the bestiary.")
    copies: Positive = 1
    mob: Positive | None = Field(
        default=None, exclude=True, description="Make each a mob of this many."
    )
    hidden: bool = False
    side: Side = "enemies"


class Line(Spawn):
    """Of an encounter."""

    name: Name
    sheet: dict[str, Any] | None = Field(
        default=None, description="By default, that of the bestiary's entry of this name."
    )
    weapon: Name | None = Field(default=None, description="The attack that it prefers.")


class NewEncounter(Model):
    members: list[Line] | None = Field(
        default=None, description="By default, the NPCs now at the table."
    )
    first: FightingSide | None = Field(default=None, description="The side that opens each round.")


class SheetBody(Model):
    sheet: dict[str, Any] = Field(description="Its fields, as in a scenario.")


class Creature(SheetBody):
    name: str
    source: str


class Terms(Model):
    first: FightingSide | None = Field(default=None, description="By default, as it was saved.")
    rested: bool = Field(default=False, description="Take the party as unhurt.")


class OddsRequest(Terms):
    runs: int = RUNS


class FitRequest(Terms):
    difficulty: Literal["easy", "fair", "deadly"]
    line: int = Field(default=0, description="The member whose number is sought, from 0.")


class SavedEncounter(Reply):
    name: str
    members: list[Line]
    first: FightingSide


class Affected(Reply):
    names: list[str] = Field(description="Of those who came to the table, or of what was dropped.")


class FoundNumber(Reply):
    number: int | None = Field(description="Copies, or a mob's size. Null if no number fits.")
    nearest: dict[int, FightOdds] = Field(description="The odds with the nearest numbers.")


def _saved(encounter: Encounter) -> SavedEncounter:
    return SavedEncounter(**stored.to_json(encounter))


def _listed(creature: Newcomer) -> Creature:
    return Creature(name=creature.name, sheet=dict(creature.sheet), source=creature.source)


def _member(campaign: Campaign, line: Line) -> Member:
    kept = campaign.creature(line.name) if line.sheet is None else Newcomer(line.name, line.sheet)
    member = Member(kept.name, kept.sheet, line.copies, line.hidden, line.weapon, line.side)
    with within(member.name):
        return with_mob_size(campaign.ruleset, member, line.mob) if line.mob else member


@router.get("/bestiary")
def bestiary(
    campaign: GmSeat,
    search: Annotated[str, Query(max_length=1_000)] = "",
    keyword: str = "",
    rank: Annotated[str, Query(alias="class")] = "",
    tier: int | None = None,
    source: str = "",
) -> list[Creature]:
    """Those with every word of `search` in a name, keyword or ability, sorted by name."""
    found = campaign.bestiary(search, keyword=keyword, rank=rank, tier=tier, source=source)
    return [_listed(each) for each in found]


@router.put("/bestiary/{name:path}", response_model=Creature, openapi_extra=takes(SheetBody))
def save_creature(campaign: GmSeat, name: str, body: Body, key: RetryKey) -> Response:
    """Keep a sheet in the bestiary, replacing any of this name."""

    def work() -> Creature:
        [kept] = campaign.add_to_bestiary([Newcomer(name, SheetBody.parse(body).sheet)])
        return _listed(campaign.creature(kept))

    return once(campaign, key, work)


@router.delete("/bestiary/{name:path}", response_model=Affected)
def drop_creature(campaign: GmSeat, name: str, key: RetryKey) -> Response:
    """Take a creature out of the bestiary. Encounters that hold it stay as they are."""

    def work() -> Affected:
        campaign.drop_from_bestiary(kept := campaign.creature(name).name)
        return Affected(names=[kept])

    return once(campaign, key, work)


@router.post("/spawn", response_model=Affected, openapi_extra=takes(Spawn))
def spawn(campaign: GmSeat, body: Body, key: RetryKey) -> Response:
    """Bring a creature from the bestiary to the table, as unhurt NPCs."""
    asked = dict(Spawn.parse(body))
    return once(campaign, key, lambda: Affected(names=campaign.spawn(**asked)))


@router.get("/encounters")
def encounters(campaign: GmSeat) -> list[SavedEncounter]:
    """The saved encounters, sorted by name."""
    return [_saved(each) for each in campaign.encounters()]


@router.get("/encounters/{name:path}")
def encounter(campaign: GmSeat, name: str) -> SavedEncounter:
    """One saved encounter."""
    return _saved(campaign.encounter(name))


@router.put(
    "/encounters/{name:path}", response_model=SavedEncounter, openapi_extra=takes(NewEncounter)
)
def save_encounter(campaign: GmSeat, name: str, body: Body, key: RetryKey) -> Response:
    """Keep an encounter, replacing any of this name."""
    new = NewEncounter.parse(body)

    def work() -> SavedEncounter:
        members = None if new.members is None else [_member(campaign, each) for each in new.members]
        return _saved(
            campaign.save_encounter(
                name, members, **new.model_dump(include={"first"}, exclude_none=True)
            )
        )

    return once(campaign, key, work)


@router.delete("/encounters/{name:path}", response_model=Affected)
def drop_encounter(campaign: GmSeat, name: str, key: RetryKey) -> Response:
    """Delete a saved encounter."""

    def work() -> Affected:
        campaign.drop_encounter(kept := campaign.encounter(name).name)
        return Affected(names=[kept])

    return once(campaign, key, work)


@router.post("/encounters/{name:path}/start", response_model=Affected)
def start_encounter(campaign: GmSeat, name: str, key: RetryKey) -> Response:
    """Bring its members to the table, unhurt. The action `start_fight` then begins the turns."""
    return once(campaign, key, lambda: Affected(names=campaign.start_encounter(name)))


@router.post("/encounters/{name:path}/odds", openapi_extra=takes(OddsRequest))
async def encounter_odds(
    campaign: GmSeat, forecaster: Forecaster, name: str, body: Body
) -> Forecast:
    """The living party's odds against this encounter alone."""
    asked = OddsRequest.parse(body)
    return await forecaster.run(
        lambda cancelled: _matchup(campaign, name, asked, cancelled).forecast(asked.runs)
    )


@router.post("/encounters/{name:path}/fit", openapi_extra=takes(FitRequest))
async def fit_encounter(
    campaign: GmSeat, forecaster: Forecaster, name: str, body: Body
) -> FoundNumber:
    """How many of one member would make it easy, fair or deadly. It changes nothing."""
    asked = FitRequest.parse(body)

    def work(cancelled: IsCancelled) -> FoundNumber:
        found = _matchup(campaign, name, asked, cancelled).fit(asked.line, asked.difficulty)
        return FoundNumber(**found._asdict())

    return await forecaster.run(work)


def _matchup(campaign: Campaign, name: str, terms: Terms, cancelled: IsCancelled) -> Matchup:
    _, members, first, *_ = campaign.encounter(name)
    return Matchup(campaign, members, terms.first or first, terms.rested, cancelled)
