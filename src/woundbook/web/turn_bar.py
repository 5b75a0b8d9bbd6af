"""What the table page shows of a fight: whose turn it is, and how someone can attack."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from woundbook.campaign.replies import Pending
from woundbook.campaign.sight import Sight
from woundbook.campaign.turn_steps import TURN_RULE, reminders
from woundbook.campaign.turns import NextTurn, StartFight
from woundbook.core.fight import sides_of
from woundbook.core.outcome import sentences
from woundbook.core.report import Entry
from woundbook.core.ruleset import Due, Move
from woundbook.core.table import TABLE, Who, is_dead
from woundbook.web.presses import Press, moves_of, press_for, refusal_of


class TurnMark(NamedTuple):
    """One character's place in the round, and what a press on it does."""

    place: Literal["", "now", "acted", "to-act"] = ""
    press: Literal["", "opens", "goes-next", "asks"] = ""
    """It `asks` where the GM may mean either the next turn or, instead, the present one."""


class Turn(NamedTuple):
    """The present turn, as one seat may see it."""

    round: int
    name: str | None
    """None if that character is hidden from this seat, or has left."""
    reminders: list[str]
    actions_left: str
    following: str | None
    """Whose turn is next in order. Only the GM is told."""


class Attacker(NamedTuple):
    name: str
    weapons: list[Press]
    """Those that can be used now."""
    why_not: str
    """Why none of them can, if so."""
    moves: list[Press]
    """What else they can do now, in a fight."""


def turn_of(sight: Sight) -> Turn | None:
    """None if no fight is on."""
    table, status = sight.known, sight.fight()
    if not status:
        return None
    who = sight.named.find(status.turn) if status.turn else None
    due, next_name = [], None
    if who and sight.knows(who) and not is_dead(table.states[who]):
        due = reminders(table, who, table.states[who], table.states[TABLE])
    if sight.sees(TABLE) and table.fight:
        following = table.fight.advanced(sides_of(table))
        next_name = table.characters[following.turn].name if following and following.turn else None
    return Turn(status.round, status.turn, due, sight.actions_left(), next_name)


def is_passing(waiting: Iterable[Pending]) -> bool:
    """Whether a change of turn waits, as for a fire die. It is then nobody's turn to act."""
    return any(each.do in (NextTurn.do, StartFight.do) and not each.lapsed for each in waiting)


def turn_marks(sight: Sight, *, can_press: bool) -> dict[str, TurnMark]:
    """By name, for each living fighter."""
    table, status = sight.named, sight.fight()
    sides = sides_of(table) if table.ruleset.turns else {}
    fighters = {who: table.characters[who] for side in sides.values() for who in side}
    if not (status and table.fight):
        return {each.name: TurnMark("", "opens") for each in fighters.values() if can_press}
    fight = table.fight
    following = fight.advanced(sides) if can_press else None

    def mark(who: Who) -> TurnMark:
        name = fighters[who].name
        place: Any = "now" if name == status.turn else "acted" if name in status.acted else "to-act"
        if not following or who in following.acted:
            return TurnMark(place)
        is_ally = fight.turn in fighters and fighters[who].side == fight.side
        return TurnMark(place, "asks" if is_ally and place == "to-act" else "goes-next")

    return {each.name: mark(who) for who, each in fighters.items()}


def turn_news(entry: Entry) -> str:
    """What happened in a change of turn, less what the turn bar says. Often nothing."""
    news = "" if entry.summary == entry.title else entry.summary
    for step in entry.steps:
        if step.rule == TURN_RULE and step.names:
            news = news.replace(sentences([step.text]), "")
    return news.strip()


def attacker_of(sight: Sight, name: str | None) -> Attacker | None:
    """None unless someone of that name is alive, and this seat sees their numbers."""
    table = sight.known
    who = next((who for who, each in table.characters.items() if each.name == name), None)
    if not (who and name) or is_dead(table.states[who]):
        return None
    weapons, reason = [], ""
    for weapon, attack in table.attacks(who).items():
        action = {**attack, "by": name}
        if refusal := refusal_of(sight, action):
            reason = refusal
        else:
            weapons.append(press_for(sight, Move(weapon, action, needs_target=True)))
    moves = moves_of(sight, who) if sight.turn_id else []
    return Attacker(name, weapons, "" if weapons else reason, moves)


def due_presses(sight: Sight, due: Iterable[Due]) -> list[tuple[Press, Press | None]]:
    """Each with the press that passes it over, if it has one."""
    return [
        (press_for(sight, each), Press(each.label, each.skip, "plays") if each.skip else None)
        for each in due
    ]
