"""Who can affect whom. Characters who do not interact are solved apart."""

from woundbook.core.ruleset import Plan
from woundbook.core.table import TABLE, Table, Who
from woundbook.odds.request import Pick, Rounds

Group = frozenset[Who]


class UndeclaredDependency(Exception):
    """An action reads or changes someone whom it does not name, so the groups must be redrawn."""

    def __init__(self, place: str, who: Who, changed: bool) -> None:
        super().__init__(place)
        self.place, self.who, self.changed = place, who, changed


class StateHoldsAnId(Exception):
    """A state names a character, so actions must be explored with everyone's real id."""


class Dependencies:
    """What each action reads and writes.

    An action is taken to write only its `who`, or everyone if it has none, and to read only those,
    its `by` and the table, until exploring it shows otherwise: see `learn`.
    """

    def __init__(
        self, table: Table, rounds: Rounds, chooser: Who | None, real_ids: bool = False
    ) -> None:
        """Without `real_ids`, like actions share their stages, but no state may hold an id."""
        self.real_ids = real_ids
        self._table, self._rounds, self._optimises = table, rounds, chooser is not None
        self._picks = rounds.picks
        self.writes: dict[str, set[Who]] = {}
        self._reads: dict[str, set[Who]] = {}
        self._independent: set[str] = set()
        for _, action, place in self._picks:
            who = action.named(table, "who") or list(table.characters)
            by = action.named(table, "by")
            # Answers go to whoever asks first, and a stop or an open choice reaches everyone.
            coupled = action.answers or rounds.stop_when_down or chooser in by
            if action.targets_independent() and not (
                coupled or real_ids or action.also_involves(table)
            ):
                self._independent.add(place)
            self.writes[place] = set(who)
            self._reads[place] = {TABLE, *by, *([] if place in self._independent else who)}

    def learn(self, dependency: UndeclaredDependency) -> None:
        self._reads[dependency.place].add(dependency.who)
        if dependency.changed:
            self.writes[dependency.place].add(dependency.who)

    def plan_for(self, who: Who) -> Plan:
        """The plan for lumping a character's states, from the actions that read or change them."""
        actions = [
            action
            for _, action, place in self._picks
            if who in self._reads[place] or who in self.writes[place]
        ]
        return Plan.of(self._table, who, actions, self._optimises)

    def group_of(self, who: Who) -> Group:
        """A character, and everyone on whom their fate depends."""
        links = [(self.writes[place], reads) for place, reads in self._reads.items()]
        if self._rounds.stop_when_down:
            # Groups must then be wholly independent, not merely solvable one at a time.
            changing = set().union(*self.writes.values())
            steps = [set().union(*(self._reads[p.place] for p in s)) for s in self._rounds.steps]
            links = [(reads & changing, reads) for reads in steps]
        group, size = {TABLE, who}, 0
        while size < len(group):
            size = len(group)
            for trigger, reads in links:
                if not group.isdisjoint(trigger):
                    group |= reads
        return frozenset(group)

    def within(self, group: Group, pick: Pick) -> tuple[Table, Pick] | None:
        """The table and the action cut down to this group, or None if it changes nobody there."""
        table, names = self._table, pick.action.names("who")
        if group.isdisjoint(self.writes[pick.place]):
            return None
        if pick.place not in self._independent or len(names) == 1:
            return table, pick
        if names:
            if not (inside := tuple(name for name in names if table.find(name) in group)):
                return None
            pick = pick._replace(action=pick.action.model_copy(update={"who": inside}))
        return table.focused_on(group), pick
