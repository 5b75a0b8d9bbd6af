"""Scenes, downtime and recovery (M9, M11 to M13)."""

from woundbook.authoring import TABLE, Choice, Refused, Who
from woundbook.rulesets.mannerism.harm import die
from woundbook.rulesets.mannerism.state import BOXES, MORTAL, Hero, Play, Shared

_BOX_NAMES = tuple((str(number), name) for number, name in enumerate(BOXES, 1))
ERASE = Choice("erase", "M12", "Erase which box", labels=_BOX_NAMES)
NEEDS_DOWNTIME = "recovery needs downtime"


def end_scene(play: Play) -> None:
    """End the scene or the downtime (M11). Everyone with a Mortal box dies (M9)."""
    play.announce("M9", "The scene ends")
    for who in play.table.characters:
        play.change(who, _at_scene_end)
    play.put(TABLE, Shared(downtime=False))


def _at_scene_end(play: Play, who: Who, hero: Hero) -> Hero:
    hero = hero._replace(may_move_armour=False, tried_to_recover=False)
    return die(play, who, hero, "M9", "the Mortal wound was not treated") if hero.mortal else hero


def downtime(play: Play) -> None:
    """M11: begin a downtime, first ending any that is under way."""
    if play.shared.downtime:
        end_scene(play)
    play.announce("M11", "Downtime begins")
    for who in play.table.characters:
        play.change(who, _at_downtime)
    play.put(TABLE, Shared(downtime=True))


def _at_downtime(play: Play, who: Who, hero: Hero) -> Hero:
    return (
        die(play, who, hero, "M11", "the final Conflict is over") if hero.final_conflict else hero
    )


def recover(play: Play, who: Who, success: bool, treated: bool) -> None:
    """M12, M13: erase a box from each wounded track. A failed treatment of a Mortal box kills."""
    hero = play.state(who)
    if refusal := why_no_recovery(who, hero, play.shared, treated):
        raise refusal
    play.result(difficulty=hero.deepest, complication=not success)
    outcome = "succeeds" if success else "fails, and the GM has a Complication"
    play.say("M12", f"{who} tries to recover, at difficulty {hero.deepest}")
    play.announce("M12", f"The recovery of {who} {outcome}")
    hero = hero._replace(tried_to_recover=True)
    if hero.mortal and not success:
        play.put(who, die(play, who, hero, "M13", "treatment of the Mortal wound failed"))
        return
    for number, track in enumerate(hero.tracks, 1):
        if not track:
            continue
        if not success:
            box, rule = track[0], "M12"
        elif MORTAL in track:
            box, rule = MORTAL, "M13"
        else:
            box, rule = play.choose(ERASE, track, track[-1], who, f"of track {number}"), "M12"
        play.say(rule, f"{who} erases {BOXES[box - 1]} from track {number}")
        hero = hero.with_track(number, tuple(marked for marked in track if marked != box))
    play.put(who, hero)


def why_no_recovery(who: Who, hero: Hero, shared: Shared, treated: bool) -> Refused | None:
    """M11, M13: what stands in the way of this attempt to recover, if anything does."""
    if not shared.downtime:
        return Refused("M11", NEEDS_DOWNTIME)
    if hero.tried_to_recover:
        return Refused("M11", f"{who} has already tried to recover in this downtime")
    if not hero.deepest:
        return Refused("M11", f"{who} has no wound to recover from")
    if hero.final_conflict:
        return Refused("M13", f"{who} has declared a final Conflict")
    if hero.mortal and not treated:
        return Refused("M13", f"{who} has a Mortal wound, and must be treated by an ally")
    return None
