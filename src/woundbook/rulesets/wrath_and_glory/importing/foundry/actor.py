"""One agent or threat. Foundry stores most totals as 0, so they are worked out again here."""

from itertools import groupby

from woundbook.authoring.importing import Node, line_listing, printable
from woundbook.rulesets.wrath_and_glory.importing import threats
from woundbook.rulesets.wrath_and_glory.importing.abilities import PrintedAbility
from woundbook.rulesets.wrath_and_glory.importing.foundry.gear import (
    carry_weapons,
    of_type,
    wear_armour,
)
from woundbook.rulesets.wrath_and_glory.importing.foundry.items import power_of, text_of
from woundbook.rulesets.wrath_and_glory.importing.foundry.stats import (
    OLD_SPELLINGS,
    Stats,
    mob_size,
    root_of,
)
from woundbook.rulesets.wrath_and_glory.importing.sheet_builder import (
    ATTRIBUTES,
    SKILLS,
    TOTALS,
    SheetBuilder,
)

_SIZES = {"small": 1, "tiny": 2}
_TIERS = ("first", "second", "third", "fourth", "fifth")
_ABILITY_TYPES = {"talent": "talent", "ability": "", "mutation": "", "augmetic": "wargear"}
"""Each with its kind, if it states none."""
_HEADINGS = dict.fromkeys(("weapon", "armour", "keyword", "psychicPower", *_ABILITY_TYPES), "") | {
    "memorableInjury": "Injuries", "traumaticInjury": "Injuries",
}  # fmt: skip
_COVERS = {
    *TOTALS, "kind", "toughness", "willpower", "strength", "initiative", "medicae", "armour",
    "invulnerable", "power_field", "mob", "weapons", "keywords", "powered",
}  # fmt: skip


def read_actor(actor: Node) -> SheetBuilder:
    stats, is_threat = Stats(actor), actor.at("type").label() == "threat"
    kind = "threat" if is_threat else "hero"
    builder = SheetBuilder(actor.at("name").text(), {"kind": kind}, covers={*_COVERS})
    by_hand = _switched_off(actor, stats.root)
    for name in ("toughness", "willpower", "strength", "initiative"):
        builder.sheet[name] = stats.attribute(name)
    builder.sheet["medicae"] = stats.pool("medicae", "intellect")
    worn = wear_armour(actor, builder)
    builder.sheet["strength"] += worn.strength
    _defences(stats, builder, by_hand, worn.defence)
    speed = None if stats.stored("combat.speed").blank else stats.number("combat.speed")
    builder.set_movement(stats.root.at("combat.size").text(), speed)
    if "resolve" in by_hand and stats.stored("combat.resolve.total").number():
        builder.sheet["resolve"] = stats.number("combat.resolve.total")
    builder.add_to_resolve(
        0 if "resolve" in builder.sheet else stats.number("combat.resolve.bonus")
    )
    if is_threat:
        _threat(actor, stats, builder)
    else:
        _agent(stats, builder, by_hand)
    builder.add_keywords(item.at("name").label() for item in of_type(actor, "keyword"))
    carry_weapons(actor, stats, builder)
    psychic_pool = stats.pool("psychicMastery", "willpower")
    for item in of_type(actor, "psychicPower"):
        builder.keep_power(power_of(item), psychic_pool)
    abilities = _abilities(actor, stats, is_threat)
    if is_threat:
        _class_and_abilities(actor, builder, abilities, psychic_pool)
    else:
        builder.keep_abilities(abilities)
    builder.note_damage_taken(
        stats.number("combat.wounds.value"), stats.number("combat.shock.value")
    )
    builder.remarks += stats.applied()
    builder.not_applied += stats.not_applied()
    for heading, items in groupby(sorted(actor.at("items").items(), key=_heading), _heading):
        names = [item.at("name").label() for item in items]
        builder.not_applied += line_listing(heading, names) if heading else []
    return builder


def _heading(item: Node) -> str:
    """What an item is listed under as not applied. Empty for one that is read."""
    return _HEADINGS.get(item.at("type").text(), "Other items")


def _class_and_abilities(
    actor: Node, builder: SheetBuilder, abilities: list[PrintedAbility], psychic_pool: int
) -> None:
    root = root_of(actor)
    builder.source = root.at("bio.faction").label("")
    classes = {tier: root.at(f"bio.threat.{key}").text() for tier, key in enumerate(_TIERS, 1)}
    threats.read_classes(builder, classes)
    # This is what is left of it, so a Champion's description, read next, replaces it.
    if ruin := root.at("resources.ruin").number():
        builder.sheet["personal_ruin"] = ruin
    threats.read_abilities(builder, abilities, psychic_pool)
    rolled = builder.sheet.get("determination", builder.sheet["toughness"])
    if (dice := threats.determination_pool(abilities)) not in (None, rolled):
        builder.not_applied.append(f"Determination {dice}, in its text: Foundry rolls {rolled}")


def _abilities(actor: Node, stats: Stats, is_threat: bool) -> list[PrintedAbility]:
    """Call it when the totals have been read. A threat's are made to match the printed ones."""
    abilities = []
    for item in of_type(actor, *_ABILITY_TYPES):
        name = printable(item.at("name").text())
        usual = "" if is_threat else _ABILITY_TYPES[item.at("type").text()]
        kind = root_of(item).at("abilityType").text() or usual
        if name.partition(":")[0].lower() == "determination":
            kind = "determination"
        if stats.counts(item):
            abilities.append(PrintedAbility(name, text_of(item), kind, counted="partly"))
        else:
            abilities.append(PrintedAbility(name, text_of(item), kind, in_totals=is_threat))
    return abilities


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


def _defences(stats: Stats, builder: SheetBuilder, by_hand: set[str], shields: int) -> None:
    for total in ("resilience", "defence", "determination"):
        key = f"combat.{total}"
        # Only Determination can really be 0: in the others it means that nobody typed a total.
        if total in by_hand and (stats.stored(f"{key}.total").number() or total == "determination"):
            builder.store(total, stats.number(f"{key}.total"))
            continue
        if total in by_hand:
            builder.remarks.append(f"No {total} was typed in, so it is calculated")
        bonus, size = stats.number(f"{key}.bonus"), 0
        if total == "defence":
            bonus += shields
            size = _SIZES.get(stats.root.at("combat.size").text(), 0)
        elif total == "determination" and (other := stats.stored(f"{key}.attribute").text()):
            bonus += stats.attribute(other) - builder.sheet["toughness"]
        builder.derive(total, bonus, size)


def _threat(actor: Node, stats: Stats, builder: SheetBuilder) -> None:
    has_wounds = stats.stored("combat.wounds.max").number() > 0
    if has_wounds:
        builder.store("max_wounds", stats.number("combat.wounds.max"))
    else:
        builder.remarks.append("Max wounds: not filled in")
    # A Shock of 0 means none on a finished sheet, and is just as unfilled on an unfinished one.
    shock = stats.stored("combat.shock.max")
    if has_wounds or shock.blank or shock.number():
        _stored_shock(stats, builder)
    else:
        builder.remarks.append("Max shock: not filled in")
    members = mob_size(actor)
    if members == 1:
        builder.remarks.append("A mob of 1 comes in as a single threat")
    elif members:
        builder.sheet["mob"] = members


def _agent(stats: Stats, builder: SheetBuilder, by_hand: set[str]) -> None:
    builder.covers |= {"tier", "rank", *ATTRIBUTES, *SKILLS}
    for name in ("agility", "intellect", "fellowship"):
        builder.sheet[name] = stats.rating(f"attributes.{name}")
    builder.sheet |= {name: stats.rating(f"skills.{key}") for name, key in SKILLS.items()}
    if tier := stats.number("advances.tier"):
        builder.sheet["tier"] = tier
    builder.sheet["rank"] = stats.number("advances.rank") or 1
    if "wounds" in by_hand and stats.stored("combat.wounds.max").number():
        builder.store("max_wounds", stats.number("combat.wounds.max"))
    else:
        builder.derive("max_wounds", stats.number("combat.wounds.bonus"))
    if "shock" in by_hand:
        _stored_shock(stats, builder)
    else:
        builder.derive("max_shock", stats.number("combat.shock.bonus"))


def _stored_shock(stats: Stats, builder: SheetBuilder) -> None:
    if stats.stored("combat.shock.max").number():
        builder.store("max_shock", stats.number("combat.shock.max"))
    else:
        builder.store("max_shock", "none", "as it is stored empty or 0")
