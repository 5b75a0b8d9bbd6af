"""The command `encounter`."""

from collections.abc import Sequence
from secrets import randbelow
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field

from woundbook.campaign import members
from woundbook.campaign.bestiary import Filters
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.members import Opening, members_in_words
from woundbook.core import stored
from woundbook.core.errors import InvalidInput
from woundbook.core.turn_order import FightingSide
from woundbook.core.values import Count, Listed
from woundbook.core.words import complete, fold_name, listing
from woundbook.lines.changes import arrived
from woundbook.lines.command import Command, json_document
from woundbook.lines.flags import flag
from woundbook.lines.front_end import JSON, FrontEnd
from woundbook.lines.replies import Done, Page, Reply, Section

_Step = Literal["save", "start", "drop", "list", "build", "fit", "set", "lock", "unlock"]
_Difficulty = Literal["easy", "fair", "deadly"]
_FLAGS: dict[str, tuple[str, ...]] = {
    "save": (*Opening.model_fields,),
    "set": (*Opening.model_fields,),
    "list": ("as_json",),
    "build": ("difficulty", "seed", "search", *Filters.model_fields, "rested", "as_json"),
    "fit": ("difficulty", "line", "rested", "as_json"),
    "lock": ("line",),
    "unlock": ("line",),
}
"""Those that each step takes."""


def encounter_named(campaign: Campaign, typed: str) -> members.Encounter:
    """Raises InvalidInput, offering the nearest."""
    if not (names := [each.name for each in campaign.encounters()]):
        raise InvalidInput("No encounter is saved. `encounter save NAME` keeps the NPCs.")
    return campaign.encounter(complete("encounter", typed, names))


def lines_named(encounter: members.Encounter, typed: str) -> list[int]:
    """The places of the members who have that name. Raises InvalidInput."""
    name = complete("member", typed, dict.fromkeys(each.name for each in encounter.members))
    return [line for line, each in enumerate(encounter.members) if each.name == name]


class Encounter(Filters, Command):
    """Keep the present NPCs under a name or build a fight for this party, and bring it in."""

    step: Annotated[_Step, Listed] = Field(default="list", description="What to do.")
    name: str | None = None
    difficulty: Annotated[_Difficulty, Listed] | None = Field(
        default=None, description="With `build` or `fit`. By default, fair."
    )
    search: str | None = Field(default=None, description="With `build`: as for `bestiary`.")
    seed: int | None = Field(default=None, description="With `build`: picks the same mix again.")
    line: str | None = Field(
        default=None, description="The member to `fit`, or to `lock` so that `build` keeps it."
    )
    rested: bool = Field(default=False, description="Take the party as unhurt.")
    first: Annotated[FightingSide, Listed] | None = Field(
        default=None, description="With `save` or `set`: the side that opens each round."
    )
    distance: Count | None = Field(default=None, description="Likewise: metres between the sides.")
    ambushed: Annotated[Literal[FightingSide, "none"], Listed] | None = Field(
        default=None, description="Likewise: the side that has no turns in the first round."
    )
    as_json: bool = JSON

    short = ("step", "name")
    flags = {"class": "rank"}
    gm_only = True
    example = (
        "encounter save The ambush\n"
        "encounter build Gate --difficulty fair --keyword ork\n"
        "encounter fit gate deadly\n"
        "encounter set gate --distance 40 --ambushed party\n"
        "encounter lock gate --line nob\n"
        "encounter start ambush\n"
        "encounter"
    )

    @classmethod
    def completions(cls, front: FrontEnd, words: Sequence[str]) -> Sequence[str]:
        return [each.name for each in front.campaign.encounters()] if words else get_args(_Step)

    @classmethod
    def read(cls, front: FrontEnd, words: Sequence[str]) -> Self:
        line = super().read(front, words)
        for name in line.model_fields_set - {"step", "name", *_FLAGS.get(line.step, ())}:
            steps = (f"`encounter {step}`" for step, flags in _FLAGS.items() if name in flags)
            problem = f"is for {listing(steps, 'or')}, not for `encounter {line.step}`"
            raise InvalidInput(f"{flag(name)} {problem}")
        name, _, last = (line.name or "").rpartition(" ")
        if line.step == "fit" and not line.difficulty:
            if not name:
                raise InvalidInput("give a name and a difficulty, as in `encounter fit gate fair`")
            return cls.parse(line.given() | {"name": name, "difficulty": last})
        return line

    def reply(self, front: FrontEnd) -> Reply:
        campaign = front.campaign
        if self.step == "list":
            return self._listed(front)
        if not self.name:
            raise InvalidInput(f"name is required, as in `encounter {self.step} ambush`")
        if self.step in ("build", "fit"):
            return self._searched(front, self.name)
        if self.step == "save":
            replaced = campaign.encounter_or_new(self.name).members
            saved = campaign.save_encounter(self.name, **self._opening())
            return Done(f"{'Replaced' if replaced else 'Saved'} {_in_words(campaign, saved)}")
        name, lines, *_ = encounter = encounter_named(campaign, self.name)
        if self.step == "drop":
            campaign.drop_encounter(name)
            return Done(f"Dropped the encounter {name}.")
        if self.step == "start":
            before, names = campaign.sight(), campaign.start_encounter(name)
            told = f"{name}: added {arrived(names, before.known, campaign)}."
            usual = Opening()
            flags = [f"--{n} {v}" for n, v in encounter.opening.items() if v != getattr(usual, n)]
            if encounter.ambushed and not before.known.fight:
                told += f" {campaign.log(last=1)[0].summary}"
            elif flags and not before.known.fight:
                told += f" Begin its turns with `fight {' '.join(flags)}`."
            return Done(told, names, before=before)
        if self.step != "set":
            chosen = lines_named(encounter, self.line) if self.line else range(len(lines))
            lines = tuple(
                each._replace(locked=self.step == "lock") if line in chosen else each
                for line, each in enumerate(lines)
            )
        elif not self._opening():
            raise InvalidInput("give --distance, --first or --ambushed")
        return Done(_in_words(campaign, campaign.save_encounter(name, lines, **self._opening())))

    def _opening(self) -> dict[str, Any]:
        given = self.model_dump(include=set(Opening.model_fields), exclude_none=True)
        return {name: None if value == "none" else value for name, value in given.items()}

    def _searched(self, front: FrontEnd, name: str) -> Reply:
        campaign, difficulty, progress = front.campaign, self.difficulty or "fair", front.progress
        if not progress:
            raise InvalidInput(f"`encounter {self.step}` takes a while, so use the Encounters page")
        seed = randbelow(10_000) if self.seed is None else self.seed
        if self.step == "fit":
            encounter = encounter_named(campaign, name)
            line = lines_named(encounter, self.line)[0] if self.line else None
            plan = campaign.fit_encounter(
                encounter.name, difficulty, line=line, rested=self.rested, progress=progress
            )
        else:
            filters = self.model_dump(include={"search", *Filters.model_fields})
            plan = campaign.build_encounter(
                name, difficulty, seed=seed, rested=self.rested, progress=progress,
                suggested=front.meanwhile, **filters,
            )  # fmt: skip
        if not plan.fits:
            raise InvalidInput(plan.message)
        if self.as_json:
            found = {"encounter": stored.to_json(plan.encounter)}
            found["odds"] = plan.odds.model_dump(mode="json")
            return json_document(front, found | ({"seed": seed} if self.step == "build" else {}))
        again = f" Run it again for another mix; --seed {seed} gives this one."
        return Done(f"{plan.encounter.name}: {plan.message}{again * (self.step == 'build')}")

    def _listed(self, front: FrontEnd) -> Reply:
        campaign, wanted = front.campaign, fold_name(self.name or "")
        kept = [each for each in campaign.encounters() if wanted in fold_name(each.name)]
        if self.as_json:
            return json_document(front, [stored.to_json(each) for each in kept])
        if not kept:
            none = "No name holds that." if self.name else "There are none."
            return Page("Encounters", about=f"{none} `encounter save NAME` keeps the NPCs.")
        rows = [(each.name, _contents(campaign, each)) for each in kept]
        return Page("Encounters", [Section("", rows, "`encounter start NAME` brings one in.")])


def _in_words(campaign: Campaign, encounter: members.Encounter) -> str:
    return f"{encounter.name}: {_contents(campaign, encounter)}."


def _contents(campaign: Campaign, encounter: members.Encounter) -> str:
    usual = Opening()
    parts = [
        members_in_words(campaign.ruleset, encounter.members),
        f"{encounter.distance} m apart" if encounter.distance != usual.distance else "",
        f"the {encounter.first} first" if encounter.first != usual.first else "",
        f"the {encounter.ambushed} ambushed" if encounter.ambushed else "",
    ]
    if locked := [each.name for each in encounter.members if each.locked]:
        parts.append(f"{listing(locked)} locked")
    return "; ".join(filter(None, parts))
