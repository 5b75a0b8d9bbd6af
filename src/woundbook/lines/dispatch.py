"""The one way in for typed lines: from the terminal, its prompt, and the web's quick entry."""

import re
from collections.abc import Sequence

from woundbook.campaign.seat import Rolling, Seat
from woundbook.core.errors import Forbidden, InvalidInput
from woundbook.core.words import fold, hyphenated, quote, unknown
from woundbook.lines.actions import action_named
from woundbook.lines.command import ALL_COMMANDS, COMMANDS, FILE_COMMANDS, command_named
from woundbook.lines.flags import command_words
from woundbook.lines.front_end import FrontEnd, QuickEntry, UnconfirmedError
from woundbook.lines.playing import play_words
from woundbook.lines.replies import Confirm, OddsAsked, Reply, UsesFiles

_STARTS_A_CAMPAIGN = {"ruleset", "game", "source", "from"}


def run_line(seat: Seat, line: str, *, confirmed: bool = False, roll: Rolling = "none") -> Reply:
    """Run a line from the quick entry, as far as this seat may. Raises a WoundbookError.

    `confirmed` says that the person has agreed to this line's `Confirm`. `roll` is as for
    `Seat.begin`.
    """
    try:
        return dispatch(QuickEntry(seat, confirmed, roll), command_words(line))
    except UnconfirmedError as question:
        return Confirm(str(question))


def dispatch(front: FrontEnd, words: Sequence[str]) -> Reply:
    """Run the command or action that these words name."""
    for word in words:
        # How Python hands over bytes that are not text.
        if re.search("[\ud800-\udfff]", word):
            raise InvalidInput(f"{quote(word)} is not valid UTF-8 text")
    if not words or {"-h", "--help"} & {*words}:
        words = ["help", *_asked_about(front, words)]
    name, rest = fold(words[0]), words[1:]
    if _is_action(front, words):
        return play_words(front, words)
    if name in FILE_COMMANDS:
        return UsesFiles(name, rest)
    if name == "odds":
        return _odds(front, rest)
    if name not in COMMANDS:
        actions = [do for ruleset in front.rulesets() for do in ruleset.action_types]
        raise InvalidInput(unknown("command", words[0], map(hyphenated, (*ALL_COMMANDS, *actions))))
    command = command_named(name)
    if command.gm_only and not front.is_gm():
        raise Forbidden(f"only the GM may use `{name}`")
    return command.run(front, rest)


def _asked_about(front: FrontEnd, words: Sequence[str]) -> list[str]:
    if not words or words[0].startswith("-"):
        return []
    found = _is_action(front, words) and _action(front, words)
    return [found or words[0]]


def _is_action(front: FrontEnd, words: Sequence[str]) -> bool:
    """A command's name wins over an action's, but for one such as `new session`."""
    name = fold(words[0])
    if name == "new":
        flags = {fold(word.partition("=")[0]) for word in words if word.startswith("--")}
        if len(words) == 1 or flags & _STARTS_A_CAMPAIGN or not front.has_campaign():
            return False
        return _action(front, words) not in ("", name)
    return name not in ALL_COMMANDS and bool(_action(front, words))


def _action(front: FrontEnd, words: Sequence[str]) -> str:
    found = (action_named(ruleset, words) for ruleset in front.rulesets())
    return next((each[0].do for each in found if each), "")


def _odds(front: FrontEnd, words: Sequence[str]) -> Reply:
    if front.own_command("odds"):
        return UsesFiles("odds", words)
    from woundbook.lines.odds import OddsLine  # noqa: PLC0415 - no other command needs it

    if words:
        # Read now, so that a mistyped line stays in its box.
        OddsLine.read(words).request(front.seat.sight().named)
    return OddsAsked(words)
