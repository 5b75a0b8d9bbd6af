"""Starting a fight, passing the turn and ending it (T5). Each is played like any other action."""

from collections.abc import Mapping
from dataclasses import replace
from secrets import token_hex
from typing import Annotated, Any, Self
from zlib import crc32

from pydantic import Field, model_validator

from woundbook.core.actions import Action
from woundbook.core.errors import Conflict, Refused
from woundbook.core.fight import Fall, Fight, FightingSide, is_standing, sides_of
from woundbook.core.outcome import view_changes
from woundbook.core.play import AnyPlay
from woundbook.core.record import Outcome, Record
from woundbook.core.referee import Referee
from woundbook.core.ruleset import AnyRuleset, Turns, check_answer_names
from woundbook.core.table import DOWN, TABLE, Table, Who, is_dead, view_of
from woundbook.core.values import Listed, Name, Text
from woundbook.core.words import count, fold

TURN_RULE = "T5"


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
            fight = fight._replace(may_act=_turns(table).leaves_action(result))
        who = (fight.turn,) if fight.turn and _is_only_about_its_turn(table, fight) else ()
        said = {step.text for step in record.steps}
        changes = [each for each in record.outcome if each.text not in said]
        outcome = (*changes, *_told_with_numbers(record))
        # With no outcome, the summary would add the last step, which says the same again.
        outcome = outcome or (Outcome(_whose_turn(fight.turn)),)
        return replace(table, fight=fight), record._replace(who=who, result={}, outcome=outcome)

    def details(self) -> str:
        return ""


class StartFight(FightAction):
    """Start a fight, with its first turn."""

    who: Name | None = Field(default=None, description="Who has the first turn, if not in order.")
    first: Annotated[FightingSide, Listed] | None = Field(
        default=None, description="The side that opens each round: that of `who`, or the party."
    )

    def play(self, play: AnyPlay) -> None:
        table = play.table
        _turns(table)
        if table.fight:
            raise Refused(TURN_RULE, "a fight is already on; end it first")
        named = play.find(self.who) if self.who else None
        first = self.first or (_fighting_side(table, named) if named else "party")
        already_down = tuple(who for who in table.characters if not is_standing(table, who))
        fight = _next_in_order(table, Fight(first, already_down=already_down))
        play.announce(TURN_RULE, f"A fight begins, with the {first} first")
        _start_turn(play, fight, _given_to(table, fight, named) if named else fight)


class NextTurn(FightAction):
    """End the present turn, and start the next."""

    who: Name | None = Field(default=None, description="Whose turn is next, if not in order.")
    instead: bool = Field(
        default=False, description="Give `who` the present turn, whose holder has yet to act."
    )
    expected: Text | None = Field(
        default=None, description="The id of the turn to end. It is refused in any other."
    )

    @model_validator(mode="after")
    def _names_who_goes_instead(self) -> Self:
        if self.instead and not self.who:
            raise ValueError("say who has the turn instead")
        return self

    def check_expected(self, table: Table) -> None:
        """Raises Conflict if the turn that it was meant to end is over."""
        if self.expected and self.expected != turn_id(table.fight):
            raise Conflict("that turn is already over")

    def play(self, play: AnyPlay) -> None:
        table = play.table
        self.check_expected(table)
        turns, fight = _turns(table), _present_fight(table)
        named = play.find(self.who) if self.who else None
        in_order = _next_in_order(table, fight)
        if named:
            _fighting_side(table, named)
            if named in ((*fight.acted, fight.turn) if self.instead else in_order.acted):
                has = "the turn already" if named == fight.turn else "already acted in this round"
                raise Refused(TURN_RULE, f"{named} has {has}")
        if named and self.instead:
            put_off = (*fight.put_off, (fight.turn, fight.may_act)) if fight.turn else ()
            _start_turn(play, fight, _given_to(table, fight._replace(put_off=put_off), named))
            return
        if fight.turn and fight.turn in play.living():
            _play_for(play, turns.end, fight.turn)
        following = _advanced(play, fight)
        if named and not play.look(named, is_dead):
            following = _given_to(table, following, named)
        _start_turn(play, fight, following)


class EndFight(FightAction):
    """End the fight, and log who fell, what they suffered, and what is still due, such as fire."""

    clear: bool = Field(default=False, description="Also take the enemies off the table.")

    def play(self, play: AnyPlay) -> None:
        _turns(play.table)
        fight = _present_fight(play.table)
        play.announce(TURN_RULE, f"The fight ends after {count(fight.round, 'round')}")
        for fall in fight.with_falls(play.table, play.table, play.table.characters).fallen:
            _tell_fall(play, fall)
        for who, due in still_due(self._remaining(play.table)).items():
            play.say(TURN_RULE, f"Still due for {who}: {'; '.join(due)}")
        if self.clear:
            play.announce(TURN_RULE, "The enemies are cleared away")

    def concluded(self, table: Table, record: Record) -> tuple[Table, Record]:
        outcome = _told_with_numbers(record)
        return replace(self._remaining(table), fight=None), record._replace(outcome=outcome)

    def _remaining(self, table: Table) -> Table:
        staying = (who for who, each in table.characters.items() if each.side != "enemies")
        return table.only(staying) if self.clear else table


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


def _turns(table: Table) -> Turns:
    if table.ruleset.turns is None:
        raise Refused(TURN_RULE, f"{table.ruleset.title} has no turns")
    return table.ruleset.turns


def _present_fight(table: Table) -> Fight:
    if table.fight is None:
        raise Refused(TURN_RULE, "no fight is on; start one first")
    return table.fight


def _fighting_side(table: Table, who: Who) -> FightingSide:
    if (side := table.characters[who].side) == "none":
        raise Refused(TURN_RULE, f"{who} is on neither side, and so has no turn")
    return side


def _given_to(table: Table, fight: Fight, who: Who) -> Fight:
    return fight._replace(turn=who, side=_fighting_side(table, who))


def _next_in_order(table: Table, fight: Fight) -> Fight:
    if following := fight.advanced(sides_of(table)):
        return following
    raise Refused(TURN_RULE, "nobody living is on either side")


def _advanced(play: AnyPlay, fight: Fight) -> Fight:
    """The fight at its next turn, leaving out those who have died in this action."""
    living = play.table.only(play.living())
    return fight.advanced(sides_of(living)) or fight._replace(turn=None)


def _told_with_numbers(record: Record) -> tuple[Outcome, ...]:
    steps = (step for step in record.steps if step.rule == TURN_RULE and step.numbers)
    return tuple(Outcome(step.text, step.numbers) for step in steps)


def _whose_turn(who: Who | None) -> str:
    return f"It is the turn of {who}" if who else "Nobody is left to take a turn"


def _start_turn(play: AnyPlay, last: Fight, fight: Fight) -> None:
    """Start the turn that `fight` is at, unless it began before. One whom that kills loses it."""
    while True:
        if fight.round != last.round:
            play.announce(TURN_RULE, f"Round {fight.round} begins")
        play.announce(TURN_RULE, _whose_turn(who := fight.turn))
        put_off, started = dict(fight.put_off), False
        if not who:
            break
        if who not in put_off:
            started = _play_for(play, _turns(play.table).start, who)
        if not play.look(who, is_dead):
            fight = fight._replace(may_act=put_off.get(who, True))
            is_logged = isinstance(play, Referee)
            if is_logged and (due := reminders(play.table, who, play.state(who), play.shared)):
                play.say(TURN_RULE, f"Due for {who}: {'; '.join(due)}")
            break
        last, fight = fight, _advanced(play, fight)
    play.result(fight=fight, started=started)


def _play_for(play: AnyPlay, kind: type[Action] | None, who: Who) -> bool:
    """Play the game's start or end of turn, and say whether it happened.

    If the game refuses it, it changes nothing, and the turn passes all the same.
    """
    if kind is None:
        return False
    changed = play.changed if isinstance(play, Referee) else {}
    before, happened = dict(changed), True
    _tell_of(play, who)
    try:
        kind.parse({"who": play.table.characters[who].name}).perform(play)
    except Refused as refusal:
        changed.clear()
        changed.update(before)
        play.say(refusal.rule, f"Passed over for {who}: {refusal.message}")
        happened = False
    _tell_of(play, None)
    return happened


def _tell_of(play: AnyPlay, who: Who | None) -> None:
    if isinstance(play, Referee):
        play.about = who


def reminders(table: Table, who: Who, state: Any, shared: Any) -> list[str]:
    """What to remember in someone's turn: any effects of being hurt, what is coming, and notes."""
    ruleset, character = table.ruleset, table.characters[who]
    sheet = character.sheet
    when_unhurt = ruleset.status(sheet, ruleset.start(sheet, table.options)).effects
    effects = [each for each in ruleset.status(sheet, state).effects if each not in when_unhurt]
    due = [each for each in ruleset.view(sheet, state, shared).due if each not in effects]
    return [*effects, *due, *character.notes]


def _tell_fall(play: AnyPlay, fall: Fall) -> None:
    table, who = play.table, fall.who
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
