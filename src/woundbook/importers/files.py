"""Reading several files as one import."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.importing.limits import MOST_BYTES_IN_ALL, check_count, check_size
from woundbook.core.importing.node import printable_name
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import fold_name
from woundbook.importers.draft import AnyDraft, Draft, ItemDraft
from woundbook.importers.leveldb import PACK_FILE
from woundbook.importers.reading import BadRow, read_file, read_pack_files
from woundbook.importers.sources import File, unzipped

_LONGEST_SOURCE = 40


class Contents(NamedTuple):
    characters: list[Draft]
    items: list[ItemDraft]


def read_files(ruleset: AnyRuleset, files: Iterable[File], skip_bad_rows: bool = False) -> Contents:
    """What these files hold.

    A file that cannot be read gives a draft with a `problem`; if none can, that is InvalidInput.
    """
    found: list[AnyDraft] = []
    for name, read in _readers(ruleset, files, skip_bad_rows):
        try:
            found += read()
        except BadRow:
            raise
        except InvalidInput as error:
            found.append(Draft.unreadable(printable_name(PurePath(name).name), name, error.message))
        with within("the import"):
            check_count(len(found), "characters and items", limits.CHARACTERS)
    if all(each.problem for each in found):
        raise InvalidInput(found[0].problem if found else "the import holds no actors or items")
    return Contents(
        _told_apart([each for each in found if isinstance(each, Draft)]),
        _distinct([each for each in found if isinstance(each, ItemDraft)]),
    )


def _readers(
    ruleset: AnyRuleset, files: Iterable[File], skip_bad_rows: bool
) -> Iterator[tuple[str, Callable[[], list[AnyDraft]]]]:
    """A name and a reader for each file, and then for each pack, which is several files."""
    packs: dict[str, dict[str, bytes]] = {}
    size = 0
    for name, data in unzipped(files):
        size += len(data)
        with within("the import"):
            check_size(size, "in all", MOST_BYTES_IN_ALL)
        if PACK_FILE.fullmatch((path := PurePath(name)).name):
            packs.setdefault(str(path.parent), {})[path.name] = data
        else:
            yield name, partial(read_file, ruleset, name, data, skip_bad_rows=skip_bad_rows)
    for folder, parts in packs.items():
        name = (PurePath(folder).name and folder) or "the pack"
        yield name, partial(read_pack_files, ruleset, name, parts)


def _distinct(drafts: Sequence[ItemDraft]) -> list[ItemDraft]:
    """The first of a name keeps it, as heroes ask by that. One that differs gets a mark."""
    kept: dict[tuple[str, str], ItemDraft] = {}
    repeats: Counter[tuple[str, str]] = Counter()
    for draft in drafts:
        kind, name, gives, adds, source = draft.item
        first = kept.setdefault(key := (kind, fold_name(name)), draft)
        if first.problem and not draft.problem:
            kept[key] = draft
        elif not draft.problem and (first.item.gives, first.item.adds) != (gives, adds):
            repeats[key] += 1
            is_own = source and source != first.item.source and repeats[key] == 1
            other = draft.renamed(_marked(name, source if is_own else str(repeats[key] + 1)))
            kept.setdefault((kind, fold_name(other.name)), other)
    return list(kept.values())


def _told_apart(drafts: Sequence[Draft]) -> list[Draft]:
    """Those who share a name, but not a source, have the source after it."""
    sources: dict[str, set[str]] = {}
    for draft in drafts:
        sources.setdefault(fold_name(draft.name), set()).add(draft.source)
    shortened = Counter((name, _short(each)) for name in sources for each in sources[name])

    def with_source(draft: Draft) -> Draft:
        key, short = fold_name(draft.name), _short(draft.source)
        if not draft.source or len(sources[key]) == 1:
            return draft
        source = short if shortened[key, short] == 1 else draft.source
        return draft.changed(name=_marked(draft.name, source))

    return [*map(with_source, drafts)]


def _marked(name: str, source: str) -> str:
    mark = source[-_LONGEST_SOURCE:].strip()
    return f"{name[: limits.NAME - len(mark) - 3]} ({mark})"


def _short(source: str) -> str:
    """A title that ends with its series in brackets goes by that."""
    return source[:-1].rpartition("(")[2] if source.endswith(")") else source
