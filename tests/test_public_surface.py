"""The public surface may gain a name, but never lose one."""

from hashlib import sha256

from tests.surface import PINNED, pinned, surface

RELEASE_1 = PINNED.with_name("public_surface_release_1.txt")
RELEASE_1_DIGEST = "5b3b60a8c85eec8142e247cfd2315e3e596a8fd02968ed79ee622d19fabab273"


def test_the_list_for_release_1_is_as_it_was_released():
    assert sha256(RELEASE_1.read_text(encoding="utf-8").encode()).hexdigest() == RELEASE_1_DIGEST


def test_no_released_or_pinned_name_is_lost():
    assert sorted((pinned(RELEASE_1) | pinned()) - surface()) == [], "LOST: programs rely on these"


def test_the_public_surface_grows_only_on_purpose():
    new = sorted(surface() - pinned())
    assert new == [], "to promise these for good, run: python -m tests.surface"
