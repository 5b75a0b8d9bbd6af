"""Characters and gear from outside: read as drafts, previewed, and written out again as rosters."""

from woundbook.core.importing.limits import MOST_BYTES
from woundbook.importers.draft import Draft
from woundbook.importers.files import read_files
from woundbook.importers.previews import Preview, select
from woundbook.importers.reading import read_file
from woundbook.importers.roster.writing import ROSTER_FORMATS, write_roster
from woundbook.importers.sources import files_at

__all__ = [
    "MOST_BYTES", "ROSTER_FORMATS", "Draft", "Preview", "files_at", "read_file",
    "read_files", "select", "write_roster",
]  # fmt: skip
