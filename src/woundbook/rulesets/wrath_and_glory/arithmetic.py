"""Sums that can be shown: each amount with the name of what it comes from."""

Terms = tuple[tuple[str, int], ...]


def terms(*named: tuple[str, int]) -> Terms:
    """Those of the named amounts that are not 0."""
    return tuple([term for term in named if term[1]])


def total(start: int, added: Terms) -> int:
    for _, amount in added:
        start += amount
    return start


def shown(added: Terms) -> str:
    """Such as ` + Strength 3 - Force 2`."""
    return "".join([f" {'-' if n < 0 else '+'} {f'{name} {abs(n)}'.strip()}" for name, n in added])


def half(number: int) -> int:
    """Rounded up, as everywhere in this game."""
    return -(-number // 2)
