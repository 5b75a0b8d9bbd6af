"""Headings and errors, as people read them."""

from typing import Literal

import pytest

from woundbook.authoring import InvalidInput, Model
from woundbook.core.errors import within, without_places
from woundbook.core.fields import described


class Mark(Model):
    add: list[Literal["on_fire", "prone"]] = []
    note: str = ""


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"add": ["on_fire", "prone"], "note": "a_b"}, "add on fire, prone, note a_b"),
        (
            {"treated": False, "critical_table": False, "stun": True},
            "not treated, no critical table, stun",
        ),
        ({"exhaustion": {"fatigue": 6, "mana": 1}}, "exhaustion fatigue 6, mana 1"),
        ({"tracks": [[1, 2], [3]], "injuries": []}, "tracks 1, 2 / 3, injuries none"),
        ({"weapons": {"gun": "8, Blast: 3; loud"}}, "weapons gun: 8, Blast: 3; loud"),
    ],
)
def test_a_heading_is_words_and_leaves_users_text_alone(values, words):
    assert described(values, Mark) == words


def test_a_request_that_nobody_wrote_as_a_file_is_refused_without_its_places():
    with (
        pytest.raises(InvalidInput, match=r"^note: must be text"),
        without_places(),
        within("forecast"),
        within("repeat: action 1"),
    ):
        Mark.parse({"note": []})
