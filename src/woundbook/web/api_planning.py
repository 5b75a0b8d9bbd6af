"""The HTTP API of encounters' odds, and of fitting and building them. It is the GM's alone."""

from typing import TYPE_CHECKING, Any, Literal

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from woundbook.campaign.bestiary import Filters
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.members import Opening
from woundbook.core.model import Model, Reply
from woundbook.core.turn_order import FightingSide
from woundbook.core.values import Count, Names, Text
from woundbook.odds.difficulty import RUNS
from woundbook.odds.evening_reply import Evening
from woundbook.odds.reply import FightOdds, Forecast
from woundbook.web.api import Body, RetryKey, once
from woundbook.web.api_preparing import SavedEncounter, as_saved
from woundbook.web.host import GmSeat
from woundbook.web.openapi import takes
from woundbook.web.scheduler import Forecaster

if TYPE_CHECKING:
    from woundbook.campaign.balancing import Matchup

router = APIRouter()
Difficulty = Literal["easy", "fair", "deadly"]


class Rested(Model):
    rested: bool = Field(default=False, description="Take the party as unhurt.")


class Terms(Rested):
    """What is left out is as it was saved."""

    first: FightingSide | None = None
    distance: Count | None = None
    ambushed: FightingSide | None = None


class OddsRequest(Terms):
    runs: int = RUNS
    seed: int = 0
    what_if: bool = Field(default=False, description="Also play it under other assumptions.")
    watch: Literal["typical", "worst"] | None = Field(
        default=None, description="Also give one fight as a log."
    )


class EveningRequest(OddsRequest):
    steps: Names = Field(description="Encounters and rests, such as Gate, regroup and Hall.")


class FitRequest(Terms):
    difficulty: Difficulty
    line: int = Field(default=0, description="The member whose number is sought, from 0.")


class BuildRequest(Filters, Rested):
    difficulty: Difficulty = "fair"
    search: Text | None = Field(default=None, description="Words, as for the bestiary.")
    seed: int = Field(default=0, description="Another gives another mix.")


class FoundNumber(Reply):
    number: int | None = Field(description="Copies, or a mob's size. Null if no number fits.")
    nearest: dict[int, FightOdds] = Field(description="The odds with the nearest numbers.")


class Built(Reply):
    fits: bool = Field(description="If not, this is what came nearest, and nothing was saved.")
    encounter: SavedEncounter
    odds: FightOdds
    message: str


@router.post("/encounters/{name:path}/odds", openapi_extra=takes(OddsRequest))
async def encounter_odds(
    campaign: GmSeat, forecaster: Forecaster, name: str, body: Body
) -> Forecast:
    """The living party's odds against this encounter alone."""
    asked = OddsRequest.parse(body)
    more = asked.model_dump(include={"runs", "seed", "what_if", "watch"})
    return await forecaster.run(
        lambda _: _matchup(campaign, name, asked, forecaster).forecast(**more)
    )


@router.post("/evening", openapi_extra=takes(EveningRequest))
async def evening(campaign: GmSeat, forecaster: Forecaster, body: Body) -> Evening:
    """The party's odds in several encounters in a row, carrying its wounds through them."""
    fields: dict[str, Any] = EveningRequest.parse(body).given()
    steps = fields.pop("steps")
    return await forecaster.run(
        lambda _: campaign.encounter_odds(*steps, progress=forecaster.progress, **fields)
    )


@router.post("/encounters/{name:path}/fit", openapi_extra=takes(FitRequest))
async def fit_encounter(
    campaign: GmSeat, forecaster: Forecaster, name: str, body: Body
) -> FoundNumber:
    """How many of one member would make it easy, fair or deadly. It changes nothing."""
    asked = FitRequest.parse(body)
    found = await forecaster.run(
        lambda _: _matchup(campaign, name, asked, forecaster).fit(asked.line, asked.difficulty)
    )
    return FoundNumber(**found._asdict())


@router.post(
    "/encounters/{name:path}/build", response_model=Built, openapi_extra=takes(BuildRequest)
)
async def build_encounter(
    campaign: GmSeat, forecaster: Forecaster, name: str, body: Body, key: RetryKey
) -> Response:
    """Replace all but its locked lines with a mix of threats that fits the party, and save it."""
    asked = dict(BuildRequest.parse(body))
    plan = await forecaster.run(
        lambda _: campaign.build_encounter(name, save=False, progress=forecaster.progress, **asked)
    )

    def save() -> Built:
        fits, encounter, odds, message, _ = campaign.save_plan(plan)
        return Built(fits=fits, encounter=as_saved(encounter), odds=odds, message=message)

    return await run_in_threadpool(once, campaign, key, save)


def _matchup(campaign: Campaign, name: str, terms: Terms, forecaster: Forecaster) -> "Matchup":
    opening = {
        field: value for field, value in terms.given().items() if field in Opening.model_fields
    }
    encounter = campaign.encounter(name)._replace(**opening)
    return campaign.matchup(encounter, terms.rested, forecaster.progress)
