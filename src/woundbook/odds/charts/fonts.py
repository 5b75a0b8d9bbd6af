"""Finding the installed fonts that have the letters of a PNG chart, such as Chinese names."""

import logging
from contextlib import suppress

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from woundbook.core.errors import InvalidInput
from woundbook.core.words import quote

_USUAL = "DejaVu Sans"
_PLACEHOLDERS = "lastresort"
"""Fonts of this name have a box for every letter."""

# It would warn, for each title, that such a font has no bold.
logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)


def families_for(text: str) -> list[str]:
    """The usual font, then others for letters that it lacks. Raises InvalidInput if none has."""
    families = [_USUAL]
    missing = _lacking(font_manager.findfont(_USUAL), set(filter(str.isalnum, text)))
    for path in sorted(font_manager.findSystemFonts()) if missing else ():
        with suppress(OSError, RuntimeError):  # a font that matplotlib cannot read or scale
            family = FT2Font(path).family_name
            is_real = _PLACEHOLDERS not in family.replace(" ", "").lower()
            if is_real and (left := _lacking(path, missing)) != missing:
                # Its own list of fonts is made once, and lacks any installed since.
                font_manager.fontManager.addfont(path)
                families.append(family)
                if not (missing := left):
                    break
    if missing:
        raise InvalidInput(
            f"no installed font has the letters {quote(''.join(sorted(missing)))}; "
            "draw the chart as .svg, or install a font such as Noto Sans for that script"
        )
    return families


def _lacking(font_path: str, letters: set[str]) -> set[str]:
    font = FT2Font(font_path)
    return {letter for letter in letters if not font.get_char_index(ord(letter))}
