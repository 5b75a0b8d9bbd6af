"""A hit, from its damage to the harm that gets past Resilience (W3 to W5, W11)."""

from typing import NamedTuple

from woundbook.authoring import TABLE, Who, count, d
from woundbook.rulesets.wrath_and_glory import dice
from woundbook.rulesets.wrath_and_glory.criticals import D66
from woundbook.rulesets.wrath_and_glory.harm import (
    Harm,
    Target,
    annihilate,
    endure,
    lose_members,
    put_on,
    scar,
    stance,
)
from woundbook.rulesets.wrath_and_glory.sheet import Options, Sheet
from woundbook.rulesets.wrath_and_glory.state import Play, Shared
from woundbook.rulesets.wrath_and_glory.weapons import ExtraDice


class Blow(NamedTuple):
    """What a weapon or hazard brings, before any dice."""

    by: Who | None = None
    damage: int | None = None
    strength: int | None = None
    ed: ExtraDice = ExtraDice()
    ap: int = 0
    brutal: bool = False
    mortal: int = 0
    shock: int = 0
    not_applied: str = ""
    read_from: Who | None = None
    """Whose sheet gave the weapon or the Strength. Steps that show those hold their numbers."""


def roll_extra_damage(play: Play, by: Who | None, ed: ExtraDice, brutal: bool, shifts: int) -> int:
    """W3: the Icons on the extra damage dice."""
    number = play.roll(dice.ED_COUNT, d(ed.sides, ed.number), by) if ed.sides else ed.number
    detail = "(Brutal, W2)" if brutal else ""
    return play.roll(dice.ED, dice.icons(number + shifts, brutal), by, detail)


def total_damage(play: Play, blow: Blow, icons: int) -> int | None:
    """W3: damage, Icons and Strength. None for a hit without damage."""
    if blow.not_applied:
        play.say("W3", f"Left to the GM from the weapon's line: {blow.not_applied}", blow.by)
    if blow.damage is None:
        return None
    total = blow.damage + icons + (blow.strength or 0)
    if total != blow.damage:
        extra = f" + {count(icons, 'Icon')}" if icons else ""
        strength = f" + Strength {blow.strength}" if blow.strength else ""
        play.say("W3", f"Damage {blow.damage}{extra}{strength} = {total}", blow.by)
    return total


def resilience_against(sheet: Sheet, ap: int, options: Options) -> int:
    """W3: what AP leaves of Resilience."""
    resilience = sheet.total_resilience
    if sheet.invulnerable:
        return resilience
    return max(resilience - ap, min(options.minimum_resilience, resilience))


def land(
    play: Play, who: Who, blow: Blow, total: int | None, critical: bool = False, members: int = 1
) -> None:
    """One hit on one target, in the order of W3 to W11."""
    target = Target(who, *play.look(who, stance))
    wounds, tie = (0, False) if total is None else _past_resilience(play, who, blow, total)
    if blow.mortal or blow.shock:
        direct = Harm(mortal=blow.mortal, shock=blow.shock)
        play.say("W4", f"Straight past the Resilience of {who}: {direct}")
    elif total is None and not critical:
        play.announce("W3", f"The hit on {who} has no damage, and does nothing")
    if critical and not wounds:
        wounds, tie = 1, False
        play.say("W5", f"A critical deals {who} 1 Wound all the same")
    counted = (total or 0) - wounds if play.options.annihilation == "damage" else 0
    harm = Harm(wounds, blow.mortal, blow.shock + tie, counted)

    if target.frame.members is not None:
        _strike_mob(play, target, harm, members)
    elif critical and play.options.critical_table:
        play.stage(_critical_effect, target, harm, blow.by, play.shared.glory)
    elif not annihilate(play, target, harm):
        play.stage(endure, target, harm.wounds, harm.mortal, harm.shock)


def _past_resilience(play: Play, who: Who, blow: Blow, total: int) -> tuple[int, bool]:
    """W3: the Wounds, and whether damage tied with Resilience."""
    sheet = play.sheet(who)
    left = resilience_against(sheet, blow.ap, play.options)
    if blow.ap and sheet.invulnerable:
        play.say("W3", f"{who} is invulnerable, and ignores AP {blow.ap}", blow.read_from)
    elif blow.ap:
        floor = ", its minimum" if left > sheet.total_resilience - blow.ap else ""
        text = f"AP {blow.ap} takes Resilience {sheet.total_resilience} to {left}{floor}"
        play.say("W3", f"{who}: {text}", blow.read_from)
    if total > left:
        outcome = f"- Resilience {left} = {count(total - left, 'Wound')}"
    elif total == left:
        outcome = f"equals Resilience {left}: 1 Shock"
    else:
        outcome = f"is below Resilience {left}: no effect"
    play.say("W3", f"{who}: Damage {total} {outcome}", blow.read_from)
    return max(total - left, 0), total == left


def _critical_effect(play: Play, target: Target, harm: Harm, by: Who | None, glory: int) -> None:
    """W5: the effect's harm joins the hit's."""
    who = target.who
    effect = play.roll(dice.CRITICAL, D66, by)
    rolled = play.roll(dice.CRITICAL_AMOUNT, d(effect.die), by) if effect.die else 0
    harm = harm.more(effect.deals, rolled + effect.plus)
    detail = f"for {effect.glory_adds} each"
    spender = None if by == who else by  # Glory is never the victim's to spend
    if spent := play.choose(dice.GLORY, range(glory + 1), 0, spender, detail, about=who):
        play.change(TABLE, _spend_glory, spent)
        harm = harm.more(effect.glory_deals or effect.deals, spent * effect.per_glory)
    play.say("W5", f"With the critical, the hit on {who} comes to {harm}")
    if annihilate(play, target, harm):
        return
    if (condition := effect.condition or effect.reminder) and (spent or not effect.needs_glory):
        put_on(play, who, condition, "W5")
    if effect.tell_gm:
        play.announce("W5", f"For the GM, about {who}: {effect.tell_gm}")
    play.stage(endure, target, harm.wounds, harm.mortal, harm.shock)
    if effect.scars and not target.frame.threat:
        play.flavour(who, scar)


def _spend_glory(play: Play, _table: Who, shared: Shared, spent: int) -> Shared:
    play.announce("W5", f"Glory {shared.glory} - {spent} = {shared.glory - spent}")
    return Shared(shared.glory - spent)


def _strike_mob(play: Play, target: Target, harm: Harm, members: int) -> None:
    """W11: a member is either removed or unharmed."""
    max_shock = target.frame.max_shock
    if harm.wounds or harm.mortal or (max_shock is not None and harm.shock > max_shock):
        play.change(target.who, lose_members, members)
    else:
        play.say("W11", f"That is too little to remove a member of {target.who}")
