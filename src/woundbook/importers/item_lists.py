"""Lists of gear, in a spreadsheet or as rows of JSON or YAML. Their headers tell which list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from woundbook.core import limits
from woundbook.core.errors import InvalidInput
from woundbook.core.importing.formats import ItemList
from woundbook.core.importing.limits import MOST_COLUMNS, check_count
from woundbook.core.importing.node import Node, line_listing, printable_name, whole_number
from woundbook.core.ruleset import AnyRuleset
from woundbook.importers.draft import ItemDraft, check_item, wrong_game
from woundbook.importers.game_formats import item_lists, other_games
from woundbook.importers.roster import grid
from woundbook.importers.roster.cells import is_blank
from woundbook.importers.roster.columns import meaning_of, squashed
from woundbook.importers.roster.grid import HEADER_WITHIN, Lines, is_decoration, past_the_header

_WITH_A_POINT = re.compile(r"([-+\u2212]?[0-9]+)[.,]00?")
_OUTWEIGHED_BY = 3
"""A list needs more than this many columns of its own for each that only a roster has."""


def header_score(ruleset: AnyRuleset, headers: Sequence[Any]) -> int:
    """How many of these the likeliest list knows. 0 if they are a roster's, or no list's."""
    return _likeliest(ruleset, headers)[0]


def read_grid(ruleset: AnyRuleset, lines: Lines, sheet: str = "") -> list[ItemDraft] | None:
    """None unless the first header near the top is a list's. A later one starts another list."""
    top = list(islice(lines, HEADER_WITHIN))
    start = next((n for n, (_, cells) in enumerate(top) if header_score(ruleset, cells)), None)
    if start is None or any(grid.header_score(ruleset, cells) > 2 for _, cells in top[:start]):
        return None
    check_count(sum(1 for _ in lines), "items", limits.CHARACTERS)
    return list(_grid_items(ruleset, lines, sheet))


def _grid_items(ruleset: AnyRuleset, lines: Lines, sheet: str) -> Iterator[ItemDraft]:
    current, headers = None, list[Any]()
    for number, cells in lines:
        has_numbers = any(whole_number(cell) is not None for cell in cells)
        if not has_numbers and (found := _likeliest(ruleset, cells)[1]):
            current, headers = found, list(cells)
        elif current and not is_decoration(cells):
            row = Node(dict(zip(headers, cells, strict=False)), f"{sheet}row {number}")
            yield _item(ruleset, current, row, past_the_header(cells, len(headers))[1])


def read_nodes(ruleset: AnyRuleset, nodes: Sequence[Node]) -> list[ItemDraft] | None:
    """None unless these are a list's rows. Raises InvalidInput if it is another game's."""
    rows = [node.value for node in nodes if isinstance(node.value, dict)]
    headers = list(dict.fromkeys(key for row in rows for key in row))
    score, found = _likeliest(ruleset, headers)
    if score < len(headers):
        for game in other_games(ruleset):
            if header_score(game, headers) > score:
                raise wrong_game(ruleset, f"a list for {game.title}")
    return found and [_item(ruleset, found, node) for node in nodes]


def _likeliest(ruleset: AnyRuleset, headers: Sequence[Any]) -> tuple[int, ItemList | None]:
    titles = [each for each in headers[:MOST_COLUMNS] if isinstance(each, str) and each.strip()]
    best: tuple[int, ItemList | None] = 0, None
    for each in item_lists(ruleset):
        known = [title for title in titles if each.key_of(squashed(title))]
        if {"name", each.needs} <= {each.key_of(squashed(title)) for title in known}:
            parts = {title: meaning_of(ruleset, title).part for title in titles}
            a_rosters = {title for title, part in parts.items() if part != "unknown"}
            # `Name,AR` could be either, and is a roster that changes only armour.
            own = len({*known} - a_rosters) + ("name" not in parts.values())
            is_list = own > _OUTWEIGHED_BY * len(a_rosters - {*known})
            if is_list and len(known) > best[0]:
                best = len(known), each
    return best


def _item(ruleset: AnyRuleset, kind: ItemList, row: Node, problem: str = "") -> ItemDraft:
    name = ""
    try:
        fields, unknown = _fields(kind, row.mapping().items())
        with suppress(InvalidInput):
            name = Node(fields.get("name")).label("")
        if problem or not name:
            raise InvalidInput(problem or "has no name")
        found, source = kind.read(Node(fields, row.place)), Node(fields).at("source").label("")
        item = found.item._replace(source=found.item.source or source)
        draft = check_item(ruleset, found._replace(item=item), row.place)
    except InvalidInput as error:
        problem = ": ".join(filter(None, [row.place, error.message]))
        return ItemDraft.unreadable(kind.name, name, row.place, problem)
    return draft._replace(passed_over=tuple(line_listing("Unknown columns", unknown)))


def _fields(kind: ItemList, cells: Iterable[tuple[Any, Any]]) -> tuple[dict[str, Any], list[str]]:
    """A row's values by the list's own keys, and the headers of the others."""
    fields, unknown = dict[str, Any](), []
    for header, cell in cells:
        if is_blank(cell):
            continue
        if key := kind.key_of(squashed(str(header))):
            number = _WITH_A_POINT.fullmatch(str(cell).strip()) if key != "name" else None
            fields.setdefault(key, number[1] if number else cell)
        else:
            unknown.append(printable_name(header))
    return fields, unknown
