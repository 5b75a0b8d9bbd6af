"""Picking threats from the bestiary that belong together, and the mixes that they can make."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from math import log
from random import Random
from typing import NamedTuple

from woundbook.campaign.balancing import Matchup
from woundbook.campaign.bestiary import Found
from woundbook.campaign.members import Member, mob_size, with_mob_size
from woundbook.core.errors import InvalidInput
from woundbook.core.words import fold_name
from woundbook.odds.fights.request import MOST_A_SIDE
from woundbook.odds.strength import Strength, pressure, strength_of

_CANDIDATES, _MOST_LOOKED_AT = 4, 40
_LEAST_MOB, _USUAL_MOB, _MOST_MOBS = 3, 10, 6
_MOST_ALIKE = 12
_TOO_MUCH = 1.0
"""A `pressure`."""


class Threat(NamedTuple):
    member: Member
    strength: Strength
    """For a mob, at the size that `member` has."""
    size: int | None

    def strengths(self, copies: int, size: int | None) -> list[Strength]:
        share = size / self.size if size and self.size else 1
        return [Strength(self.strength.harm * share**0.5, self.strength.rounds * share)] * copies


class Cast(NamedTuple):
    leader: Threat | None
    elite: Threat | None
    troop: Threat | None


class Mix(NamedTuple):
    lines: tuple[tuple[Threat, int, int | None], ...]
    """Each threat, with its copies and its mob's size."""

    @property
    def pressure(self) -> float:
        lines = (threat.strengths(copies, size) for threat, copies, size in self.lines)
        return pressure(each for line in lines for each in line)


class Casting:
    """The threats from which one try at an encounter is built, beside the lines that are kept."""

    def __init__(self, matchup: Matchup, listed: Sequence[Found], rng: Random) -> None:
        self._matchup, self._listed, self._rng = matchup, listed, rng
        self._ruleset, self._party = matchup.campaign.ruleset, list(matchup.party().characters)
        kept = [self._weighed(each) for each in matchup.members if each.side == "enemies"]
        self._kept = tuple((each, each.member.copies, each.size) for each in kept)

    def casts(self) -> list[Cast]:
        """Those with the most kinds of threat first."""
        leaders, elites, troops = ([*each, None] for each in self._candidates)
        casts = [Cast(*each) for each in product(leaders, elites, troops)]
        casts = [each for each in casts if any(each) or self._kept]
        return sorted(casts, key=lambda cast: (cast.count(None), not cast.troop))

    def mixes(self, cast: Cast) -> list[Mix]:
        """All that a cast can make, from the least pressure to the most."""
        room = MOST_A_SIDE - sum(copies for _, copies, _ in self._kept)
        mixes = []
        for elites, troops, size in self._numbers(cast):
            lines = zip(cast, (1, elites, troops), (None, None, size), strict=True)
            new = [(each, copies, size or each.size) for each, copies, size in lines if each]
            if sum(copies for _, copies, _ in new) <= room:
                mixes.append(Mix((*self._kept, *new)))
        return sorted(mixes, key=lambda mix: mix.pressure)

    def members(self, mix: Mix) -> list[Member]:
        members = list(self._matchup.members)
        for threat, copies, size in mix.lines[len(self._kept) :]:
            member = with_mob_size(self._ruleset, threat.member, size) if size else threat.member
            members.append(member._replace(copies=copies))
        return members

    def _numbers(self, cast: Cast) -> Iterator[tuple[int, int, int | None]]:
        """How many elites, how many troops or mobs, and the mobs' size."""
        if not cast.troop:
            yield from ((n, 0, None) for n in range(1, 1 + (_MOST_ALIKE if cast.elite else 1)))
        elif not cast.troop.size:
            yield from ((1 + n // 5, n, None) for n in range(1, _MOST_ALIKE + 1))
        else:
            for mobs in range(1, _MOST_MOBS + 1):
                sizes = range(_LEAST_MOB + mobs - 1, _USUAL_MOB + 1)
                elites = sorted({max(mobs - 1, 1), mobs}) if cast.elite else [1]
                yield from product(elites, [mobs], sizes)

    @cached_property
    def _candidates(self) -> tuple[list[Threat], list[Threat], list[Threat]]:
        """For a leader, an elite and a troop. In a game without ranks, these go by strength."""
        kin, ranks = self._kin(), self._ruleset.ranks
        if not ranks:
            found = self._first(kin, 3 * _CANDIDATES, as_mob=False)
            found.sort(key=lambda each: pressure([each.strength]))
            third = len(found) // 3
            weak, strong = found[: max(third, 1)], found[len(found) - third :]
            middling = found[len(weak) : len(found) - third]
            leaders, elites, troops = (
                self._rng.sample(x, len(x)) for x in (strong, middling, weak)
            )
            return leaders, elites, troops
        roles: list[list[Found]] = [[], [], []]
        for each in kin:
            roles[{ranks[-1]: 0, ranks[0]: 2}.get(each.listing.rank or "", 1)].append(each)
        has_mobs = bool(self._ruleset.sheet.group_size_field)
        leaders, elites, troops = (
            self._first(each, _CANDIDATES, as_mob=has_mobs and each is roles[2]) for each in roles
        )
        return leaders, elites, troops

    def _kin(self) -> list[Found]:
        """The threats with most in common with a kept one, or with one picked by chance, first."""
        kept = {fold_name(member.name) for member in self._matchup.members}
        listed = self._rng.sample(self._listed, len(self._listed))
        theme = next((each for each in listed if fold_name(each.name) in kept), listed[0]).listing
        holders = Counter(word for each in listed for word in {*each.listing.keywords})

        def in_common(found: Found) -> float:
            """A rare keyword says more than one that most threats have."""
            shared = sorted({*found.listing.keywords} & {*theme.keywords})
            return sum(log(len(listed) / holders[word]) for word in shared)

        others = [each for each in listed if fold_name(each.name) not in kept]
        return sorted(others, key=in_common, reverse=True)

    def _first(self, creatures: Sequence[Found], most: int, as_mob: bool) -> list[Threat]:
        """The first that can fight, and that are not too much for the party by themselves."""
        found: list[Threat] = []
        too_strong: list[Threat] = []
        for creature in creatures[:_MOST_LOOKED_AT]:
            self._matchup.progress(0)
            with suppress(InvalidInput):
                member = Member(creature.name, creature.creature(self._ruleset).sheet)
                if as_mob:
                    member = with_mob_size(self._ruleset, member, _USUAL_MOB // 2)
                if self._ruleset.attacks(self._ruleset.sheet.parse(member.sheet)):
                    threat = self._weighed(member)
                    is_too_strong = pressure([threat.strength]) >= _TOO_MUCH
                    (too_strong if is_too_strong else found).append(threat)
            if len(found) == most or len(too_strong) == 2 * most:
                break
        return found or sorted(too_strong, key=lambda each: pressure([each.strength]))[:1]

    def _weighed(self, member: Member) -> Threat:
        table = self._matchup._replace(members=[member._replace(copies=1)]).table()
        *_, enemy = table.characters
        strength = strength_of(table, enemy, self._party)
        return Threat(member, strength, mob_size(self._ruleset, member))
