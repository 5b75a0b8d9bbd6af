"""What the odds of a fight take for granted, in words."""

from collections import defaultdict
from collections.abc import Iterable

from woundbook.core.table import Table, Who
from woundbook.core.turn_order import FightingSide
from woundbook.core.words import count, listing, short_listing
from woundbook.odds.fights.lineup import BattlePlan, Combatant, Lineup
from woundbook.odds.fights.playing import Battle

_CALLED: dict[FightingSide, str] = {"party": "the party", "enemies": "the enemies"}
_MOST_NAMED = 6
_TARGETS = {
    "best": "whichever foe is most worth removing",
    "weakest": "the foe who is easiest to bring down",
    "focus": "the first foe who is still standing",
    "random": "a random foe who is still standing",
}
_MOVES = {"close": "closes to melee", "hold": "holds their ground"}


def assumptions_of(battle: Battle, plan: BattlePlan) -> list[str]:
    lineup = battle.lineup
    table, everyone = lineup.table, lineup.combatants
    actions = [(each.who, _action(battle, fighter)) for fighter, each in enumerate(everyone)]
    return [
        *_grouped(table, actions),
        *_grouped(table, [(each.who, _target(table, each)) for each in everyone if _attacks(each)]),
        *_grouped(table, [(each.who, "starts in cover") for each in everyone if each.cover]),
        *_plan(battle, plan),
        *_choices(lineup),
        *_distance(lineup),
        _order(battle, plan),
        f"A fight that lasts past {count(lineup.request.rounds, 'round')} is undecided.",
        "Someone is dead afterwards if the party loses, or if one of it dies in the fight or of"
        " what still burns or bleeds when it ends.",
        "Not modelled: terrain, fleeing, surrender, and any action but these.",
    ]


def _attacks(fighter: Combatant) -> list[str]:
    attacks = (
        each for each in fighter.options if (each.aimed_at, each.timing) == ("foe", "action")
    )
    return sorted({each.name for each in attacks})


def _action(battle: Battle, fighter: int) -> str:
    lineup = battle.lineup
    table, combatant = lineup.table, lineup.combatants[fighter]
    if not combatant.does:
        return _chosen_action(combatant)
    if not (foes := lineup.foes_of(fighter)):
        return combatant.does.name
    action = battle.moves.all[
        battle.moves.number(fighter, len(combatant.options) - 1, (foes[0],))
    ].action
    whom = action.named(table, "who") if combatant.does.action.get("who") else ()
    on = f" on {listing(whom)}" if whom else ""
    details = f" ({numbers})" if (numbers := action.own_numbers(table)) else ""
    left_out = "".join(f". {line.rstrip('.')}" for line in action.assumptions(table)[1:])
    return table.spell(f"{action.do.replace('_', ' ')}{on}{details}{left_out}")


def _chosen_action(fighter: Combatant) -> str:
    weapons, parts = _attacks(fighter), []
    if fighter.weapon in weapons:
        parts.append(f"one attack a turn, with {fighter.weapon} wherever it can be used")
    elif weapons:
        best = ", whichever can be expected to do most" * (len(weapons) > 1)
        parts.append(f"one attack a turn, with {listing(weapons, 'or')}{best}")
    parts += [_MOVES[fighter.move]] if fighter.move else []
    helps = {each.name for each in fighter.options if each.aimed_at != "foe" and each.when}
    parts += [f"{listing(sorted(helps), 'or')} when that is worth it"] if helps else []
    return "; ".join(parts if weapons else ["no attack", *parts])


def _target(table: Table, fighter: Combatant) -> str:
    named = f"{listing(fighter.named)}, and then " if fighter.named else ""
    return table.spell(f"the target is {named}{_TARGETS[fighter.targeting]}")


def _plan(battle: Battle, plan: BattlePlan) -> list[str]:
    def all_like(kind: int) -> str:
        like = battle.worth.like
        return _names([battle.lineup.name(at) for at, each in enumerate(like) if each == kind])

    order = ", then ".join(map(all_like, plan.order))
    parts = [f"the party goes first for {order}"] if order else []
    if plan.leader is not None:
        parts.append(f"the party's turns start with {all_like(plan.leader)}")
    parts += [f"{weapon} is the weapon of {all_like(kind)}" for kind, weapon in plan.weapons]
    return [f"As it did better in rehearsal, {'; '.join(parts)}."] if parts else []


def _distance(lineup: Lineup) -> list[str]:
    options = [
        each for fighter in lineup.combatants if not fighter.does for each in fighter.options
    ]
    if not options:
        return []
    start = f"{lineup.distance} m apart" if lineup.distance else "in contact"
    lines = [
        f"The sides start {start}. Whoever is better in melee closes, and the rest shoot. Someone"
        " who has been reached fights those who reached them, or spends a turn falling back."
    ]
    areas = sorted(
        {
            (each.name, each.targets)
            for each in options
            if each.targets > 1 and each.timing == "action"
        }
    )
    if areas:
        caught = listing(f"{name} {most}" for name, most in dict(areas).items())
        lines.append(f"The most separate foes that one attack catches: {caught}.")
    return lines


def _order(battle: Battle, plan: BattlePlan) -> str:
    lineup, like = battle.lineup, battle.worth.like
    table, fight, request = lineup.table, lineup.fight, lineup.request
    line = f"Each round opens with {_CALLED[fight.first]}, and the sides alternate."
    for side, called in _CALLED.items():
        if len(fighters := lineup.side(side)) > 1:
            fighters.sort(key=lambda each: like[each] != plan.leader)
            line += f" The order of {called} is {_names([*map(lineup.name, fighters)])}."
    if request.ambushed:
        line += f" The first round has no turns for {_CALLED[request.ambushed]}."
    if fight.turn in table.characters:
        where = "action of {}" if fight.may_act else "turn of {}, who has no action in it"
        line += table.spell(f" It resumes at the {where.format(fight.turn)}.")
    return line


def _choices(lineup: Lineup) -> list[str]:
    asks = lineup.table.ruleset.asks
    answers = [
        (who, f'the answer to "{asks[name].title}?" is {given[0]}, where that is on offer')
        for who, name, given in lineup.policy.preferences
        if given
    ]
    return _grouped(lineup.table, answers)


def _grouped(table: Table, lines: Iterable[tuple[Who, str]]) -> list[str]:
    """One line for all those of whom the same is said."""
    whom: dict[str, list[str]] = defaultdict(list)
    for who, line in lines:
        whom[line].append(table.characters[who].name)
    return [f"{_names(names)}: {line}." for line, names in whom.items()]


def _names(names: list[str]) -> str:
    return short_listing(names, most=_MOST_NAMED, shown=_MOST_NAMED - 1)
