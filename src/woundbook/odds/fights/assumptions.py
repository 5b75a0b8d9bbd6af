"""What the odds of a fight take for granted, in words."""

from collections import defaultdict
from collections.abc import Iterable

from woundbook.core.fight import FightingSide
from woundbook.core.table import Table, Who
from woundbook.core.words import count, listing, short_listing
from woundbook.odds.fights.lineup import Combatant, Lineup

_CALLED: dict[FightingSide, str] = {"party": "the party", "enemies": "the enemies"}
_MOST_NAMED = 6


def assumptions_of(lineup: Lineup) -> list[str]:
    table, fight, everyone = lineup.table, lineup.fight, lineup.combatants
    opening = f"Each round opens with {_CALLED[fight.first]}, and the sides alternate."
    if fight.turn in table.characters:
        where = "action of {}" if fight.may_act else "turn of {}, who has no action in it"
        opening += table.spell(f" It resumes at the {where.format(fight.turn)}.")
    return [
        *_grouped(table, [(each.who, _action_in_words(table, each)) for each in everyone]),
        *_grouped(table, [(each.who, _target_in_words(each)) for each in everyone if each.against]),
        *_choices(table, everyone),
        opening,
        f"A fight that lasts past {count(lineup.rounds, 'round')} is undecided.",
        "Not modelled: distance, cover, talents, fleeing, and any healing or action but these.",
    ]


def _action_in_words(table: Table, fighter: Combatant) -> str:
    if not fighter.against:
        return "no action, so only stands there"
    foe, (action, *_) = next(iter(fighter.against.items()))
    whom = action.named(table, "who")
    on = f" on {listing(whom)}" if whom and whom != [foe] else ""
    details = f" ({numbers})" if (numbers := action.own_numbers(table)) else ""
    left_out = "".join(f". {line.rstrip('.')}" for line in action.assumptions(table)[1:])
    return table.spell(f"{action.do.replace('_', ' ')}{on}{details}{left_out}")


def _target_in_words(fighter: Combatant) -> str:
    foe = "a random foe" if fighter.targets_at_random else "the first foe"
    return f"the target is {foe} who is still standing"


def _choices(table: Table, fighters: list[Combatant]) -> list[str]:
    moves = (move for each in fighters for move in (each.start, *each.against.values()) if move)
    if (move := next(moves, None)) is None:
        return []
    asks = table.ruleset.asks
    answers = [
        (who, f'the answer to "{asks[name].title}?" is {given[0]}, where that is on offer')
        for who, name, given in move.policy.preferences
        if given
    ]
    return _grouped(table, answers)


def _grouped(table: Table, lines: Iterable[tuple[Who, str]]) -> list[str]:
    """One line for all those of whom the same is said."""
    whom: dict[str, list[str]] = defaultdict(list)
    for who, line in lines:
        whom[line].append(table.characters[who].name)
    return [f"{_names(names)}: {line}." for line, names in whom.items()]


def _names(names: list[str]) -> str:
    return short_listing(names, most=_MOST_NAMED, shown=_MOST_NAMED - 1)
