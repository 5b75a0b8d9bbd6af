"""The odds of a fight, or of several in a row, as text."""

from woundbook.cli.console import Console
from woundbook.cli.drawing import draw_steps
from woundbook.odds.evening_reply import Evening, FightReached
from woundbook.odds.fight_wording import (
    evening_in_words,
    evening_rows,
    fight_in_words,
    ignored_by_whom,
    usual_actions,
)
from woundbook.odds.reply import FightOdds
from woundbook.odds.wording import percent


def draw_fight(console: Console, fight: FightOdds) -> None:
    console.say(fight_in_words(fight), "strong")
    console.say()
    if fight.what_if:
        rows = [
            [each.change, percent(each.party_wins, 0), percent(each.anyone_dead_after, 0)]
            for each in fight.what_if
        ]
        console.table([["What if", "wins", "someone dies"], *rows])
    enemies = [name for name in fight.characters if name not in fight.party]
    rows = []
    for side, names in (("Party", fight.party), ("Enemies", enemies)):
        rows.append([side, "down", "dead"])
        fates = [(name, fight.characters[name]) for name in names]
        rows += [[f"  {name}", percent(fate.down), percent(fate.dead)] for name, fate in fates]
    console.table(rows, headings=(0, 1 + len(fight.party)))
    actions = {name: usual_actions(fight.characters[name]) for name in (*fight.party, *enemies)}
    _draw_list(console, "Mean turns spent on", actions)
    _draw_list(console, "Ignored, as not understood", ignored_by_whom(fight))


def draw_watched(console: Console, fight: FightOdds) -> None:
    """The log of its one fight, and then what all the fights came to."""
    assert fight.watched
    for each in fight.watched.rounds:
        console.say(each.title, "strong")
        for entry in each.entries:
            console.say(entry.title, "strong" if entry.steps else "")
            draw_steps(console, entry.steps)
        console.say()
    console.say(fight.watched.summary, "strong")
    console.say(fight_in_words(fight))


def draw_evening(console: Console, evening: Evening) -> None:
    reached = [each for each in evening.fights if isinstance(each, FightReached)]
    if len(evening.fights) == 1:
        draw_fight(console, reached[0])
        return
    console.say(evening_in_words(evening), "strong")
    console.say()
    console.table(evening_rows(evening))
    rows = [
        [name, *(percent(each.health_after[name], 0) for each in reached)]
        for name in reached[0].health_after
    ]
    console.table([["Left of each hero, on winning", *(each.name for each in reached)], *rows])
    ignored = {who: names for each in reached for who, names in ignored_by_whom(each).items()}
    _draw_list(console, "Ignored, as not understood", ignored)


def _draw_list(console: Console, title: str, lines: dict[str, str]) -> None:
    if any(lines.values()):
        console.say(title, "strong")
        for name in filter(lines.get, lines):
            console.say(f"{name}: {lines[name]}", indent="  ")
        console.say()
