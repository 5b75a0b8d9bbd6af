"""A fighter's status, and what they can still do (W14)."""

from woundbook import authoring
from woundbook.authoring import Bar, View, count
from woundbook.rulesets.wrath_and_glory.arithmetic import total
from woundbook.rulesets.wrath_and_glory.attacks import guard
from woundbook.rulesets.wrath_and_glory.conditions import LAPSING, effect_of, in_words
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
    ratings: dict[str, int] = {}
    ruin: int = 0


def status(sheet: Sheet, fighter: Fighter) -> Status:
    return Status(
        outlook=fighter.outlook,
        effects=effects(fighter),
        wounds=fighter.wounds,
        max_wounds=fighter.frame.max_wounds,
        shock=fighter.shock,
        max_shock=fighter.frame.max_shock,
        resilience=sheet.total_resilience,
        defence=_defence(sheet, fighter),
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
        ratings={each: rating for each in fighter.conditions if (rating := fighter.rating(each))},
        ruin=fighter.ruin,
    )


def _defence(sheet: Sheet, fighter: Fighter) -> int | None:
    """W28: as it stands, but for what depends on the range."""
    defence, added = sheet.total_defence, guard(fighter)
    return max(total(defence, added), 1) if added and defence is not None else defence


_TURN = "Fall Back or one plain Combat Action"
_NUMBERS = {
    "dn": "DN to all tests",
    "attack_dn": "DN to attack",
    "defence": "Defence",
    "defence_in_melee": "Defence in melee",
    "defence_at_range": "Defence at range",
}


def _tag(fighter: Fighter, condition: str) -> str:
    return in_words(condition, fighter.rating(condition)).capitalize()


def _condition(fighter: Fighter, condition: str) -> str:
    """Such as `Hindered 2: +2 DN to all tests, until their turn ends`."""
    effect = effect_of(condition, fighter.frame.full_rules)
    alone = fighter._replace(conditions=(condition,))
    parts = [
        f"{amount:+} {words}"
        for number, words in _NUMBERS.items()
        for _, amount in alone.from_conditions(number)
    ]
    if fighter.frame.full_rules and condition == "poisoned":
        parts.append(f"resisted each turn at DN {fighter.rating(condition)}")
    parts += [effect.text] * bool(effect.text)
    if not parts:
        rating = fighter.rating(condition)
        return in_words(condition, rating if rating != effect.rating else 0).capitalize()
    until = ", until their turn ends" if effect.lapses else ""
    return f"{_tag(fighter, condition)}: {', '.join(parts)}{until}"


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
    lines += [_condition(fighter, c) for c in fighter.conditions if c != "exhausted"]
    return lines or ["Acts freely"]


def view(sheet: Sheet, fighter: Fighter) -> View:
    frame = fighter.frame
    if fighter.mob is not None:
        meters = [Bar("Members", fighter.mob, max(frame.members or 0, fighter.mob), good=True)]
    else:
        meters = [Bar("Wounds", fighter.wounds, frame.max_wounds)]
        meters += [] if frame.max_shock is None else [Bar("Shock", fighter.shock, frame.max_shock)]
    defence, conditions = _defence(sheet, fighter), set(fighter.conditions)
    facts = [
        f"Resilience {sheet.total_resilience}{' (invulnerable)' if sheet.invulnerable else ''}",
        defence is not None and f"Defence {defence}",
        not frame.threat and f"Wrath {fighter.wrath}",
        frame.full_rules and (fighter.ruin or frame.personal_ruin) and f"Ruin {fighter.ruin}",
        fighter.traumatic_injuries and f"Traumatic: {', '.join(fighter.traumatic_injuries)}",
        fighter.memorable_injuries and f"Memorable: {', '.join(fighter.memorable_injuries)}",
    ]
    at_the_end = conditions & {"bleeding", *LAPSING}
    at_the_start = conditions & {"on_fire", "poisoned"} or (sheet.regenerates and fighter.wounds)
    offers = [
        "hit",
        "attack",
        (at_the_start or (at_the_end and not frame.full_rules)) and "turn",
        at_the_end and frame.full_rules and "end_turn",
        conditions & {"bleeding", "on_fire", "poisoned"} and "resist",
        fighter.wounds and not frame.threat and "medicae",
        fighter.shock and fighter.wrath and not frame.threat and "recover_shock",
    ]
    tags = ["Exhausted"] * fighter.exhausted
    tags += [_tag(fighter, each) for each in fighter.conditions if each != "exhausted"]
    return View(
        tuple(meters),
        tuple(fact for fact in facts if isinstance(fact, str)),
        offers=tuple(offer for offer in offers if isinstance(offer, str)),
        tags=() if fighter.dead else tuple(tags),
    )
