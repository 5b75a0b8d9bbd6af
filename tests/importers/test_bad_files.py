import copy
import io
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importers.lookalikes import (
    FORESIGHT,
    MANNERISM,
    WRATH,
    actor,
    built,
    effect,
    empty,
    enhancement,
    forged,
    item,
    preview,
    read,
    refusal,
    saved,
    workbook,
)
from tests.importers.test_stat_blocks import entry
from woundbook import InvalidInput
from woundbook.core import limits
from woundbook.core.importing.limits import MOST_BYTES
from woundbook.importers.roster import xlsx

PARTY = [["Name", "Tier", "T", "Wil"], ["Vex", 1, 3, 3]]
IMPORTERS = ", ".join(
    f"woundbook.importers.{name}" for name in ("files", "previews", "roster.writing")
)


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


STRANGERS = {
    "is empty": b" \n",
    "a PDF": b"%PDF-1.7\n",
    "a picture": b"\x89PNG\r\n\x1a\n",
    "a campaign file": b"SQLite format 3\0",
    "export of a whole campaign": {"format": 1, "ruleset": "foresight", "journal": []},
    "import its whole folder": b"\1\2" + bytes.fromhex("57fb808b247547db"),
    "part of a Foundry pack": b"abcd\x20\0\1" + b"\1" + b"\0" * 7 + b"\1\0\0\0\1\x18!actors!abc",
    "OpenDocument": zipped({"content.xml": ""}),
    "a zip within a zip": zipped({"party.csv": ""}),
    "damaged workbook": saved(workbook(Party=PARTY))[:-30],
    "actions but no characters": "ruleset: wrath-and-glory\nactions: [{do: respite}]",
    "an action of a scenario": "- {do: hit, who: Vex, damage: 9}",
    "is not text": b"\0\1\2\3",
    "one is Name": "Tier,T,Wil\n1,3,3",
    "if it is a table": "skill: a,skill: b\n1,2",
    "line 2, column 1: is not valid JSON": '{"name": "Vex",\n',
    "nested more than": "[" * 5000 + "]" * 5000,
}


@pytest.mark.parametrize("words", STRANGERS)
def test_a_file_of_the_wrong_kind_is_named_as_such(words):
    message = refusal(STRANGERS[words])
    assert message.startswith("file: ")
    assert words in message


def test_a_file_past_the_limit_is_refused_packed_or_unpacked():
    assert refusal(b" " * (MOST_BYTES + 1)) == "file: is over the limit of 20 MB"
    padded = unzipped(saved(workbook(Party=PARTY))) | {"padding": b" " * MOST_BYTES}
    assert refusal(zipped(padded)) == "file: is over the limit of 20 MB when unpacked"


def test_one_long_text_in_many_cells_counts_each_time():
    assert "when unpacked" in refusal(xlsx.write([*PARTY, *[["x" * 30_000] * 100] * 10]))


@pytest.mark.parametrize("corner", ["XFD1048576", "Z1048576", "XFD3"])
def test_a_sheet_with_absurd_dimensions_is_refused(corner):
    book = workbook(Party=PARTY)
    book["Party"][corner] = 1
    assert "is over the limit of" in refusal(saved(book))


def test_formatting_in_a_far_corner_does_no_harm():
    book = workbook(Party=PARTY)
    book["Party"]["XFD1048576"].number_format = "0.0"
    assert [draft.name for draft in read(saved(book))] == ["Vex"]


def test_too_many_characters_are_refused_before_any_is_checked():
    assert "limit of 20,000" in refusal("name\n" + "x\n" * (limits.CHARACTERS + 99), MANNERISM)


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        ("{}\n" * (limits.CHARACTERS + 1), "20,000 characters"),
        ({f"v{number}": {} for number in range(limits.CHARACTERS + 1)}, "20,000"),
        ('{"a": [%s1]}\n' % ("[]," * 600_000) * 2, "2,000,000 values"),
        ("Name,T\n" + "x" * (limits.FILE_BYTES + 1), "2,000,000 letters"),
        ("eyJ " * 600_000, "2 MB for export strings"),
        ("Resilience\n" + "EEL\nKEYWORDS: BEAST\n" * (limits.CHARACTERS + 1), "20,000 characters"),
    ],
    ids=["lines", "names", "values", "row", "strings", "blocks"],
)
def test_each_format_has_its_limit(content, limit):
    assert f"over the limit of {limit}" in refusal(content)


def test_no_games_importers_are_loaded_until_a_file_is():
    code = (
        f"import sys, {IMPORTERS}; from woundbook.core.registry import *;"
        "[load_ruleset(id) for id in ruleset_ids()];"
        "print([name for name in sys.modules if 'rulesets' in name and 'importing' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_importing_the_package_loads_no_slow_library():
    slow = "{'chardet', 'python_calamine', 'xlsxwriter', 'yaml', 'numpy'}"
    code = f"import sys, {IMPORTERS}; print({slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


_BOON = effect("Boon", "system.combat.wounds.bonus", "1", origin="Item.idSuit")
_GEAR = [
    item("armour", "Suit", rating=2, equipped=True, traits=[{"name": "powered", "rating": 1}]),
    item("weapon", "Axe", effects=[_BOON], damage={"base": 3, "ed": {"base": 1}}, ap={"base": 0}),
]
DOCUMENTS = [
    (WRATH, [entry(), entry()]),
    (WRATH, actor("agent", items=_GEAR, effects=[_BOON], combat__wounds__value=1)),
    (WRATH, actor(items=_GEAR, mob={"value": 3})),
    (WRATH, forged(enhancements=[enhancement("traits", "maxShock", 1)])),
    (WRATH, [{"name": "Vex", "tier": 1, "t": 3, "wp": 3, "weapons": {"a": "5"}, "npc": True}]),
    (FORESIGHT, built(wound=2)),
    (MANNERISM, {"characters": {"Ila": {"skills": {"a": 1}, "spell: b": 1}}, "npcs": ["Ila"]}),
]
JUNK = [
    None, True, -1, 0, 999, 10**30, 1.5, float("inf"), "", "x", "\x1b[2J", "\ud800", [], [None],
    [[1]], {}, {"value": []},
]  # fmt: skip


def paths_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from paths_in(value[key], (*path, key))


def spoilt(document, path, junk):
    top = {"": copy.deepcopy(document)}
    holder, steps = top, ("", *path)
    for key in steps[:-1]:
        holder = holder[key]
    holder[steps[-1]] = junk
    return top[""]


def lines_from(content, game):
    """All that a user would be shown. Only reading may refuse: what it passes must be admitted."""
    try:
        drafts = read(content, game)
    except InvalidInput as error:
        return [str(error)]
    return [
        line
        for each in preview(empty(game), drafts, False)
        for line in (
            each.name,
            *each.numbers,
            *each.lists,
            each.draft.problem,
            *each.draft.remarks,
            *each.draft.not_applied,
            *each.draft.unread,
        )
    ]


@settings(max_examples=300, deadline=None)
@given(st.data())
def test_json_of_any_shape_is_read_or_refused_in_printable_words(data):
    game, document = data.draw(st.sampled_from(DOCUMENTS))
    path = data.draw(st.sampled_from(list(paths_in(document))[1:]))
    lines = lines_from(spoilt(document, path, data.draw(st.sampled_from(JUNK))), game)
    assert all(line.isprintable() for line in lines)
