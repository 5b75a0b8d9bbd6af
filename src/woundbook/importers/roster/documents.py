"""Rosters in YAML or JSON: a list of rows, names with their sheets, or a scenario's cast."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from woundbook.core import limits
from woundbook.core.errors import InvalidInput, within
from woundbook.core.importing.limits import check_count
from woundbook.core.importing.node import Node, Unreadable, line_listing, printable_name
from woundbook.core.registry import load_ruleset, ruleset_ids
from woundbook.core.ruleset import AnyRuleset
from woundbook.core.table import checked_side
from woundbook.core.words import fold, fold_name, quote, unknown
from woundbook.importers.draft import Draft, wrong_game
from woundbook.importers.roster.columns import Header, meaning_of, read_header
from woundbook.importers.roster.rows import Row, read_rows
from woundbook.importers.unsupported import CAMPAIGN

_CAST = ("characters", "roster", "party")
_SCENARIO = ("ruleset", "actions", "forecast", "options")


def read(ruleset: AnyRuleset, nodes: list[Node]) -> list[Draft]:
    document = nodes[0].value if len(nodes) == 1 and not nodes[0].place else None
    if not isinstance(document, dict):
        return read_rows(ruleset, _rows(ruleset, nodes))
    sections = {fold(str(key)): value for key, value in document.items()}
    if sections.keys() & {"journal", "entries"} and sections.keys() & {"format", "ruleset"}:
        raise InvalidInput(f"is the export of a whole campaign; {CAMPAIGN}")
    if _is_a_row(ruleset, document):
        return read_rows(ruleset, _rows(ruleset, [Node(document, "row 1")]))
    if sections.keys() & {*_CAST, *_SCENARIO}:
        return _from_sections(ruleset, sections)
    if not all(isinstance(sheet, dict) for sheet in document.values()):
        raise InvalidInput("is not a roster: it needs a list of characters, each with a name")
    return read_rows(ruleset, _rows(ruleset, _listed(document)))


def _is_a_row(ruleset: AnyRuleset, document: dict[Any, Any]) -> bool:
    parts = {meaning_of(ruleset, str(key)).part for key in document}
    return {"name", "sheet"} <= parts


def _from_sections(ruleset: AnyRuleset, sections: dict[str, Any]) -> list[Draft]:
    if game := sections.pop("ruleset", None):
        id = next((each for each in ruleset_ids() if fold(each) == fold(str(game))), None)
        if fold(str(game)) != fold(ruleset.id):
            raise wrong_game(ruleset, f"for {load_ruleset(id).title if id else quote(game)}")
    cast = next((sections.pop(key) for key in _CAST if sections.get(key)), None)
    if not cast and "actions" in sections:
        raise InvalidInput("is a scenario with actions but no characters; `woundbook run` plays it")
    drafts = read_rows(ruleset, _rows(ruleset, _listed(cast or [])))
    names = {fold_name(draft.name): draft.name for draft in drafts}
    npcs = [each.text() for each in Node(sections.pop("npcs", None), path="npcs").items()]
    for name in npcs:
        if fold_name(name) not in names:
            raise InvalidInput(f"npcs: {unknown('character', name, names.values())}")
    sides = Node(sections.pop("sides", None), path="sides").entries()
    with within("sides"):
        marks = {fold_name(name): {"side": checked_side(s.text())} for name, s in sides.items()}
    npc_names = {*map(fold_name, npcs)}
    drafts = [each.changed(**marks.get(fold_name(each.name), {})) for each in drafts]
    drafts = [d.changed(npc=True) if fold_name(d.name) in npc_names else d for d in drafts]
    rest = line_listing(
        "The file's other parts", (printable_name(key) for key in sections if sections[key])
    )
    return [draft.with_not_applied(*rest) for draft in drafts]


def _listed(cast: Any) -> list[Node]:
    check_count(len(cast) if isinstance(cast, dict | list) else 0, "characters", limits.CHARACTERS)
    if not isinstance(cast, dict):
        rows = Node(cast, path="characters").items()
        return [Node(row.value, f"row {number}") for number, row in enumerate(rows, 1)]
    nodes = []
    for number, (name, sheet) in enumerate(cast.items(), 1):
        node = Node(sheet, f"row {number} ({printable_name(name)})")
        with node.placed():
            nodes.append(node._replace(value={"name": name, **node.mapping()}))
    return nodes


def _rows(ruleset: AnyRuleset, nodes: Sequence[Node]) -> Iterator[Row]:
    headers: dict[tuple[str, ...], Header] = {}
    for node in nodes:
        if isinstance(node.value, Unreadable):
            yield Row(node.place, Header((), frozenset()), (), problem=node.value.why)
            continue
        with node.placed():
            fields = node.mapping()
            keys = tuple(map(str, fields))
            if keys not in headers:
                if "do" in keys:
                    raise InvalidInput("is an action of a scenario, not a character")
                headers[keys] = read_header(ruleset, keys, lettered=False)
            if fields and all(column.part != "name" for column in headers[keys].columns):
                raise InvalidInput("has no name")
        yield Row(node.place, headers[keys], list(fields.values()))


def write_json(roster: Mapping[str, Any]) -> bytes:
    return (json.dumps(roster, ensure_ascii=False, indent=2) + "\n").encode()


def write_yaml(roster: Mapping[str, Any]) -> bytes:
    import yaml  # noqa: PLC0415 - slow to import

    class Dumper(yaml.SafeDumper):
        """Also quotes the text that only YAML 1.2 takes for a number."""

    number = re.compile(r"[-+.0-9][-+.0-9eEo]*$")
    Dumper.add_implicit_resolver("tag:yaml.org,2002:float", number, None)
    text = yaml.dump(roster, Dumper=Dumper, allow_unicode=True, sort_keys=False, width=10_000)
    return text.encode()
