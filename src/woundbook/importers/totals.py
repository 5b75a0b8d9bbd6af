"""The Wrath & Glory sheet that Foundry and Doctors of Doom both fill, and its arithmetic (W1)."""

from dataclasses import dataclass, field
from typing import Any

from woundbook.core.ruleset import AnyRuleset
from woundbook.importers.draft import Draft, Share, checked, require_game

_TITLES = {
    "resilience": "Resilience",
    "defence": "Defence",
    "max_wounds": "Max Wounds",
    "max_shock": "Max Shock",
    "determination": "Determination",
}
_SHARES = {
    "resilience": Share("armour", "resilience"),
    "max_wounds": Share("tier", "max_wounds", 2),
    "max_shock": Share("tier", "max_shock"),
}


def require_wrath_and_glory(ruleset: AnyRuleset, what: str) -> None:
    require_game(ruleset, "wrath-and-glory", f"a Wrath & Glory {what}")


@dataclass
class Workings:
    """A sheet being filled. It gets a printed total only where its own formula would differ."""

    sheet: dict[str, Any] = field(default_factory=dict)
    status: dict[str, Any] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    not_applied: list[str] = field(default_factory=list)
    shares: list[Share] = field(default_factory=list)

    def derive(self, total: str, bonus: int = 0, size: int = 0) -> None:
        """Work out a total from the attributes, with a bonus. Size counts after the floor of 1."""
        plain, words = self._formula(total)
        value = max(plain + bonus, 1) + size
        words += _term("bonus", bonus) + (", at least 1" if plain + bonus < 1 else "")
        words += (", then" if size and plain + bonus < 1 else "") + _term("size", size)
        share = _SHARES.get(total)
        if share and share.field not in self.sheet:
            self.shares.append(share)
            self.remarks.append(f"{_TITLES[total]} = {words}")
        elif bonus or total != "determination":
            self.remarks.append(f"{_TITLES[total]} {value} = {words}")
        if value != max(plain, 1):
            self.sheet[total] = value

    def store(self, total: str, value: int | str, why: str = "as stored") -> None:
        self.sheet[total] = value
        self.remarks.append(f"{_TITLES[total]} {value}, {why}")

    def take(self, wounds: int, shock: int) -> None:
        """Note the damage already taken."""
        for pool, taken in (("wounds", wounds), ("shock", shock)):
            if taken and ("mob" in self.sheet or self.sheet.get(f"max_{pool}") == "none"):
                self.not_applied.append(f"{taken} {pool.capitalize()} taken: it keeps no count")
            elif taken:
                self.status[pool] = taken

    def draft(
        self, ruleset: AnyRuleset, name: str, place: str, lacks: tuple[str, ...] = ()
    ) -> Draft:
        """`lacks` are the fields that the format has no place for."""
        draft = Draft(
            name,
            place,
            self.sheet,
            self.status,
            remarks=tuple(self.remarks),
            not_applied=tuple(dict.fromkeys(self.not_applied)),
            wanted=("armour",) if "armour" in lacks else (),
            covers=frozenset(ruleset.sheet.model_fields) - {*lacks},
            shares=tuple(self.shares),
        )
        return checked(ruleset, draft, npc_by_sheet=True)

    def _formula(self, total: str) -> tuple[int, str]:
        toughness, willpower = self.sheet["toughness"], self.sheet["willpower"]
        initiative = self.sheet["initiative"]
        tier, armour = self.sheet.get("tier", 0), self.sheet.get("armour", 0)
        tier_words = f"Tier {tier}" if "tier" in self.sheet else "Tier"
        armour_words = f"armour {armour}" if "armour" in self.sheet else "armour"
        return {
            "resilience": (toughness + 1 + armour, f"Toughness {toughness} + 1 + {armour_words}"),
            "defence": (initiative - 1, f"Initiative {initiative} - 1"),
            "max_wounds": (2 * tier + toughness, f"2 x {tier_words} + Toughness {toughness}"),
            "max_shock": (willpower + tier, f"Willpower {willpower} + {tier_words}"),
            "determination": (toughness, f"Toughness {toughness}"),
        }[total]


def _term(what: str, number: int) -> str:
    return f" {'+' if number > 0 else '-'} {what} {abs(number)}" if number else ""
