"""The attack: finding its weapon and its numbers. The rule itself is in `attacks`."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, get_args

from pydantic import Field

from woundbook.authoring import (
    TABLE,
    Action,
    Chosen,
    Count,
    Form,
    InvalidInput,
    Listed,
    Name,
    Signed,
    Table,
    Text,
    Toggle,
    Who,
    complete,
    fold_name,
    listing,
)
from woundbook.rulesets.foresight import attacks, dice, harm
from woundbook.rulesets.foresight.actions.common import (
    EASE,
    LOCATION,
    Location,
    named_in_form,
    unused_fields,
    why_helpless,
)
from woundbook.rulesets.foresight.attacks import Task
from woundbook.rulesets.foresight.dice import Roller
from woundbook.rulesets.foresight.sheet import Sheet
from woundbook.rulesets.foresight.state import REACTIONS, Play
from woundbook.rulesets.foresight.weapons import DamageType, Weapon, read_weapon

_LIMBS = tuple(
    Toggle(limb.capitalize(), "location", limb, limb[0], "A wound to a limb adds less (F5)")
    for limb in harm.LIMBS
)


def _find_weapon(text: str, sheet: Sheet) -> tuple[Weapon, str | None]:
    """The weapon that `text` names or describes, and its name if it is on the sheet.

    Raises InvalidInput if it is neither.
    """
    # A whole name comes first, as one such as "9 M" also reads as a line.
    named = fold_name(text) in map(fold_name, sheet.weapons)
    if not named:
        try:
            return read_weapon(text), None
        except ValueError as problem:
            starts = any(fold_name(name).startswith(fold_name(text)) for name in sheet.weapons)
            if text[0].isdigit() and not starts:
                raise InvalidInput(f"weapon: {problem}") from None
    if not sheet.weapons:
        raise InvalidInput("weapon: the attacker's sheet has none; give a line like 8 I, score 12")
    try:
        name = complete("weapon", text, sheet.weapons)
    except InvalidInput as unknown:
        raise InvalidInput(f"weapon: {unknown}") from None
    return read_weapon(sheet.weapons[name]), name


class Attack(Action):
    """An attack: the roll to hit, any parry or dodge, and then the hit."""

    who: Name
    by: Name = Field(description="Who attacks.")
    weapon: Text | None = Field(
        default=None,
        description="A weapon on the attacker's sheet, or a line such as `5 M/P2, score 14`.",
    )
    dc: Count | None = Field(
        default=None, title="DC", description="The Damage Class, in place of the weapon's."
    )
    type: Annotated[DamageType, Listed] | None = Field(
        default=None, description="By default, the weapon's, or else impact."
    )
    piercing: Count | None = Field(default=None, description="In place of the weapon's.")
    stun: bool | None = Field(default=None, description="Whether it stuns, whatever the weapon.")
    melee: bool | None = Field(
        default=None, description="Whether it is a melee attack, whatever the weapon."
    )
    pm: Signed | None = Field(
        default=None, title="PM", description="Added to the ease, in place of the weapon's."
    )
    score: Count | None = Field(default=None, description="To roll, in place of the weapon's.")
    ease: Signed | None = EASE
    modifier: Signed = Field(default=0, description="Added to the ease, for range or cover.")
    defence: Count | None = Field(
        default=None, description="The target's score, against any attack. 0 for no roll."
    )
    defence_modifier: Signed = Field(default=0, description="Added to the ease of the defence.")
    location: Location = LOCATION

    player = "by"
    strikes = True
    result_chances = {"hit": "hit"}
    flags = {"with": "weapon"}
    short = ("weapon",)
    common = ("weapon", "modifier")
    example = 'attack lookout --by amy --with pistol\nattack amy "8 I, score 12" --by lookout'

    @classmethod
    def read_short(cls, words: Sequence[str]) -> dict[str, str]:
        if words and words[-1].lower() in get_args(get_args(Location)[0]):
            return super().read_short(words[:-1]) | {"location": words[-1]}
        return super().read_short(words)

    def play(self, play: Play) -> None:
        who, by = play.find(self.who), play.find(self.by)
        weapon, name = self._weapon(play.table)
        task = self._task(play.table, weapon)
        play.say("F19", f"{by} attacks with {f'{name}: ' if name else ''}{weapon}")
        injury = harm.injury(play, self.location, weapon.stun, rolls_pain=True)
        read_from = by if name else None
        damage = harm.Damage(weapon.dc, weapon.piercing, injury, read_from, weapon.only_stuns)
        target = harm.target(play, dice.toughness(play, who, None), weapon.type or "impact")
        attacks.attack(play, task, damage, target, self._defence(play.table, weapon))

    def _weapon(self, table: Table) -> tuple[Weapon, str | None]:
        """The weapon with this action's own numbers in it, and its name on the sheet."""
        sheet: Sheet = table.characters[table.find(self.by)].sheet
        if self.weapon:
            weapon, name = _find_weapon(self.weapon, sheet)
        elif self.dc is not None:
            weapon, name = Weapon(self.dc), None
        else:
            choices = f"; choose {listing(sheet.weapons, 'or')}" if sheet.weapons else ""
            raise InvalidInput(f"name a weapon, or give dc and score{choices}")
        own = {field: getattr(self, field) for field in Weapon._fields}
        overrides = {field: value for field, value in own.items() if value is not None}
        return weapon._replace(**overrides), name

    def _task(self, table: Table, weapon: Weapon) -> Task:
        """F19: the attack roll."""
        if weapon.score is None:
            raise InvalidInput("the weapon has no score, so give the score to roll")
        ease = table.options.base_ease if self.ease is None else self.ease
        roller = Roller(table.find(self.by), "Score", weapon.score, ease)
        return Task(roller, (("PM", weapon.pm), ("modifier", self.modifier)))

    def _defence(self, table: Table, weapon: Weapon) -> Task | None:
        """F20: the defence roll, if there is a score for it. A sheet's serves only in melee."""
        who = table.find(self.who)
        score = self.defence
        if score is None and weapon.is_melee:
            score = table.characters[who].sheet.defence
        if not score:
            return None
        roller = Roller(who, "Defence", score, table.options.base_ease)
        return Task(roller, (("modifier", self.defence_modifier),))

    def needs_to_know(self, table: Table, side: str) -> Collection[str]:
        with suppress(InvalidInput):  # playing it says what is wrong
            if side == "who" and (defence := self._defence(table, self._weapon(table)[0])):
                most = attacks.reactions_that_matter(defence)
                return [REACTIONS.format(number + 1) for number in range(most)]
        return ()

    @classmethod
    def why_not(cls, table: Table, chosen: Chosen) -> str:
        return why_helpless(table, [chosen.by] if chosen.by else [], "F19")

    @classmethod
    def suggestions(cls, sheet: Sheet) -> Mapping[str, Sequence[str]]:
        return {"weapon": list(sheet.weapons)}

    @classmethod
    def form_for(cls, table: Table, given: Mapping[str, Any]) -> Form:
        by, who = named_in_form(table, given, "by"), named_in_form(table, given, "who")
        present: dict[str, Any] = {"ease": table.options.base_ease}
        first: tuple[str, ...] = cls.common
        weapon = Weapon(0)
        if by and (text := str(given.get("weapon") or "").strip()):
            with suppress(InvalidInput):
                weapon = _find_weapon(text, table.characters[by].sheet)[0]
                present |= weapon._asdict()
        if "dc" in present and weapon.score is None:
            first = ("weapon", "score", "modifier")
        elif "dc" not in present and by and not table.characters[by].sheet.weapons:
            first = ("weapon", "dc", "type", "melee", "score", "modifier")
        melee = weapon._replace(type=given.get("type") or weapon.type).is_melee
        if "melee" in given:
            melee = given["melee"] in (True, "yes")
        # An NPC's defence is left out, as a player may be the one at the form.
        if who and melee and not table.characters[who].npc:
            present["defence"] = table.characters[who].sheet.defence
        locates = table.options.accumulation
        return Form(
            first=(*first, "location") if locates else first,
            toggles=_LIMBS if locates else (),
            counters=("modifier",),
            omitted=unused_fields(table),
            present={field: value for field, value in present.items() if value is not None},
        )

    def caution(self, table: Table) -> str:
        who = table.find(self.who)
        themself = who == table.find(self.by)
        return table.spell(f"{who} is both the attacker and the target") if themself else ""

    def approvers(self, table: Table) -> Sequence[Who]:
        who, by = table.find(self.who), table.find(self.by)
        victims = () if table.characters[who].npc or who == by else (who,)
        return victims if self._keeps_to_the_sheets(table) else (*victims, TABLE)

    def _keeps_to_the_sheets(self, table: Table) -> bool:
        """Whether weapon, ease and defence are what the sheets say, or worse for the attacker."""
        weapon, name = self._weapon(table)
        sheet: Sheet = table.characters[table.find(self.by)].sheet
        easier = self.ease is not None and self.ease > table.options.base_ease
        weakens_defence = self.defence is not None or self.defence_modifier < 0
        is_own = name is not None and weapon == read_weapon(sheet.weapons[name])
        return is_own and not (easier or weakens_defence)

    def own_numbers(self, table: Table) -> str:
        weapon, name = self._weapon(table)
        return f"{f'{name}: ' if name else ''}{weapon}, at ease {self._task(table, weapon).ease}"

    def assumptions(self, table: Table) -> Sequence[str]:
        weapon, name = self._weapon(table)
        task, defence = self._task(table, weapon), self._defence(table, weapon)
        by, who = task.roller.who, table.find(self.who)
        against = f"defence {defence.roller.score} at ease {defence.ease}" if defence else ""
        line = (
            f"{by} attacks {who} with {f'{name} ({weapon})' if name else weapon} "
            f"at ease {task.ease}, against {against or 'no defence'}, before wounds and fatigue."
        )
        return [table.spell(line)]
