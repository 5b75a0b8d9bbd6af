"""The sheet and the house rules."""

from typing import Annotated

from pydantic import Field

from woundbook import authoring
from woundbook.authoring import Name, Numeric, Pairs, limits

TOP_RATING = 4
MOST_TRACKS = 20

Ratings = Annotated[
    dict[Name, Annotated[int, Field(ge=0, le=TOP_RATING), Numeric]],
    Field(max_length=limits.ITEMS),
    Pairs,
]
TrackNumber = Annotated[int, Field(ge=1, le=MOST_TRACKS), Numeric]


class Options(authoring.Options):
    tracks: TrackNumber = Field(default=5, description="How many tracks a character has (M1).")


class Sheet(authoring.Sheet):
    manners: Ratings = Field(default={}, description="Such as `force 2, speed 1`.")
    skills: Ratings = Field(default={}, description="Such as `craft 1, social 2`.")
    spells: Ratings = Field(default={}, description="Such as `illusion 3`.")

    headers = {"manner": "manners", "skill": "skills", "spell": "spells"}
