"""Which abilities count for someone now: their own, those granted, and auras (W52, W54 to W57)."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from woundbook.authoring import TABLE, Table, Who, fold_name
from woundbook.rulesets.wrath_and_glory.abilities.held import Held, held
from woundbook.rulesets.wrath_and_glory.by_identity import by_identity
from woundbook.rulesets.wrath_and_glory.modifiers import Circumstance, Modifiers
from woundbook.rulesets.wrath_and_glory.sheet import Sheet
from woundbook.rulesets.wrath_and_glory.state import Look, Play, Shared, State, is_down, is_wounded

Immunities = tuple[tuple[str, str], ...]
"""Each condition that cannot be put on someone, with what spares them."""
_OF_THE_FRENZIED = (("fear", "Frenzy"), ("pinned", "Frenzy"))
_OF_A_BATTLECRY = {"fear": ("fear",), "terror": ("fear", "terror")}


@lru_cache(maxsize=4096)
def _ready(name: str, effect: str, rank: int, tier: int) -> tuple[Held, ...]:
    """Limits are checked once for a whole ability, so its modifiers keep only what dice settle."""
    parts = held(name, effect, rank, tier)
    return tuple(_with_modifiers(p, limits=("shift",) * ("shift" in p.limits)) for p in parts)


def _with_modifiers(ability: Held, **fields: Any) -> Held:
    return ability._replace(
        to_attacks=tuple(each._replace(**fields) for each in ability.to_attacks),
        to_holder=tuple(each._replace(**fields) for each in ability.to_holder),
    )


def _held_by(sheet: Sheet, effects: Iterable[tuple[str, str | None]]) -> tuple[Held, ...]:
    rank, tier = sheet.rank, sheet.tier or 1
    return tuple([p for name, text in effects if text for p in _ready(name, text, rank, tier)])


@by_identity(2048)
def own_abilities(sheet: Sheet) -> tuple[Held, ...]:
    """Those on the sheet that have an effect, in its order."""
    return _held_by(sheet, ((name, each.effect) for name, each in sheet.abilities.items()))


def abilities_of(sheet: Sheet, state: State) -> tuple[Held, ...]:
    """Their own and those granted, if this table applies abilities."""
    if not state.stats.full_rules:
        return ()
    return own_abilities(sheet) + _held_by(sheet, _temporary(state).granted)


class TableFacts(NamedTuple):
    """What a rule may need to know of everyone at a table, from their sheets."""

    heroes: int
    has_abilities: bool
    has_first_round_limits: bool
    auras: tuple[tuple[Who, Held], ...]
    bodyguards: tuple[tuple[Who, Held], ...]


@by_identity(32)
def table_facts(characters: Mapping[Who, Any]) -> TableFacts:
    sheets: dict[Who, Sheet] = {who: each.sheet for who, each in characters.items()}
    holdings = [
        (who, ability)
        for who, sheet in sheets.items()
        if sheet.abilities
        for ability in own_abilities(sheet)
    ]
    return TableFacts(
        sum(not sheet.threat for sheet in sheets.values()),
        any(sheet.abilities for sheet in sheets.values()),
        any("first round" in each.limits for _, each in holdings),
        tuple((who, _with_modifiers(each, whose=who)) for who, each in holdings if each.aura),
        tuple((who, each) for who, each in holdings if each.bodyguard),
    )


def stands_as(table: Table, source: Who, who: Who, side: str) -> bool:
    """Whether `who` is among the other `allies`, or the `foes`, of `source`."""
    ours, theirs = table.characters[source].side, table.characters[who].side
    return source != who and "none" not in (ours, theirs) and (ours == theirs) == (side == "allies")


def others_on(table: Table, source: Who, side: str) -> list[Who]:
    return [who for who in table.characters if stands_as(table, source, who, side)]


def auras_over(table: Table, who: Who) -> list[tuple[Who, Held]]:
    """Each aura that reaches someone while its holder stands, after that holder."""
    auras = table_facts(table.characters).auras if table.options.full_rules else ()
    return [
        (source, each)
        for source, each in auras
        if each.aura
        and stands_as(table, source, who, each.aura.side)
        and each.aura.reaches(table.characters[who].sheet.has_keyword)
    ]


def aura_holders(table: Table, whom: Iterable[Who]) -> list[Who]:
    """For `also_involves`: those whose auras may reach any of these."""
    return list(dict.fromkeys(source for who in whom for source, _ in auras_over(table, who)))


class _Temporary(NamedTuple):
    granted: tuple[tuple[str, str], ...] = ()
    frenzied: bool = False
    upholds: tuple[Who, ...] = ()


_NOTHING_TEMPORARY = _Temporary()


def _temporary(state: State) -> _Temporary:
    frenzied = "frenzied" in state.conditions
    if not (state.granted or frenzied or state.upholds):
        return _NOTHING_TEMPORARY
    granted = tuple([(each.name, each.effect) for each in state.granted])
    return _Temporary(granted, frenzied, state.upholds)


def _auras_off(state: State) -> tuple[str, ...] | None:
    """None if all of them are, as their holder is down."""
    return None if is_down(state) else state.auras_off


def _is_first_round(shared: Shared) -> bool:
    return shared.first_round


class Holder(NamedTuple):
    """Someone as an action starts, with the abilities that may count for them."""

    who: Who
    sheet: Sheet
    table: Table
    look: Look
    abilities: tuple[Held, ...]
    left_to_gm: tuple[str, ...]
    """Without option `full_rules`, the names of those abilities, which then do not count."""
    frenzied: bool
    upholds: tuple[Who, ...]

    @classmethod
    def at(cls, table: Table, look: Look, who: Who, auras: bool = True) -> Self:
        sheet: Sheet = table.characters[who].sheet
        granted, frenzied, upholds = look(who, _temporary)
        if not table.options.full_rules:
            return cls(
                who, sheet, table, look, (), (*sheet.abilities, *dict(granted)), frenzied, upholds
            )
        abilities = own_abilities(sheet) + (_held_by(sheet, granted) if granted else ())
        if table_facts(table.characters).auras:
            abilities = tuple([each for each in abilities if not each.aura])
            abilities += tuple(_auras_felt(table, look, who)) if auras else ()
        return cls(who, sheet, table, look, abilities, (), frenzied, upholds)

    @classmethod
    def of(cls, play: Play, who: Who, auras: bool = True) -> Self:
        """Without `auras`, which change only attacks, harm and Fear, it looks at nobody else."""
        return cls.at(play.table, play.look, who, auras)

    def holds(
        self,
        ability: Held,
        circumstances: Collection[Circumstance],
        other: Sheet | None,
        weapon: str = "",
    ) -> bool:
        """W54: whether all its limits hold. `other` is the attack's other party, if it has one."""
        if (ability.against or ability.weapon) and not ability.fits(
            weapon, other.has_keyword if other else None
        ):
            return False
        return not ability.limits or all(
            limit in circumstances or self._is_so(limit, other) for limit in ability.limits
        )

    def _is_so(self, limit: Circumstance, other: Sheet | None) -> bool:
        if limit == "wounded":
            return self.look(self.who, is_wounded)
        if limit == "first round":
            return self.look(TABLE, _is_first_round)
        if limit == "against a mob":
            return bool(other and other.mob)
        return limit == "shift"

    def protections(
        self, circumstances: Collection[Circumstance] = (), striker: Sheet | None = None
    ) -> list[Held]:
        """W53, W54: their changes to themselves that hold against this. By default, no attack."""
        return [
            each
            for each in self.abilities
            if (each.to_holder or each.most_wounds is not None)
            and self.holds(each, circumstances, striker)
        ]

    @property
    def strength(self) -> int | None:
        """W51: the frenzied have 1 more."""
        return None if self.sheet.strength is None else self.sheet.strength + self.frenzied

    @property
    def immunities(self) -> Immunities:
        """W51, W53, W55."""
        found: Immunities = _OF_THE_FRENZIED if self.frenzied else ()
        for each in self.abilities:
            if each.immune or each.trigger:
                caused = _OF_A_BATTLECRY.get(each.trigger.kind, ()) if each.trigger else ()
                found += tuple([(name, each.name) for name in (*sorted(each.immune), *caused)])
        return found


def _auras_felt(table: Table, look: Look, who: Who) -> Iterator[Held]:
    """W57: copies of one aura count once."""
    felt: dict[str, Who] = {}
    for source, aura in auras_over(table, who):
        name = fold_name(aura.name)
        is_copy = felt.get(name, source) != source
        if not is_copy and (off := look(source, _auras_off)) is not None and name not in off:
            felt[name] = source
            # Its modifiers know whose secret they are, but a step that gives its name would not.
            yield aura._replace(name="An aura") if table.characters[source].npc else aura


def to_holder(abilities: Sequence[Held]) -> Modifiers:
    return tuple([modifier for each in abilities for modifier in each.to_holder])


def triggered(abilities: Sequence[Held], *kinds: str) -> list[Held]:
    """W55: those whose trigger is of one of these kinds."""
    return [each for each in abilities if each.trigger and each.trigger.kind in kinds]


def ignoring_wounds(abilities: Sequence[Held]) -> str:
    """W53: the name of one that spares them the penalty for being Wounded, if any does."""
    for each in abilities:
        if each.ignores_wounded:
            return each.name
    return ""
