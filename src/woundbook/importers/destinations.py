"""Where an import goes. Both front ends store exactly the previews that they have shown."""

from collections.abc import Sequence
from functools import cached_property

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.edits import admit
from woundbook.campaign.gear import Catalogue
from woundbook.core.errors import InvalidInput
from woundbook.core.importing.node import line_listing
from woundbook.core.items import Item
from woundbook.core.model import Sheet
from woundbook.core.table import Table, party_sheets
from woundbook.core.words import count, first_few, fold_name, listing
from woundbook.importers.abilities import Holder, Reading
from woundbook.importers.corrections import (
    Corrections,
    checked_reading,
    correct,
    corrected,
    stored_corrections,
)
from woundbook.importers.draft import Draft, ItemDraft, with_fields
from woundbook.importers.merging import fit_to_table
from woundbook.importers.previews import ListPreview, Preview, preview_fitted, preview_lists

_MOST_NAMED = 8


class ToTable:
    """An import to the table: `fit_to_table` its drafts, `preview` those, and `store` that."""

    where = ""

    def __init__(
        self,
        campaign: Campaign,
        update: bool,
        items: Sequence[ItemDraft] = (),
        corrections: Sequence[Reading] = (),
    ) -> None:
        """`items` and `corrections` are stored with the characters, and already hold for them."""
        self.campaign, self.update = campaign, update
        self.table = campaign.sight().known
        self._new_corrections = [checked_reading(campaign.ruleset, each) for each in corrections]
        self._corrections = Corrections([*stored_corrections(campaign), *self._new_corrections])
        self.items = [each._replace(item=self._corrected(each.item)) for each in items]
        self.ready_items = [each.item for each in self.items if not each.problem]

    def _corrected(self, item: Item) -> Item:
        return item._replace(gives=self._corrections.applied_to(item.gives))

    def fit_to_table(self, drafts: Sequence[Draft]) -> list[Draft]:
        """The drafts with their gear and final names, and with what an update keeps."""
        completed = [*map(self._completed, drafts)]
        return fit_to_table(self.table, completed, self.update, self.campaign.departed_names())

    def _completed(self, draft: Draft) -> Draft:
        """With the GM's corrections, and with the gear that the lists have."""
        ruleset = self.table.ruleset
        if draft.newcomer.gear and not draft.why_left_out:
            bare = draft.newcomer.character(ruleset)
            outfitted = self._catalogue.outfit(bare)
            given = outfitted.sheet.given()
            values = {name: each for name, each in given.items() if each != draft.sheet.get(name)}
            draft = with_fields(ruleset, draft.changed(gear=outfitted.gear), values)
            found = (name for name in bare.gear if name not in outfitted.gear)
            draft = draft.with_remarks(*line_listing("From the lists", found))
        return corrected(ruleset, self._corrections, draft)

    @cached_property
    def _catalogue(self) -> Catalogue:
        return Catalogue([*self.ready_items, *self.campaign.items()])

    def preview(self, fitted: Sequence[Draft]) -> list[Preview]:
        return preview_fitted(self.table, fitted)

    def preview_lists(self) -> list[ListPreview]:
        return preview_lists(self.items, self.campaign.items()) if self.items else []

    def holders(self, previews: Sequence[Preview]) -> list[Holder]:
        """All that comes in and may have abilities."""
        characters = [(each.name, each.draft.sheet) for each in previews if each.fate != "left out"]
        return [*characters, *((each.name, each.gives) for each in self.ready_items)]

    def in_words(self, previews: Sequence[Preview]) -> str:
        """What comes in, such as `2 of 3 characters and 40 items to the lists`. May be empty."""
        seated = sum(each.fate != "left out" for each in previews)
        parts = (
            (seated, len(previews), "character", self.where),
            (len(self.ready_items), len(self.items), "item", " to the lists"),
        )
        return listing(
            f"{f'{ready} of ' if ready < given else ''}{count(given, noun)}{where}"
            for ready, given, noun, where in parts
            if ready
        )

    def store(self, previews: Sequence[Preview]) -> str:
        """Do what the previews say, as one undo, and tell it. Raises InvalidInput for nothing."""
        ready = [each.draft.newcomer for each in previews if each.fate != "left out"]
        if not (ready or self.ready_items):
            raise InvalidInput(f"Nobody was added. {_left_out(previews)}")
        newest, told = self.campaign.undoable(), [f"Brought in {self.in_words(previews)}."]
        with self.campaign.as_one_undo():
            if self._new_corrections:
                told.append(correct(self.campaign, self._new_corrections))
            # Characters go first, as their previews are of the table as it is.
            if ready:
                self._store(ready)
            if self.ready_items and (equipped := self.campaign.add_to_lists(self.ready_items)):
                told.append(f"That equips {first_few(equipped, _MOST_NAMED)}.")
        if self.campaign.undoable() == newest:
            what = "sheets" if ready else "lists"
            told = [f"The {what} were already like that, so nothing has changed."]
        told += [f"{each.name} is dead ({each.death.rule})." for each in previews if each.death]
        return " ".join(filter(None, [*told, _left_out(previews)]))

    def _store(self, ready: Sequence[Newcomer]) -> None:
        self.campaign.admit(ready, update=self.update)


class ToBestiary(ToTable):
    """An entry of the same name is replaced; with `update`, it keeps what the file lacks."""

    where = " to the bestiary"

    def fit_to_table(self, drafts: Sequence[Draft]) -> list[Draft]:
        sheets = [_sheet_only(self._completed(each)) for each in drafts]
        named = fit_to_table(self._table_of([]), sheets, update=False)
        return fit_to_table(self._table_of(named), named, update=True) if self.update else named

    def preview(self, fitted: Sequence[Draft]) -> list[Preview]:
        """Each as it would come to this table, though it is stored to suit any."""
        shown = [
            d if d.why_left_out else d._replace(newcomer=self._against_party(d.newcomer))
            for d in fitted
        ]
        previews = zip(preview_fitted(self._table_of(fitted), shown), fitted, strict=True)
        return [each._replace(draft=draft, death=None) for each, draft in previews]

    def _against_party(self, entry: Newcomer) -> Newcomer:
        ruleset = self.table.ruleset
        sheet = ruleset.against_party(ruleset.sheet.parse(entry.sheet), self._party)
        return entry._replace(sheet=sheet)

    @cached_property
    def _party(self) -> Sequence[Sheet]:
        return party_sheets(self.table.characters.values())

    def _table_of(self, drafts: Sequence[Draft]) -> Table:
        """A table of just those entries that the drafts would replace."""
        names = {fold_name(draft.name) for draft in drafts}
        entries = self.campaign.bestiary() if names else []
        old = [self._against_party(each) for each in entries if fold_name(each.name) in names]
        return admit(Table.empty(self.table.ruleset, self.table.options), old)[0]

    def _store(self, ready: Sequence[Newcomer]) -> None:
        self.campaign.add_to_bestiary(ready)


def _sheet_only(draft: Draft) -> Draft:
    given = draft.newcomer
    lost = ["The damage in the file: the bestiary keeps only sheets"] if given.status else []
    lost += ["Hidden: choose that when it is brought to the table"] if given.hidden else []
    lost += line_listing("Gear that is not in the lists", given.gear)
    entry = Newcomer(given.name, given.sheet, source=given.source)
    return draft._replace(newcomer=entry).with_not_applied(*lost)


def _left_out(previews: Sequence[Preview]) -> str:
    reasons = [f"{each.name} ({why})" for each in previews if (why := each.draft.why_left_out)]
    return f"Left out: {first_few(reasons, _MOST_NAMED, '; ')}." if reasons else ""
