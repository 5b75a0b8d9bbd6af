"""An actor's armour and weapons."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from woundbook.authoring import limits
from woundbook.authoring.importing import (
    Node,
    check_count,
    line_listing,
    printable_name,
    whole_number,
)
from woundbook.rulesets.wrath_and_glory.importing.foundry.stats import Stats, root_of
from woundbook.rulesets.wrath_and_glory.importing.sheet_builder import SKILLS, SheetBuilder

_NOTHING = (None, "", 0, "0")
_BANDS = ("short", "medium", "long")
_RANKS = {"": 0, "none": 0, "0": 0, "single": 1, "1": 1, "double": 2, "2": 2}


class Worn(NamedTuple):
    """What equipped armour adds to other numbers."""

    defence: int
    strength: int


def of_type(actor: Node, *types: str) -> list[Node]:
    return [item for item in actor.at("items").items() if item.at("type").text() in types]


def wear_armour(actor: Node, builder: SheetBuilder) -> Worn:
    """The best suit that is equipped, and every shield."""
    best, shields, strength, spare = 0, 0, 0, []
    for item in of_type(actor, "armour"):
        root, name = root_of(item), item.at("name").label()
        if not root.at("equipped").flag():
            spare.append(name)
            continue
        rating, traits = root.at("rating").number(), dict(traits_of(root))
        if "shield" in traits:
            shields += rating
        else:
            best = max(best, rating)
        if root.at("invulnerable").flag() or "invulnerable" in traits:
            builder.sheet["invulnerable"] = True
        if "power field" in traits or "force field" in traits:
            builder.sheet["power_field"] = True
            builder.remarks.append(f"{name} is a power field")
        if rating and (powered := whole_number(traits.get("powered"))):
            strength += powered
            builder.sheet["powered"] = True
            builder.remarks.append(f"{name} adds {powered} to Strength")
    builder.sheet["armour"] = best + shields
    builder.remarks += [f"Shields add {shields} to armour and to Defence"] if shields else []
    builder.not_applied += line_listing("Armour that is not equipped", spare)
    return Worn(shields, strength)


def carry_weapons(actor: Node, stats: Stats, builder: SheetBuilder) -> None:
    """Every weapon. Beside those that a threat has equipped, the others are its options."""
    items = of_type(actor, "weapon")
    check_count(len(items), "weapons", limits.ITEMS)
    equipped = [root_of(item).at("equipped").flag(True) for item in items]
    has_options = builder.sheet["kind"] == "threat" and any(equipped)
    for item, is_equipped in zip(items, equipped, strict=True):
        weapon = WeaponItem(item, stats, builder.sheet)
        if not (line := weapon.line()):
            builder.not_applied.append(f"Weapon {weapon.name}: has no damage of its own")
            continue
        builder.add_weapon(weapon.name, line, weapon.pool(), has_options and not is_equipped)
        builder.remarks += weapon.remarks
        builder.not_applied += line_listing(f"On {weapon.name}", weapon.left)


class WeaponItem:
    """Turns one weapon item into the line that a sheet holds. One for a list has no wielder."""

    def __init__(
        self, item: Node, stats: Stats | None = None, sheet: Mapping[str, Any] | None = None
    ) -> None:
        self.name, self.root = item.at("name").label(), root_of(item)
        self.stats, self.sheet = stats, sheet or {}
        is_weapon = item.at("type").text() == "weapon"
        self.category = self.root.at("category").text() or ("melee" if is_weapon else "")
        self.melee = self.category == "melee"
        self.remarks: list[str] = []
        self.left: list[str] = []
        """What the line cannot hold."""

    def line(self) -> str:
        """Empty if it has no damage of its own."""
        if not (numbers := self.numbers()):
            return ""
        traits = [
            f"{name.title()} ({n})" if n else name.title() for name, n in traits_of(self.root)
        ]
        if self.category == "grenade-missile" and (uses := self.root.at("quantity").number()) > 0:
            traits.append(f"uses {min(uses, limits.ITEMS)}")
        parts = [
            numbers,
            "Range melee" if self.melee and not numbers.startswith("S") else "",
            *([] if self.melee else self._range_and_salvo()),
            ", ".join(traits),
        ]
        self.left += self._extras()
        return " / ".join(filter(None, parts))

    def numbers(self) -> str:
        """Its damage, ED and AP. Empty if it has neither of the first two."""
        (damage, adds_strength), ed = self._damage(), self._extra_dice()
        if damage < 0 or not (damage or ed or adds_strength):
            return ""
        ap = abs(self._amount(self.moved("ap"), "AP", -1))
        start = f"S+{damage}" if adds_strength else str(damage)
        return " ".join(each for each in (start, ed and f"+{ed}ED", ap and f"AP-{ap}") if each)

    def pool(self) -> int:
        """0 where a hero's attribute and skill give it."""
        assert self.stats
        skill, attribute = (
            ("weapon_skill", "initiative") if self.melee else ("ballistic_skill", "agility")
        )
        bonus = self._amount(self.root.at("attack"), "pool")
        pool = self.stats.pool(SKILLS[skill], attribute) + bonus
        is_usual = skill in self.sheet and pool == self.sheet[skill] + self.sheet[attribute]
        return 0 if is_usual else pool

    def _damage(self) -> tuple[int, bool]:
        """The number, and whether Strength is still to be added to it."""
        part = self.root.at("damage")
        damage = self._amount(part, "damage")
        # Exports name an attribute on every weapon, but the system adds it only in melee.
        if not self.melee:
            return damage, False
        attribute = part.at("attribute").text()
        # Where none is named the system adds Strength, but packs give a threat's printed total.
        if (
            not attribute
            and self.sheet.get("kind") == "threat"
            and damage >= self.sheet["strength"]
        ):
            self.remarks.append(f"{self.name}: its damage, {damage}, is taken to include Strength")
            return damage, False
        if attribute in ("", "strength"):
            return damage, True
        if not self.stats:
            self.left.append(f"{printable_name(attribute)} in its damage")
        return damage + (self.stats.attribute(attribute) if self.stats else 0), False

    def _range_and_salvo(self) -> Iterator[str]:
        stored = self.root.at("range").value
        bands = (
            [whole_number(stored.get(each)) or 0 for each in _BANDS]
            if isinstance(stored, dict)
            else [0]
        )
        if min(bands) > 0:
            yield f"Range {'-'.join(map(str, bands))}"
        if (salvo := whole_number(self.root.at("salvo").value) or 0) > 0:
            yield f"Salvo {salvo}"

    def _extra_dice(self) -> str:
        """A number or a roll; empty for none. `dice` is a formula; old files count d6s there."""
        part = self.moved("ed")
        flat, dice = self._amount(part, "ED"), part.at("dice")
        formula = (
            f"{dice.value}d6" if isinstance(dice.value, int) else printable_name(dice.value or "")
        )
        terms = [term.strip().lower() for term in formula.split("+")]
        flat += sum(whole_number(term) or 0 for term in terms)
        rolls = [term for term in terms if term not in ("", "0d6") and whole_number(term) is None]
        if flat <= 0 and rolls and re.fullmatch(r"\d?d[36]", rolls[0]):
            ed = rolls.pop(0)
        else:
            ed = str(flat) if flat > 0 else ""
        self.left += [f"{roll} more ED" for roll in rolls]
        return ed

    def _amount(self, part: Node, what: str, sign: int = 1) -> int:
        rank: int = self.sheet.get("rank", 0)
        ranks = _RANKS.get(part.at("rank").text())
        if ranks is None or (ranks and not rank):
            self.left.append(f"Rank in its {what}")
        if what != "ED" and part.at("dice").value not in _NOTHING:
            self.left.append(f"dice in its {what}")
        return part.at("base").number() + part.at("bonus").number() + sign * (ranks or 0) * rank

    def moved(self, key: str) -> Node:
        """Later layouts keep these under `damage`, and may leave the old keys behind."""
        new = self.root.at(f"damage.{key}")
        return new if new.value else self.root.at(key)

    def _extras(self) -> Iterator[str]:
        if any(each not in _NOTHING for each in self.moved("otherDamage").mapping().values()):
            yield "its other damage"
        for upgrade in self.root.at("upgrades").items():
            yield f"upgrade {upgrade.at('name').label()}"
        ammo = self.root.at("ammo")
        if ammo.at("id").value if isinstance(ammo.value, dict) else ammo.value:
            yield "its ammunition"


def traits_of(item: Node) -> list[tuple[str, str]]:
    """Each trait, in lower-case words, and its rating."""
    traits = item.at("traits")
    if isinstance(traits.value, dict):
        traits = traits.at("list")
    if isinstance(traits.value, str):
        texts = traits.value.split(",")
    else:
        texts = [_trait_text(each) for each in traits.items()]
    parts = (text.partition("(") for text in texts)
    pairs = [(_words(name).lower(), _words(rating)) for name, _, rating in parts]
    return [(name, rating) for name, rating in pairs if name]


def _trait_text(trait: Node) -> str:
    """A custom trait has its whole text, such as `Inflict (On Fire)`, under `display`."""
    name = (trait.at("custom").flag() and trait.at("display").text()) or trait.at("name").text()
    return name if "(" in name else f"{name} ({trait.at('rating').value or ''})"


def _words(text: str) -> str:
    """`rapidFire` as two words, and without the signs that a weapon's line is split at."""
    return printable_name(re.sub(r"(?<=[a-z])(?=[A-Z])|[().,:;/]", " ", text))
