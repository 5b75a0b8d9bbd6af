"""The GM's own readings of abilities. Each holds for all who share one, and in later imports."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.lists import CORRECTIONS
from woundbook.core.errors import InvalidInput
from woundbook.core.items import Item
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import count, fold_name, short_listing
from woundbook.importers.abilities import (
    ABILITIES,
    Holder,
    Reading,
    SharedAbility,
    readings_in,
    shared_by,
)
from woundbook.importers.draft import Draft, check_draft


class Corrections:
    def __init__(self, readings: Iterable[Reading]) -> None:
        self._readings = {each.key: each for each in readings}

    def applied_to(self, fields: Mapping[str, Any]) -> Mapping[str, Any]:
        """The very same fields, if none of their abilities changes."""
        changes = {
            old.name: new.entry
            for old in (readings_in(fields) if self._readings else ())
            if (new := self._readings.get(old.key)) and new.entry != old.entry
        }
        return {**fields, ABILITIES: {**fields[ABILITIES], **changes}} if changes else fields


def stored_corrections(campaign: Campaign) -> list[Reading]:
    return [each for item in campaign.items(CORRECTIONS) for each in readings_in(item.gives)]


def abilities_in(campaign: Campaign, search: str = "") -> list[SharedAbility]:
    """Those of the table, the bestiary and the lists, with each word in a name or a holder's."""
    words = fold_name(search).split()
    return [
        each
        for each in shared_by(_holders(campaign))
        if all(word in fold_name(" ".join([each.reading.name, *each.holders])) for word in words)
    ]


def _holders(campaign: Campaign) -> Iterator[Holder]:
    yield from ((each.name, each.sheet) for each in _at_the_table(campaign))  # type: ignore[misc]
    yield from ((each.name, each.sheet) for each in campaign.bestiary())  # type: ignore[misc]
    yield from ((each.name, each.gives) for each in campaign.items())


def _at_the_table(campaign: Campaign) -> list[Newcomer]:
    cast = campaign.sight().known.characters.values()
    return [Newcomer(each.name, each.sheet.given()) for each in cast]


def checked_reading(ruleset: AnyRuleset, reading: Reading) -> Reading:
    """With its effect tidied. Raises InvalidInput, naming the word that is not understood."""
    reading = reading._replace(effect=" ".join(reading.effect.split()))
    try:
        ruleset.sheet.parse({ABILITIES: {reading.name: reading.entry}})
    except InvalidInput as error:
        # The fields are checked before the sheet as a whole, which here lacks everything else.
        if error.message.startswith(f"{ABILITIES}: "):
            raise InvalidInput(error.message.removeprefix(f"{ABILITIES}: ")) from None
    return reading


def corrected(ruleset: AnyRuleset, corrections: Corrections, draft: Draft) -> Draft:
    """A correction that the sheet cannot take, as it names another's weapon, is only listed."""
    if (sheet := corrections.applied_to(draft.sheet)) is draft.sheet:
        return draft
    names = [
        name for name in sheet[ABILITIES] if sheet[ABILITIES][name] != draft.sheet[ABILITIES][name]
    ]
    try:
        draft = check_draft(ruleset, draft.changed(sheet=sheet))
    except InvalidInput as error:
        return draft.with_not_applied(f"Your corrections, as {error.message}")
    return draft.with_remarks(f"As you corrected: {', '.join(names)}")


def correct(campaign: Campaign, readings: Sequence[Reading]) -> str:
    """Give these readings to all who share them, as one undo, and tell it. Raises InvalidInput.

    That reaches the table, the bestiary, the saved encounters and the lists.
    """
    readings = [checked_reading(campaign.ruleset, each) for each in readings]
    fix = Corrections(readings).applied_to

    def changed(holders: Iterable[Any]) -> list[Any]:
        pairs = ((each, fix(each.sheet)) for each in holders)
        return [each._replace(sheet=sheet) for each, sheet in pairs if sheet is not each.sheet]

    with campaign.as_one_undo():
        seated, creatures = changed(_at_the_table(campaign)), changed(campaign.bestiary())
        items = [
            each._replace(gives=gives)
            for each in campaign.items()
            if (gives := fix(each.gives)) is not each.gives
        ]
        kept = [
            Item(CORRECTIONS, each.key, {ABILITIES: {each.name: each.entry}}) for each in readings
        ]
        campaign.add_to_lists([*items, *kept])
        campaign.add_to_bestiary(creatures)
        campaign.admit(seated, update=True)
        for encounter in campaign.encounters():
            if changed(encounter.members):
                members = [each._replace(sheet=fix(each.sheet)) for each in encounter.members]  # type: ignore[arg-type]
                campaign.save_encounter(encounter.name, members)
    names = list(dict.fromkeys(each.name for each in (*seated, *creatures, *items)))
    what = readings[0].name if len(readings) == 1 else count(len(readings), "ability", "abilities")
    whom = f" for {short_listing(names, most=5, shown=3)}" if names else ""
    return f"Corrected {what}{whom}. Importing again keeps that."
