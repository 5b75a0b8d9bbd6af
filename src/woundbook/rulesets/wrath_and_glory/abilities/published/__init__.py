"""Finding an ability's effect in the sentences that a book gives it.

`wording` puts a text into standard words. `change_shapes`, `limit_shapes` and `sentence_shapes` are
the tables of what is understood. `sentences` cuts a sentence into clauses by them, `parts` gives
each change its limits, and `passages` weighs the sentences around it. `abilities` and `powers`
decide what a whole text comes to.
"""

from woundbook.rulesets.wrath_and_glory.abilities.published.abilities import (
    Published,
    read_published,
)
from woundbook.rulesets.wrath_and_glory.abilities.published.powers import PublishedPower, read_power
from woundbook.rulesets.wrath_and_glory.abilities.published.texts import (
    abilities_in,
    fill_in_texts,
    is_pointer,
)

__all__ = [
    "Published", "PublishedPower", "abilities_in", "fill_in_texts", "is_pointer", "read_power",
    "read_published",
]  # fmt: skip
