"""Naming and finding campaign files, the same way in every front end."""

import re
from pathlib import Path

from woundbook.campaign.file import SUFFIX
from woundbook.core.errors import InvalidInput
from woundbook.core.words import quote

_MOST_BYTES = 200
_NOT_IN_A_FILE_NAME = r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f]'
_WINDOWS_DEVICE = r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))"


def file_name_for(name: str) -> str:
    """A file name that any system accepts: `Gilead: Vol. 2` is `Gilead - Vol. 2.woundbook`.

    It is never a path. Raises InvalidInput if the name is too long, or has nothing to keep.
    """
    stem = re.sub(r"\s*:\s+", " - ", name.strip().removesuffix(SUFFIX))
    stem = " ".join(re.sub(_NOT_IN_A_FILE_NAME, " ", stem).split()).strip(". ")
    if not stem:
        raise InvalidInput(f"name: {quote(name)} needs a letter or a digit")
    if len(stem.encode(errors="replace")) > _MOST_BYTES:
        raise InvalidInput("name: is too long for a file")
    return re.sub(_WINDOWS_DEVICE, r"\1 campaign", stem) + SUFFIX


def campaigns_in(folder: Path) -> list[Path]:
    """Its campaign files, without the `._NAME` companions that macOS leaves on other disks."""
    found = folder.glob(f"*{SUFFIX}")
    return sorted(path for path in found if not (path.name.startswith("._") or path.is_dir()))
