"""Wearing armour (M14, M16, M17)."""

from woundbook.authoring import Refused, Who, fold_name, listing
from woundbook.rulesets.mannerism.sheet import TOP_RATING
from woundbook.rulesets.mannerism.state import BOXES, Hero, Piece, Play, check_track


def spell_maximum(hero: Hero) -> int:
    """M17: the highest rating that a Spell can have under the armour worn."""
    return TOP_RATING - max((piece.quality for piece in hero.armour if piece), default=0)


def worn(hero: Hero) -> dict[str, int]:
    """The name of each piece being worn, with the number of its track."""
    return {piece.name: number for number, piece in enumerate(hero.armour, 1) if piece}


def track_of(hero: Hero, name: str) -> int | None:
    return {fold_name(each): number for each, number in worn(hero).items()}.get(fold_name(name))


def _track_of_worn(who: Who, hero: Hero, name: str) -> int:
    """As `track_of`, but raises Refused, naming the pieces that are worn."""
    if number := track_of(hero, name):
        return number
    others = f", only {listing(worn(hero))}" if any(hero.armour) else ""
    raise Refused("M16", f"{who} is not wearing {name}{others}")


def too_late_to_move(who: Who) -> Refused:
    return Refused("M16", f"{who} may move armour only just after changing what is worn")


def _change_armour(play: Play, who: Who, hero: Hero, pieces: dict[int, Piece | None]) -> None:
    armour = tuple(pieces.get(number, piece) for number, piece in enumerate(hero.armour, 1))
    after = hero._replace(armour=armour, may_move_armour=True)
    if play.sheet(who).spells and spell_maximum(after) != spell_maximum(hero):
        play.say("M17", f"The Spells of {who} are now rated at most {spell_maximum(after)}")
    play.put(who, after)


def wear(play: Play, who: Who, piece: Piece, number: int) -> None:
    """M14: put a piece on a bare track. Raises Refused if it has one, or the name is in use."""
    check_track(play, number)
    hero = play.state(who)
    if there := hero.armour[number - 1]:
        raise Refused("M14", f"{who} already wears {there.name} on track {number}")
    if track_of(hero, piece.name):
        raise Refused("M14", f"{who} already wears a piece named {piece.name}")
    play.say(
        "M14", f"{who} wears {piece.name}, shielding {BOXES[piece.quality - 1]} on track {number}"
    )
    _change_armour(play, who, hero, {number: piece})


def take_off(play: Play, who: Who, name: str) -> None:
    """M16: take a piece off. Raises Refused if it is not worn."""
    hero = play.state(who)
    number = _track_of_worn(who, hero, name)
    play.say("M16", f"{who} takes {name} off track {number}")
    _change_armour(play, who, hero, {number: None})


def move(play: Play, who: Who, name: str, number: int) -> None:
    """M16: move a piece, swapping it with any that is there. It needs a change of clothes."""
    check_track(play, number)
    hero = play.state(who)
    old = _track_of_worn(who, hero, name)
    if not hero.may_move_armour:
        raise too_late_to_move(who)
    piece, other = hero.armour[old - 1], hero.armour[number - 1]
    swap = f", and {other.name} to track {old}" if other and old != number else ""
    moves = f"keeps {name} on" if old == number else f"moves {name} to"
    play.say("M16", f"{who} {moves} track {number}{swap}")
    _change_armour(play, who, hero, {old: other, number: piece})
