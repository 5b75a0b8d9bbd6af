"""One agent or threat. Foundry stores most totals as 0, so they are worked out again here."""

from woundbook.core.ruleset import AnyRuleset
from woundbook.importers.draft import Draft
from woundbook.importers.foundry.gear import carry_weapons, of_type, wear_armour
from woundbook.importers.foundry.stats import OLD_SPELLINGS, Stats
from woundbook.importers.node import Node, named
from woundbook.importers.totals import Workings

_SIZES = {"small": 1, "tiny": 2}
_UNPLAYED = {
    "Talents and abilities, apart from their effects": ("talent", "ability"),
    "Injuries": ("memorableInjury", "traumaticInjury"),
}


def read_actor(ruleset: AnyRuleset, actor: Node) -> Draft:
    stats, is_threat = Stats(actor), actor.at("type").label() == "threat"
    work = Workings({"kind": "threat" if is_threat else "hero"})
    by_hand = _switched_off(actor, stats.root)
    for name in ("toughness", "willpower", "strength", "initiative"):
        work.sheet[name] = stats.attribute(name)
    work.sheet["medicae"] = stats.pool("medicae", "intellect")
    worn = wear_armour(actor, work)
    work.sheet["strength"] += worn.strength
    _defences(stats, work, by_hand, worn.defence)
    if is_threat:
        _threat(stats, work)
    else:
        _agent(stats, work, by_hand)
    carry_weapons(actor, stats, work)
    work.take(stats.number("combat.wounds.value"), stats.number("combat.shock.value"))
    work.remarks += stats.applied()
    work.not_applied += stats.not_applied()
    for what, types in _UNPLAYED.items():
        work.not_applied += named(
            what, (item.at("name").label() for item in of_type(actor, *types))
        )
    lacks = ("tier", "rank") if is_threat else ()
    return work.draft(ruleset, actor.at("name").text(), actor.place, lacks)


def _switched_off(actor: Node, root: Node) -> set[str]:
    """The totals that their owner types in, and that Foundry does not calculate."""
    switches = root.at("settings.autoCalc")
    if not switches.value:
        switches = actor.at("flags.wrath-and-glory.autoCalc")
    off = {name for name, switch in switches.entries().items() if not switch.flag(True)}
    for new, old in OLD_SPELLINGS.items():
        if old in off and switches.at(new).blank:
            off.add(new)
    return off


def _defences(stats: Stats, work: Workings, by_hand: set[str], shields: int) -> None:
    for total in ("resilience", "defence", "determination"):
        key = f"combat.{total}"
        # Only Determination can really be 0: in the others it means that nobody typed a total.
        if total in by_hand and (stats.stored(f"{key}.total").number() or total == "determination"):
            work.store(total, stats.number(f"{key}.total"))
            continue
        if total in by_hand:
            work.remarks.append(f"No {total} was typed in, so it is calculated")
        bonus, size = stats.number(f"{key}.bonus"), 0
        if total == "defence":
            bonus += shields
            size = _SIZES.get(stats.root.at("combat.size").text(), 0)
        elif total == "determination" and (other := stats.stored(f"{key}.attribute").text()):
            bonus += stats.attribute(other) - work.sheet["toughness"]
        work.derive(total, bonus, size)


def _threat(stats: Stats, work: Workings) -> None:
    has_wounds = stats.stored("combat.wounds.max").number() > 0
    if has_wounds:
        work.store("max_wounds", stats.number("combat.wounds.max"))
    else:
        work.remarks.append("Max wounds: not filled in")
    # A Shock of 0 means none on a finished sheet, and is just as unfilled on an unfinished one.
    shock = stats.stored("combat.shock.max")
    if has_wounds or shock.blank or shock.number():
        _stored_shock(stats, work)
    else:
        work.remarks.append("Max shock: not filled in")
    members = stats.number("mob.value" if isinstance(stats.root.at("mob").value, dict) else "mob")
    if members == 1:
        work.remarks.append("A mob of 1 comes in as a single threat")
    elif members:
        work.sheet["mob"] = members


def _agent(stats: Stats, work: Workings, by_hand: set[str]) -> None:
    if tier := stats.number("advances.tier"):
        work.sheet["tier"] = tier
    work.sheet["rank"] = stats.number("advances.rank") or 1
    if "wounds" in by_hand and stats.stored("combat.wounds.max").number():
        work.store("max_wounds", stats.number("combat.wounds.max"))
    else:
        work.derive("max_wounds", stats.number("combat.wounds.bonus"))
    if "shock" in by_hand:
        _stored_shock(stats, work)
    else:
        work.derive("max_shock", stats.number("combat.shock.bonus"))


def _stored_shock(stats: Stats, work: Workings) -> None:
    if stats.stored("combat.shock.max").number():
        work.store("max_shock", stats.number("combat.shock.max"))
    else:
        work.store("max_shock", "none", "as it is stored empty or 0")
