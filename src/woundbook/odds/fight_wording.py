"""A fight's figures in words, the same at the command line and in the browser."""

from collections import defaultdict

from woundbook.core.words import count, listing, short_listing
from woundbook.odds.evening_reply import Evening
from woundbook.odds.reply import Fate, FightOdds
from woundbook.odds.wording import amount, percent

WHAT_DEATH_COUNTS = "counting every lost fight, and deaths from wounds just afterwards"
_MOST_ACTIONS, _RARE = 3, 0.05


def fight_in_brief(fight: FightOdds) -> dict[str, str]:
    chances = {
        "The party wins": fight.party_wins,
        "Someone dies": fight.anyone_dead_after,
        "Someone goes down": fight.anyone_down,
    }
    figures = {name: percent(chance, decimals=0) for name, chance in chances.items()}
    return figures | {"Mean rounds": amount(fight.mean_rounds)}


def fight_in_words(fight: FightOdds) -> str:
    """Who wins, who falls, how long it takes, and how much was ignored."""
    wins, down, dead, undecided = (
        percent(chance, decimals=0)
        for chance in (
            fight.party_wins,
            fight.anyone_down,
            fight.anyone_dead_after,
            fight.undecided,
        )
    )
    span = f" ({span_in_words(fight)})" if fight.what_if else ""
    sentences = [f"The party wins {wins} of the time{span}."]
    if fight.undecided >= 0.01:
        sentences.append(f"Neither side has won by the last round in {undecided}.")
    if fight.anyone_dead_after:
        sentences.append(f"Someone dies in {dead}, {WHAT_DEATH_COUNTS}.")
    standing = [name for name in fight.party if name not in fight.already_down]
    if not fight.anyone_down:
        sentences.append(f"Nobody {'else' if fight.already_down else 'in it'} goes down.")
    elif len(standing) == 1:
        sentences.append(f"{standing[0]} goes down in {down}.")
    else:
        most = max(fight.characters[name].down for name in standing)
        worst = [name for name in standing if fight.characters[name].down == most]
        often = f", most often {listing(worst)}" if len(worst) < len(standing) else ""
        sentences.append(f"Someone goes down in {down}{often}.")
    rounds = count(max(round(fight.mean_rounds), 1), "round")
    sentences.append(f"About {rounds}." if fight.mean_rounds else "It is already over.")
    return " ".join([*sentences, f"{ignored_in_brief(fight)}."] if fight.ignored else sentences)


def span_in_words(fight: FightOdds) -> str:
    """How far the chance to win moves among the what-ifs."""
    chances = [fight.party_wins, *(each.party_wins for each in fight.what_if or ())]
    least, most = (percent(end(chances), decimals=0) for end in (min, max))
    return f"{least if least == most else f'{least} to {most}'} under other assumptions"


def ignored_in_brief(fight: FightOdds) -> str:
    if not (names := {each.name for each in fight.ignored}):
        return "Nothing on the sheets was ignored"
    what = count(len(names), "ability, trait or weapon was", "abilities, traits or weapons were")
    return f"{what} ignored"


def ignored_by_whom(fight: FightOdds) -> dict[str, str]:
    """What was ignored, under those who have just the same."""
    own: dict[str, list[str]] = defaultdict(list)
    for each in fight.ignored:
        own[each.who].append(each.name)
    alike: dict[str, list[str]] = defaultdict(list)
    for who, names in own.items():
        alike[", ".join(names)].append(who)
    return {short_listing(whom, most=3, shown=2): names for names, whom in alike.items()}


def usual_actions(fate: Fate) -> str:
    """The commonest, each with its mean number of turns."""
    common = [(name, turns) for name, turns in fate.actions.items() if turns >= _RARE]
    return ", ".join(f"{name} {amount(turns)}" for name, turns in common[:_MOST_ACTIONS])


def evening_in_words(evening: Evening) -> str:
    fights = len(evening.fights)
    which = {1: "the fight", 2: "both fights"}.get(fights, f"all {fights} fights")
    wins, dead = percent(evening.party_wins, 0), percent(evening.anyone_dead_after, 0)
    text = f"The party wins {which} {wins} of the time."
    text += f" Someone dies in {dead}, {WHAT_DEATH_COUNTS}."
    undecided = sum(f.reached * f.undecided for f in evening.fights if isinstance(f, FightOdds))
    if undecided >= 0.01:
        text += f" In {percent(undecided, 0)}, neither side has won a fight by its last round."
    return text


def evening_rows(evening: Evening) -> list[list[str]]:
    """A table, with its headings first."""
    rows = [["Fight", "Reached", "Wins", "Someone dies"]]
    for each in evening.fights:
        name = f"{each.name}, after {each.rest_before}" if each.rest_before else each.name
        chances = each.reached, each.party_wins, each.anyone_dead_after
        rows.append([name, *("-" if chance is None else percent(chance, 0) for chance in chances)])
    return rows
