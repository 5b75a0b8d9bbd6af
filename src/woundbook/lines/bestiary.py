"""Commands for what the GM keeps ready: `bestiary`, `spawn` and `gear`."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from woundbook.campaign.bestiary import Filters
from woundbook.campaign.gear import item_in_words
from woundbook.core.errors import InvalidInput
from woundbook.core.fields import described
from woundbook.core.table import Side
from woundbook.core.values import Listed, Positive
from woundbook.core.words import complete, count
from woundbook.lines.changes import Change, arrived
from woundbook.lines.command import Command, json_document
from woundbook.lines.front_end import JSON, FrontEnd
from woundbook.lines.replies import Done, Page, Reply, Section

_MOST_SHEETS = 20
_EMPTY = "The bestiary is empty. `import FILE --bestiary` fills it."
_NO_LISTS = "The lists are empty. `import FILE` fills them from a list of gear."


def _creature_named(front: FrontEnd, typed: str) -> str:
    if not (names := [each.name for each in front.campaign.search_bestiary()]):
        raise InvalidInput(_EMPTY)
    return complete("bestiary entry", typed, names)


class Bestiary(Filters, Command):
    """List the sheets that are kept for `spawn`, or search and filter them."""

    words: list[str] = Field(
        default=[], description="Only those with all of these in a name, keyword or ability."
    )
    drop: bool = Field(default=False, description="Take the one named out of the bestiary.")
    as_json: bool = JSON

    short = ("words",)
    flags = {"class": "rank"}
    gm_only = True
    example = "bestiary\nbestiary --keyword ork --class troop\nbestiary ork nob --drop"

    @classmethod
    def completions(cls, front: FrontEnd, words: Sequence[str]) -> Sequence[str]:
        return [each.name for each in front.campaign.search_bestiary()]

    def reply(self, front: FrontEnd) -> Reply:
        campaign, typed = front.campaign, " ".join(self.words)
        if self.drop and (self.as_json or not typed):
            raise InvalidInput("--drop takes a name and no --json, as in `bestiary ork --drop`")
        if self.drop:
            campaign.drop_from_bestiary(name := _creature_named(front, typed))
            return Done(f"Dropped {name} from the bestiary.")
        filters = self.model_dump(include=set(Filters.model_fields), exclude_none=True)
        found = campaign.bestiary(typed, **filters)
        if self.as_json:
            return json_document(
                front, [{"name": e.name, "sheet": e.sheet, "source": e.source} for e in found]
            )
        if not found:
            return Page("Bestiary", about="Nothing in it matches." if typed or filters else _EMPTY)
        how_many = count(len(found), "entry", "entries")
        if len(found) > _MOST_SHEETS:
            rows = [(each.name, each.source) for each in found]
            note = "`bestiary WORDS` shows their sheets."
            return Page("Bestiary", [Section(how_many, rows, note)])
        sheets = [Section(each.name, note=described(dict(each.sheet))) for each in found]
        return Page("Bestiary", sheets, about=f"{how_many}. `spawn NAME` brings one in.")


class Gear(Command):
    """List or search the campaign's weapons, armour and the like, which `--gear` puts on sheets."""

    words: list[str] = Field(default=[], description="Only the names that hold all of these.")
    drop: bool = Field(default=False, description="Take the one named out of the lists.")
    as_json: bool = JSON

    short = ("words",)
    gm_only = True
    example = "gear\ngear bolt\ngear bolt pistol --drop"

    @classmethod
    def completions(cls, front: FrontEnd, words: Sequence[str]) -> Sequence[str]:
        return [each.name for each in front.campaign.items()]

    def reply(self, front: FrontEnd) -> Reply:
        campaign, typed = front.campaign, " ".join(self.words)
        if self.drop and (self.as_json or not typed):
            raise InvalidInput("--drop takes a name and no --json, as in `gear bolter --drop`")
        if self.drop:
            name = complete("item", typed, dict.fromkeys(self.completions(front, ())))
            campaign.drop_from_lists([each for each in campaign.items() if each.name == name])
            return Done(f"Dropped {name} from the lists.")
        found = campaign.items("", typed)
        if self.as_json:
            return json_document(front, [each._asdict() for each in found])
        if not found:
            return Page("Gear", about="No name holds that." if typed else _NO_LISTS)
        lists: dict[str, list[tuple[str, str]]] = {}
        for item in found:
            numbers = item_in_words(item) if len(found) <= _MOST_SHEETS else ""
            lists.setdefault(item.kind, []).append((item.name, numbers))
        sections = [Section(kind.capitalize(), rows) for kind, rows in lists.items()]
        return Page("Gear", sections, about="`edit NAME --gear ITEM` puts one on a sheet.")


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
