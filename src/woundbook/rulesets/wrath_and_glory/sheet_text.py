"""Reading those fields of a sheet that people type in their own ways."""

import re
from typing import Any

from woundbook.authoring import from_json


def read_keywords(value: Any) -> Any:
    """A keyword may be several words, so only punctuation separates them."""
    if isinstance(value, str) and not value.lstrip().startswith('["'):
        words = [word for word in re.split("[,;\n]", value) if word.strip() not in ("", "[]")]
        # Run together with another, one that a trait asks for would be missed without a word.
        if (
            len(words) == 1
            and {"ORK", "PSYKER"} & {*(parts := value.upper().split())}
            and parts[1:]
        ):
            raise ValueError("put a comma after each, as in ORK, PSYKER")
        return words
    return from_json(value)


def read_classes_by_tier(value: Any) -> Any:
    if not isinstance(value, str) or value.lstrip().startswith("{"):
        return from_json(value)
    items = [item.replace(":", " ").split() for item in re.split("[,;\n]", value) if item.strip()]
    if any(len(item) != 2 for item in items):
        raise ValueError("give each Tier and its class, as in 1 elite, 2 troop")
    return dict(items)


def read_max_shock(value: Any) -> Any:
    no_shock = isinstance(value, str) and value.strip().lower() in ("none", "-", "\u2013", "\u2014")
    return "none" if no_shock else value
