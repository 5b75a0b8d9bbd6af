"""A forecast's small print: the numbers that it used, and what it takes for granted."""

from collections.abc import Iterable

from woundbook.core.actions import NAME_FIELDS, Action, heading
from woundbook.core.fields import described
from woundbook.core.meters import meter_in_words
from woundbook.core.table import Table, Who, view_of
from woundbook.odds.checked_request import CheckedRequest
from woundbook.odds.fights.request import read_sides
from woundbook.odds.request import Pick, playing
from woundbook.odds.wording import percent

_MOST_LISTED = 20


def inputs(table: Table, asked: CheckedRequest) -> list[str]:
    """The game, each action with the numbers that it comes to, and how each character starts."""
    options = described(vars(table.options), type(table.options))
    lines = [f"{table.ruleset.title}{f', with {options}' if options else ''}."]
    picks = [("Each round", pick) for pick in (asked.rounds.picks if asked.rounds else ())]
    if asked.action and [pick.action for _, pick in picks] != [asked.action.action]:
        picks.append(("Once", asked.action))
    picks += [("Weighed", asked.advice)] if asked.advice else []
    for when, pick in picks[:_MOST_LISTED]:
        lines += _action_lines(table, when, pick)
    if asked.care:
        lines.append(f"Care: {asked.care.details() or 'the usual'}.")
    lines += [_starting_line(table, who) for who in _characters_listed(table, asked)[:_MOST_LISTED]]
    if len(picks) > _MOST_LISTED or len(_characters_listed(table, asked)) > _MOST_LISTED:
        lines.append(f"Only the first {_MOST_LISTED} actions and characters are listed here.")
    return list(dict.fromkeys(lines))


def taken_for_granted(table: Table, asked: CheckedRequest) -> list[str]:
    lines = list(table.ruleset.assumed(table.options))
    if rounds := asked.rounds:
        lines.append("An action that the rules refuse is skipped.")
        if rounds.stop_when_down:
            lines.append("Everything stops as soon as anyone is down.")
        if rounds.meters:
            lines.append("In a mean over rounds, a meter past its maximum counts as full.")
    if given := _answers(pick.action for pick in asked.played):
        lines.append(f"Where on offer, these answers replace the default: {'; '.join(given)}.")
    if asked.recovery:
        lines.append("Recovery runs from the present countdown, with no new harm or further care.")
    return lines


def _action_lines(table: Table, when: str, pick: Pick) -> list[str]:
    action = pick.action
    who, by = ([table.spell(each) for each in action.named(table, side)] for side in NAME_FIELDS)
    often = f", {percent(pick.chance)} of the time" if pick.chance < 1 else ""
    with playing(table, pick.place):
        numbers = [table.spell(line) for line in action.assumptions(table)]
    return [f"{when}{often}: {heading(action.do, who, by, action.details())}.", *numbers]


def _characters_listed(table: Table, asked: CheckedRequest) -> list[Who]:
    if asked.fight:
        return [who for side in read_sides(table, asked.fight).values() for who in side]
    return asked.named(table)


def _starting_line(table: Table, who: Who) -> str:
    character, state = table.characters[who], table.states[who]
    view = view_of(table, who)
    numbers = ", ".join([*map(meter_in_words, view.meters), *view.facts, *view.tags])
    return f"{character.name} starts {state.outlook}{f': {numbers}' if numbers else ''}."


def _answers(actions: Iterable[Action]) -> list[str]:
    given = (described({name: each}) for a in actions for name, each in a.answers.items())
    return list(dict.fromkeys(given))
