"""Empty weapons, reloading, and weapons with only so many uses (W45)."""

from typing import NamedTuple, Self

from woundbook.authoring import Refused, Who, count
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import Look, Play, State


class Firing(NamedTuple):
    """One use of a weapon on a sheet that can run out."""

    weapon: str
    ammo: int | None
    """The sheet's, if a reload would cost some."""
    uses: int | None
    empties: bool

    @classmethod
    def of(cls, sheet: Sheet, weapon: str, full_rules: bool, empties: bool) -> Self | None:
        """None if there is nothing to count. `empties` is for an option that spends the Salvo."""
        if not weapon:
            return None
        reading = sheet.weapons[weapon].reading
        salvo = reading.salvo if full_rules else None
        if salvo is None and reading.uses is None:
            return None
        ammo = None if salvo is None or sheet.threat else sheet.ammo
        return cls(weapon, ammo, reading.uses, salvo == "-" or (empties and salvo is not None))

    def check(self, look: Look, who: Who) -> None:
        """Raises Refused if it is used up, or is empty with no Ammo to reload it."""
        if self.uses is not None and dict(look(who, _used)).get(self.weapon, 0) >= self.uses:
            raise Refused("W45", f"{who} has no uses of the {self.weapon} left")
        if self.ammo is not None:
            empty, ammo_spent = look(who, _loading)
            if self.weapon in empty and ammo_spent >= self.ammo:
                raise Refused("W45", f"the {self.weapon} is empty, and {who} has no Ammo")

    def spend(self, play: Play, who: Who) -> None:
        if self.uses is not None:
            play.change(who, _use, self.weapon, self.uses)
        if self.ammo is None:  # reloading is free, so being empty changes no number
            play.flavour(who, _fire, self)
        elif self.empties or self.weapon in play.look(who, _loading)[0]:
            play.change(who, _fire, self)


def _used(state: State) -> tuple[tuple[str, int], ...]:
    return state.used


def _loading(state: State) -> tuple[tuple[str, ...], int]:
    return state.empty, state.ammo_spent if state.empty else 0


def _use(play: Play, who: Who, state: State, weapon: str, uses: int) -> State:
    used = dict(state.used)
    used[weapon] = used.get(weapon, 0) + 1
    play.say("W45", f"{who} has {count(uses - used[weapon], 'use')} of the {weapon} left")
    return state._replace(used=tuple(sorted(used.items())))


def _fire(play: Play, who: Who, state: State, firing: Firing) -> State:
    weapon, spent = firing.weapon, state.ammo_spent
    if weapon in state.empty and firing.ammo is None:
        play.say("W45", f"{who} reloads the {weapon}")
    elif weapon in state.empty and firing.ammo is not None:
        left, spent = firing.ammo - spent, spent + 1
        play.say("W45", f"{who} reloads the {weapon}: Ammo {left} - 1 = {left - 1}")
    empty = {*state.empty} - {weapon}
    if firing.empties:
        play.say("W45", f"{who} empties the {weapon}")
        empty.add(weapon)
    return state._replace(ammo_spent=spent, empty=tuple(sorted(empty)))


def resupply(play: Play, who: Who, state: State) -> State:
    if state.needs_resupply:
        play.say("W45", f"{who} has all their Ammo and uses again, and every weapon is loaded")
    return state._replace(ammo_spent=0, empty=(), used=())


def ammo_left(sheet: Sheet, state: State) -> int | None:
    return None if sheet.threat else max(sheet.ammo - state.ammo_spent, 0)


def uses_left(sheet: Sheet, state: State) -> dict[str, int]:
    return {
        name: max(uses - dict(state.used).get(name, 0), 0)
        for name, weapon in sheet.weapons.items()
        if (uses := weapon.reading.uses) is not None
    }
