"""Taking wounds, and the final Conflict (M2 to M10, M15)."""

from woundbook.authoring import Choice, Refused, Who, listing
from woundbook.rulesets.mannerism.sheet import Sheet
from woundbook.rulesets.mannerism.state import (
    BOXES,
    EVERY_BOX,
    MINOR,
    MORTAL,
    Hero,
    Play,
    check_track,
)

TRACK = Choice("track", "M5", "Which track", "Track {}")
PARTIAL_WIN = 2


def margin(
    play: Play, who: Who, by: Who | None, winner: int, loser: int, beats: bool, test: bool
) -> int | None:
    """M3, M4: the margin by which a Conflict was lost. None stands for the Injury Maximum."""
    if not beats:
        play.say("M3", f"Margin {winner} - {loser} = {winner - loser}", who, by)
        return winner - loser
    if not test and not (by and play.look(by, _has_minor_penalty)):
        play.say("M3", '"X beats Y" deals the Injury Maximum', by)
        return None
    why = "In a Test" if test else f"With a Minor wound on {by}"
    total = winner + PARTIAL_WIN - loser
    text = f'{why}, "X beats Y" counts as +2: margin {winner} + 2 - {loser} = {total}'
    play.say("M4", text, who, by)
    return total


def _has_minor_penalty(hero: Hero) -> bool:
    return hero.penalty(MINOR) > 0


def wound(play: Play, who: Who, margin: int | None, limit: int | None = None) -> None:
    """Cap the margin to find the wound's level (M2), and mark it on the chosen track (M5)."""
    hero, sheet = play.state(who), play.sheet(who)
    maximum = hero.injury_maximum
    level = max(min(cap for cap in (margin, maximum, limit) if cap is not None), 0)
    play.result(level=level)
    caps = {"margin": margin, "Injury Maximum": maximum, "limit": limit}
    why = ", ".join(f"{name} {cap}" for name, cap in caps.items() if cap is not None)
    play.say("M2", f"{who} takes {f'a wound of level {level}' if level else 'no wound'} ({why})")
    if not level:
        return
    hero = hero._replace(may_move_armour=False)
    outcomes = {
        number: _with_wound(sheet, hero, number, level)
        for number, track in enumerate(hero.tracks, 1)
        if len(track) < len(EVERY_BOX)
    }
    if not outcomes:
        play.say("M5", f"Every track of {who} is full, and the wound is lost")
        play.put(who, hero)
        return
    least = min(outcomes, key=lambda number: _severity(outcomes[number]))
    number = play.choose(TRACK, list(outcomes), least, who, f"takes level {level}")
    _explain_marks(play, who, hero, outcomes[number], number, level)
    play.put(who, outcomes[number])


def _with_wound(sheet: Sheet, hero: Hero, number: int, level: int) -> Hero:
    """M5 and M15: the hero with the wound on that track."""
    track, piece = hero.tracks[number - 1], hero.armour[number - 1]
    empty = [box for box in EVERY_BOX if box not in track]
    if piece:
        level -= 1
        empty.sort(key=lambda box: box == piece.quality)
    after = hero.with_track(number, (*track, *empty[:level]))
    return after._replace(dead=True) if after.fatal_manners(sheet) else after


def _severity(hero: Hero) -> tuple[int, ...]:
    """M5: a key that sorts the least harmful outcome first."""
    return (hero.dead, *(hero.marked(box) for box in reversed(EVERY_BOX)))


def _explain_marks(
    play: Play, who: Who, before: Hero, after: Hero, number: int, level: int
) -> None:
    if piece := before.armour[number - 1]:
        shield = BOXES[piece.quality - 1]
        play.say("M15", f"{who}: {piece.name} takes off one box, and shields {shield}")
    new = [
        BOXES[box - 1] for box in after.tracks[number - 1] if box not in before.tracks[number - 1]
    ]
    spare = level - bool(piece) - len(new)
    lost = f", which has no room for the other {spare}" if spare else ""
    play.say("M5", f"{who} marks {listing(new) or 'nothing'} on track {number}{lost}")
    if after.dead:
        play.say("M8", f"A Manner of {who} falls to -2: {after.why_fatal(play.sheet(who))}")
        play.announce("M8", f"{who} is dead")
    elif after.mortal and not before.mortal:
        _announce_mortal(play, who)


def _announce_mortal(play: Play, who: Who) -> None:
    play.announce("M9", f"{who} is mortally wounded, and has one last Conflict in this scene")


def is_mortal(hero: Hero) -> bool:
    return hero.mortal


def begin_final_conflict(play: Play, who: Who, hero: Hero) -> Hero:
    """M9: begin the final Conflict, in which wounds carry no penalty."""
    play.announce("M9", f"This is the final Conflict of {who}, free of wound penalties")
    return hero._replace(final_conflict=True)


def die(play: Play, who: Who, hero: Hero, rule: str, why: str) -> Hero:
    if not hero.dead:
        play.announce(rule, f"{who} dies: {why}")
    return hero._replace(dead=True)


def final_conflict(play: Play, who: Who) -> None:
    """M9: declare a final Conflict. Raises Refused without a Mortal box, or a second time."""
    hero = play.state(who)
    if not hero.mortal:
        raise Refused("M9", f"{who} has no Mortal wound")
    if hero.final_conflict:
        raise Refused("M9", f"{who} has already declared a final Conflict")
    play.change(who, begin_final_conflict)


def upgrade(play: Play, who: Who, number: int | None) -> None:
    """M10: mark the Mortal box of a wounded track. By default, that is the deepest."""
    hero = play.state(who)
    if number is None:
        depths = [max(track, default=0) for track in hero.tracks]
        number = depths.index(max(depths)) + 1
    check_track(play, number)
    if hero.mortal:
        raise Refused("M10", f"{who} already has a Mortal wound")
    if not hero.tracks[number - 1]:
        raise Refused("M10", f"{who} has no wound on track {number} to upgrade")
    play.say("M10", f"{who} marks Mortal on track {number}")
    _announce_mortal(play, who)
    play.put(who, hero.with_track(number, (*hero.tracks[number - 1], MORTAL)))
