"""The quiet line on the GM's table, which gives the odds of the fight as it stands."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from woundbook.campaign.campaign import Campaign
from woundbook.core.fight import is_standing
from woundbook.core.turn_order import FIGHTING_SIDES
from woundbook.core.words import count
from woundbook.odds import fight_wording, wording
from woundbook.odds.budget import IsCancelled
from woundbook.odds.reply import FightOdds
from woundbook.web.host import GmSeat
from woundbook.web.scheduler import Forecaster

router = APIRouter()
_RUNS = (500, 3_000)
"""For a first figure, and for the one that replaces it."""


@router.get("/fight-odds")
async def fight_odds(
    campaign: GmSeat, forecaster: Forecaster, step: Annotated[int, Query(ge=0, lt=len(_RUNS))] = 0
) -> dict[str, Any]:
    return await forecaster.run(lambda cancelled: _line(campaign, step, cancelled))


def _line(campaign: Campaign, step: int, cancelled: IsCancelled) -> dict[str, Any]:
    table = campaign.sight().known
    if not table.fight:
        return {"words": ""}
    standing = {each.side for who, each in table.characters.items() if is_standing(table, who)}
    if not standing.issuperset(FIGHTING_SIDES):
        fallen = "No enemy" if "party" in standing else "Nobody in the party"
        return {"words": f"{fallen} is standing."}
    reply = campaign.forecast({"fight": {"runs": _RUNS[step]}}, cancelled=cancelled)
    assert reply.fight
    return {
        "words": _in_brief(reply.fight),
        "about": f"{fight_wording.fight_in_words(reply.fight)} {wording.how_simulated(reply)}",
        "more": step + 1 < len(_RUNS),
    }


def _in_brief(odds: FightOdds) -> str:
    parts = [
        f"The party wins {wording.percent(odds.party_wins, 0)}",
        f"someone dies or it loses {wording.percent(odds.anyone_dead_after, 0)}",
        f"someone goes down {wording.percent(odds.anyone_down, 0)}",
        f"about {count(max(round(odds.mean_rounds), 1), 'round')} to go",
    ]
    ignored = len({each.name for each in odds.ignored})
    return " · ".join([*parts, f"{ignored} ignored"] if ignored else parts)
