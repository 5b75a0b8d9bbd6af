"""The language of effects (W53 to W57). A new phrase is one row.

The parser, its messages, the writer, the plain reading, completion and the manual all come from
this table.
"""

from typing import Literal, NamedTuple

Kind = Literal["attack", "holder", "always", "limit", "use", "reach", "power", "trigger", "joint"]
"""`attack`, `holder` and `always` are changes; the last of them takes no limits."""


class Phrase(NamedTuple):
    form: str
    """How it is written. Words in capitals, but for ED, AP and DN, are the blanks of `slots`."""
    kind: Kind
    sets: str
    """The number or circumstance of `modifiers` that it stands for, or else its part of `Held`."""
    meaning: str
    """In plain English. Each `{}` is what fills a blank."""
    rule: str
    only_for: Kind | None = None
    """A limit with this cannot go with changes of another kind."""


def _either_way(name: str, kind: Kind, sets: str, meaning: str, rule: str) -> list[Phrase]:
    return [Phrase(f"{sign}N {name}", kind, sets, meaning, rule) for sign in "+-"]


PHRASES = (
    *_either_way("dice", "attack", "pool", "{} to the dice of attacks", "W53"),
    Phrase("+N damage", "attack", "damage", "{} damage", "W53"),
    Phrase("+N ED", "attack", "ed", "{} extra damage dice", "W53"),
    Phrase("+N AP", "attack", "ap", "{} Armour Penetration", "W53"),
    *_either_way("DN", "attack", "attack_dn", "{} to the DN of attacks", "W53"),
    Phrase("+N ED a shift", "attack", "ed_a_shift", "{} extra damage dice for each shift", "W53"),
    Phrase("-N multi-attack", "attack", "multi_attack", "{} to a Multi-Attack's penalty", "W53"),
    Phrase("trait TRAIT", "attack", "traits", "attacks have {}", "W53"),
    Phrase("reroll failures", "attack", "rerolls_failures",
           "a failed attack is rerolled for nothing", "W53"),
    Phrase("reroll 1s", "attack", "reroll_ones",
           "an attack's 1s are rolled again, but not on Wrath Dice", "W57"),
    Phrase("reroll 1s on ED", "attack", "reroll_ed_ones",
           "1s on extra damage dice are rolled again", "W57"),
    Phrase("reroll N dice", "attack", "reroll_dice",
           "up to {} of an attack's failed dice are rolled again, but not Wrath Dice", "W57"),
    Phrase("denies determination", "attack", "denies_determination",
           "the target cannot roll Determination", "W57"),
    Phrase("ignores heavy", "attack", "ignores_heavy", "no penalty for a Heavy weapon", "W57"),
    Phrase("+N mortal on a critical", "attack", "critical_mortal",
           "{} Mortal Wounds on a critical hit", "W57"),
    Phrase("+ROLL mortal on a critical", "attack", "critical_rolls",
           "{} Mortal Wounds on a critical hit", "W57"),
    Phrase("+N ruin on a critical", "attack", "critical_ruin", "{} Ruin on a critical hit", "W57"),
    Phrase("+N glory on a critical", "attack", "critical_glory",
           "a critical hit is as if {} Glory were spent on it", "W57"),
    Phrase("inflict CONDITION on a critical", "attack", "critical_inflicts",
           "a critical hit gives the condition {}", "W57"),

    *_either_way("defence", "holder", "defence", "{} Defence", "W53"),
    *_either_way("resilience", "holder", "resilience", "{} Resilience", "W53"),
    Phrase("+N determination", "holder", "determination", "{} to Determination's dice", "W53"),
    Phrase("-N determination", "holder", "determination", "{} to Determination's dice", "W57"),
    Phrase("-N incoming AP", "holder", "incoming_ap", "{} to the AP of hits on them", "W57"),
    *_either_way("resolve", "holder", "resolve", "{} to the dice against Fear and Terror", "W57"),
    Phrase("+N resolve DN", "holder", "resolve_dn", "{} to the DN of Fear and Terror", "W57"),
    Phrase("at most N wounds", "holder", "most_wounds",
           "no hit annihilates them, or deals more than {} Wounds", "W53"),
    Phrase("immune IMMUNITY", "always", "immune", "immune to the condition {}", "W53"),
    Phrase("ignores wounded", "always", "ignores_wounded", "no penalty for being Wounded", "W53"),
    Phrase("reroll failed resolve", "always", "reroll_resolve",
           "a failed test against Fear or Terror is rerolled for nothing", "W57"),
    Phrase("resolve passes on a 6", "always", "resolve_on_six",
           "a 6 on a Wrath Die passes a test against Fear or Terror", "W57"),
    Phrase("shares resolve", "always", "shares_resolve",
           "the holder's Resolve counts against Fear and Terror, if it is higher", "W57"),

    Phrase("melee", "limit", "melee", "in melee", "W54"),
    Phrase("ranged", "limit", "ranged", "for ranged attacks", "W54"),
    Phrase("against mobs", "limit", "against a mob", "against a mob", "W54"),
    Phrase("against KEYWORD", "limit", "against", "against anyone with the keyword {}", "W54"),
    Phrase("with WEAPON", "limit", "weapon", "with the weapon {}", "W54", "attack"),
    Phrase("when OPTION", "limit", "option", "with the option {}", "W54", "attack"),
    Phrase("while wounded", "limit", "wounded", "while they are Wounded", "W54"),
    Phrase("while engaged", "limit", "in melee already",
           "for a melee attack that is no charge", "W57", "attack"),
    Phrase("first round", "limit", "first round",
           "in the first round of a fight", "W57", "attack"),
    Phrase("after a shift", "limit", "shift", "if the attack has a shift", "W57", "attack"),

    Phrase("switch", "use", "switch", "only when it is chosen", "W54", "attack"),
    Phrase("costs N ruin", "use", "ruin", "for {} Ruin each time", "W54", "attack"),
    Phrase("costs N wrath", "use", "wrath", "for {} Wrath each time", "W54", "attack"),
    Phrase("costs N glory", "use", "glory", "for {} Glory each time", "W54", "attack"),
    Phrase("once a fight", "use", "once_a_fight", "when chosen, once a fight", "W57", "attack"),

    Phrase("aura allies", "reach", "allies", "for every ally, while the holder stands", "W57"),
    Phrase("aura allies KEYWORD", "reach", "allies",
           "for every ally with the keyword {}, while the holder stands", "W57"),
    Phrase("aura foes", "reach", "foes", "for every foe, while the holder stands", "W57"),
    Phrase("aura foes KEYWORD", "reach", "foes",
           "for every foe with the keyword {}, while the holder stands", "W57"),
    Phrase("bodyguard", "reach", "bodyguard",
           "once a round, may take an attack meant for an ally", "W57"),
    Phrase("bodyguard KEYWORD", "reach", "bodyguard",
           "once a round, may take an attack meant for an ally with the keyword {}", "W57"),

    Phrase("power DN N", "power", "dn",
           "for the target of a psychic test that meets DN {}, until the fight ends or the psyker"
           " falls", "W57"),
    Phrase("pool N", "power", "dice_pool", "rolled with {} dice", "W57"),

    Phrase("each turn: regain N wounds", "trigger", "regain_wounds",
           "each turn, they regain {} Wounds", "W55"),
    Phrase("each turn: regain N shock", "trigger", "regain_shock",
           "each turn, they regain {} Shock", "W55"),
    Phrase("each turn: +N ruin", "trigger", "gain_ruin", "{} Ruin in each of their turns", "W55"),
    Phrase("each turn: regain ROLL wounds", "trigger", "regain_wounds",
           "each turn, they regain {} Wounds", "W57"),
    Phrase("each turn: regain ROLL shock", "trigger", "regain_shock",
           "each turn, they regain {} Shock", "W57"),
    Phrase("each turn: +ROLL ruin", "trigger", "gain_ruin",
           "{} Ruin in each of their turns", "W57"),
    Phrase("battlecry: fear N", "trigger", "fear",
           "at their first turn, their foes test against Fear at DN {}", "W55"),
    Phrase("battlecry: terror N", "trigger", "terror",
           "at their first turn, their foes test against Terror at DN {}", "W55"),
    Phrase("battlecry: fear N for KEYWORD", "trigger", "fear",
           "at their first turn, foes test against Fear at DN {} if they are {}", "W57"),
    Phrase("battlecry: terror N for KEYWORD", "trigger", "terror",
           "at their first turn, foes test against Terror at DN {} if they are {}", "W57"),
    Phrase("on death: revive FACE+", "trigger", "revive",
           "when killed, they stay standing on a d6 of {} or more", "W55"),
    Phrase("on death: +N ruin", "trigger", "death_ruin", "{} Ruin when they are killed", "W57"),
    Phrase("on death: attack", "trigger", "death_attack", "when killed, they attack once", "W55"),
    Phrase("on death: blast LINE", "trigger", "death_blast",
           "when killed, they explode for {}", "W55"),
    Phrase("on death: roll FACE to blast LINE", "trigger", "death_blast",
           "when killed, if a d6 shows {}, they explode for {}", "W57"),

    Phrase("also", "joint", "also", "starts another part, which has its own limits", "W57"),
)  # fmt: skip

OTHER_SPELLINGS = {
    "dice": "die", "wounds": "wound", "defence": "defense", "multi-attack": "multi attack",
    "mobs": "mob",
}  # fmt: skip
