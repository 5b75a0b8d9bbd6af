"""Starting a fight, passing the turn and ending it (T5). Each is played like any other action."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any
from zlib import crc32

from pydantic import Field

from woundbook.core.actions import Action
from woundbook.core.errors import Conflict, Refused
from woundbook.core.fight import OTHER_SIDE, Fall, Fight, Side, is_standing, side_of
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
    return f"{crc32(f'{fight.round} {fight.turn}'.encode()):08x}" if fight else ""


class FightAction(Action):
    """An action of the engine's own, which moves the table's fight on."""

    def concluded(self, table: Table, record: Record) -> tuple[Table, Record]:
        """The table and the record after `play`, with the fight that it gave as its result."""
        result = record.result or {}
        fight: Fight = result["fight"]
        if result["started"]:
            fight = fight._replace(may_act=_turns(table).leaves_action(result))
        assert fight.turn
        who = (fight.turn,) if _is_only_about_its_turn(table, fight) else ()
        said = {step.text for step in record.steps}
        changes = [each for each in record.outcome if each.text not in said]
        due = [step for step in record.steps if step.rule == TURN_RULE and step.numbers]
        outcome = (*changes, *(Outcome(step.text, step.numbers) for step in due))
        # With no outcome, the summary would add the last step, which says the same again.
        outcome = outcome or (Outcome(_whose_turn(fight.turn)),)
        return replace(table, fight=fight), record._replace(who=who, result={}, outcome=outcome)

    def details(self) -> str:
        return ""


class StartFight(FightAction):
    """Start a fight, with its first turn."""

    first: Annotated[Side, Listed] = Field(
        default="party", description="The side that opens each round."
    )

    def play(self, play: AnyPlay) -> None:
        table = play.table
        _turns(table)
        if table.fight:
            raise Refused(TURN_RULE, "a fight is already on; end it first")
        already_down = tuple(who for who in table.characters if not is_standing(table, who))
        play.announce(TURN_RULE, f"A fight begins, with the {self.first} first")
        _start_turn(play, _advanced(play, Fight(self.first, already_down=already_down)))


class NextTurn(FightAction):
    """End the present turn, and start the next."""

    who: Name | None = Field(default=None, description="Whose turn is next, if not in order.")
    expected: Text | None = Field(
        default=None, description="The id of the turn to end. It is refused in any other."
    )

    def check_expected(self, table: Table) -> None:
        """Raises Conflict if the turn that it was meant to end is over."""
        if self.expected and self.expected != turn_id(table.fight):
            raise Conflict("that turn is already over")

    def play(self, play: AnyPlay) -> None:
        self.check_expected(play.table)
        turns, fight = _turns(play.table), _present_fight(play.table)
        named = play.find(self.who) if self.who else None
        if named and named in _advanced(play, fight).acted:
            why = (
                "has the turn already" if named == fight.turn else "has already acted in this round"
            )
            raise Refused(TURN_RULE, f"{named} {why}")
        if fight.turn and fight.turn in play.living():
            _play_for(play, turns.end, fight.turn)
        following = _advanced(play, fight)
        if named and not play.look(named, is_dead):
            following = following._replace(turn=named, side=side_of(play.table, named))
        if following.round != fight.round:
            play.announce(TURN_RULE, f"Round {following.round} begins")
        _start_turn(play, following)


class EndFight(FightAction):
    """End the fight, and log who fell and what they suffered."""

    clear: bool = Field(default=False, description="Also take the enemies off the table.")

    def play(self, play: AnyPlay) -> None:
        _turns(play.table)
        fight = _present_fight(play.table)
        play.announce(TURN_RULE, f"The fight ends after {count(fight.round, 'round')}")
        for fall in fight.with_falls(play.table, play.table, play.table.characters).fallen:
            _tell_fall(play, fall)
        if self.clear:
            play.announce(TURN_RULE, "The enemies are cleared away")

    def concluded(self, table: Table, record: Record) -> tuple[Table, Record]:
        if self.clear:
            table = table.only(who for who in table.characters if side_of(table, who) == "party")
        suffered = tuple(Outcome(step.text, step.numbers) for step in record.steps if step.numbers)
        return replace(table, fight=None), record._replace(outcome=suffered)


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

    Not if that would take the start of the fight or a round, or a seen turn's end, out of sight.
    """
    if (last := table.fight) is None:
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


def _advanced(play: AnyPlay, fight: Fight) -> Fight:
    living: dict[Side, list[Who]] = {side: [] for side in OTHER_SIDE}
    for who in play.living():
        living[side_of(play.table, who)].append(who)
    if following := fight.advanced(living):
        return following
    raise Refused(TURN_RULE, "nobody living is at the table")


def _whose_turn(who: Who) -> str:
    return f"It is the turn of {who}"


def _start_turn(play: AnyPlay, fight: Fight) -> None:
    assert fight.turn
    play.announce(TURN_RULE, _whose_turn(fight.turn))
    started = _play_for(play, _turns(play.table).start, fight.turn)
    if due := _due(play, fight.turn):
        play.say(TURN_RULE, f"Due for {fight.turn}: {'; '.join(due)}")
    play.result(fight=fight, started=started)


def _play_for(play: AnyPlay, kind: type[Action] | None, who: Who) -> bool:
    """Play the game's start or end of turn, and say whether it happened.

    If the game refuses it, it changes nothing, and the turn passes all the same.
    """
    if kind is None:
        return False
    changed = play.changed if isinstance(play, Referee) else {}
    before = dict(changed)
    with _about(play, who):
        try:
            kind.parse({"who": play.table.characters[who].name}).perform(play)
        except Refused as refusal:
            changed.clear()
            changed.update(before)
            play.say(refusal.rule, f"Passed over for {who}: {refusal.message}")
            return False
    return True


@contextmanager
def _about(play: AnyPlay, who: Who) -> Iterator[None]:
    if isinstance(play, Referee):
        play.about = who
    yield
    if isinstance(play, Referee):
        play.about = None


def _due(play: AnyPlay, who: Who) -> list[str]:
    if not isinstance(play, Referee) or play.look(who, is_dead):
        return []
    return reminders(play.table, who, play.state(who), play.shared)


def reminders(table: Table, who: Who, state: Any, shared: Any) -> list[str]:
    """What to remember in someone's turn: any effects of being hurt, what is coming, and notes."""
    ruleset, character = table.ruleset, table.characters[who]
    sheet = character.sheet
    when_unhurt = ruleset.status(sheet, ruleset.start(sheet, table.options)).effects
    effects = [each for each in ruleset.status(sheet, state).effects if each not in when_unhurt]
    return [*effects, *ruleset.view(sheet, state, shared).due, *character.notes]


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
