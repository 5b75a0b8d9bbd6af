"""What an action did, as it is kept. Its texts have mentions in place of names."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self

from woundbook.core.table import MENTION, TABLE, Who, mentions


class StoredStep(NamedTuple):
    """One step of an entry as it is stored, with mentions in place of names."""

    rule: str
    text: str
    numbers: tuple[Who, ...]
    """Those whose numbers it holds."""
    announced: bool = False
    about: Who | None = None
    """Whom it concerns, where the referee knows that: who is being changed, or taking a turn."""

    @property
    def is_news(self) -> bool:
        """Whether it is an announcement. Format 1 marks none: there, it holds no numbers."""
        return self.announced or bool(not self.numbers and mentions(self.text))


class Outcome(NamedTuple):
    """One sentence on what an action did to one character."""

    text: str
    numbers: tuple[Who, ...] = ()
    public: str = ""
    """What a seat that may not see those numbers is told instead."""


class Record(NamedTuple):
    """An entry of the log, before any seat's secrecy is applied."""

    do: str
    who: tuple[Who, ...]
    by: tuple[Who, ...]
    details: str
    steps: tuple[StoredStep, ...] = ()
    result: dict[str, Any] | None = None
    outcome: tuple[Outcome, ...] = ()
    answered_for: tuple[Who, ...] = ()
    """The players' characters whose questions the GM answered."""

    @property
    def parties(self) -> tuple[str, str]:
        """Whose logs it is in: those who see any of the first, or the numbers of any of the second.

        Both are runs of mentions. An empty first stands for everyone, and `TABLE` for the GM.
        """
        if self.steps and all(TABLE in step.numbers for step in self.steps):
            return TABLE, ""
        if self.who and not self.by and self.steps and not self._shows_without_numbers():
            held = (who for step in self.steps for who in step.numbers)
            return TABLE, "".join(dict.fromkeys((*self.who, *held)))
        return "".join(self.who), "".join(self.by)

    def _shows_without_numbers(self) -> bool:
        return any(step.is_news for step in self.steps) or any(
            each.public or not each.numbers for each in self.outcome
        )

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Raises ValueError, TypeError or LookupError if `data` has another shape."""
        steps = tuple(_read_step(*step) for step in data["steps"])
        outcome = tuple(
            Outcome(_text(text), _ids(numbers), _text(public))
            for text, numbers, public in data.get("outcome", ())
        )
        result = None if data["result"] is None else {**data["result"]}
        return cls(
            _text(data["do"]),
            _ids(data["who"]),
            _ids(data["by"]),
            _text(data["details"]),
            steps,
            result,
            outcome,
            _ids(data.get("answered_for", ())),
        )


@lru_cache(maxsize=4096)
def _id(value: object) -> Who:
    """A stored character id. Raises ValueError or TypeError if it is not one."""
    if not isinstance(value, str) or not MENTION.fullmatch(value):
        raise ValueError("not a character's id")
    return Who(value)


def _ids(values: Iterable[object]) -> tuple[Who, ...]:
    return tuple(map(_id, values))


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError("not text")
    value.encode()  # a lone surrogate raises a ValueError here, and not later in a reply
    return value


def _read_step(
    rule: object, text: object, numbers: Any, announced: object = False, about: object = None
) -> StoredStep:
    whose = None if about is None else _id(about)
    return StoredStep(_text(rule), _text(text), _ids(numbers), bool(announced), whose)
