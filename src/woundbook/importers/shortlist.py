"""Cutting a long preview down to what someone needs to read."""

from collections.abc import Sequence

from woundbook.importers.arrival import Preview


def shortlist(previews: Sequence[Preview], most: int) -> list[tuple[int, Preview]]:
    """The first `most`, and then only those with something new amiss. Each has its index."""
    told: set[str] = set()
    kept = []
    for index, preview in enumerate(previews):
        draft = preview.draft
        if index < most or draft.missing or not told.issuperset(draft.not_applied):
            told.update(draft.not_applied)
            kept.append((index, preview))
    return kept
