"""Starting a fight, passing the turn and ending it (T5). Each is played like any other action."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random
from secrets import token_hex
from typing import Annotated, Any, Self
from zlib import crc32

from pydantic import Field, model_validator

from woundbook.campaign.turn_steps import (
    TURN_RULE,
    could_seize,
    fighting_side,
    following_the_living,
    following_turn,
    given_to,
    play_for,
    present_fight,
    seize,
    start_turn,
    turns_of,
    whose_turn,
)
from woundbook.core.actions import Action
from woundbook.core.errors import Conflict, Refused
from woundbook.core.fight import is_standing, with_falls
from woundbook.core.outcome import view_changes
from woundbook.core.play import AnyPlay
from woundbook.core.record import Outcome, Record
from woundbook.core.referee import Referee, Waiting
from woundbook.core.ruleset import AnyRuleset, check_answer_names
from woundbook.core.table import DOWN, TABLE, Allowance, Fall, Fight, Table, Who, is_dead, view_of
from woundbook.core.turn_order import FightingSide
from woundbook.core.values import Count, Listed, Name, Text
from woundbook.core.words import count, fold

AMBUSHED = Field(default=None, description="The side that has no turns in the first round.")
DISTANCE = Field(default=None, description="Metres between the sides, for the odds in round 1.")
SEIZE = Field(False, description="Pay to give the next turn to the side that has just acted.")


def turn_id(fight: Fight | None) -> str:
    """Names the present turn, so that a second tap on Next can be refused. Empty with no fight."""
    return f"{crc32(f'{fight.round} {fight.turn}{fight.stamp}'.encode()):08x}" if fight else ""


class FightAction(Action):
    """An action of the engine's own, which moves the table's fight on."""

    def concluded(self, table: Table, record: Record) -> tuple[Table, Record]:
        """The table and the record after `play`, with the fight that it gave as its result."""
        result = record.result or {}
        fight: Fight = result["fight"]._replace(stamp=token_hex(8))
        if result["started"]:
            turns = turns_of(table)
            fight = fight._replace(may_act=turns.leaves_action(result))
            if turns.allowance and fight.turn:
                given = turns.allowance(result, result["before"], table.states[fight.turn])
                fight = fight.with_allowance(Allowance(fight.turn, *given))
        who = (fight.turn,) if fight.turn and _is_only_about_its_turn(table, fight) else ()
        said = {step.text for step in record.steps}
        changes = [each for each in record.outcome if each.text not in said]
        outcome = (*changes, *_told_with_numbers(record))
        # With no outcome, the summary would add the last step, which says the same again.
        outcome = outcome or (Outcome(whose_turn(fight.turn)),)
        return replace(table, fight=fight), record._replace(who=who, result={}, outcome=outcome)

    def details(self) -> str:
        return ""


class StartFight(FightAction):
    """Start a fight, with its first turn."""

    who: Name | None = Field(default=None, description="Who has the first turn, if not in order.")
    first: Annotated[FightingSide, Listed] | None = Field(
        default=None, description="The side that opens each round: that of `who`, or the party."
    )
    ambushed: Annotated[FightingSide, Listed] | None = AMBUSHED
    distance: Count | None = DISTANCE

    def play(self, play: AnyPlay) -> None:
        table = play.table
        turns = turns_of(table)
        if table.fight:
            raise Refused(TURN_RULE, "a fight is already on; end it first")
        named = play.find(self.who) if self.who else None
        first = self.first or (fighting_side(table, named) if named else "party")
        already_down = tuple(who for who in table.characters if not is_standing(table, who))
        opening = Fight(
            first, already_down=already_down, ambushed=self.ambushed, distance=self.distance
        )
        fight = following_turn(table, opening)
        if fight.round != opening.round:
            raise Refused(TURN_RULE, f"there is nobody to ambush the {self.ambushed}")
        if named in fight.acted:
            raise Refused(TURN_RULE, f"{named} is ambushed, and has no turn in the first round")
        how = f"{self.ambushed} ambushed" if self.ambushed else f"{first} first"
        play.announce(TURN_RULE, f"A fight begins, with the {how}")
        if turns.opens:
            turns.opens(play)
        start_turn(play, fight, given_to(table, fight, named) if named else fight)


class NextTurn(FightAction):
    """End the present turn, and start the next."""

    who: Name | None = Field(default=None, description="Whose turn is next, if not in order.")
    instead: bool = Field(
        default=False, description="Give `who` the present turn, whose holder has yet to act."
    )
    seize: bool = SEIZE
    expected: Text | None = Field(
        default=None, description="The id of the turn to end. It is refused in any other."
    )

    @model_validator(mode="after")
    def _names_who_goes_instead(self) -> Self:
        if self.instead and not self.who:
            raise ValueError("say who has the turn instead")
        if self.instead and self.seize:
            raise ValueError("seize is for the next turn and instead for this one, so give one")
        return self

    def play(self, play: AnyPlay) -> None:
        table = play.table
        if self.expected and self.expected != turn_id(table.fight):
            raise Conflict("that turn is already over")
        turns, fight = turns_of(table), present_fight(table)
        named = play.find(self.who) if self.who else None
        in_order = following_turn(table, fight)
        if named:
            fighting_side(table, named)
            if named in ((*fight.acted, fight.turn) if self.instead else in_order.acted):
                has = "the turn already" if named == fight.turn else "already acted in this round"
                if fight.round == 1 and table.characters[named].side == fight.ambushed:
                    has = "been ambushed, and has no turn in the first round"
                raise Refused(TURN_RULE, f"{named} has {has}")
        if self.seize:
            named, fight = seize(play, fight, named), fight._replace(seized=fight.side)
        if named and self.instead:
            put_off = (*fight.put_off, (fight.turn, fight.may_act)) if fight.turn else ()
            start_turn(play, fight, given_to(table, fight._replace(put_off=put_off), named))
            return
        if fight.turn and fight.turn in play.living():
            play_for(play, turns.end, fight.turn)
        following = following_the_living(play, fight)
        if named and not play.look(named, is_dead):
            following = given_to(table, following, named)
        start_turn(play, fight, following)


class EndFight(FightAction):
    """End the fight, and log who fell, what they suffered, and what is still due, such as fire."""

    clear: bool = Field(default=False, description="Also take the enemies off the table.")

    def play(self, play: AnyPlay) -> None:
        turns, fight = turns_of(play.table), present_fight(play.table)
        play.announce(TURN_RULE, f"The fight ends after {count(fight.round, 'round')}")
        fallen = with_falls(fight, play.table, play.table, play.table.characters).fallen
        if turns.closes:
            turns.closes(play)
        table = replace(play.table, states={**play.table.states, **play.changed})
        for fall in fallen:
            _tell_fall(play, table, fall)
        for who, due in still_due(self._remaining(table)).items():
            play.say(TURN_RULE, f"Still due for {who}: {'; '.join(due)}")
        if self.clear:
            play.announce(TURN_RULE, "The enemies are cleared away")

    def concluded(self, table: Table, record: Record) -> tuple[Table, Record]:
        outcome = _told_with_numbers(record)
        return replace(self._remaining(table), fight=None), record._replace(outcome=outcome)

    def _remaining(self, table: Table) -> Table:
        staying = (who for who, each in table.characters.items() if each.side != "enemies")
        return table.only(staying) if self.clear else table


def may_seize(table: Table) -> list[Who]:
    """Those who can be given the next turn by seizing it. Nobody, if it cannot be paid for."""
    try:
        waiting = could_seize(table, present_fight(table))
        with suppress(Waiting):
            Referee(table, NextTurn(seize=True), Random(0), waits=lambda _: True).run()
    except Refused:
        return []
    return waiting


def still_due(table: Table) -> dict[Who, tuple[str, ...]]:
    """What is yet to come for each of the living, such as fire, for those who have any."""
    living = (who for who in table.characters if not is_dead(table.states[who]))
    return {who: due for who in living if (due := view_of(table, who).due)}


FIGHT_ACTIONS: Mapping[str, type[FightAction]] = {
    kind.do: kind for kind in (StartFight, NextTurn, EndFight)
}


def read_action(ruleset: AnyRuleset, data: object) -> Action:
    """One of the game's actions, or of a fight's. A `do` that the game uses stays the game's."""
    if isinstance(data, Mapping):
        do = fold(str(data.get("do")))
        if do in FIGHT_ACTIONS and do not in ruleset.action_types:
            data = read_fight_action({**data, "do": do})
    if not isinstance(data, FightAction):
        return ruleset.read_action(data)
    check_answer_names(ruleset, data)
    return data


def read_fight_action(data: Mapping[str, Any]) -> FightAction:
    fields = dict(data)
    return FIGHT_ACTIONS[fields.pop("do")].parse(fields)


def _is_only_about_its_turn(table: Table, following: Fight) -> bool:
    """Whether the entry may be filed under the one whose turn it starts, and be hidden with them.

    Not if that would hide the start of the fight or a round, or the end of another's turn.
    """
    if (last := table.fight) is None or {*following.acted} - {*last.acted, last.turn}:
        return False
    hidden = {who for who, character in table.characters.items() if character.hidden}
    return following.turn not in hidden or (last.turn in hidden and last.round == following.round)


def _told_with_numbers(record: Record) -> tuple[Outcome, ...]:
    steps = (step for step in record.steps if step.rule == TURN_RULE and step.numbers)
    return tuple(Outcome(step.text, step.numbers) for step in steps)


def _tell_fall(play: AnyPlay, table: Table, fall: Fall) -> None:
    who = fall.who
    if who not in table.characters:
        play.announce(TURN_RULE, f"{who} fell")
        return
    outlook = table.states[who].outlook
    now = "is up again" if is_standing(table, who) else "cannot fight"
    play.announce(TURN_RULE, f"{who} fell, and {f'is {outlook}' if outlook in DOWN else now}")
    ruleset, sheet = table.ruleset, play.sheet(who)
    unhurt = ruleset.view(sheet, ruleset.start(sheet, table.options), table.states[TABLE])
    if suffered := view_changes(unhurt._replace(facts=fall.facts), view_of(table, who)):
        play.say(TURN_RULE, f"{who}: {suffered}")
