"""The quick entry: a typed line goes to the dispatcher, and its reply is drawn for a browser."""

from typing import Any
from urllib.parse import urlencode

from fastapi import Response

from woundbook.core.errors import InvalidInput
from woundbook.core.words import fold
from woundbook.lines import replies
from woundbook.lines.dispatch import run_line
from woundbook.lines.flags import command_words
from woundbook.web.forms import Orders, Posted, is_confirmed, message_for, text
from woundbook.web.host import GmSeat
from woundbook.web.pages.once import PageRouter
from woundbook.web.render import html, page

router = PageRouter()
_LOOKUPS = ("status", "log")
"""Commands that change nothing, so that their dialogs can run them again to stay live."""
_FILE_DIALOGS = {"import": "import", "backup": "files", "export": "files", "roster": "files"}
_FORECAST_SECONDS = 120


@router.post_once("/line")
def line(campaign: GmSeat, form: Posted) -> Orders:
    typed = text(form, "line")
    answer = run_line(campaign, typed, confirmed=is_confirmed(form), roll="table")
    return _orders(typed, answer)


@router.get("/lookup")
def lookup(campaign: GmSeat, line: str = "status") -> Response:
    if not _is_lookup(line):
        raise InvalidInput("that line looks nothing up")
    return page(
        "reply.html", names=campaign.sight().named.names(), **_drawn(line, run_line(campaign, line))
    )


def _is_lookup(line: str) -> bool:
    return any(fold(word) in _LOOKUPS for word in command_words(line)[:1])


def _orders(line: str, answer: replies.Reply) -> Orders:
    orders: Orders
    match answer:
        case replies.Confirm(question):
            orders = {"confirm": question}
        case replies.Done(message=message, offer=offer):
            orders = {"message": message, "offer": offer and offer._asdict()}
        case replies.Played(outcome):
            orders = message_for(outcome)
        case replies.Questions(waiting):
            asked = any(each.question for each in waiting)
            orders = {"focus": "question"} if asked else "No question is waiting."
        case replies.SeatTokens():
            orders = {"open": "seats"}
        case replies.OddsAsked(words):
            address = f"forecast?{urlencode({'word': words}, doseq=True)}"
            orders = {"open": address, "seconds": _FORECAST_SECONDS} if words else {"go": "odds"}
        case replies.UsesFiles(command):
            if command not in _FILE_DIALOGS:
                raise InvalidInput(answer.message)
            orders = {"open": _FILE_DIALOGS[command]}
        case replies.RuleTexts(ruleset, rules, listed):
            one = len(rules) == 1 and not listed
            orders = {"dialog": html("rules.html", ruleset=ruleset, rules=rules, one=one)}
        case _ if _is_lookup(line):
            orders = {"open": f"lookup?{urlencode({'line': line})}"}
        case _:
            orders = {"dialog": html("reply.html", **_drawn(line, answer))}
    return orders


def _drawn(line: str, answer: replies.Reply) -> dict[str, Any]:
    return {"line": line, "reply": answer, "kind": type(answer).__name__}
