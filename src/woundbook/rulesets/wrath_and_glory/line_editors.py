"""What a form says of a weapon's line, or an ability's effect, while it is typed."""

from collections.abc import Mapping, Sequence

from woundbook.authoring import LineEditor
from woundbook.rulesets.wrath_and_glory.abilities.completion import Suggestion, complete_effect
from woundbook.rulesets.wrath_and_glory.abilities.effect import read_effect
from woundbook.rulesets.wrath_and_glory.sheet_weapons import Weapon
from woundbook.rulesets.wrath_and_glory.weapons import read_line


def _weapon_in_words(text: str) -> str:
    weapon = Weapon.parse(text)
    line, reading = read_line(weapon.line), weapon.reading
    parts = [
        "Psychic" if reading.traits.psychic else "Melee" if weapon.is_melee else "Ranged",
        line.damage is not None and f"damage {'Strength + ' * weapon.adds_strength}{line.damage}",
        line.ed.most and f"{line.ed} ED",
        line.mortal and line.mortal.most and f"{line.mortal} Mortal",
        line.shock and line.shock.most and f"{line.shock} Shock",
        line.ap and f"AP -{line.ap}",
        reading.ranges and f"range {'-'.join(map(str, reading.ranges))} m",
        reading.salvo is not None and f"Salvo {reading.salvo}",
        *reading.traits._replace(psychic=0).names(),
        reading.dn is not None and f"DN {reading.dn}",
        reading.uses is not None and f"uses {reading.uses}",
        weapon.pool and f"pool {weapon.pool}",
        reading.optional and "used only when chosen",
    ]
    left = f" Left to the GM: {reading.left_to_gm}" if reading.left_to_gm else ""
    return f"{', '.join(part for part in parts if isinstance(part, str))}.{left}"


def _completed(typed: str, listed: Mapping[str, Sequence[str]]) -> Sequence[Suggestion]:
    return complete_effect(typed, listed.get("weapons", ()), listed.get("keywords", ()))


WEAPON = LineEditor("10 +1ED / AP -1 / Salvo 2, pool 7", _weapon_in_words)
EFFECT = LineEditor(
    "+2 damage, melee", lambda text: read_effect(text).in_words(), _completed, part="effect"
)
