"""What a change to a sheet or the options does besides: whom it kills, and what it removes."""

from collections.abc import Mapping
from typing import NamedTuple

from woundbook.core.model import Sheet
from woundbook.core.record import Outcome, Record, StoredStep
from woundbook.core.table import Table, Who, is_dead
from woundbook.core.words import count, fold_name

_ANY_FATAL_LIMIT = ("T1", "past a fatal limit")


class Death(NamedTuple):
    name: str
    rule: str
    reason: str
    """The fatal numbers, in words."""

    def __str__(self) -> str:
        return f"{self.name}: {self.reason} ({self.rule})"


class Edited(NamedTuple):
    """What an edit did that its author may not have expected."""

    deaths: list[Death]
    removed: dict[str, list[str]]
    """For each field that lists named things, such as weapons, the names that are gone."""


def deaths(before: Table, after: Table) -> dict[Who, Death]:
    """Those who were alive at the table before, and are dead after."""
    return {
        who: Death(character.name, *(after.ruleset.cause_of_death(state) or _ANY_FATAL_LIMIT))
        for who, character in after.characters.items()
        if is_dead(state := after.states[who])
        and who in before.states
        and not is_dead(before.states[who])
    }


def with_deaths(record: Record, killed: Mapping[Who, Death]) -> Record:
    """An edit's record. If the edit killed, it is about the dead, and cites the rule for each."""
    if not killed:
        return record
    details, steps = record.details, []
    if others := len(set(record.who) - killed.keys()):
        details = ", ".join(filter(None, [details, f"with {count(others, 'other')}"]))
    for who, death in killed.items():
        # Two steps, as players see that an NPC is dead, but not its numbers.
        steps.append(StoredStep(death.rule, f"{who}: {death.reason}", (who,)))
        steps.append(StoredStep(death.rule, f"{who} is dead", (), announced=True))
    reasons = tuple(Outcome(f"{who}: {d.reason} ({d.rule})", (who,)) for who, d in killed.items())
    return record._replace(who=tuple(killed), details=details, steps=tuple(steps), outcome=reasons)


def removed(old: Sheet, new: Sheet) -> dict[str, list[str]]:
    """For each field that lists named things, the names that are on `old` but not on `new`."""
    after, gone = new.given(), {}
    for field, entries in old.given().items():
        if isinstance(entries, Mapping):
            kept = set(map(fold_name, after.get(field, ())))
            gone[field] = [name for name in entries if fold_name(name) not in kept]
    return {field: names for field, names in gone.items() if names}
