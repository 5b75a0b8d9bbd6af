"""Dice that declare what their faces mean. Rolling, checking and the odds all follow from that."""

import re
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import floor
from random import Random
from typing import Any, Generic, TypeVar

from woundbook.core.errors import InvalidInput
from woundbook.core.words import count, quote

T = TypeVar("T")
Chances = tuple[tuple[T, float], ...]


class Dice(ABC, Generic[T]):
    count: int

    @property
    @abstractmethod
    def sides(self) -> int: ...

    @abstractmethod
    def read(self, faces: Sequence[int]) -> T:
        """What these faces mean."""

    @abstractmethod
    def chances(self) -> Chances[T]:
        """Every meaning, with its chance."""

    def tell(self, meaning: T) -> str:
        return str(meaning)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"

    def throw(self, rng: Random) -> list[int]:
        sides, random = self.sides, rng.random
        return [floor(random() * sides) + 1 for _ in range(self.count)]

    def typed(self, answer: str) -> T:
        """What a typed answer means. Raises InvalidInput if these dice cannot show it."""
        words = self.faces_in(answer)
        if len(words) != self.count:
            raise InvalidInput(
                f"{self} needs {count(self.count, 'face')}, with spaces between, "
                f"but {quote(answer)} has {len(words)}"
            )
        return self.read([self.face(word) for word in words])

    def faces_in(self, answer: str) -> list[str]:
        """An answer's faces, unchecked. `46` is a 4 and a 6, unless it could be a face or total."""
        words = answer.replace(",", " ").split()
        if len(words) == self.count or self.sides > 9 or not "".join(words).isdecimal():
            return words
        if len(words) == 1 and len(words[0]) < 5 and self._could_total(int(words[0])):
            return words
        return list("".join(words))

    def _could_total(self, number: int) -> bool:
        return False

    def is_total(self, answer: str) -> bool:
        """Whether the answer gives what the dice came to, in place of their faces."""
        return False

    def face(self, word: str) -> int:
        """Raises InvalidInput unless one of these dice can show it."""
        if word == "00" and self.sides == 100:
            return 100
        if re.fullmatch("[0-9]{1,4}", word) and 1 <= int(word) <= self.sides:
            return int(word)
        raise InvalidInput(f"a d{self.sides} has no face {quote(word)}")


@dataclass(frozen=True)
class Pool(Dice[T]):
    """Dice whose scores are added. With a `unit`, a player may answer with the total: `3 icons`."""

    count: int
    scores: tuple[T, ...]
    """What each face scores, from 1 up. Numbers, or anything else that adds."""
    unit: str = ""
    nothing: Any = 0

    @property
    def sides(self) -> int:
        return len(self.scores)

    def read(self, faces: Sequence[int]) -> T:
        scores: list[Any] = [self.scores[face - 1] for face in faces]
        total: T = sum(scores, self.nothing)
        return total

    def chances(self) -> Chances[T]:
        return _sums(self.count, self.scores, self.nothing)

    def tell(self, meaning: Any) -> str:
        return count(meaning, self.unit) if self.unit else str(meaning)

    def typed(self, answer: str) -> T:
        if not (total := self._total_in(answer)):
            return super().typed(answer)
        for meaning, _ in self.chances():
            if meaning == int(total[1]):
                return meaning
        raise InvalidInput(f"{self} cannot score {self.tell(int(total[1]))}")

    def is_total(self, answer: str) -> bool:
        return bool(self._total_in(answer))

    def _total_in(self, answer: str) -> re.Match[str] | None:
        pattern = rf"([0-9]{{1,4}})\s*{self.unit}s?"
        return re.fullmatch(pattern, answer.strip(), re.IGNORECASE) if self.unit else None

    def _could_total(self, number: int) -> bool:
        return any(meaning == number for meaning, _ in self.chances())


@dataclass(frozen=True)
class Lookup(Dice[T]):
    """A few dice read together by `meaning(*against, *faces)`, as on a table in a book."""

    count: int
    size: int
    meaning: Callable[..., T]
    against: tuple[Hashable, ...] = ()

    @property
    def sides(self) -> int:
        return self.size

    def read(self, faces: Sequence[int]) -> T:
        return self.meaning(*self.against, *faces)

    def chances(self) -> Chances[T]:
        return _readings(self)


@lru_cache(maxsize=256)
def d(sides: int, count: int = 1) -> Pool[int]:
    """Ordinary dice, added up."""
    return Pool(count, tuple(range(1, sides + 1)))


@lru_cache(maxsize=512)
def _sums(dice: int, scores: tuple[Any, ...], nothing: Any) -> Chances[Any]:
    if not dice:
        return ((nothing, 1.0),)
    one = [(score, faces / len(scores)) for score, faces in Counter(scores).items()]
    totals: dict[Any, float] = defaultdict(float)
    for total, chance in _sums(dice - 1, scores, nothing):
        for score, share in one:
            totals[total + score] += chance * share
    return tuple(totals.items())


@lru_cache(maxsize=512)
def _readings(dice: Lookup[Any]) -> Chances[Any]:
    throws = Counter(map(dice.read, product(range(1, dice.size + 1), repeat=dice.count)))
    return tuple((meaning, ways / dice.size**dice.count) for meaning, ways in throws.items())
