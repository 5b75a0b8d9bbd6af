"""The command `tactic`."""

from typing import Annotated, Any, Literal

from pydantic import Field

from woundbook.campaign import tactics
from woundbook.campaign.campaign import Campaign
from woundbook.core.errors import InvalidInput
from woundbook.core.values import Listed
from woundbook.core.words import complete, fold, matching
from woundbook.lines.command import Command
from woundbook.lines.encounters import encounter_named, lines_named
from woundbook.lines.front_end import FrontEnd
from woundbook.lines.names import all_names
from woundbook.lines.replies import Done, Page, Reply, Section

_SENSIBLY = "plays sensibly"


class Tactic(Command):
    """Overrule how someone fights in the odds of a fight. `any` takes one choice back."""

    name: str | None = Field(default=None, description="Without one, it lists the tactics.")
    encounter: str | None = Field(default=None, description="For a member of this encounter.")
    weapon: str | None = Field(default=None, description="The one that they use, where they can.")
    target: str | None = Field(
        default=None, description="`best`, `weakest`, `random`, or a foe to attack first."
    )
    move: Annotated[Literal["close", "hold", "any"], Listed] | None = Field(
        default=None, description="Close with the foe, or hold their ground."
    )
    cover: bool = Field(default=False, description="They are in cover. `--no-cover` ends that.")
    clear: bool = Field(default=False, description="Take back every choice.")

    short = ("name",)
    flags = {"in": "encounter", "with": "weapon"}
    gm_only = True
    example = "tactic vex --weapon bolter --target nob --cover\ntactic nob --in gate --move hold"

    def reply(self, front: FrontEnd) -> Reply:
        campaign = front.campaign
        if not self.name:
            if self.model_fields_set - {"encounter"}:
                raise InvalidInput("name is required, as in `tactic vex --move hold`")
            return self._listed(campaign)
        with campaign.as_one_undo():
            set_ones = self._set_lines if self.encounter else self._set_characters
            chosen = set_ones(campaign, self.name)
        return Done(" ".join(f"{name}: {each.in_words() or _SENSIBLY}." for name, each in chosen))

    def _set_characters(self, campaign: Campaign, typed: str) -> list[tuple[str, tactics.Tactic]]:
        table, chosen = campaign.sight().known, []
        for name in all_names(table, typed.split(), with_copies=True):
            side = table.characters[who := table.find(name)].side
            changes = self._changes([*table.attacks(who)], campaign.foes_of(side))
            chosen.append((name, campaign.set_tactic(name, changes)))
        return chosen

    def _set_lines(self, campaign: Campaign, typed: str) -> list[tuple[str, tactics.Tactic]]:
        encounter, ruleset = encounter_named(campaign, self.encounter or ""), campaign.ruleset
        members, lines = list(encounter.members), lines_named(encounter, typed)
        for line in lines:
            weapons = ruleset.attacks(ruleset.sheet.parse((member := members[line]).sheet))
            changes = self._changes([*weapons], campaign.foes_of(member.side, members))
            members[line] = tactics.Tactic.of(member).changed(changes).given_to(member)
        saved = campaign.save_encounter(encounter.name, members).members
        return [(saved[line].name, tactics.Tactic.of(saved[line])) for line in lines]

    def _changes(self, weapons: list[str], foes: list[str]) -> dict[str, Any]:
        """With shortened names spelt out."""
        fields = tactics.Tactic.model_fields
        changes: dict[str, Any] = dict.fromkeys(fields) if self.clear else {}
        known = {"weapon": weapons, "target": [*tactics.WAYS_TO_TARGET, *foes]}
        for name, value in self.model_dump(include=set(fields), exclude_unset=True).items():
            if fold(str(value)) == "any":
                changes[name] = None
            elif name in known:
                # `thu` is Thug, and so all its copies.
                shared = [each for each in known[name] if not each[-1].isdigit()]
                changes[name] = complete(
                    name, value, shared if matching(value, shared) else known[name]
                )
            else:
                changes[name] = value
        return changes

    def _listed(self, campaign: Campaign) -> Page:
        fighters: Any = campaign.sight().known.characters.values()
        if self.encounter:
            fighters = encounter_named(campaign, self.encounter).members
        rows = [(each.name, tactics.Tactic.of(each).in_words() or _SENSIBLY) for each in fighters]
        return Page("Tactics", [Section("", rows, "`tactic NAME --weapon W` chooses one.")])
