"""Who can affect whom. Characters who do not interact are solved apart."""

from woundbook.core.table import TABLE, Table, Who
from woundbook.odds.request import Pick, Rounds

Group = frozenset[Who]


class Influence:
    """What each action reads and writes.

    An action is taken to write only its `who`, or everyone if it has none, until a kernel finds
    otherwise and it is told so with `learn`.
    """

    def __init__(self, table: Table, rounds: Rounds, chooser: Who | None) -> None:
        self._table, self._rounds = table, rounds
        self.writes: dict[str, set[Who]] = {}
        self._reads: dict[str, set[Who]] = {}
        self._apart: set[str] = set()
        for _, action, place in rounds.picks:
            who = action.named(table, "who") or list(table.characters)
            by = action.named(table, "by")
            # Answers go to whoever asks first, and a stop or an open choice reaches everyone.
            coupled = action.answers or rounds.stop_when_down or chooser in by
            if action.apart() and not coupled:
                self._apart.add(place)
            self.writes[place] = set(who)
            self._reads[place] = {TABLE, *by, *([] if place in self._apart else who)}

    def learn(self, place: str, who: Who) -> None:
        self.writes[place].add(who)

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

    def within(self, group: Group, pick: Pick) -> Pick | None:
        """An action as this group feels it, or None if it changes nobody there."""
        if group.isdisjoint(self.writes[pick.place]):
            return None
        names = pick.action.names("who")
        if pick.place not in self._apart or len(names) < 2:
            return pick
        inside = tuple(name for name in names if self._table.find(name) in group)
        return (
            pick._replace(action=pick.action.model_copy(update={"who": inside})) if inside else None
        )
