"""Granting an ability, a power that lasts, and switching an aura (W56, W57)."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import Field, model_validator

from woundbook.authoring import (
    TABLE,
    Action,
    Chosen,
    InvalidInput,
    Name,
    Names,
    Positive,
    Refused,
    Table,
    Text,
    Who,
    fold_name,
)
from woundbook.rulesets.wrath_and_glory import grants
from woundbook.rulesets.wrath_and_glory.abilities.ability import Ability, EffectText, check_weapons
from woundbook.rulesets.wrath_and_glory.abilities.held import Held, held
from woundbook.rulesets.wrath_and_glory.actions.triggers import named_among
from woundbook.rulesets.wrath_and_glory.holdings import Holder, own_abilities
from woundbook.rulesets.wrath_and_glory.line_editors import EFFECT
from woundbook.rulesets.wrath_and_glory.making_a_test import DeclaredTest
from woundbook.rulesets.wrath_and_glory.refusals import reason_against
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.sheet_weapons import DicePool
from woundbook.rulesets.wrath_and_glory.state import (
    Granted,
    Look,
    Play,
    State,
    is_dying,
    looking_at,
    state_named,
)


def _check_can_be_granted(play: Play, who: Who, name: str, effect: str) -> None:
    """Raises InvalidInput for an effect that would do nothing for them."""
    if any(p.aura or p.bodyguard or "first round" in p.limits for p in held(name, effect, 1, 1)):
        raise InvalidInput("effect: an aura, a bodyguard or `first round` must be on a sheet")
    try:
        check_weapons({name: Ability(effect=effect)}, play.sheet(who).weapons)
    except ValueError as fault:  # naming them keeps an NPC's weapons from a player
        raise InvalidInput(f"{who}: {fault}") from None


class Grant(Action):
    """Give someone an ability for a while, or take it off."""

    who: Name
    name: Name = Field(description="Such as `Blessed`.")
    effect: EffectText | None = Field(
        default=None, description="Such as `+1 dice`, `+1 resilience, melee` or `trait Tearing`."
    )
    text: Text | None = Field(default=None, description="Shown, and changes nothing.")
    turns: Positive | None = Field(
        default=None, description="How many of their turns. By default, until the fight ends."
    )
    remove: bool = Field(default=False, description="Take it off.")

    player = "who"
    short = ("name", "effect")
    common = ("effect", "turns")
    line_editors = {"effect": EFFECT}
    example = "grant vex blessed +1 dice --turns 2\ngrant vex blessed --remove"

    @model_validator(mode="after")
    def _gives_or_removes(self) -> Self:
        if self.remove and (self.effect or self.text or self.turns):
            raise ValueError("remove: takes only the name")
        if not (self.remove or self.effect or self.text):
            raise ValueError("give an effect, a text, or both")
        return self

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        if self.remove:
            play.change(who, _without, self.name)
            return
        if self.effect:
            _check_can_be_granted(play, who, self.name, self.effect)
        grant = Granted(self.name, self.effect or "", self.text or "", self.turns or 0)
        grants.give(play, who, grant)

    def pointless(self, table: Table) -> str:
        has_it = fold_name(self.name) in grants.granted_names(state_named(table, self.who))
        return f"{self.who} has not been granted that." if self.remove and not has_it else ""

    def approvers(self, table: Table) -> Sequence[Who]:
        return (TABLE,)


def _without(play: Play, who: Who, state: State, name: str) -> State:
    named = [each for each in state.granted if fold_name(each.name) == fold_name(name)]
    if not named:
        play.say("W56", f"{who} has not been granted {name}, so nothing changes")
    return grants.take_away(play, who, state, "W56", *named)


class Invoke(Action):
    """Test for a psychic power that lasts until the fight ends or the psyker falls."""

    who: Name | Names = Field(union_mode="left_to_right")
    by: Name = Field(description="The psyker.")
    name: Name | None = Field(default=None, description="The power, if they have several.")
    pool: DicePool | None = Field(
        default=None, description="By default the power's, or Willpower plus Psychic Mastery."
    )

    player = "by"
    short = ("name",)
    result_chances = {"success": "success"}
    example = "invoke vex ward --by doc"

    @classmethod
    def suggestions(cls, sheet: Sheet) -> Mapping[str, Sequence[str]]:
        return {"name": [each.name for each in own_abilities(sheet) if each.power]}

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        if not (by := chosen.by):
            return ""
        return reason_against(lambda: _power_to_invoke(table, looking_at(table), by, None))

    def play(self, play: Play) -> None:
        by, whom = play.find(self.by), play.targets(self.names("who"))
        ability = _power_to_invoke(play.table, play.look, by, self.name)
        assert ability.power
        dn, own_pool, effect = ability.power
        if not (pool := self.pool or own_pool or play.sheet(by).psychic_pool):
            raise InvalidInput(f"pool is required, as the sheet of {by} has no psychic_mastery")
        for who in whom:
            _check_can_be_granted(play, who, ability.name, effect)
        play.say("W57", f"{by} invokes {ability.name}, with {pool} dice at DN {dn}")
        _, test = DeclaredTest.of(play, by, pool, dn, against=by).make(play)
        play.result(success=test.success, complication=test.complication)
        play.announce("W57", f"The power of {by} {'takes hold' if test.success else 'fails'}")
        if test.complication:
            play.announce("W49", "A Complication: Perils of the Warp, for the GM")
        for who in whom if test.success else ():
            grants.give(play, who, Granted(ability.name, effect, psyker=by))

    def approvers(self, table: Table) -> Sequence[Who]:
        """Whomever it is on, as a power can harm. The GM allows several, or another pool."""
        whom = self.named(table, "who")
        return (TABLE,) if self.pool or whom[1:] else whom


def _power_to_invoke(table: Table, look: Look, by: Who, name: str | None) -> Held:
    """W57: the power with this name, or else their first. Raises Refused or InvalidInput."""
    powers = [each for each in Holder.at(table, look, by, auras=False).abilities if each.power]
    power = named_among(powers, name, by, "lasting power", "W57")
    if look(by, is_dying):
        raise Refused("W57", f"{by} is Dying, and cannot keep up a power")
    return power


class Aura(Action):
    """Switch someone's aura off, as when nobody is in its reach, or on again."""

    who: Name
    name: Name | None = Field(default=None, description="The aura, if they have several.")
    off: bool = Field(default=False, description="Switch it off.")

    short = ("name",)
    example = "aura ork --off\naura ork"

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        for who in chosen.who:
            if not any(each.aura for each in own_abilities(table.characters[who].sheet)):
                return f"{who} has no aura that the rules apply (W57)"
        return ""

    def play(self, play: Play) -> None:
        who = play.find(self.who)
        auras = [each for each in own_abilities(play.sheet(who)) if each.aura]
        play.change(who, _switch, named_among(auras, self.name, who, "aura", "W57").name, self.off)


def _switch(play: Play, who: Who, state: State, name: str, off: bool) -> State:
    play.say("W57", f"{who}: {name} is {'off' if off else 'on'}")
    others = {*state.auras_off} - {fold_name(name)}
    return state._replace(auras_off=tuple(sorted(others | {fold_name(name)} if off else others)))
