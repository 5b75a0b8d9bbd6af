"""Where an import goes. Both front ends store exactly the previews that they have shown."""

from collections.abc import Sequence
from functools import cached_property

from woundbook.campaign.arrivals import Newcomer
from woundbook.campaign.campaign import Campaign
from woundbook.campaign.edits import admit
from woundbook.core.errors import InvalidInput
from woundbook.core.model import Sheet
from woundbook.core.table import Table, party_sheets
from woundbook.core.words import count, first_few, fold_name
from woundbook.importers.draft import Draft
from woundbook.importers.merging import fit_to_table
from woundbook.importers.previews import Preview, preview_fitted

_MOST_NAMED = 8


class ToTable:
    where = ""

    def __init__(self, campaign: Campaign, update: bool) -> None:
        self.campaign, self.update = campaign, update
        self.table = campaign.sight().known

    def fit_to_table(self, drafts: Sequence[Draft]) -> list[Draft]:
        """The drafts with their final names, and with what an update keeps."""
        return fit_to_table(self.table, drafts, self.update, self.campaign.departed_names())

    def preview(self, fitted: Sequence[Draft]) -> list[Preview]:
        return preview_fitted(self.table, fitted)

    def store(self, previews: Sequence[Preview]) -> str:
        """Do what the previews say, as one entry, and tell it. Raises InvalidInput for nobody."""
        ready = [each.draft.newcomer for each in previews if each.fate != "left out"]
        if not ready:
            raise InvalidInput(f"Nobody was added. {_left_out(previews)}")
        newest = self.campaign.undoable()
        self._store(ready)
        if self.campaign.undoable() == newest:
            told = ["The sheets were already like that, so nothing has changed."]
        else:
            share = f"{len(ready):,} of " if len(ready) < len(previews) else ""
            told = [f"Brought in {share}{count(len(previews), 'character')}{self.where}."]
            told += [f"{each.name} is dead ({each.death.rule})." for each in previews if each.death]
        return " ".join(filter(None, [*told, _left_out(previews)]))

    def _store(self, ready: Sequence[Newcomer]) -> None:
        self.campaign.admit(ready, update=self.update)


class ToBestiary(ToTable):
    """An entry of the same name is replaced; with `update`, it keeps what the file lacks."""

    where = " to the bestiary"

    def fit_to_table(self, drafts: Sequence[Draft]) -> list[Draft]:
        named = fit_to_table(self._table_of([]), [*map(_sheet_only, drafts)], update=False)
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


def destination(campaign: Campaign, update: bool, bestiary: bool) -> ToTable:
    return (ToBestiary if bestiary else ToTable)(campaign, update)


def tally(previews: Sequence[Preview]) -> str:
    """`840 to add, 3 left out`."""
    fates = [each.fate for each in previews]
    order = ("to add", "to update", "left out")
    return ", ".join(f"{fates.count(fate):,} {fate}" for fate in order if fate in fates)


def _sheet_only(draft: Draft) -> Draft:
    given = draft.newcomer
    lost = ["The damage in the file: the bestiary keeps only sheets"] if given.status else []
    lost += ["Hidden: choose that when it is brought to the table"] if given.hidden else []
    return draft._replace(newcomer=Newcomer(given.name, given.sheet)).with_not_applied(*lost)


def _left_out(previews: Sequence[Preview]) -> str:
    reasons = [f"{each.name} ({why})" for each in previews if (why := each.draft.why_left_out)]
    return f"Left out: {first_few(reasons, _MOST_NAMED, '; ')}." if reasons else ""
