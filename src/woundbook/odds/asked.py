from woundbook.odds.checked_request import read_request

__all__ = ["read_request"]
