"""Reading a file in a format that belongs to one game. See `Ruleset.importers`."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

from woundbook.campaign.arrivals import Newcomer
from woundbook.core.errors import InvalidInput
from woundbook.core.importing.formats import Format
from woundbook.core.importing.node import Node, printable_name
from woundbook.core.registry import load_ruleset, ruleset_ids
from woundbook.core.ruleset import AnyRuleset
from woundbook.importers.draft import Draft, check_draft, wrong_game
from woundbook.scenario.documents import decode, parse_json


def read_nodes(ruleset: AnyRuleset, nodes: list[Node]) -> list[Draft] | None:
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


def read_text(ruleset: AnyRuleset, text: str) -> list[Draft] | None:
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
    return import_module(ruleset.importers).FORMATS if ruleset.importers else ()


def roster_words(ruleset: AnyRuleset) -> Mapping[str, Mapping[str, Mapping[str, Any]]]:
    """For a sheet's field: other words that a roster may have there, and the fields they give."""
    module = import_module(ruleset.importers) if ruleset.importers else None
    return getattr(module, "ROSTER_WORDS", {})


def _other_formats(ruleset: AnyRuleset) -> Iterator[Format]:
    for id in ruleset_ids():
        if id != ruleset.id:
            yield from _formats_of(load_ruleset(id))


def _read(ruleset: AnyRuleset, format: Format, nodes: list[Node]) -> list[Draft]:
    entries, skipped = format.entries(nodes)
    drafts, first_error = [], ""
    for entry in entries:
        try:
            found = format.read(entry)
            draft = Draft(
                Newcomer(found.name, found.sheet, status=found.status),
                entry.place,
                remarks=tuple(found.remarks),
                not_applied=(*dict.fromkeys(found.not_applied), *skipped),
                unread=tuple(found.unread),
                source=found.source,
                wanted=tuple(found.wanted),
                covers=frozenset(found.covers),
                pending=tuple(found.pending),
            )
            drafts.append(check_draft(ruleset, draft))
        except InvalidInput as error:
            name = (
                printable_name(entry.value.get("name") or "")
                if isinstance(entry.value, dict)
                else ""
            )
            first_error = first_error or ": ".join(filter(None, [entry.place, name, error.message]))
            problem = ": ".join(filter(None, [entry.place, error.message]))
            drafts.append(Draft.unreadable(name, entry.place, problem))
    if first_error and all(draft.problem for draft in drafts):
        raise InvalidInput(first_error)
    return drafts
