"""The quiet line on the GM's table, which gives the odds of the fight as it stands."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from woundbook.campaign.balancing import living_on
from woundbook.campaign.campaign import Campaign
from woundbook.core.fight import OTHER_SIDE, is_standing, side_of
from woundbook.core.words import count
from woundbook.odds import wording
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
    standing = {side_of(table, who) for who in table.characters if is_standing(table, who)}
    if len(standing) < len(OTHER_SIDE):
        fallen = "No enemy" if "party" in standing else "Nobody in the party"
        return {"words": f"{fallen} is standing."}
    fight = {
        side: {"members": [table.characters[who].name for who in living_on(table, side)]}
        for side in OTHER_SIDE
    }
    reply = campaign.forecast({"fight": {**fight, "runs": _RUNS[step]}}, cancelled=cancelled)
    assert reply.fight
    all_stand = all(is_standing(table, who) for who in living_on(table, "party"))
    return {
        "words": _in_brief(reply.fight, all_stand),
        "about": f"{wording.fight_in_words(reply.fight)} {wording.how_simulated(reply)}",
        "more": step + 1 < len(_RUNS),
    }


def _in_brief(odds: FightOdds, all_stand: bool) -> str:
    """That someone goes down is no news once someone has."""
    parts = [
        f"The party wins {wording.percent(odds.party_wins, 0)}",
        f"someone goes down {wording.percent(odds.anyone_down, 0)}" if all_stand else "",
        f"someone dies {wording.percent(odds.anyone_dead, 0)}",
        f"about {count(max(round(odds.mean_rounds), 1), 'round')} to go",
    ]
    return " · ".join(filter(None, parts))
