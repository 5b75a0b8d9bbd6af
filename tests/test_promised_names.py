"""A program that follows the manual keeps working."""

from tests.promised_names import existing, pinned, shown


def test_no_promised_name_is_lost():
    lost = sorted(pinned() - existing())
    assert lost == [], "put them back, or give the upgrade step in CHANGELOG.md and pin again"


def test_each_name_in_the_manual_is_promised():
    assert sorted(shown() - pinned()) == [], "to pin them, run: python -m tests.promised_names"
