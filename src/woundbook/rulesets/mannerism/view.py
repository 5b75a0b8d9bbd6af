"""A hero's ratings as they now stand (M6 to M9, M17), and what they can still do."""

from woundbook import authoring
from woundbook.authoring import Boxes, View, listing
from woundbook.rulesets.mannerism.armour import spell_maximum
from woundbook.rulesets.mannerism.sheet import TOP_RATING, Sheet
from woundbook.rulesets.mannerism.state import BOXES, MINOR, SERIOUS, TRAUMATIC, Hero, Shared


class Status(authoring.Status):
    tracks: list[list[int]]
    shields: list[int | None]
    injury_maximum: int
    recovery_difficulty: int
    manners: dict[str, int]
    magic_manners: dict[str, int]
    skills: dict[str, int]
    spells: dict[str, int]
    unusable: list[str]
    spell_maximum: int
    mortal: bool
    final_conflict: bool
    dead: bool


def _ratings(sheet: Sheet, hero: Hero) -> dict[str, dict[str, int]]:
    serious, traumatic, cap = hero.penalty(SERIOUS), hero.penalty(TRAUMATIC), spell_maximum(hero)
    return {
        "manners": {name: rating - traumatic for name, rating in sheet.manners.items()},
        "skills": {name: rating - serious for name, rating in sheet.skills.items()},
        "spells": {name: min(rating, cap) - serious for name, rating in sheet.spells.items()},
    }


def status(sheet: Sheet, hero: Hero) -> Status:
    ratings = _ratings(sheet, hero)
    unusable = sorted({name for kind in ratings.values() for name in kind if kind[name] < 0})
    return Status(
        outlook=hero.outlook,
        effects=effects(sheet, hero, unusable),
        tracks=[list(track) for track in hero.tracks],
        shields=[piece.quality if piece else None for piece in hero.armour],
        injury_maximum=hero.injury_maximum,
        recovery_difficulty=hero.deepest,
        manners=ratings["manners"],
        magic_manners=sheet.manners,
        skills=ratings["skills"],
        spells=ratings["spells"],
        unusable=unusable,
        spell_maximum=spell_maximum(hero),
        mortal=hero.mortal,
        final_conflict=hero.final_conflict,
        dead=hero.dead,
    )


def effects(sheet: Sheet, hero: Hero, unusable: list[str]) -> list[str]:
    if hero.dead:
        return ["Dead"]
    cap = spell_maximum(hero)
    lines = {
        "Final Conflict: no wound penalties, and then death": hero.final_conflict,
        "Mortal: one last Conflict, or treatment at once": hero.mortal and not hero.final_conflict,
        f"Manners -{hero.penalty(TRAUMATIC)}, except in magic": hero.penalty(TRAUMATIC),
        f"Skills and Spells -{hero.penalty(SERIOUS)}": hero.penalty(SERIOUS),
        f"Cannot use {listing(unusable)}": unusable,
        'A win by "X beats Y" counts only as +2': hero.penalty(MINOR),
        "The next wound can be Mortal": hero.injury_maximum > TRAUMATIC and not hero.mortal,
        f"Armour caps Spells at {cap}": sheet.spells and cap < TOP_RATING,
    }
    return [line for line, holds in lines.items() if holds] or ["Acts freely"]


def view(sheet: Sheet, hero: Hero, shared: Shared) -> View:
    meters = tuple(
        Boxes(f"Track {number}", track, BOXES, *((piece.quality, piece.name) if piece else ()))
        for number, (track, piece) in enumerate(zip(hero.tracks, hero.armour, strict=True), 1)
    )
    facts = tuple(
        f"{kind.capitalize()}: {', '.join(f'{name} {rating}' for name, rating in ratings.items())}"
        for kind, ratings in _ratings(sheet, hero).items()
        if ratings
    )
    due, offers = [], ["wound", "conflict"]
    if shared.downtime and hero.tried_to_recover:
        due.append("Has tried to recover in this downtime")
    elif shared.downtime and hero.deepest and not hero.final_conflict:
        due.append(f"May try to recover, at difficulty {hero.deepest}")
        offers.append("recover")
    offers += ["final_conflict"] if hero.mortal and not hero.final_conflict else []
    if hero.dead:
        return View(meters, facts, offers=("set",))
    return View(meters, facts, tuple(due), tuple(offers), _tags(hero))


def _tags(hero: Hero) -> tuple[str, ...]:
    tags = {
        "Final Conflict": hero.final_conflict,
        "Mortal": hero.mortal and not hero.final_conflict,
        f"Manners -{hero.penalty(TRAUMATIC)}": hero.penalty(TRAUMATIC),
        f"Skills -{hero.penalty(SERIOUS)}": hero.penalty(SERIOUS),
    }
    return tuple(tag for tag, holds in tags.items() if holds)
