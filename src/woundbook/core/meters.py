"""A meter as text: on a card, in a sentence, and as a change."""

from woundbook.core.view import Bar, Boxes, Ladder, Meter
from woundbook.core.words import listing


def meter_as_on_card(meter: Meter) -> str:
    """Such as `Wounds 3/8`. Empty for boxes of which none is marked."""
    if isinstance(meter, Bar):
        return f"{meter.label} {meter.figure}"
    if isinstance(meter, Ladder):
        return f"{meter.label} {meter.value} ({meter.rungs[meter.value]})"
    marked = ", ".join(meter.names[box - 1] for box in meter.marked)
    return marked and f"{meter.label}: {marked}"


def meter_in_words(meter: Meter) -> str:
    """Such as `Wounds 3 of 8`."""
    if isinstance(meter, Boxes):
        return f"{meter.label} {listing(meter.names[box - 1] for box in meter.marked) or 'clear'}"
    limit = f" of {meter.maximum}" if isinstance(meter, Bar) and not meter.open_ended else ""
    return f"{meter.label} {meter.value}{limit}"


def meter_change(old: Meter | None, new: Meter) -> str:
    """Such as `Wounds 3 of 8 (+2)`. `old` is None for a meter that has just appeared."""
    rise = new.value - (old.value if old else 0)
    amount = f" ({rise:+})" if rise else ""
    if isinstance(new, Bar):
        return f"{meter_in_words(new)}{amount}"
    if isinstance(new, Ladder):
        rung = "".join(f": {name}" for name in new.rungs[new.value : new.value + 1])
        return f"{meter_in_words(new)}{rung}{amount}"
    had = old if isinstance(old, Boxes) else new._replace(marked=())
    boxes = list(enumerate(new.names, 1))
    marked = [name for box, name in boxes if box in new.marked and box not in had.marked]
    erased = [name for box, name in boxes if box in had.marked and box not in new.marked]
    shield = f"{new.names[new.shield - 1]} shielded" if new.shield else "no longer shielded"
    parts = [
        marked and f"{listing(marked)} marked",
        erased and f"{listing(erased)} erased",
        had.shield != new.shield and shield,
    ]
    return f"{new.label} {listing(filter(None, parts)) or 'changed'}"
