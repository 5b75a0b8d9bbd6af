"""What the table page shows of a fight: whose turn it is, and how someone can attack."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from woundbook.campaign.sight import Sight
from woundbook.campaign.turns import TURN_RULE, reminders
from woundbook.core.actions import SIDES
from woundbook.core.fight import OTHER_SIDE, Side, side_of
from woundbook.core.outcome import sentences
from woundbook.core.report import Entry
from woundbook.core.table import TABLE, Table, Who, is_dead
from woundbook.web.forms import Control, controls


class TurnMark(NamedTuple):
    """One character's place in the round."""

    place: Literal["", "now", "acted", "to-act"] = ""
    can_go_next: bool = False
    """This seat may give them the next turn."""


class Turn(NamedTuple):
    """The present turn, as one seat may see it."""

    round: int
    name: str | None
    """None if that character is hidden from this seat, or has left."""
    due: list[str]
    following: str | None
    """Whose turn is next in order. Only the GM is told."""
    marks: Mapping[str, TurnMark]


class Weapon(NamedTuple):
    name: str
    options: list[Control]
    """What may be added to an attack with it, such as the range."""
    several_targets: bool


class Attacker(NamedTuple):
    name: str
    side: Side
    weapons: list[Weapon]


def turn_of(sight: Sight) -> Turn | None:
    """None if no fight is on."""
    table, status = sight.named, sight.fight()
    if not (status and (fight := table.fight)):
        return None
    living: dict[Side, list[Who]] = {side: [] for side in OTHER_SIDE}
    for who in table.characters:
        if not is_dead(table.states[who]):
            living[side_of(table, who)].append(who)
    following = fight.advanced(living) if sight.sees(TABLE) else None
    acted, spent = set(fight.acted), set(following.acted if following else table.characters)
    marks = {
        table.characters[who].name: TurnMark(
            "now" if who == fight.turn else "acted" if who in acted else "to-act", who not in spent
        )
        for side in living.values()
        for who in side
    }
    due = []
    if fight.turn and fight.turn in sight.known.characters and status.turn in marks:
        due = reminders(table, fight.turn, table.states[fight.turn], table.states[TABLE])
    next_name = table.characters[following.turn].name if following and following.turn else None
    return Turn(status.round, status.turn, due, next_name, marks)


def turn_news(entry: Entry) -> str:
    """What happened in a change of turn, less what the turn bar says. Often nothing."""
    news = "" if entry.summary == entry.title else entry.summary
    for step in entry.steps:
        if step.rule == TURN_RULE and step.names:
            news = news.replace(sentences([step.text]), "")
    return news.strip()


def attacker_of(table: Table, name: str | None) -> Attacker | None:
    """None unless someone of that name is alive at this table."""
    who = next((who for who, each in table.characters.items() if each.name == name), None)
    if not (who and name) or is_dead(table.states[who]):
        return None
    attacks = table.attacks(who).items()
    weapons = [_weapon(table, weapon, {**attack, "by": name}) for weapon, attack in attacks]
    return Attacker(name, side_of(table, who), weapons)


def _weapon(table: Table, name: str, attack: Mapping[str, Any]) -> Weapon:
    kind = table.ruleset.action_type(attack["do"])
    shape = kind.form_for(table, attack)
    first, _ = controls(kind, {}, shape)
    settled = {*SIDES, *attack, *shape.present}
    options = [each for each in first if each.field.name not in settled]
    return Weapon(name, options, any(each.field.kind == "characters" for each in first))
