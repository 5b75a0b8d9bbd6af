"""Looking a character's gear up by name, and putting what is found on their sheet."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from woundbook.core import limits
from woundbook.core.errors import within
from woundbook.core.fields import described
from woundbook.core.items import COUNTED, Item
from woundbook.core.model import Model, Sheet
from woundbook.core.table import Character
from woundbook.core.values import Name
from woundbook.core.words import fold_name, listing


class _Gear(Model):
    gear: Annotated[Sequence[Name], Field(max_length=limits.ITEMS)]


def checked_gear(names: Sequence[str]) -> tuple[str, ...]:
    """Tidied, and each once. Raises InvalidInput."""
    return tuple(dict.fromkeys(_Gear.parse({"gear": names}).gear)) if names else ()


class Catalogue:
    """Some items, found by name however a builder or a book spells it."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items: dict[str, dict[str, Item]] = {}
        self._by_plain_name: dict[str, dict[str, Item]] = {}
        for item in items:
            self._items.setdefault(_spelling(item.name), {}).setdefault(item.kind, item)
            self._by_plain_name.setdefault(_plain(item.name), {}).setdefault(item.kind, item)

    def find(self, name: str) -> list[Item]:
        """That of this name in each list.

        If nothing is nearer, `Hatred (Orks)` is `Hatred`, and `Rig` is `Rig (Mk II)`.
        """
        found = self._items.get(_spelling(name)) or self._items.get(_plain(name))
        return list((found or self._by_plain_name.get(_spelling(name), {})).values())

    def outfit(self, character: Character) -> Character:
        """The character with their gear on their sheet, and as `gear` only what was not found.

        Raises InvalidInput if the sheet cannot hold it.
        """
        found = {name: self.find(name.removesuffix(COUNTED)) for name in character.gear}
        items = [item for items in found.values() for item in items]
        counted = [item for name in found if name.endswith(COUNTED) for item in found[name]]
        with within(f"{character.name}: gear"):
            sheet = equipped(character.sheet, items, counted) if items else character.sheet
        return character._replace(sheet=sheet, gear=tuple(n for n in found if not found[n]))


def _spelling(name: str) -> str:
    return re.sub(r"\W", "", fold_name(name).replace("armour", "armor")).removesuffix("s")


def _plain(name: str) -> str:
    return _spelling(re.sub(r"[(\[][^(\[]*$", "", name))


def equipped(sheet: Sheet, items: Sequence[Item], counted: Collection[Item]) -> Sheet:
    """The sheet with these items. One that it has already, or has `counted`, adds nothing again.

    The sheet keeps its own weapon or ability of the same name. Of two items that give a number,
    as two suits of armour do, only the one that gives more is used.
    """
    fields, numbers = sheet.given(), dict[str, Any]()
    added: list[Mapping[str, int]] = []
    for item in sorted(items, key=lambda each: sum(_numbers_in(each).values()), reverse=True):
        if numbers.keys() & _numbers_in(item):
            continue
        numbers |= _numbers_in(item)
        gives = sheet.still_to_gain(item.gives) if item in counted else item.gives
        given = {field: _joined(fields.get(field), value) for field, value in gives.items()}
        is_new = not given or given != {field: fields.get(field) for field in given}
        if is_new and item not in counted:
            added.append(item.adds)
        fields |= given
    for field, amount in (pair for adds in added for pair in adds.items()):
        # A number that the sheet leaves to its formula has nothing to add to.
        if (number := fields.get(field, getattr(sheet, field, None))) is not None:
            fields[field] = number + amount
    return sheet.parse(fields)


def _numbers_in(item: Item) -> dict[str, int]:
    return {field: value for field, value in item.gives.items() if type(value) is int}


def _joined(own: Any, given: Any) -> Any:
    if not isinstance(given, Mapping) or not own:
        return given
    names = set(map(fold_name, own))
    return {**own, **{name: each for name, each in given.items() if fold_name(name) not in names}}


def item_in_words(item: Item) -> str:
    """What it puts on a sheet, such as `armour 9, powered, strength +3`."""
    parts = []
    for field, value in item.gives.items():
        for each in value.values() if isinstance(value, Mapping) else [{field: value}]:
            parts.append(described(each) if isinstance(each, Mapping) else str(each))
    return ", ".join([*parts, described({f: f"{n:+}" for f, n in item.adds.items()})]).strip(", ")


def not_found(character: Character) -> list[str]:
    """A warning that names the gear that is still only a name, if there is any."""
    if not character.gear:
        return []
    names = listing(name.removesuffix(COUNTED) for name in character.gear)
    return [f"Not in the lists, and so not on the sheet yet: {names}"]
