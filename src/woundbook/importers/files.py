"""Reading several files as one import: those that are named, in a folder, or match a pattern."""

import glob
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path, PurePath

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.importing.limits import MOST_BYTES, MOST_BYTES_IN_ALL, check_count, check_size
from woundbook.core.importing.node import printable_name
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.words import fold_name, listing
from woundbook.importers.draft import Draft
from woundbook.importers.reading import BadRow, read_characters
from woundbook.importers.unsupported import LEVELDB
from woundbook.scenario.documents import read_bytes

ENDINGS = ("json", "yaml", "yml", "db", "csv", "tsv", "xlsx", "txt", "md")
"""Of the files that are read from a folder."""
_LONGEST_SOURCE = 40


def files_at(place: str) -> Iterator[tuple[str, bytes]]:
    """The name and bytes of each file that a path or a pattern stands for. Raises InvalidInput."""
    with within(place):
        paths = list(islice(_paths(place), limits.CHARACTERS + 1))
        check_count(len(paths), "files", limits.CHARACTERS)
        if not paths:
            raise InvalidInput(f"has no file that ends in {listing(ENDINGS, 'or')}")
    for path in sorted(paths):
        with within(path):
            data = read_bytes(path, MOST_BYTES)
        yield path, data


def is_worth_reading(path: PurePath) -> bool:
    """Whether to read this file of a folder, by its path within that folder."""
    passed_over = any(part.startswith((".", "~$")) or part == "node_modules" for part in path.parts)
    return path.suffix[1:].lower() in ENDINGS and not passed_over


def _paths(place: str) -> Iterator[str]:
    # Windows shells leave a pattern to the program. A real name, even with a `[`, is no pattern.
    names = glob.glob(glob.escape(place)) or glob.glob(place, recursive=True)  # noqa: PTH207
    if not names and any(sign in place for sign in "*?"):
        raise InvalidInput("matches no file")
    for name in names or [place]:
        if not names or not (folder := Path(name)).is_dir():
            yield name
            continue
        inside = (each for each in folder.rglob("*") if is_worth_reading(each.relative_to(folder)))
        if any(folder.glob("CURRENT")):
            raise InvalidInput(f"is {LEVELDB}")
        yield from (str(each) for each in inside if each.is_file())


def read_files(
    ruleset: AnyRuleset, files: Iterable[tuple[str, bytes]], skip_bad_rows: bool = False
) -> list[Draft]:
    """The characters in these files, given by name and bytes.

    A file that cannot be read gives a draft with a `problem`; if none can, that is InvalidInput.
    """
    drafts, size = list[Draft](), 0
    for name, data in files:
        size += len(data)
        with within("the import"):
            check_size(size, "in all", MOST_BYTES_IN_ALL)
        try:
            drafts += read_characters(ruleset, name, data, skip_bad_rows=skip_bad_rows)
        except BadRow:
            raise
        except InvalidInput as error:
            drafts.append(
                Draft.unreadable(printable_name(PurePath(name).name), name, error.message)
            )
        with within("the import"):
            check_count(len(drafts), "characters", limits.CHARACTERS)
    if drafts and all(draft.problem for draft in drafts):
        raise InvalidInput(drafts[0].problem)
    return _told_apart(drafts)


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
        source = (short if shortened[key, short] == 1 else draft.source)[-_LONGEST_SOURCE:].strip()
        return draft.changed(name=f"{draft.name[: limits.NAME - len(source) - 3]} ({source})")

    return [*map(with_source, drafts)]


def _short(source: str) -> str:
    """A title that ends with its series in brackets goes by that."""
    return source[:-1].rpartition("(")[2] if source.endswith(")") else source
