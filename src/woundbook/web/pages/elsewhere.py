"""Typed commands whose answer, in a browser, is a page or a dialog."""

from collections.abc import Sequence
from urllib.parse import urlencode

from woundbook.campaign.seat import Seat
from woundbook.core.rulebook import typed_rule
from woundbook.core.words import fold
from woundbook.lines.flags import plain
from woundbook.lines.names import full_name
from woundbook.lines.odds import OddsLine

_ORDERS: dict[str, dict[str, str]] = {
    **{name: {"open": name} for name in ("help", "rules", "seats", "import")},
    **{name: {"open": "files"} for name in ("backup", "export", "roster")},
    **{name: {"go": name} for name in ("odds", "log")},
    "status": {},
}


def orders_for(seat: Seat, words: Sequence[str]) -> dict[str, str] | None:
    """What the page's script is to show, or None if the line is no such command."""
    command, rest = fold(words[0]), words[1:]
    if command == "odds" and rest:
        # Read now, so that a mistyped line stays in its box.
        OddsLine.read(rest).request(seat.sight().named)
        return {"open": f"forecast?{urlencode({'word': rest}, doseq=True)}"}
    if command == "log" and rest:
        who = full_name(seat.sight().named, " ".join(plain(rest)))
        return {"go": f"log?{urlencode({'who': who})}"}
    if command == "rules" and rest and not fold(seat.ruleset.id).startswith(fold(rest[-1])):
        rule = typed_rule(seat.ruleset.rules, rest[-1])
        return {"open": f"rules?{urlencode({'id': rule.id})}"}
    return _ORDERS.get(command)
