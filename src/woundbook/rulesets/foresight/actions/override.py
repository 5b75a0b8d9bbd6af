"""The GM's override."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from pydantic import Field

from woundbook.authoring import (
    Count,
    Form,
    Listed,
    Numeric,
    Override,
    Pairs,
    Table,
    Who,
    limits,
    listing,
    needs_only,
)
from woundbook.rulesets.foresight.actions.common import Track, named_in_form
from woundbook.rulesets.foresight.state import DEAD, DEATH, Pain, Person, Play

Level = Annotated[int, Field(ge=0, le=DEAD), Numeric]


class Set(Override):
    """The GM's override: write the status directly."""

    level: Level | None = None
    convalescence_penalty: Count | None = None
    pain: Annotated[Pain, Listed] | None = None
    exhaustion: Annotated[dict[Track, Count], Field(max_length=limits.ITEMS), Pairs] | None = Field(
        default=None, description="Every track, such as `fatigue 3, mana 1`; `{}` for none."
    )

    needs_to_know = needs_only(DEATH)
    example = "set amy --level 3"

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        before = play.state(who)
        after = self._applied_to(before)
        self._say_what_follows(play, who, before, after)
        play.put(who, after)

    def _applied_to(self, person: Person) -> Person:
        """The person with these numbers, and with whatever the rules make follow from them."""
        if self.level is not None:
            person = person.at_level(self.level)
        if self.level == 0:
            person = person._replace(knocked_out=False)
        if self.convalescence_penalty is not None and person.level:
            person = person._replace(penalty=self.convalescence_penalty)
        if self.pain is not None and person.conscious:
            person = person._replace(pain=self.pain)
        if self.exhaustion is not None:
            person = person.with_exhaustion(self.exhaustion)
        return person

    def _not_taken(self, who: Who, after: Person) -> Iterator[tuple[str, str]]:
        """The rule and the reason, for each value given that someone in this state cannot have."""
        if self.convalescence_penalty and not after.level:
            yield "F11", f"{who} is unhurt, and so has no convalescence penalty"
        if self.pain in ("shaken", "stunned") and not after.conscious:
            yield "F9", f"{who} is not conscious, and so cannot be {self.pain.capitalize()}"

    def _say_what_follows(self, play: Play, who: Who, before: Person, after: Person) -> None:
        """Say what follows from the new numbers, beyond what the GM typed."""
        for rule, reason in self._not_taken(who, after):
            play.say(rule, reason)
        if gone := [
            f"{name} {depth}" for name, depth in before.exhaustion if not after.depth(name)
        ]:
            play.say("T1", f"{who} no longer has {listing(gone)}")
        if after.dead and not before.dead:
            play.announce("T1", f"{who} is dead")
        elif after.dead:
            play.say("T1", f"{who} stays dead, unless the level is set below {DEAD}")
        elif before.dead:
            play.announce("T1", f"{who} is alive again")
        elif before.conscious != after.conscious:
            play.announce("T1", f"{who} {'wakes' if after.conscious else 'falls unconscious'}")
        elif after == before:
            play.say("T1", f"That changes nothing for {who}")

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        if not (who := named_in_form(table, given, "who")):
            return Form()
        person: Person = table.states[who]
        present = {
            "level": person.level,
            "convalescence_penalty": person.penalty,
            "pain": person.pain,
            "exhaustion": dict(person.exhaustion),
        }
        return Form(present=present)

    def pointless(self, table: Table) -> str:
        who = table.find(self.who)
        if self._applied_to(person := table.states[who]) != person:
            return ""
        reasons = [f"{reason} ({rule})" for rule, reason in self._not_taken(who, person)]
        return table.spell("; ".join(reasons) or f"that changes nothing for {who}")
