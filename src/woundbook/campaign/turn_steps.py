"""The steps by which a turn passes (T5): who is next, and what the game plays in between."""

from typing import Any

from woundbook.core.actions import Action
from woundbook.core.errors import Refused
from woundbook.core.fight import living_on, sides_of
from woundbook.core.play import AnyPlay
from woundbook.core.referee import Referee
from woundbook.core.ruleset import Turns
from woundbook.core.table import Fight, Table, Who, is_dead
from woundbook.core.turn_order import OTHER_SIDE, FightingSide

TURN_RULE = "T5"


def turns_of(table: Table) -> Turns:
    if table.ruleset.turns is None:
        raise Refused(TURN_RULE, f"{table.ruleset.title} has no turns")
    return table.ruleset.turns


def present_fight(table: Table) -> Fight:
    if table.fight is None:
        raise Refused(TURN_RULE, "no fight is on; start one first")
    return table.fight


def fighting_side(table: Table, who: Who) -> FightingSide:
    if (side := table.characters[who].side) == "none":
        raise Refused(TURN_RULE, f"{who} is on neither side, and so has no turn")
    return side


def given_to(table: Table, fight: Fight, who: Who) -> Fight:
    return fight._replace(turn=who, side=fighting_side(table, who))


def following_turn(table: Table, fight: Fight) -> Fight:
    if following := fight.advanced(sides_of(table)):
        return following
    raise Refused(TURN_RULE, "nobody living is on either side")


def following_the_living(play: AnyPlay, fight: Fight) -> Fight:
    """The fight at its next turn, leaving out those who have died in this action."""
    living = play.table.only(play.living())
    return fight.advanced(sides_of(living)) or fight._replace(turn=None)


def whose_turn(who: Who | None) -> str:
    return f"It is the turn of {who}" if who else "Nobody is left to take a turn"


def start_turn(play: AnyPlay, last: Fight, fight: Fight) -> None:
    """Start the turn that `fight` is at, unless it began before. One whom that kills loses it."""
    while True:
        if fight.round != last.round:
            play.announce(TURN_RULE, f"Round {fight.round} begins")
            if new_round := turns_of(play.table).new_round:
                new_round(play)
        if fight.seized != fight.side:
            fight = fight._replace(seized=None)
        play.announce(TURN_RULE, whose_turn(who := fight.turn))
        put_off, started = dict(fight.put_off), False
        if not who:
            break
        if who not in put_off:
            play.result(before=play.state(who))
            started = play_for(play, turns_of(play.table).start, who)
        if not play.look(who, is_dead):
            fight = fight._replace(may_act=put_off.get(who, True))
            is_logged = isinstance(play, Referee)
            if is_logged and (due := reminders(play.table, who, play.state(who), play.shared)):
                play.say(TURN_RULE, f"Due for {who}: {'; '.join(due)}")
            break
        last, fight = fight, following_the_living(play, fight)
    play.result(fight=fight, started=started)


def play_for(play: AnyPlay, kind: type[Action] | None, who: Who) -> bool:
    """Play the game's start or end of turn, and say whether it happened.

    If the game refuses it, it changes nothing, and the turn passes all the same.
    """
    if kind is None:
        return False
    changed = play.changed if isinstance(play, Referee) else {}
    before, happened = dict(changed), True
    play.about = who
    try:
        kind.parse({"who": play.table.characters[who].name}).perform(play)
    except Refused as refusal:
        changed.clear()
        changed.update(before)
        play.say(refusal.rule, f"Passed over for {who}: {refusal.message}")
        happened = False
    play.about = None
    return happened


def reminders(table: Table, who: Who, state: Any, shared: Any) -> list[str]:
    """What to remember in someone's turn: any effects of being hurt, what is coming, and notes."""
    ruleset, character = table.ruleset, table.characters[who]
    sheet = character.sheet
    when_unhurt = ruleset.status(sheet, ruleset.start(sheet, table.options)).effects
    effects = [each for each in ruleset.status(sheet, state).effects if each not in when_unhurt]
    due = [each for each in ruleset.view(sheet, state, shared).due if each not in effects]
    return [*effects, *due, *character.notes]


def could_seize(table: Table, fight: Fight) -> list[Who]:
    """Who could take the next turn by seizing it, cost apart. Raises Refused if nobody could."""
    if turns_of(table).seize is None:
        raise Refused(TURN_RULE, f"in {table.ruleset.title}, a turn cannot be seized")
    if fight.seized:
        due = OTHER_SIDE[fight.seized]
        raise Refused(TURN_RULE, f"the {due} must have a turn before anyone seizes again")
    following = following_turn(table, fight)
    if following.side == fight.side:
        raise Refused(TURN_RULE, f"the next turn goes to the {fight.side} anyway")
    if waiting := [who for who in living_on(table, fight.side) if who not in following.acted]:
        return waiting
    raise Refused(TURN_RULE, f"all of the {fight.side} have acted in this round")


def seize(play: AnyPlay, fight: Fight, named: Who | None) -> Who:
    """Pay for the side that has the turn to have the next too, and return whose that is."""
    waiting, pay = could_seize(play.table, fight), turns_of(play.table).seize
    if named and named not in waiting:
        raise Refused(TURN_RULE, f"only the {fight.side}, who have just acted, can seize the turn")
    assert pay
    play.announce(TURN_RULE, f"The initiative is seized by the {fight.side}")
    pay(play, fight.side)
    return named or waiting[0]
