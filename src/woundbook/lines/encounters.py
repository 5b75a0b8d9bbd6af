"""The command `encounter`."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from pydantic import Field

from woundbook.campaign import members
from woundbook.campaign.members import members_in_words
from woundbook.core import stored
from woundbook.core.errors import InvalidInput
from woundbook.core.fight import FightingSide
from woundbook.core.values import Listed
from woundbook.core.words import complete, fold_name
from woundbook.lines.changes import arrived
from woundbook.lines.command import Command, json_document
from woundbook.lines.front_end import JSON, FrontEnd
from woundbook.lines.replies import Done, Page, Reply, Section

_Step = Literal["save", "start", "drop", "list"]


class Encounter(Command):
    """Keep the present NPCs under a name, bring them in unhurt, or list those that are kept."""

    step: Annotated[_Step, Listed] = Field(default="list", description="What to do.")
    name: str | None = None
    first: Annotated[FightingSide, Listed] | None = Field(
        default=None, description="With `save`: the side that opens each round."
    )
    as_json: bool = JSON

    short = ("step", "name")
    gm_only = True
    example = "encounter save The ambush\nencounter start ambush\nencounter"

    @classmethod
    def completions(cls, front: FrontEnd, words: Sequence[str]) -> Sequence[str]:
        return [each.name for each in front.campaign.encounters()] if words else get_args(_Step)

    def reply(self, front: FrontEnd) -> Reply:
        campaign = front.campaign
        kept = campaign.encounters()
        if self.first and self.step != "save":
            raise InvalidInput(f"--first is for `encounter save`, not for `encounter {self.step}`")
        if self.step == "list":
            wanted = fold_name(self.name or "")
            return self._listed(front, [each for each in kept if wanted in fold_name(each.name)])
        if self.as_json:
            raise InvalidInput(f"--json is for the list, not for `encounter {self.step}`")
        if not self.name:
            raise InvalidInput(f"name: is required, as in `encounter {self.step} ambush`")
        if self.step == "save":
            saved = campaign.save_encounter(
                self.name, **self.model_dump(include={"first"}, exclude_none=True)
            )
            replaced = fold_name(saved.name) in [fold_name(each.name) for each in kept]
            return Done(
                f"{'Replaced' if replaced else 'Saved'} {saved.name}: {members_in_words(campaign.ruleset, saved.members)}."
            )
        if not kept:
            raise InvalidInput("No encounter is saved. `encounter save NAME` keeps the NPCs.")
        name = complete("encounter", self.name, [each.name for each in kept])
        if self.step == "drop":
            campaign.drop_encounter(name)
            return Done(f"Dropped the encounter {name}.")
        before, names = campaign.sight(), campaign.start_encounter(name)
        told = f"{name}: added {arrived(names, before.known, campaign)}."
        return Done(told, names, before=before)

    def _listed(self, front: FrontEnd, kept: Sequence[members.Encounter]) -> Reply:
        if self.as_json:
            return json_document(front, [stored.to_json(each) for each in kept])
        if not kept:
            none = "No name holds that." if self.name else "There are none."
            return Page("Encounters", about=f"{none} `encounter save NAME` keeps the NPCs.")
        rows = [
            (each.name, members_in_words(front.campaign.ruleset, each.members)) for each in kept
        ]
        return Page("Encounters", [Section("", rows, "`encounter start NAME` brings one in.")])
