"""A person's status, and what they can still do."""

from woundbook import authoring
from woundbook.authoring import Bar, Ladder, View
from woundbook.rulesets.foresight.clock import span
from woundbook.rulesets.foresight.exhaustion import RESTS, rest_in_words, straining_tracks
from woundbook.rulesets.foresight.sheet import Sheet
from woundbook.rulesets.foresight.state import (
    CRITICAL,
    FATIGUE,
    INCAPACITATED,
    LEVELS,
    OTHER,
    REACTION_PENALTY,
    UNCONSCIOUS,
    Pain,
    Person,
)


class Status(authoring.Status):
    level: int
    state: str
    conscious: bool
    dead: bool
    pain: Pain
    convalescence_penalty: int
    next_roll_seconds: int | None
    exhaustion: dict[str, int]
    modifiers: dict[str, int]
    reactions: int


def status(person: Person) -> Status:
    return Status(
        outlook=person.outlook,
        effects=effects(person),
        level=person.level,
        state=LEVELS[person.level],
        conscious=person.conscious,
        dead=person.dead,
        pain=person.pain,
        convalescence_penalty=person.penalty,
        next_roll_seconds=person.countdown,
        exhaustion=dict(person.exhaustion),
        modifiers={
            uses: person.modifier(uses) for uses in (FATIGUE, OTHER, *dict(person.exhaustion))
        },
        reactions=person.reactions,
    )


_PAIN = {
    "shaken": "Shaken: one action a turn at most",
    "stunned": "Stunned: cannot act until a roll clears it",
}
_GRAVE = {
    INCAPACITATED: "Rolls each turn to act, and then has one action",
    CRITICAL: "Rolls each turn to stay conscious, and then has one action",
}


def effects(person: Person) -> list[str]:
    if person.dead:
        return ["Dead"]
    if not person.conscious:
        return [
            "Unconscious, and cannot be woken" if person.level >= UNCONSCIOUS else "Knocked out"
        ]
    lines = [line for line in (_PAIN.get(person.pain), _GRAVE.get(person.level)) if line]
    other = person.modifier(OTHER)
    drawn_on = [(track, person.modifier(track)) for track, _ in person.exhaustion]
    worse = [
        f"{modifier} to tasks that use {track}" for track, modifier in drawn_on if modifier < other
    ]
    if other:
        lines += [*worse, f"{other} to everything{' else' if worse else ''}"]
    if straining_tracks(person):
        lines.append("More exhaustion may turn into wounds")
    lines = lines or ["Acts freely"]
    if person.reactions:
        lines.append(f"{-REACTION_PENALTY * person.reactions} to defence until their next turn")
    return lines


def view(sheet: Sheet, person: Person) -> View:
    ladder = Ladder("Level", person.level, tuple(name.replace("_", " ") for name in LEVELS))
    tracks = [
        Bar(name.capitalize(), depth, max(depth, len(RESTS)), open_ended=True)
        for name, depth in person.exhaustion
    ]
    facts = [f"EN {sheet.endurance}", f"WP {sheet.willpower}"]
    facts += [f"Protection {sheet.protection}"] if sheet.protection else []
    facts += [] if sheet.defence is None else [f"Defence {sheet.defence}"]
    due, offers = [], ["wound", "hit"]
    if person.countdown is not None:
        due.append(f"Convalescence roll in {span(person.countdown)}, at {-person.penalty}")
    due += [rest_in_words(name, depth) for name, depth in person.exhaustion]
    if person.conscious and (person.pain != "none" or person.level >= INCAPACITATED):
        offers.append("turn")
    offers += ["wake"] if person.knocked_out and person.level < UNCONSCIOUS else []
    offers += ["care"] if person.level else []
    offers += ["rest"] if person.exhaustion else []
    if person.dead:
        return View((ladder, *tracks), tuple(facts), offers=("set",))
    meters: tuple[Bar | Ladder, ...] = (ladder, *tracks)
    return View(meters, tuple(facts), tuple(due), tuple(offers), _tags(person), _badge(person))


def _awareness(person: Person) -> str:
    """The word for someone who is not fully alert, or nothing."""
    if not person.conscious:
        return "Unconscious" if person.level >= UNCONSCIOUS else "Knocked out"
    return "" if person.pain == "none" else person.pain.capitalize()


def _tags(person: Person) -> tuple[str, ...]:
    tracks = [f"{name.capitalize()} {depth}" for name, depth in person.exhaustion]
    return tuple(filter(None, [_awareness(person), *tracks]))


def _badge(person: Person) -> str:
    """What to show where `well` or `hurt` would hide that someone cannot act as usual."""
    if person.outlook == "dying":
        return ""
    if person.level == INCAPACITATED and not person.helpless:
        return "Incapacitated"
    return _awareness(person)
