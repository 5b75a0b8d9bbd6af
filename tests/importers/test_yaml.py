"""The meanings of YAML 1.2, on a parser that was written for 1.1."""

import pytest

from woundbook import InvalidInput
from woundbook.scenario.yaml import parse_yaml


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[no, 1:30, 2020-01-02, 007, who?]", ["no", "1:30", "2020-01-02", "007", "who?"]),
        ("[0, -3, +4, 0x1F, 0o17, 1e3, .5, true, ~]", [0, -3, 4, 31, 15, 1000.0, 0.5, True, None]),
        ("['1', \"true\", !!str 2, !!int 3, &a 4, *a]", ["1", "true", "2", 3, 4, 4]),
        ("%YAML 1.2\n---\na:\nb: |\n  7\n...\n", {"a": None, "b": "7\n"}),
        ("- &x {a: 1, b: 1}\n- {b: 2, <<: [*x, {a: 3}]}", [{"a": 1, "b": 1}, {"a": 1, "b": 2}]),
        ("# only a comment", None),
    ],
)  # fmt: skip
def test_values_mean_what_version_1_2_says(text, value):
    assert parse_yaml(text) == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: &a [*a]", "line 1: is nested more than 20 deep"),
        ("{[1]: 2}", "a key must be text"),
        ("a: {<<: 3}", "takes a mapping"),
        ("é: 1\nb: [2,\n", "line [23], column"),
        ("a: \ud800", "is not valid YAML"),
    ],
)
def test_what_has_no_plain_meaning_is_refused(text, message):
    with pytest.raises(InvalidInput, match=message):
        parse_yaml(text)
