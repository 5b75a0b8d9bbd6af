"""A sheet being filled from a file, with remarks that show where each number came from."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from woundbook.authoring import InvalidInput, fold_name, limits
from woundbook.authoring.importing import (
    Imported,
    PendingTerm,
    check_count,
    line_listing,
    printable,
    printable_name,
)
from woundbook.rulesets.wrath_and_glory.sheet import Sheet, Weapon
from woundbook.rulesets.wrath_and_glory.weapons import read_line

TOTALS = {
    "resilience": "Resilience",
    "defence": "Defence",
    "max_wounds": "Max Wounds",
    "max_shock": "Max Shock",
    "determination": "Determination",
}
_LONGEST_QUOTE = 20_000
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


class Ability(NamedTuple):
    """A talent or an ability, as its source words it."""

    name: str
    text: str
    kind: str = ""
    """What it is listed as, in lower case: `action`, `ruin`, `determination`, `options`."""

    def __str__(self) -> str:
        return printable(": ".join(filter(None, (self.name, self.text))), _LONGEST_QUOTE)


class SheetBuilder(Imported):
    """The sheet gets a printed total only where its own formula would give another."""

    def list_abilities(self, abilities: Iterable[Ability], quote: bool = False) -> None:
        """List them as not applied: by name or, with `quote`, each with its text."""
        if quote:
            self.not_applied += map(str, abilities)
        else:
            self.not_applied += line_listing(
                "Talents and abilities", (printable_name(a.name) for a in abilities)
            )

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
        if value != max(plain, 1):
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

    def add_keywords(self, keywords: Iterable[str]) -> None:
        words = (printable_name(each).upper() for each in keywords)
        if kept := [each for each in dict.fromkeys(words) if each]:
            self.sheet["keywords"] = kept

    def add_weapon(self, name: str, line: str, pool: int, optional: bool = False) -> None:
        """A line that cannot be read is listed as not applied. A repeated name gets a number."""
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
        weapons = self.sheet.setdefault("weapons", {})
        if weapons.get(name) == weapon:
            return
        check_count(len(weapons) + 1, "weapons", limits.ITEMS)
        taken = {*map(fold_name, weapons)}
        names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
        weapons[next(each for each in names if fold_name(each) not in taken)] = weapon
        self.not_applied += line_listing(f"On {name}", [left] if left else [])


def _term(what: str, number: int) -> str:
    return f" {'+' if number > 0 else '-'} {what}{abs(number)}" if number else ""
