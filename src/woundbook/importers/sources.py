"""Finding the files of one import: by name, by a pattern, in a folder or in a zip."""

import glob
import io
import zlib
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.importing.limits import MOST_BYTES, MOST_BYTES_IN_ALL, check_count, check_size
from woundbook.core.importing.node import printable
from woundbook.core.words import listing
from woundbook.importers.leveldb import PACK_FILE
from woundbook.scenario.documents import read_bytes

File = tuple[str, bytes]
"""A name and the contents."""

ENDINGS = ("json", "yaml", "yml", "db", "csv", "tsv", "xlsx", "txt", "md")
"""Of the files that are read from a folder or a zip, beside those of Foundry's packs."""
_NOTHING_TO_READ = f"has no Foundry pack, and no file that ends in {listing(ENDINGS, 'or')}"
_MANIFESTS = ("module.json", "system.json", "world.json")
_OFFICE_PARTS = (b"[Content_Types].xml", b"xl/workbook.", b"mimetypeapplication/vnd.oasis")


def files_at(place: str) -> Iterator[File]:
    """Each file that a path or a pattern stands for. Raises InvalidInput."""
    with within(place):
        paths = list(islice(_paths(place), limits.CHARACTERS + 1))
        check_count(len(paths), "files", limits.CHARACTERS)
        if not paths:
            raise InvalidInput(_NOTHING_TO_READ)
    for path in sorted(paths):
        with within(path):
            data = read_bytes(path, MOST_BYTES_IN_ALL if path.endswith(".zip") else MOST_BYTES)
        yield path, data


def worth_reading(paths: Iterable[PurePath]) -> list[PurePath]:
    """Which of a folder's files to read, by their paths within it. Raises InvalidInput.

    Of a Foundry module or world, those are only its packs.
    """
    found = list(islice(filter(_may_hold_anything, paths), limits.CHARACTERS + 1))
    check_count(len(found), "files", limits.CHARACTERS)
    modules = {path.parent for path in found if path.name in _MANIFESTS}
    packs = {path.parent for path in found if path.name == "CURRENT"}
    return [
        path
        for path in found
        if path.parent in packs or not PACK_FILE.fullmatch(path.name)
        if modules.isdisjoint(path.parents) or {"packs", "data"} & {*path.parts}
    ]


def _may_hold_anything(path: PurePath) -> bool:
    return not any(
        part.startswith((".", "~$")) or part == "node_modules" for part in path.parts
    ) and (path.suffix[1:].lower() in ENDINGS or bool(PACK_FILE.fullmatch(path.name)))


def _paths(place: str) -> Iterator[str]:
    # Windows shells leave a pattern to the program. A real name, even with a `[`, is no pattern.
    names = glob.glob(glob.escape(place)) or glob.glob(place, recursive=True)  # noqa: PTH207
    if not names and any(sign in place for sign in "*?"):
        raise InvalidInput("matches no file")
    for name in names or [place]:
        if not names or not (folder := Path(name)).is_dir():
            yield name
            continue
        inside = worth_reading(each.relative_to(folder) for each in folder.rglob("*"))
        yield from (str(folder / each) for each in inside if (folder / each).is_file())


def unzipped(files: Iterable[File]) -> Iterator[File]:
    """The files, with each zip replaced by what it holds. Raises InvalidInput."""
    for name, data in files:
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")) and not _is_a_document(data):
            with within(name):
                members = _members(data)
            yield from ((f"{name}/{path}", contents) for path, contents in members)
        else:
            yield name, data


def _is_a_document(data: bytes) -> bool:
    """Workbooks and their kin are zips too. A zip's last bytes list its files."""
    index = data[data.rfind(b"PK\x03\x04") :]
    return any(part in index or part in data[:100] for part in _OFFICE_PARTS)


def _members(data: bytes) -> list[File]:
    from zipfile import BadZipFile, ZipFile  # noqa: PLC0415 - slow to import

    # Counted before the index is loaded, which would take memory for every file.
    check_count(data.count(b"PK\x01\x02"), "files", limits.CHARACTERS)
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            by_path = {
                PurePosixPath(each.filename.replace("\\", "/")): each
                for each in archive.infolist()
                if not each.is_dir()
            }
            wanted = {path: by_path[PurePosixPath(path)] for path in worth_reading(by_path)}
            if not wanted:
                raise InvalidInput(_NOTHING_TO_READ)
            unpacked = sum(each.file_size for each in wanted.values())
            check_size(unpacked, "when unpacked", MOST_BYTES_IN_ALL)
            return [
                (printable(path), archive.open(each).read(each.file_size + 1))
                for path, each in sorted(wanted.items())
            ]
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InvalidInput(
            "is a zip or a workbook that is damaged or has a password; save it again"
        ) from None
