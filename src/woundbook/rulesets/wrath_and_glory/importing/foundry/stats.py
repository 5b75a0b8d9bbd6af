"""An actor's numbers, with what its effects add to them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from woundbook.authoring import InvalidInput
from woundbook.authoring.importing import Node, printable_name, whole_number

SYSTEM = "wrath-and-glory"
_CUSTOM = 0
_ADD = 2
OLD_SPELLINGS = {"defence": "defense", "resilience": "resilence"}


def root_of(document: Node) -> Node:
    """Where an actor or item keeps its numbers: `system`, or `data` in old files."""
    return document.at("system" if document.at("system").value else "data")


class Stats:
    """Remembers which effects were drawn on, so that all the others can be listed."""

    def __init__(self, actor: Node) -> None:
        self.root = root_of(actor)
        self._additions: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._read: set[str] = set()
        self._unused: list[str] = []
        self._pools: dict[str, int] = {}
        for effect, obstacle in _effects(actor):
            self._note(effect, obstacle)

    def stored(self, key: str) -> Node:
        """What the file holds, before effects."""
        for new, old in OLD_SPELLINGS.items():
            if key.startswith(f"combat.{new}.") and self.root.at(f"combat.{new}").blank:
                return self.root.at(key.replace(new, old))
        return self.root.at(key)

    def number(self, key: str) -> int:
        self._read.add(key)
        stored = self.stored(key)
        # Foundry saves NaN for a skill whose box was emptied, and rolls it as 0.
        emptied = key.startswith("skills.") and str(stored.value).lower() == "nan"
        base = 0 if emptied else stored.number()
        return base + sum(n for _, n in self._additions.get(key, ()))

    def attribute(self, name: str) -> int:
        key = f"attributes.{name}"
        if self.root.at(f"{key}.base").blank and self.root.at(f"{key}.rating").blank:
            raise InvalidInput(f"the actor has no {printable_name(name).capitalize()}")
        return self.rating(key)

    def pool(self, skill: str, attribute: str) -> int:
        """A skill's dice. `attribute` is the usual one, for a file that names none."""
        if skill not in self._pools:
            linked = self.root.at(f"skills.{skill}.attribute").text() or attribute
            self._pools[skill] = self.rating(f"skills.{skill}") + self.attribute(linked)
        return self._pools[skill]

    def counts(self, item: Node) -> bool:
        """Whether an effect of this item is in a number that has been read."""
        names = {item.at("name").label(), *map(_name, item.at("effects").items())}
        return any(name in names for key in self._read for name, _ in self._additions.get(key, ()))

    def applied(self) -> list[str]:
        return self._additions_that(were_read=True)

    def not_applied(self) -> list[str]:
        """Call it last, when every number has been read."""
        leftovers = [
            f"A bonus of {bonus} under the old spelling {old}, beside {new}"
            for new, old in OLD_SPELLINGS.items()
            if (bonus := self.root.at(f"combat.{old}.bonus").number())
            and bonus != self.stored(f"combat.{new}.bonus").number()
        ]
        return [*self._unused, *self._additions_that(were_read=False), *leftovers]

    def _additions_that(self, were_read: bool) -> list[str]:
        return [
            f"Effect {name}: {number:+} to {printable_name(key)}"
            for key, additions in self._additions.items()
            if (key in self._read) == were_read
            for name, number in additions
        ]

    def rating(self, key: str) -> int:
        """Of an attribute or a skill. 0 if the file has none."""
        return sum(self.number(f"{key}.{part}") for part in ("base", "rating", "bonus"))

    def _note(self, effect: Node, obstacle: str) -> None:
        name, changes = _name(effect), _changes(effect)
        if obstacle := _switched_off(effect) or obstacle:
            self._unused.append(f"Effect {name}: {obstacle}")
            return
        if effect.at("system.scriptData").value:
            self._unused.append(f"Effect {name}: a script")
        elif not changes:
            self._unused.append(f"Effect {name}: changes no number")
        for change in changes:
            key, number = _key(change), whole_number(change.at("value").value)
            if _adds(change) and number is not None:
                self._additions[key].append((name, number))
            else:
                self._unused.append(
                    f"Effect {name}: does not add a plain number to {printable_name(key)}"
                )


def plain_additions(item: Node) -> list[tuple[str, int]]:
    """Each key and number that the item's effects always add to whoever has it."""
    nobody = Node({})
    return [
        (_key(change), number)
        for effect in item.at("effects").items()
        if not (_switched_off(effect) or _obstacle(nobody, item, effect))
        for change in _changes(effect)
        if _adds(change) and (number := whole_number(change.at("value").value))
    ]


def _switched_off(effect: Node) -> str:
    if effect.at("disabled").flag():
        return "switched off"
    by_script = effect.at("system.transferData.enableConditionScript").value
    return "a script decides when it holds" if by_script else ""


def _effects(actor: Node) -> Iterator[tuple[Node, str]]:
    """Each effect once, with whatever keeps it from working on the actor."""
    own = actor.at("effects").items()
    yield from ((effect, "") for effect in own)
    # Older versions copy an item's effect to the actor, and only the copy works.
    copied = {(effect.at("origin").text().rpartition(".")[2], _name(effect)) for effect in own}
    alike = Counter(map(_signature, own))
    for item in actor.at("items").items():
        for effect in item.at("effects").items():
            item_id = item.at("_id").text()
            if alike[_signature(effect)] > 0 or (item_id and (item_id, _name(effect)) in copied):
                alike[_signature(effect)] -= 1
            else:
                yield effect, _obstacle(actor, item, effect)


def _obstacle(actor: Node, item: Node, effect: Node) -> str:
    transfer = effect.at("system.transferData")
    if transfer.at("type").blank:
        reaches_owner = effect.at("transfer").flag(True)
    else:
        target = transfer.at("documentType").text() or "Actor"
        reaches_owner = transfer.at("type").text() == "document" and target == "Actor"
    if not reaches_owner:
        return f"not on the owner of {item.at('name').label()}"
    if transfer.at("equipTransfer").flag() and not root_of(item).at("equipped").flag(True):
        return f"{item.at('name').label()} is not equipped"
    if (needed := _required_mob(actor, item)) > mob_size(actor):
        return f"needs a mob of {needed}"
    if item.at("type").text() == "faction" and not _is_chosen(item, effect):
        return "not the chosen background"
    return ""


def mob_size(actor: Node) -> int:
    mob = root_of(actor).at("mob")
    return (mob.at("value") if isinstance(mob.value, dict) else mob).number()


def _required_mob(actor: Node, item: Node) -> int:
    mob = root_of(actor).at("mob")
    if not isinstance(mob.value, dict) or not isinstance(mob.at("abilities").value, dict):
        return 0
    listed = mob.at("abilities.list").items()
    own = (each for each in listed if each.at("id").value == item.at("_id").value)
    return next((each.at("requiredMob").number() for each in own), 0)


def _is_chosen(faction: Node, effect: Node) -> bool:
    """A faction holds an effect for each of its backgrounds, and passes on only the chosen."""
    if effect.at(f"flags.{SYSTEM}.forceTransfer").flag():
        return True
    if any(whole_number(change.at("mode").value) == _CUSTOM for change in _changes(effect)):
        return False
    groups = root_of(faction).at("backgrounds").entries().values()
    links = [
        each.at("effect") for group in groups for each in group.items() if each.at("chosen").flag()
    ]
    ids = [link.at("id").text() if isinstance(link.value, dict) else link.text() for link in links]
    return effect.at("_id").text() in filter(None, ids)


def _name(effect: Node) -> str:
    return effect.at("name").label("") or effect.at("label").label()


def _changes(effect: Node) -> list[Node]:
    return effect.at("changes").items() or effect.at("system.changes").items()


def _adds(change: Node) -> bool:
    return whole_number(change.at("mode").value) == _ADD or change.at("type").value == "add"


def _key(change: Node) -> str:
    key = re.sub(r"^(system|data)\.", "", change.at("key").text())
    for new, old in OLD_SPELLINGS.items():
        key = key.replace(f"combat.{old}.", f"combat.{new}.")
    return key


def _signature(effect: Node) -> tuple[str, ...]:
    changes = (f"{_key(each)}={each.at('value').value}" for each in _changes(effect))
    return _name(effect), *changes
