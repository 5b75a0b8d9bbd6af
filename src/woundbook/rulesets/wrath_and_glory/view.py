"""A character's status, and what they can still do (W14)."""

from woundbook import authoring
from woundbook.authoring import Bar, View, count
from woundbook.rulesets.wrath_and_glory.conditions import effect_of, in_words
from woundbook.rulesets.wrath_and_glory.modifiers import add_up
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import State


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


def status(sheet: Sheet, state: State) -> Status:
    return Status(
        outlook=state.outlook,
        effects=effects(state),
        wounds=state.wounds,
        max_wounds=state.stats.max_wounds,
        shock=state.shock,
        max_shock=state.stats.max_shock,
        resilience=sheet.total_resilience,
        defence=_defence(sheet, state),
        wrath=state.wrath,
        wounded=state.wounds > 0,
        dn_penalty=state.dn_penalty,
        exhausted=state.exhausted,
        dying=state.dying,
        dead=state.dead,
        wrath_dice=state.wrath_dice,
        conditions=list(state.conditions),
        memorable_injuries=list(state.memorable_injuries),
        traumatic_injuries=list(state.traumatic_injuries),
        mob=state.mob,
        ratings={each: rating for each in state.conditions if (rating := state.rating(each))},
        ruin=state.ruin,
    )


def _defence(sheet: Sheet, state: State) -> int | None:
    """W28: as it stands, but for what depends on the range."""
    if sheet.total_defence is None:
        return None
    defence = add_up(sheet.total_defence, "defence", state.modifiers("defence"))
    return max(defence.total, 1) if defence.applied else defence.total


_TURN = "Fall Back or one plain Combat Action"
_MODIFIED: dict[tuple[str, ...], str] = {
    ("test_dn",): "DN to all tests",
    ("test_dn", "attack"): "DN to attack",
    ("defence",): "Defence",
    ("defence", "melee"): "Defence in melee",
    ("defence", "at range"): "Defence at range",
}


def _tag(state: State, condition: str) -> str:
    return in_words(condition, state.rating(condition)).capitalize()


def _condition(state: State, condition: str) -> str:
    """Such as `Hindered 2: +2 DN to all tests, until their turn ends`."""
    effect, rating = effect_of(condition), state.rating(condition)
    parts = [
        f"{each.rated(rating).amount:+} {_MODIFIED[each.number, *each.limits]}"
        for each in effect.modifiers
    ]
    parts += [effect.each_turn.format(rating=rating)] * bool(effect.each_turn)
    if not parts:
        return _tag(state, condition)
    which = "next turn" if condition in (state.this_turn or ()) else "turn"
    until = f", until their {which} ends" if effect.lapses else ""
    return f"{_tag(state, condition)}: {', '.join(parts)}{until}"


def effects(state: State) -> list[str]:
    if state.dead:
        return ["Dead"]
    lines = []
    if state.dying:
        left = state.stats.tier + 2 - len(state.traumatic_injuries)
        lines += [
            f"Dying: cannot stand; may only crawl, {_TURN}",
            f"A Wound or Complication is a Traumatic Injury; {left} more is death",
        ]
    if state.wrath_dice > 1:
        lines.append(f"Rolls {count(state.wrath_dice, 'Wrath Die', 'Wrath Dice')} in every test")
    if state.exhausted:
        lines.append("Exhausted: no Determination, and Shock becomes Mortal Wounds")
        lines += [] if state.dying else [f"May only walk, crawl, {_TURN}"]
    if state.wounds:
        lines.append("Wounded: +1 DN to all tests")
    lines += [_condition(state, c) for c in state.conditions if c != "exhausted"]
    return lines or ["Acts freely"]


def view(sheet: Sheet, state: State) -> View:
    stats = state.stats
    if state.mob is not None:
        meters = [Bar("Members", state.mob, max(stats.members or 0, state.mob), good=True)]
    else:
        meters = [Bar("Wounds", state.wounds, stats.max_wounds)]
        meters += [] if stats.max_shock is None else [Bar("Shock", state.shock, stats.max_shock)]
    defence, conditions = _defence(sheet, state), set(state.conditions)
    facts = [
        f"Resilience {sheet.total_resilience}{' (invulnerable)' if sheet.invulnerable else ''}",
        defence is not None and f"Defence {defence}",
        not stats.threat and f"Wrath {state.wrath}",
        (state.ruin or stats.personal_ruin) and f"Ruin {state.ruin}",
        (state.mob is None and (sheet.class_of_threat or "").capitalize()) or None,
        state.traumatic_injuries and f"Traumatic: {', '.join(state.traumatic_injuries)}",
        state.memorable_injuries and f"Memorable: {', '.join(state.memorable_injuries)}",
    ]
    afflictions = [each for each in state.conditions if effect_of(each).each_turn]
    at_the_end = "bleeding" in conditions or any(effect_of(each).lapses for each in conditions)
    at_the_start = conditions & {"on_fire", "poisoned"} or (sheet.regenerates and state.wounds)
    offers = [
        "hit",
        "attack",
        at_the_start and "turn",
        at_the_end and "end_turn",
        afflictions and "resist",
        state.wounds and not stats.threat and "medicae",
        state.shock and state.wrath and not stats.threat and "recover_shock",
    ]
    tags = ["Exhausted"] * state.exhausted
    tags += [f"Traumatic {len(state.traumatic_injuries)}"] * bool(state.traumatic_injuries)
    tags += [_tag(state, each) for each in state.conditions if each != "exhausted"]
    return View(
        tuple(meters),
        tuple(fact for fact in facts if isinstance(fact, str)),
        due=() if state.dead else tuple([_condition(state, each) for each in afflictions]),
        offers=tuple(offer for offer in offers if isinstance(offer, str)),
        tags=() if state.dead else tuple(tags),
    )
