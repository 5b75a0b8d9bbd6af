"""Reading a file in a format that belongs to one game. See `Ruleset.importers`."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

from woundbook.campaign.arrivals import Newcomer
from woundbook.core.errors import InvalidInput
from woundbook.core.importing.formats import Format, Imported, ItemList
from woundbook.core.importing.node import Node, printable_name
from woundbook.core.registry import load_ruleset, ruleset_ids
from woundbook.core.ruleset import AnyRuleset
from woundbook.importers.draft import (
    AnyDraft,
    Draft,
    ItemDraft,
    check_draft,
    check_item,
    wrong_game,
)
from woundbook.scenario.documents import decode, parse_json


def read_nodes(ruleset: AnyRuleset, nodes: list[Node]) -> list[AnyDraft] | None:
    """None if no game claims these documents. Raises InvalidInput if another game does."""
    documents = [node.value for node in nodes if isinstance(node.value, dict)]
    for format in _formats_of(ruleset):
        if any(map(format.claims, documents)):
            return _read(ruleset, format, nodes)
    for format in _other_formats(ruleset):
        if any(map(format.claims, documents)):
            format.entries(nodes)  # which may know better what the file is
            raise wrong_game(ruleset, format.title)
    return None


def read_text(ruleset: AnyRuleset, text: str) -> list[AnyDraft] | None:
    """None if the text is in none of this game's formats."""
    for format in _formats_of(ruleset):
        if nodes := format.from_text(text, _read_json):
            return _read(ruleset, format, nodes)
    return None


def refuse_other_games(ruleset: AnyRuleset, text: str) -> None:
    """Raises InvalidInput if the text is in a format of another game."""
    for format in _other_formats(ruleset):
        if format.from_text(text, _read_json):
            raise wrong_game(ruleset, format.title)


def _read_json(data: bytes) -> Any:
    try:
        return parse_json(decode(data))
    except (ValueError, InvalidInput):
        return None


def _formats_of(ruleset: AnyRuleset) -> Sequence[Format]:
    return getattr(_module(ruleset), "FORMATS", ())


def item_lists(ruleset: AnyRuleset) -> Sequence[ItemList]:
    return getattr(_module(ruleset), "LISTS", ())


def roster_words(ruleset: AnyRuleset) -> Mapping[str, Mapping[str, Mapping[str, Any]]]:
    """For a sheet's field: other words that a roster may have there, and the fields they give."""
    return getattr(_module(ruleset), "ROSTER_WORDS", {})


def _module(ruleset: AnyRuleset) -> object:
    return import_module(ruleset.importers) if ruleset.importers else None


def other_games(ruleset: AnyRuleset) -> Iterator[AnyRuleset]:
    return (load_ruleset(id) for id in ruleset_ids() if id != ruleset.id)


def _other_formats(ruleset: AnyRuleset) -> Iterator[Format]:
    return (format for game in other_games(ruleset) for format in _formats_of(game))


def _read(ruleset: AnyRuleset, format: Format, nodes: list[Node]) -> list[AnyDraft]:
    entries, skipped = format.entries(nodes)
    drafts, first_error = list[AnyDraft](), ""
    for entry in entries:
        try:
            found = format.read(entry)
            if isinstance(found, Imported):
                drafts.append(_character(ruleset, found, entry.place).with_not_applied(*skipped))
            else:
                item = check_item(ruleset, found, entry.place)
                drafts.append(item._replace(passed_over=tuple(skipped)))
        except InvalidInput as error:
            document = entry.value if isinstance(entry.value, dict) else {}
            name = printable_name(document.get("name") or "")
            first_error = first_error or ": ".join(filter(None, [entry.place, name, error.message]))
            problem = ": ".join(filter(None, [entry.place, error.message]))
            if kind := format.list_of(entry):
                drafts.append(ItemDraft.unreadable(kind, name, entry.place, problem))
            else:
                drafts.append(Draft.unreadable(name, entry.place, problem))
    if first_error and all(draft.problem for draft in drafts):
        raise InvalidInput(first_error)
    return drafts


def _character(ruleset: AnyRuleset, found: Imported, place: str) -> Draft:
    draft = Draft(
        Newcomer(
            found.name, found.sheet, status=found.status, gear=found.gear, source=found.source
        ),
        place,
        remarks=tuple(found.remarks),
        not_applied=tuple(dict.fromkeys(found.not_applied)),
        unread=tuple(found.unread),
        wanted=tuple(found.wanted),
        covers=frozenset(found.covers),
        pending=tuple(found.pending),
    )
    return check_draft(ruleset, draft)
