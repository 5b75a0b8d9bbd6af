"""A move with its characters numbered by role, so that like moves by like characters are one.

The roles are the table, the actor, the others whom the action involves, and then the rest.
"""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from woundbook.core.actions import NAME_FIELDS
from woundbook.core.model import fingerprint
from woundbook.core.table import TABLE, Table, Who
from woundbook.odds.policy import Policy
from woundbook.odds.sampling.one_run import Move
from woundbook.odds.sampling.tracing import Routine


class Casting(NamedTuple):
    cast: tuple[Who, ...]
    """Who has each role."""
    policy: Policy
    key: Hashable
    """Equal for two moves that play alike, role for role."""


class Roles:
    """Casts the moves of one table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._setting = table.ruleset, fingerprint((table.options, table.bystanders))
        self.kinds = {
            who: fingerprint(each._replace(name="")) for who, each in table.characters.items()
        }
        """Equal for two characters who differ only in name."""
        self._by_kind = sorted(self.kinds, key=self.kinds.__getitem__)

    def cast(self, move: Move) -> Casting:
        table, action, preferences = self._table, move.action, move.policy.preferences
        named = [action.named(table, field) for field in NAME_FIELDS]
        involved = dict.fromkeys([*named[1], *named[0], *action.also_involves(table)])
        # An action that names nobody may go through everyone, so their order must hold.
        rest = self._by_kind if involved else table.characters
        cast = tuple(dict.fromkeys([TABLE, *involved, *rest]))
        roles = {who: Who.numbered(role) for role, who in enumerate(involved, 1)}
        theirs = sorted((roles[who], name, said) for who, name, said in preferences if who in roles)
        covered = tuple(roles.values()) if len(theirs) < len(preferences) else None
        policy = Policy(None, tuple(theirs), covered)
        given = [(name, getattr(action, name)) for name in sorted(action.model_fields_set)]
        key = (
            self._setting,
            tuple([self.kinds[who] for who in cast[1:]]),
            type(action),
            fingerprint([each for each in given if each[0] not in NAME_FIELDS]),
            tuple([tuple([roles[who] for who in whom]) for whom in named]),
            policy,
            move.goes_on,
        )
        return Casting(cast, policy, key)

    def routine(self, move: Move, casting: Casting) -> Routine:
        """The move on a table that knows everyone by role, and has no states."""
        table, action = self._table, move.action
        roles = {who: Who.numbered(role) for role, who in enumerate(casting.cast)}
        by_role = replace(
            table,
            characters={roles[who]: table.characters[who] for who in casting.cast[1:]},
            index={name: roles[who] for name, who in table.index.items()},
            states={},
            fight=None,
        )
        answers = tuple(action.answers.items())
        return Routine(action.perform, (), casting.policy, answers, by_role, move.goes_on)
