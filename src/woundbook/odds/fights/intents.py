"""What one fighter would do about one other, given what they can see. It names no game."""

from math import ceil
from typing import Any, NamedTuple

from woundbook.core.turn_options import TurnOption
from woundbook.odds.fights.lineup import Combatant, Lineup
from woundbook.odds.fights.worth import Worth

CLOSE, FALL_BACK, NOTHING = "close", "fall back", "nothing"

_DELAY = 0.7
"""What is left of an attack's worth for each turn that it takes to get within reach."""
_ESCAPE = 0.25
"""The same for falling back, as the foe may well follow."""
_FREE_SHOT = 0.1
"""The same for running at a foe who must come anyway, and so giving up a shot for nothing."""
_HOLD = 0.15
"""What it is worth to keep a foe from their best weapon, beside taking it from them for good."""


class Intent(NamedTuple):
    """How to spend a turn."""

    name: str = NOTHING
    option: int | None = None
    targets: int = 1
    metres: int = 0
    """How far they first move towards the target."""
    contact: bool = False
    """It leaves the two in contact."""
    falls_back: bool = False


class Situation(NamedTuple):
    """What a fighter sees of themself and of a foe."""

    fighter: int
    allowed: tuple[int, ...]
    """Their options against a foe that the rules allow."""
    crowd: int
    """How many foes are within their choice."""
    distance: int
    foe: int
    health: float
    is_ailing: bool = False
    is_pursued: bool = False
    """An ally has reached the foe, or is on the way."""


def given(fighter: Combatant) -> Intent:
    """What a fighter's `does` comes to, if they have one."""
    return Intent(fighter.does.name, len(fighter.options) - 1) if fighter.does else Intent()


def against_foe(lineup: Lineup, worth: Worth, seen: Situation) -> tuple[float, Intent]:
    """The best thing to do about this foe, with its worth if the foe has all their weight."""
    combatant, distance = lineup.combatants[seen.fighter], seen.distance
    options = {option: combatant.options[option] for option in _wanted(lineup, seen)}
    by_weight = combatant.targeting != "weakest"

    def value(option: int, at_once: bool = seen.is_ailing) -> float:
        crowd = min(options[option].targets, seen.crowd)
        effect = worth.effect(seen.fighter, option, seen.foe, crowd, at_once)
        weight = worth.weight(seen.foe)
        progress = effect.progress(seen.health)
        if distance and not (options[option].farthest or seen.is_pursued):
            progress += (1 - progress) * _HOLD * worth.lost_in_contact(seen.foe)
        gain = max(weight * progress + effect.besides, 0)
        return gain if by_weight else gain / weight

    choices, usable = [], set()
    for option in sorted(options, key=lambda each: options[each].fallback):
        each = options[option]
        short_by = max(distance - each.farthest, 0)
        if each.nearest > distance or short_by > (combatant.move != "hold") * each.moves:
            continue
        if not (each.fallback and each.name in usable):
            usable.add(each.name)
            crowd = min(each.targets, seen.crowd)
            intent = Intent(each.name, option, crowd, short_by, not each.farthest)
            choices.append((value(option), intent))
    others = {option: each for option, each in options.items() if each.name not in usable}
    if not distance:
        choices += [
            (_ESCAPE * value(option), Intent(FALL_BACK, falls_back=True))
            for option in worth.plainest(others)
        ]
    elif combatant.move != "hold":
        patience = _patience(lineup, worth, seen) if choices else 1
        run = lineup.table.ruleset.run_speed(lineup.table.characters[combatant.who].sheet)
        for option, each in others.items():
            if run and (each.farthest or each.name not in _shoots(others)):
                turns = max(ceil((distance - each.farthest - each.moves) / run), 1)
                metres = min(run, max(distance - each.farthest, 0))
                intent = Intent(CLOSE, metres=metres, contact=metres == distance)
                # Fire or bleeding comes only once, so it does not repay the run.
                choices.append((patience * _DELAY**turns * value(option, True), intent))
    return max(choices, key=_rank, default=(0.0, Intent()))


def _patience(lineup: Lineup, worth: Worth, seen: Situation) -> float:
    """What is left of the worth of closing, for someone who could attack now instead."""
    if not worth.prefers_melee(seen.foe):
        return _DELAY
    is_standoff = seen.distance == lineup.distance and not seen.is_pursued
    need = worth.lost_from_afar(seen.foe)
    # Sides are compared, so that two who could shoot never both wait.
    must_come = need == 1 or (need > 0.5 and worth.need(seen.foe) > worth.need(seen.fighter))
    return _FREE_SHOT if is_standoff and must_come else _DELAY


def _shoots(options: dict[int, TurnOption]) -> set[str]:
    """The weapons that work from afar, for which nobody runs all the way into contact."""
    return {each.name for each in options.values() if each.farthest}


def _rank(choice: tuple[float, Intent]) -> tuple[float, bool, str]:
    """Ties go to acting now, and then by name, so that the order of a sheet does not matter."""
    value, intent = choice
    return round(value, 9), intent.option is not None, intent.name


def _wanted(lineup: Lineup, seen: Situation) -> list[int]:
    """The allowed options that the fighter's tactic leaves them, or else all."""
    combatant = lineup.combatants[seen.fighter]
    options = {option: combatant.options[option] for option in seen.allowed}
    chosen = {
        option: each
        for option, each in options.items()
        if each.name == combatant.weapon and (seen.distance or not each.nearest)
    }
    options = chosen or options
    if combatant.move == "close":
        options = {option: each for option, each in options.items() if not each.farthest} or options
    return list(options)


def for_ally(
    lineup: Lineup, worth: Worth, fighter: int, ally: int, state: Any
) -> tuple[float, Intent]:
    """The best thing to do for an ally in this state, or for the fighter themself."""
    options = lineup.combatants[fighter].options
    choices = [
        (worth.of_help(fighter, option, ally, state), Intent(options[option].name, option))
        for option in help_for(lineup, fighter, ally, state)
    ]
    return max(choices, key=_rank, default=(0.0, Intent()))


def help_for(lineup: Lineup, fighter: int, ally: int, state: Any) -> list[int]:
    """The fighter's options that this state of an ally, or their own, calls for."""
    aimed_at = "self" if ally == fighter else "ally"
    return [
        option
        for option, each in enumerate(lineup.combatants[fighter].options)
        if (each.aimed_at, each.timing) == (aimed_at, "action")
        and (not each.when or each.when(state))
    ]
