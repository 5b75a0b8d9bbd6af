"""Commands that prepare a fight: `bestiary`, `spawn` and `encounter`."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from pydantic import Field

from woundbook.campaign import bestiary
from woundbook.core import stored
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import described
from woundbook.core.fight import FightingSide
from woundbook.core.table import Side
from woundbook.core.values import Listed, Positive
from woundbook.core.words import complete, count, fold_name, listing
from woundbook.lines.changes import Change, arrived
from woundbook.lines.command import Command, json_document
from woundbook.lines.front_end import JSON, FrontEnd
from woundbook.lines.replies import Done, Page, Reply, Section

_Step = Literal["save", "start", "drop", "list"]
_MOST_SHEETS = 20
_EMPTY = "The bestiary is empty. `import FILE --bestiary` fills it."


def _creature_named(front: FrontEnd, typed: str) -> str:
    if not (names := [each.name for each in front.campaign.bestiary()]):
        raise InvalidInput(_EMPTY)
    return complete("bestiary entry", typed, names)


class Bestiary(Command):
    """List the sheets that are kept for `spawn`, or search them by name."""

    words: list[str] = Field(default=[], description="Only the names that hold all of these.")
    drop: bool = Field(default=False, description="Take the one named out of the bestiary.")
    as_json: bool = JSON

    short = ("words",)
    gm_only = True
    example = "bestiary\nbestiary ork\nbestiary ork nob --drop"

    @classmethod
    def completions(cls, front: FrontEnd, words: Sequence[str]) -> Sequence[str]:
        return [each.name for each in front.campaign.bestiary()]

    def reply(self, front: FrontEnd) -> Reply:
        campaign, typed = front.campaign, " ".join(self.words)
        if self.drop and (self.as_json or not typed):
            raise InvalidInput("--drop takes a name and no --json, as in `bestiary ork --drop`")
        if self.drop:
            campaign.drop_from_bestiary(name := _creature_named(front, typed))
            return Done(f"Dropped {name} from the bestiary.")
        found = campaign.bestiary(*typed.split())
        if self.as_json:
            return json_document(
                front, [{"name": each.name, "sheet": each.sheet} for each in found]
            )
        if not found:
            return Page("Bestiary", about="No name in it holds that." if typed else _EMPTY)
        how_many = count(len(found), "entry", "entries")
        if len(found) > _MOST_SHEETS:
            rows, note = [(each.name, "") for each in found], "`bestiary WORDS` shows their sheets."
            return Page("Bestiary", [Section(how_many, rows, note)])
        sheets = [Section(each.name, note=described(dict(each.sheet))) for each in found]
        return Page("Bestiary", sheets, about=f"{how_many}. `spawn NAME` brings one in.")


class Spawn(Change):
    """Bring in NPCs from the bestiary."""

    name: str
    copies: int = Field(default=1, description="Add this many, numbered.")
    mob: Positive | None = Field(default=None, description="Make each a mob of this many.")
    hidden: bool = Field(default=False, description="Other seats do not see them at all.")
    side: Annotated[Side, Listed] = Field(default="enemies", description="Whom they fight for.")

    short = ("name",)
    flags = {"count": "copies"}
    example = "spawn ork --copies 3"

    @classmethod
    def completions(cls, front: FrontEnd, words: Sequence[str]) -> Sequence[str]:
        return Bestiary.completions(front, words)

    def reply(self, front: FrontEnd) -> Done:
        name = _creature_named(front, self.name)
        campaign, before = front.campaign, front.campaign.sight().known
        names = campaign.spawn(name, **self.model_dump(exclude={"name"}))
        return Done(f"Added {arrived(names, before, campaign)}.", names)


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
            saved = campaign.save_encounter(self.name, first=self.first)
            replaced = fold_name(saved.name) in [fold_name(each.name) for each in kept]
            return Done(f"{'Replaced' if replaced else 'Saved'} {saved.name}: {_members(saved)}.")
        if not kept:
            raise InvalidInput("No encounter is saved. `encounter save NAME` keeps the NPCs.")
        name = complete("encounter", self.name, [each.name for each in kept])
        if self.step == "drop":
            campaign.drop_encounter(name)
            return Done(f"Dropped the encounter {name}.")
        before, names = campaign.sight(), campaign.start_encounter(name)
        told = f"{name}: added {arrived(names, before.known, campaign)}."
        return Done(told, names, before=before)

    def _listed(self, front: FrontEnd, kept: Sequence[bestiary.Encounter]) -> Reply:
        if self.as_json:
            return json_document(front, [stored.to_json(each) for each in kept])
        if not kept:
            none = "No name holds that." if self.name else "There are none."
            return Page("Encounters", about=f"{none} `encounter save NAME` keeps the NPCs.")
        rows = [(each.name, _members(each)) for each in kept]
        return Page("Encounters", [Section("", rows, "`encounter start NAME` brings one in.")])


def _members(encounter: bestiary.Encounter) -> str:
    return listing(
        f"{each.copies} of {each.name}" if each.copies > 1 else each.name
        for each in encounter.members
    )
