"""What an ability makes due: a battlecry, or a last act at death (W55)."""

from collections.abc import Sequence
from typing import ClassVar

from pydantic import Field

from woundbook.authoring import (
    Action,
    InvalidInput,
    Name,
    Names,
    Refused,
    Table,
    Who,
    complete,
    d,
    fold_name,
    needs_only,
)
from woundbook.rulesets.wrath_and_glory import dice, morale
from woundbook.rulesets.wrath_and_glory.abilities.held import Held, Trigger
from woundbook.rulesets.wrath_and_glory.abilities.slots import keywords_hold
from woundbook.rulesets.wrath_and_glory.attack.action import Attack
from woundbook.rulesets.wrath_and_glory.attack.hit import Hit
from woundbook.rulesets.wrath_and_glory.attack.weapon import best_first
from woundbook.rulesets.wrath_and_glory.conditions import TESTS
from woundbook.rulesets.wrath_and_glory.holdings import Holder, others_on, triggered
from woundbook.rulesets.wrath_and_glory.state import Look, Play, is_dead, is_down, spend, spent_by

BATTLECRIES = ("fear", "terror")
ON_DEATH = ("death_attack", "death_blast")


def named_among(
    abilities: Sequence[Held], name: str | None, who: Who, kind: str, rule: str
) -> Held:
    """The one with this name, or else the first. Raises Refused if there are none."""
    if not abilities:
        raise Refused(rule, f"{who} has no {kind} that the rules apply")
    by_name = {each.name: each for each in abilities}
    return by_name[complete(kind, name, by_name)] if name else abilities[0]


def has_been_cried(table: Table, look: Look, who: Who, name: str) -> bool:
    """W55: whether they have caused this test, or an ally has with a copy of the ability."""
    name, criers = fold_name(name), [who]
    for ally in others_on(table, who, "allies"):
        criers += [ally] * (name in map(fold_name, table.characters[ally].sheet.abilities))
    return any(name in map(fold_name, look(each, spent_by)) for each in criers)


class _Triggered(Action):
    by: Name = Field(description="Whose ability it is.")
    who: Names | None = None
    name: Name | None = Field(default=None, description="The ability, if they have several.")
    skip: bool = Field(default=False, description="Pass it over, so that it is no longer due.")

    _kinds: ClassVar[tuple[str, ...]]
    _in_words: ClassVar[str]

    def _ability(self, play: Play, by: Who) -> tuple[str, Trigger]:
        abilities = triggered(Holder.of(play, by, auras=False).abilities, *self._kinds)
        ability = named_among(abilities, self.name, by, self._in_words, "W55")
        assert ability.trigger
        return ability.name, ability.trigger


class Battlecry(_Triggered):
    """A battlecry: those named, or else all their standing foes, test against Fear."""

    _kinds = BATTLECRIES
    _in_words = "battlecry"
    needs_to_know = needs_only(TESTS)
    example = "battlecry --by ork"

    def play(self, play: Play) -> None:
        by = play.find(self.by)
        name, trigger = self._ability(play, by)
        if has_been_cried(play.table, play.look, by, name):
            raise Refused("W55", f"{name} has already been heard in this fight")
        foes = [
            who
            for who in others_on(play.table, by, "foes")
            if keywords_hold(trigger.keyword, play.table.characters[who].sheet.has_keyword)
            and not play.look(who, is_down)
        ]
        whom = play.targets(self.who) if self.who else foes
        play.change(by, spend, name)
        play.say("W55", f"{by}: {name}{' is passed over' * self.skip}")
        if not self.skip:
            morale.frighten(play, whom, trigger.amount, trigger.kind == "terror", by)

    def also_involves(self, table: Table) -> Sequence[Who]:
        return list(table.characters)


class DeathStrike(_Triggered):
    """The last attack of someone who has died, or the blast that their death sets off."""

    _kinds = ON_DEATH
    _in_words = "ability for its death"
    by_the_dead = True
    example = "death-strike vex --by ork"

    def play(self, play: Play) -> None:
        by = play.find(self.by)
        name, trigger = self._ability(play, by)
        if not play.look(by, is_dead):
            raise Refused("W55", f"{by} is not dead")
        if name in play.look(by, spent_by):
            raise Refused("W55", f"{name} is already over")
        strike = None if self.skip else self._strike(play, by, trigger)
        play.say("W55", f"{by}: {name}{' is passed over' * self.skip}")
        if strike and trigger.amount and play.roll(dice.DEATH_BLAST, d(6), by) != trigger.amount:
            play.say("W57", f"{by} does not explode, as that takes a {trigger.amount}")
        elif strike:
            strike.play(play)
        play.change(by, spend, name)

    def _strike(self, play: Play, by: Who, trigger: Trigger) -> Attack | Hit:
        """The blast, or else an attack with their best weapon, a melee one if they have any."""
        if not self.who:
            raise InvalidInput("say whom it strikes (who)")
        play.targets(self.who)
        named = {"who": self.who, "by": self.by}
        if trigger.kind == "death_blast":
            return Hit.parse(named | {"weapon": trigger.line})
        sheet = play.sheet(by)
        if not (weapons := sorted(best_first(sheet), key=lambda w: not sheet.weapons[w].is_melee)):
            raise Refused("W55", f"{by} has no weapon to attack with")
        return Attack.parse(named | {"weapon": weapons[0]})

    def also_involves(self, table: Table) -> Sequence[Who]:
        named = {"who": self.who or self.by, "by": self.by}
        return Attack.parse(named).also_involves(table)
