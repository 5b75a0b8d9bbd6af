"""Naming a file that holds no characters, so that its owner knows what to bring instead."""

import re

from woundbook.core.errors import InvalidInput

_PACK = "a Foundry pack; import its whole folder, or a zip of that"
CAMPAIGN = "to copy the characters of a campaign, write them out with `woundbook roster`"

_LEVELDB_TABLE_END = bytes.fromhex("57fb808b247547db")
_STARTS = {
    rb"SQLite format 3\0": f"a campaign file or another SQLite database; {CAMPAIGN}",
    rb"%PDF-": "a PDF; type its numbers into a roster",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|....ftyp(hei|avif)": (
        "a picture; type its numbers into a roster"
    ),
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file; save it as xlsx or CSV",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "an archive; unpack it first",
    rb"\{\\rtf": "rich text; save it as plain text",
    rb"(?i:\s*<(!doctype|html|\?xml|svg|table)\b)": "a web page or XML; save it as xlsx or CSV",
    rb"MANIFEST-\d+\s*\Z|.{9}leveldb\.": f"part of {_PACK}",
    rb".{6}[\x01\x02].{11}\0.{2,3}![a-z.]+!": f"part of {_PACK}",
}


def refuse_unsupported(data: bytes) -> None:
    """Raises InvalidInput if the file is of a well-known kind that is not read."""
    if data.endswith(_LEVELDB_TABLE_END):
        raise InvalidInput(f"is part of {_PACK}")
    for start, what in _STARTS.items():
        if re.match(start, data[:200], re.DOTALL):
            raise InvalidInput(f"is {what}")
