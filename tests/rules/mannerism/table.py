"""The table that the Mannerism tests share."""

from tests.helpers import Scene, do

ILA = {
    "manners": {"force": 0, "speed": 3},
    "skills": {"craft": 0, "social": 2},
    "spells": {"illusion": 4, "ward": 1},
}
play = Scene("mannerism", Ila=ILA, Oren={"manners": {"force": 4}})


def marked(*tracks, who="Ila"):
    return do("set", who, tracks=list(tracks))


def wound(level, track=None, who="Ila"):
    return do("wound", who, {"track": track} if track else {}, level=level)


def tracks(*actions, who="Ila", **options):
    """The marked boxes afterwards, without the empty tracks at the end."""
    found = play.status(who, *actions, **options).tracks
    while found and not found[-1]:
        found.pop()
    return found
