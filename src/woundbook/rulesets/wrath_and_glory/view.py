"""A fighter's status, and what they can still do (W14)."""

from woundbook import authoring
from woundbook.authoring import Bar, View, count
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import Fighter


class Status(authoring.Status):
    wounds: int
    max_wounds: int
    shock: int
    max_shock: int | None
    resilience: int
    defence: int | None
    wrath: int
    wounded: bool
    dn_penalty: int
    exhausted: bool
    dying: bool
    dead: bool
    wrath_dice: int
    conditions: list[str]
    memorable_injuries: list[str]
    traumatic_injuries: list[str]
    mob: int | None


def status(sheet: Sheet, fighter: Fighter) -> Status:
    return Status(
        outlook=fighter.outlook,
        effects=effects(fighter),
        wounds=fighter.wounds,
        max_wounds=fighter.frame.max_wounds,
        shock=fighter.shock,
        max_shock=fighter.frame.max_shock,
        resilience=sheet.total_resilience,
        defence=sheet.total_defence,
        wrath=fighter.wrath,
        wounded=fighter.wounds > 0,
        dn_penalty=fighter.dn_penalty,
        exhausted=fighter.exhausted,
        dying=fighter.dying,
        dead=fighter.dead,
        wrath_dice=fighter.wrath_dice,
        conditions=list(fighter.conditions),
        memorable_injuries=list(fighter.memorable_injuries),
        traumatic_injuries=list(fighter.traumatic_injuries),
        mob=fighter.mob,
    )


_TURN = "Fall Back or one plain Combat Action"
_CONDITIONS = {
    "on_fire": "On fire: d3 Mortal Wounds each turn",
    "bleeding": "Bleeding: 1 Mortal Wound each turn",
}


def effects(fighter: Fighter) -> list[str]:
    if fighter.dead:
        return ["Dead"]
    lines = []
    if fighter.dying:
        left = fighter.frame.tier + 2 - len(fighter.traumatic_injuries)
        lines += [
            f"Dying: cannot stand; may only crawl, {_TURN}",
            f"A Wound or Complication is a Traumatic Injury; {left} more is death",
        ]
    if fighter.wrath_dice > 1:
        lines.append(f"Rolls {count(fighter.wrath_dice, 'Wrath Die', 'Wrath Dice')} in every test")
    if fighter.exhausted:
        lines.append("Exhausted: no Determination, and Shock becomes Mortal Wounds")
        lines += [] if fighter.dying else [f"May only walk, crawl, {_TURN}"]
    if fighter.wounds:
        lines.append("Wounded: +1 DN to all tests")
    lines += [_CONDITIONS.get(c, c.capitalize()) for c in fighter.conditions if c != "exhausted"]
    return lines or ["Acts freely"]


def view(sheet: Sheet, fighter: Fighter) -> View:
    frame = fighter.frame
    if fighter.mob is not None:
        meters = [Bar("Members", fighter.mob, max(frame.members or 0, fighter.mob), good=True)]
    else:
        meters = [Bar("Wounds", fighter.wounds, frame.max_wounds)]
        meters += [] if frame.max_shock is None else [Bar("Shock", fighter.shock, frame.max_shock)]
    facts = [
        f"Resilience {sheet.total_resilience}{' (invulnerable)' if sheet.invulnerable else ''}",
        sheet.total_defence is not None and f"Defence {sheet.total_defence}",
        not frame.threat and f"Wrath {fighter.wrath}",
        fighter.traumatic_injuries and f"Traumatic: {', '.join(fighter.traumatic_injuries)}",
        fighter.memorable_injuries and f"Memorable: {', '.join(fighter.memorable_injuries)}",
    ]
    offers = [
        "hit",
        "attack",
        set(fighter.conditions) - {"prone", "restrained", "exhausted"} and "turn",
        fighter.wounds and not frame.threat and "medicae",
        fighter.shock and fighter.wrath and not frame.threat and "recover_shock",
    ]
    return View(
        tuple(meters),
        tuple(fact for fact in facts if isinstance(fact, str)),
        offers=tuple(offer for offer in offers if isinstance(offer, str)),
    )
