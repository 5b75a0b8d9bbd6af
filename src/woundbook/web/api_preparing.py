"""The HTTP API of the bestiary, encounters and tactics. All of it is the GM's alone."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.members import Encounter, Member, Opening, with_mob_size
from woundbook.campaign.tactics import Tactic
from woundbook.core import stored
from woundbook.core.errors import within
from woundbook.core.model import Model, Reply
from woundbook.core.table import Side
from woundbook.core.turn_order import FightingSide
from woundbook.core.values import Name, Positive
from woundbook.web.api import Body, RetryKey, once
from woundbook.web.host import GmSeat
from woundbook.web.openapi import takes

router = APIRouter()


class Spawn(Model):
    name: Name = Field(description="Of an entry in the bestiary.")
    copies: Positive = 1
    mob: Positive | None = Field(
        default=None, exclude=True, description="Make each a mob of this many."
    )
    hidden: bool = False
    side: Side = "enemies"


class Line(Tactic, Spawn):
    """Of an encounter."""

    name: Name
    sheet: dict[str, Any] | None = Field(
        default=None, description="By default, that of the bestiary's entry of this name."
    )
    locked: bool = Field(default=False, description="Building the encounter again keeps it.")


class NewEncounter(Opening):
    """What is left out of its opening stays as it was."""

    members: list[Line] | None = Field(
        default=None, description="By default, the NPCs now at the table."
    )


class SheetBody(Model):
    sheet: dict[str, Any] = Field(description="Its fields, as in a scenario.")


class Creature(SheetBody):
    name: str
    source: str


class SavedEncounter(Reply):
    name: str
    members: list[Line]
    first: FightingSide
    distance: int
    ambushed: FightingSide | None


class Affected(Reply):
    names: list[str] = Field(description="Of those who came to the table, or of what was dropped.")


def as_saved(encounter: Encounter) -> SavedEncounter:
    return SavedEncounter(**stored.to_json(encounter))


def _listed(creature: Newcomer) -> Creature:
    return Creature(name=creature.name, sheet=dict(creature.sheet), source=creature.source)


def _member(campaign: Campaign, line: Line) -> Member:
    kept = campaign.creature(line.name) if line.sheet is None else Newcomer(line.name, line.sheet)
    member = Member(kept.name, kept.sheet, **line.model_dump(exclude={"name", "sheet"}))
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
    return [as_saved(each) for each in campaign.encounters()]


@router.get("/encounters/{name:path}")
def encounter(campaign: GmSeat, name: str) -> SavedEncounter:
    """One saved encounter."""
    return as_saved(campaign.encounter(name))


@router.put(
    "/encounters/{name:path}", response_model=SavedEncounter, openapi_extra=takes(NewEncounter)
)
def save_encounter(campaign: GmSeat, name: str, body: Body, key: RetryKey) -> Response:
    """Keep an encounter, replacing any of this name."""
    new = NewEncounter.parse(body)

    def work() -> SavedEncounter:
        members = None if new.members is None else [_member(campaign, each) for each in new.members]
        opening = new.model_dump(exclude={"members"}, exclude_unset=True)
        return as_saved(campaign.save_encounter(name, members, **opening))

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


@router.get("/tactics/{name:path}")
def tactic(campaign: GmSeat, name: str) -> Tactic:
    """What the GM has chosen for someone at the table, for the odds of a fight."""
    return campaign.tactic(name)


@router.put("/tactics/{name:path}", response_model=Tactic, openapi_extra=takes(Tactic))
def set_tactic(campaign: GmSeat, name: str, body: Body, key: RetryKey) -> Response:
    """Replace a character's tactic. Whatever is left out is played sensibly."""
    changes = dict(Tactic.parse(body))
    return once(campaign, key, lambda: campaign.set_tactic(name, changes))
