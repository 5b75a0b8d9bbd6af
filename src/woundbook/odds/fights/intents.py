"""What one fighter would do about one other, given what they can see. It names no game."""

from functools import cache
from math import ceil
from operator import itemgetter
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
_HOLD = 0.3
"""What it is worth to keep a foe from their best weapon, beside taking it from them for good."""
_ONCOMING = 1.35
"""How much more a foe weighs who means to reach those who are better at a distance."""
_FELLING = 0.35
"""What it adds to fell a foe, who then stops at once."""
_SPREAD = 0.7
"""What is left of the worth of harm to other foes, for a side that will not follow it up."""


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
    """Where a fighter stands towards a foe."""

    fighter: int
    allowed: tuple[int, ...]
    """Their options against a foe that the rules allow."""
    crowd: int
    """How many foes are within their choice."""
    distance: int
    foe: int
    is_pursued: bool = False
    """An ally has reached the foe, or is on the way."""
    weapon: str | None = None
    """One that they keep to."""


class _Aim(NamedTuple):
    fighter: int
    option: int
    foe: int
    crowd: int
    pins: bool
    """It brings into contact a foe whom nobody has reached."""


class _Way(NamedTuple):
    """A way to use a turn on a foe, which is worth a `share` of the attack that it aims at."""

    share: float
    aim: _Aim
    at_once: bool
    intent: Intent


def given(fighter: Combatant) -> Intent:
    """What a fighter's `does` comes to, if they have one."""
    return Intent(fighter.does.name, len(fighter.options) - 1) if fighter.does else Intent()


class Chooser:
    """Each step is remembered, as most situations differ only in what a later one needs."""

    def __init__(self, lineup: Lineup, worth: Worth) -> None:
        self._lineup, self._worth = lineup, worth
        self._ways, self._value = cache(self._ways_to_attack), cache(self._value_of)
        self._helps = cache(self._ways_to_help)

    def against_foe(self, seen: Situation, health: float, is_ailing: bool) -> tuple[float, Intent]:
        """The best thing to do about this foe, with its worth if the foe has all their weight."""
        choices = [
            (round(share * self._value(aim, health, is_ailing or at_once), 9), intent)
            for share, aim, at_once, intent in self._ways(seen)
        ]
        return max(choices, key=itemgetter(0), default=(0.0, Intent()))

    def _value_of(self, aim: _Aim, health: float, at_once: bool) -> float:
        worth, (fighter, option, foe, crowd, pins) = self._worth, aim
        effect, weight = worth.effect(fighter, option, foe, crowd, at_once), worth.weight(foe)
        progress, targeting = effect.progress(health), self._lineup.combatants[fighter].targeting
        if pins:
            progress += (1 - progress) * _HOLD * worth.lost_in_contact(foe)
        progress += _FELLING * effect.chance_to_fell(health)
        if targeting == "best" and worth.would_silence_guns(foe):
            weight *= _ONCOMING
        others = effect.others * (_SPREAD if targeting == "random" else 1)
        gain = max(weight * progress + others - effect.cost, 0)
        return gain / weight if targeting == "weakest" else gain

    def _ways_to_attack(self, seen: Situation) -> list[_Way]:
        """Ties go to acting now, and then by name, so that a sheet's order does not matter."""
        lineup, distance = self._lineup, seen.distance
        combatant, ways, usable = lineup.combatants[seen.fighter], list[_Way](), set[str]()
        options = {option: combatant.options[option] for option in _wanted(combatant, seen)}

        def add(share: float, option: int, intent: Intent) -> None:
            pins = bool(distance) and not (options[option].farthest or seen.is_pursued)
            crowd = min(options[option].targets, seen.crowd)
            aim = _Aim(seen.fighter, option, seen.foe, crowd, pins)
            # Fire or bleeding comes only once, so it does not repay a run.
            ways.append(_Way(share, aim, intent.name == CLOSE, intent))

        for option, each in sorted(options.items(), key=lambda item: item[1].fallback):
            short_by = max(distance - each.farthest, 0)
            if each.nearest > distance or short_by > (combatant.move != "hold") * each.moves:
                continue
            if not (each.fallback and each.name in usable):
                usable.add(each.name)
                crowd = min(each.targets, seen.crowd)
                add(1, option, Intent(each.name, option, crowd, short_by, not each.farthest))
        others = {option: each for option, each in options.items() if each.name not in usable}
        run = lineup.table.ruleset.run_speed(lineup.table.characters[combatant.who].sheet)
        if not distance:
            for option in self._worth.plainest(others):
                add(_ESCAPE, option, Intent(FALL_BACK, falls_back=True))
        elif run and combatant.move != "hold":
            patience = self._patience(seen) if ways else 1
            for option, each in others.items():
                if each.farthest or each.name not in _shoots(others):
                    turns = max(ceil((distance - each.farthest - each.moves) / run), 1)
                    metres = min(run, max(distance - each.farthest, 0))
                    intent = Intent(CLOSE, metres=metres, contact=metres == distance)
                    add(patience * _DELAY**turns, option, intent)
        return sorted(ways, key=lambda way: _precedence(way.intent), reverse=True)

    def _patience(self, seen: Situation) -> float:
        """What is left of the worth of closing, for someone who could attack now instead."""
        worth = self._worth
        if not worth.prefers_melee(seen.foe):
            return _DELAY
        is_standoff = seen.distance == self._lineup.distance and not seen.is_pursued
        need = worth.lost_from_afar(seen.foe)
        # Sides are compared, so that two who could shoot never both wait.
        must_come = need == 1 or (need > 0.5 and worth.need(seen.foe) > worth.need(seen.fighter))
        return _FREE_SHOT if is_standoff and must_come else _DELAY

    def for_ally(self, fighter: int, ally: int, state: Any) -> tuple[float, Intent]:
        """The best thing to do for an ally in this state, or for the fighter themself."""
        best, options = (0.0, Intent()), self._lineup.combatants[fighter].options
        for option in self.help_for(fighter, ally, state):
            if (value := round(self._worth.of_help(fighter, option, ally, state), 9)) > best[0]:
                best = value, Intent(options[option].name, option)
        return best

    def help_for(self, fighter: int, ally: int, state: Any) -> list[int]:
        """The fighter's options that this state of an ally, or their own, calls for."""
        ways = self._helps(fighter, "self" if ally == fighter else "ally")
        return [option for option, each in ways if not each.when or each.when(state)]

    def _ways_to_help(self, fighter: int, aimed_at: str) -> list[tuple[int, TurnOption]]:
        ways = [
            (option, each)
            for option, each in enumerate(self._lineup.combatants[fighter].options)
            if (each.aimed_at, each.timing) == (aimed_at, "action")
        ]
        return sorted(ways, key=lambda way: way[1].name)


def _shoots(options: dict[int, TurnOption]) -> set[str]:
    """The weapons that work from afar, for which nobody runs all the way into contact."""
    return {each.name for each in options.values() if each.farthest}


def _precedence(intent: Intent) -> tuple[bool, str]:
    return intent.option is not None, intent.name


def _wanted(combatant: Combatant, seen: Situation) -> list[int]:
    """The allowed options that the fighter's tactic leaves them, or else all."""
    options = {option: combatant.options[option] for option in seen.allowed}
    chosen = {
        option: each
        for option, each in options.items()
        if each.name == seen.weapon and (seen.distance or not each.nearest)
    }
    options = chosen or options
    if combatant.move == "close":
        options = {option: each for option, each in options.items() if not each.farthest} or options
    return list(options)
