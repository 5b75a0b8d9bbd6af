"""The first name of `caches.Cache`."""

from woundbook.odds.caches import Cache as Memo

__all__ = ["Memo"]
