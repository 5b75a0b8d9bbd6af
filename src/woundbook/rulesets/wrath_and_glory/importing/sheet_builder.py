"""A sheet being filled from a file, with remarks that show where each number came from."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from woundbook.authoring import InvalidInput, fold_name, limits
from woundbook.authoring.importing import (
    COUNTED,
    Imported,
    PendingTerm,
    check_count,
    line_listing,
    printable,
    printable_name,
)
from woundbook.rulesets.wrath_and_glory.importing.abilities import (
    PrintedAbility,
    PrintedPower,
    entries,
    power_as_fields,
)
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.sheet_weapons import Weapon
from woundbook.rulesets.wrath_and_glory.weapons import read_line

TOTALS = {
    "resilience": "Resilience",
    "defence": "Defence",
    "max_wounds": "Max Wounds",
    "max_shock": "Max Shock",
    "determination": "Determination",
}
ATTRIBUTES = (
    "strength", "toughness", "agility", "initiative", "willpower", "intellect", "fellowship",
)  # fmt: skip
SKILLS = {
    "weapon_skill": "weaponSkill", "ballistic_skill": "ballisticSkill",
    "psychic_mastery": "psychicMastery",
}  # fmt: skip
"""Each on a hero's sheet, with its key in Foundry and Doctors of Doom."""
_SIZES = ("tiny", "small", "large", "huge", "gargantuan")
_INPUTS = {
    "initiative": "Initiative",
    "willpower": "Willpower",
    "tier": "Tier",
    "toughness": "Toughness",
    "armour": "armour",
}


@cache
def _formula(total: str) -> tuple[dict[str, int], int]:
    """How many times each field counts towards a total, and the number added to them.

    W1 is written only in `Sheet`, so this measures it there, by raising one field at a time.
    """
    base = dict.fromkeys(_INPUTS, 10)

    def value(**raised: int) -> int:
        return int(getattr(Sheet.parse(base | raised), f"total_{total}"))

    times = {name: step for name in _INPUTS if (step := value(**{name: 11}) - value())}
    return times, value() - 10 * sum(times.values())


class SheetBuilder(Imported):
    """The sheet gets a printed total only where its own formula would give another."""

    def keep_abilities(self, abilities: Iterable[PrintedAbility]) -> None:
        """Call it after the weapons and keywords are added, as a text may name one."""
        self.covers.add("abilities")
        weapons, keywords = self.sheet.get("weapons", ()), self.sheet.get("keywords", ())
        for ability in abilities:
            for name, fields in entries(ability, self.name, weapons, keywords):
                self._add("abilities", name, fields)

    def keep_power(self, power: PrintedPower, pool: int) -> None:
        """As an ability and, if it is an attack, as a weapon too."""
        line, fields = power_as_fields(power, pool, self.sheet["willpower"])
        self._add("abilities", power.name, fields)
        if line:
            self.add_weapon(power.name, line.replace(f", pool {pool}", ""), pool)

    def set_movement(self, size: str, speed: int | None) -> None:
        """Size as it is printed, and Speed. What is usual is left off the sheet."""
        self.covers |= {"size", "speed"}
        if (word := size.lower()) in _SIZES:
            self.sheet["size"] = word
        elif word not in ("", "avg", "average"):
            self.unread.append(f"Size {printable_name(size)}")
        if speed not in (None, Sheet.model_fields["speed"].default):
            self.sheet["speed"] = speed

    def add_to_resolve(self, bonus: int) -> None:
        self.covers.add("resolve")
        if bonus:
            self.sheet["resolve"] = max(self.sheet["willpower"] - 1 + bonus, 1)
            self.remarks.append(f"Resolve {self.sheet['resolve']} counts a bonus of {bonus}")

    def derive(self, total: str, bonus: int = 0, size: int = 0) -> None:
        """Work out a total from the attributes, with a bonus. Size counts after the floor of 1."""
        times, constant = _formula(total)
        plain = constant + sum(n * self.sheet.get(name, 0) for name, n in times.items())
        value = max(plain + bonus, 1) + size
        terms = [
            f"{f'{n} x ' if n > 1 else ''}{_INPUTS[name]} {self.sheet.get(name, '')}".strip()
            for name, n in times.items()
        ]
        words = " + ".join([terms[0] + _term("", constant), *terms[1:]]) + _term("bonus ", bonus)
        if plain + bonus < 1:
            words += ", at least 1, then" if size else ", at least 1"
        words += _term("size ", size)
        if unknown := [
            PendingTerm(name, total, n) for name, n in times.items() if name not in self.sheet
        ]:
            self.pending += unknown
            self.remarks.append(f"{TOTALS[total]} = {words}")
        elif bonus or total != "determination":
            self.remarks.append(f"{TOTALS[total]} {value} = {words}")
        if value != max(plain, 1) + size:
            self.sheet[total] = value

    def store(self, total: str, value: int | str, why: str = "as stored") -> None:
        self.sheet[total] = value
        self.remarks.append(f"{TOTALS[total]} {value}, {why}")

    def note_damage_taken(self, wounds: int, shock: int) -> None:
        for pool, taken in (("wounds", wounds), ("shock", shock)):
            if taken and ("mob" in self.sheet or self.sheet.get(f"max_{pool}") == "none"):
                self.not_applied.append(f"{taken} {pool.capitalize()} taken: it keeps no count")
            elif taken:
                self.status[pool] = taken

    def add_gear(self, name: str, is_counted: bool) -> None:
        """A name to look up in the lists. The sheet's numbers may already count what it adds."""
        room = limits.NAME - len(COUNTED)
        self.gear.append(printable(name, room) + COUNTED if is_counted else name)

    def add_keywords(self, keywords: Iterable[str]) -> None:
        words = (printable_name(each).upper() for each in keywords)
        if kept := [each for each in dict.fromkeys(words) if each]:
            self.sheet["keywords"] = kept

    def add_weapon(self, name: str, line: str, pool: int, optional: bool = False) -> None:
        """A line that cannot be read is listed as not applied."""
        name, line = printable_name(name), printable(line)
        if optional:
            stats, stop, prose = line.partition(". ")
            line = f"{stats} / optional{stop}{prose}"
        weapon: dict[str, Any] = {"line": line, **({"pool": pool} if pool > 0 else {})}
        try:
            left = read_line(Weapon.parse(weapon).line).reading.left_to_gm
        except InvalidInput as error:
            self.not_applied.append(f"Weapon {name}: {error.message.removeprefix('line: ')}")
            return
        self._add("weapons", name, weapon)
        self.not_applied += line_listing(f"On {name}", [left] if left else [])

    def _add(self, field: str, name: str, value: dict[str, Any]) -> None:
        """A repeated name gets a number, unless its value is repeated too."""
        kept, name = self.sheet.setdefault(field, {}), printable(name, limits.NAME - 4) or "Unnamed"
        if kept.get(name) != value:
            check_count(len(kept) + 1, field, limits.ITEMS)
            taken = {*map(fold_name, kept)}
            names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
            kept[next(each for each in names if fold_name(each) not in taken)] = value


def _term(what: str, number: int) -> str:
    return f" {'+' if number > 0 else '-'} {what}{abs(number)}" if number else ""
