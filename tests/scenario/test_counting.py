"""A file past a limit is refused by a count of its text, before its values are built."""

import json

import pytest

from woundbook import InvalidInput
from woundbook.core import limits
from woundbook.scenario.documents import count_json_values, parse_document, parse_json


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("actions: [" + "1," * 50 + "1]", "line 1: a list or mapping is over the limit of 50"),
        ("a: &x [\n" + "{do: x, b: [1]},\n" * 60 + "]", "over the limit of 50"),
        ("a:\n" + "- do: x\n  who: [A, B]\n" * 60, "line 102: .* over the limit of 50"),
        ("a:\r\n" + "  - 1\r\n" * 60, "over the limit of 50"),
        ("a:\n" + "".join(f"  b{n}: {{}}\n" for n in range(20_001)), "over the limit of 20,000"),
        ("a: 1\nb: " + "[" * 30 + "]" * 30, "line 2: is nested more than 20 deep"),
    ],
    ids=range(6),
)
def test_yaml_is_refused_before_the_rest_is_read(text, message):
    with pytest.raises(InvalidInput, match=message):
        parse_document(text + "\n@ no YAML", most_items=50)


def test_marks_in_text_and_comments_are_not_counted():
    commas = "," * 60
    text = (
        f"---\na: [\"\\\"{commas}\", 'it''s{commas}', O'Hara, # {commas}\n b]\n"
        f"b: plain{commas}\nc:\n"
        + "- sad :[ face [\n" * 50
        + f"e: [{'1,' * 50}]\nd:\n"
        + "- [1, 2,]\n" * 50
    )
    assert [len(part) for part in parse_document(text, most_items=50).values()] == [
        4,
        65,
        50,
        50,
        50,
    ]


def test_json_is_counted_exactly_and_only_to_the_end_of_its_first_value():
    text = json.dumps({"a": [1, {}, [], '\\",[{,'], "b": "\\", "c": [[2]]})
    count_json_values(text + "\n" + text, 9)
    with pytest.raises(InvalidInput, match="more than 8 values"):
        count_json_values(text, 8)


def test_json_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(limits, "VALUES", 100)
    monkeypatch.delattr(json, "loads")
    with pytest.raises(InvalidInput, match="more than 100 values"):
        parse_json(b"[" + b"{}," * 100 + b"{}]")


def test_a_json_mapping_with_too_many_keys_is_refused_before_it_is_parsed(monkeypatch):
    text = json.dumps(dict.fromkeys(range(limits.CHARACTERS), 0))
    assert len(parse_json(text)) == limits.CHARACTERS
    monkeypatch.delattr(json, "loads")
    with pytest.raises(InvalidInput, match="a mapping is over the limit of 20,000"):
        parse_json(text.replace("}", ', "one more": 0}'))
