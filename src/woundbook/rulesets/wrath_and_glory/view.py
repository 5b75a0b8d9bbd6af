"""A character's status, and what they can still do (W14)."""

from collections.abc import Iterable
from typing import Any

from woundbook import authoring
from woundbook.authoring import Bar, View, count
from woundbook.rulesets.wrath_and_glory import grants
from woundbook.rulesets.wrath_and_glory.ammunition import ammo_left, uses_left
from woundbook.rulesets.wrath_and_glory.conditions import described, effect_of, in_words
from woundbook.rulesets.wrath_and_glory.features import features
from woundbook.rulesets.wrath_and_glory.holdings import abilities_of, ignoring_wounds, to_holder
from woundbook.rulesets.wrath_and_glory.modifiers import add_up
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import WOUNDED, State, defence_modifiers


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
    ammo: int | None = None
    empty: list[str] = []
    uses: dict[str, int] = {}
    granted: list[str] = []


def status(sheet: Sheet, state: State) -> Status:
    penalties = state.penalties
    if spared := bool(state.wounds and ignoring_wounds(abilities_of(sheet, state))):
        penalties = tuple([each for each in penalties if each != WOUNDED])
    return Status(
        outlook=state.outlook,
        effects=effects(state, spared),
        wounds=state.wounds,
        max_wounds=state.stats.max_wounds,
        shock=state.shock,
        max_shock=state.stats.max_shock,
        resilience=sheet.total_resilience,
        defence=_defence(sheet, state),
        wrath=state.wrath,
        wounded=state.wounds > 0,
        dn_penalty=add_up(0, "test_dn", penalties).total,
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
        ammo=ammo_left(sheet, state),
        empty=_empty(sheet, state),
        uses=uses_left(sheet, state),
        granted=sorted(each.name for each in state.granted),
    )


def _empty(sheet: Sheet, state: State) -> list[str]:
    return [name for name in state.empty if name in sheet.weapons]


def _defence(sheet: Sheet, state: State) -> int | None:
    """W28, W52: as it stands, but for what depends on the attack."""
    if sheet.total_defence is None:
        return None
    modifiers = defence_modifiers(state)
    if sheet.abilities or state.granted:
        abilities = abilities_of(sheet, state)
        modifiers += to_holder([a for a in abilities if not (a.limits or a.against or a.aura)])
    defence = add_up(sheet.total_defence, "defence", modifiers)
    return max(defence.total, 1) if defence.applied else defence.total


_TURN = "Fall Back or one plain Combat Action"
_MODIFIED: dict[tuple[str, ...], str] = {
    ("test_dn",): "DN to all tests",
    ("test_dn", "attack"): "DN to attack",
    ("defence",): "Defence",
    ("defence", "melee"): "Defence in melee",
    ("defence", "at range"): "Defence at range",
    ("defence", "cover counts"): "Defence, but not against melee, Blast or a Flamer",
    ("late_dn", "ranged"): "DN to shoot",
}
_WITHOUT_NUMBERS = {
    "frenzied": "+1 Strength, immune to fear and pinning; must charge and go all-out",
    "terror": "must flee until rallied",
}


def _name(state: State, condition: str) -> str:
    return in_words(condition, state.rating(condition)).capitalize()


def _condition(state: State, condition: str) -> str:
    """Such as `Hindered 2: +2 DN to all tests, until their turn ends`."""
    effect, rating = effect_of(condition), state.rating(condition)
    parts = [
        f"{each.rated(rating).amount:+} {_MODIFIED[each.number, *each.limits]}"
        for each in effect.modifiers
    ]
    parts += [effect.each_turn.format(rating=rating)] * bool(effect.each_turn)
    parts += [_WITHOUT_NUMBERS[condition]] if condition in _WITHOUT_NUMBERS else []
    if not parts:
        return _name(state, condition)
    which = "next turn" if condition in (state.this_turn or ()) else "turn"
    until = f", until their {which} ends" if effect.lapses else ""
    if condition in dict(state.givers):
        until = f"{' at its giver' * (condition == 'pinned')}, until its giver's next turn"
    return f"{_name(state, condition)}: {', '.join(parts)}{until}"


def effects(state: State, ignores_wounded: bool) -> list[str]:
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
    if state.wounds and not ignores_wounded:
        lines.append("Wounded: +1 DN to all tests")
    lines += [_condition(state, c) for c in state.conditions if c != "exhausted"]
    if state.all_out:
        lines.append("All-out: -2 Defence, until their next turn")
    if state.full_defence:
        lines.append(f"Full Defence: +{state.full_defence} Defence, until their next turn")
    lines += [f"{g.name}: {g.effect or g.text}, {grants.how_long(g)}" for g in state.granted]
    return lines or ["Acts freely"]


def view(sheet: Sheet, state: State) -> View:
    stats = state.stats
    meters = [Bar("Wounds", state.wounds, stats.max_wounds)]
    if state.mob is not None:
        meters = [Bar("Members", state.mob, max(stats.members or 0, state.mob), good=True)]
    elif stats.max_shock is not None:
        meters.append(Bar("Shock", state.shock, stats.max_shock))
    defence = _defence(sheet, state)
    facts = (
        f"Resilience {sheet.total_resilience}{' (invulnerable)' if sheet.invulnerable else ''}",
        defence is not None and f"Defence {defence}",
        not stats.threat and f"Wrath {state.wrath}",
        (state.ruin or stats.personal_ruin) and f"Ruin {state.ruin}",
        stats.threat and state.mob is None and (sheet.class_of_threat or "").capitalize(),
        state.traumatic_injuries and f"Traumatic: {', '.join(state.traumatic_injuries)}",
        state.memorable_injuries and f"Memorable: {', '.join(state.memorable_injuries)}",
    )
    conditions = state.conditions
    afflictions = conditions and [each for each in conditions if effect_of(each).each_turn]
    lapsing = conditions and any(c == "bleeding" or effect_of(c).lapses for c in conditions)
    wears_off = state.all_out or state.full_defence or state.gave
    at_the_start = "on_fire" in conditions or "poisoned" in conditions or wears_off
    offers = (
        "hit",
        "attack",
        (at_the_start or (state.wounds and sheet.regenerates)) and "turn",
        (lapsing or (state.granted and any(each.turns for each in state.granted))) and "end_turn",
        afflictions and "resist",
        state.wounds and not stats.threat and "medicae",
        state.shock and state.wrath and not stats.threat and "recover_shock",
        conditions and state.needs_a_rally and "rally",
        state.needs_resupply and "resupply",
        sheet.abilities and any(each.aura for each in abilities_of(sheet, state)) and "aura",
    )
    due = () if state.dead else tuple([_condition(state, each) for each in afflictions])
    tags = () if state.dead else _tags(sheet, state)
    return View(
        tuple(meters), _texts(facts), due, _texts(offers), tags, features=features(sheet, state)
    )


def _texts(maybe: Iterable[Any]) -> tuple[str, ...]:
    """Those whose conditions held."""
    return tuple(filter(None, maybe))


def _tags(sheet: Sheet, state: State) -> tuple[str, ...]:
    tags = (
        state.exhausted and "Exhausted",
        state.traumatic_injuries and f"Traumatic {len(state.traumatic_injuries)}",
        *[described(c, state.rating(c)).capitalize() for c in state.conditions if c != "exhausted"],
        state.all_out and "All-out",
        state.full_defence and "Full Defence",
        *[each.name for each in state.granted],
        *_supply_tags(sheet, state),
    )
    return _texts(tags)


def _supply_tags(sheet: Sheet, state: State) -> list[str]:
    """W45: what has run out, and a hero's Ammo once it matters."""
    if not state.needs_resupply:
        return []
    tags = [f"{name} empty" for name in _empty(sheet, state)]
    tags += [f"{name} used up" for name, left in uses_left(sheet, state).items() if not left]
    ammo = ammo_left(sheet, state)
    return tags + [f"Ammo {ammo}"] * bool(ammo is not None and (state.empty or state.ammo_spent))
