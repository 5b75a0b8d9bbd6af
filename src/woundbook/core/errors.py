"""The errors that callers see. When one is raised, nothing has changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class WoundbookError(Exception):
    """The base of every error that Woundbook raises on purpose."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message
        self.places = ""
        """The start of `message` that `within` put there, such as `forecast: repeat: `."""

    def __str__(self) -> str:
        return self.message

    def locate(self, place: str) -> None:
        """Put `place` in front of the message."""
        self.message, self.places = f"{place}: {self.message}", f"{place}: {self.places}"


class InvalidInput(WoundbookError):
    """The input is wrong. The message names the place and the field."""


class MissingField(InvalidInput):
    """A field that has no default was left out."""


class Refused(WoundbookError):
    """The rules do not allow the action. `rule` is the id of the one that forbids it."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(f"{message} ({rule})")
        self.rule = rule


class Forbidden(WoundbookError):
    """This seat may not do that."""


class Conflict(WoundbookError):
    """The campaign has moved on: there is nothing to undo, or the question has been answered."""


class StorageError(WoundbookError):
    """The campaign file cannot be read or written."""


@contextmanager
def within(place: str | Callable[[], str]) -> Iterator[None]:
    """`locate` any error raised inside. A function is asked for the place only if there is one."""
    try:
        yield
    except WoundbookError as error:
        error.locate(place if isinstance(place, str) else place())
        raise


@contextmanager
def without_places() -> Iterator[None]:
    """Take the places that `within` names out of any error raised inside.

    For a request made from a form or a typed line, whose author never saw its structure.
    """
    try:
        yield
    except WoundbookError as error:
        error.message, error.places = error.message.removeprefix(error.places), ""
        raise
