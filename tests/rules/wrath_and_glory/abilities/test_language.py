import random
import re

import pytest

from woundbook.authoring import InvalidInput, Model
from woundbook.rulesets.wrath_and_glory.abilities import items
from woundbook.rulesets.wrath_and_glory.abilities.ability import Abilities, check_weapons
from woundbook.rulesets.wrath_and_glory.abilities.completion import complete_effect
from woundbook.rulesets.wrath_and_glory.abilities.effect import LONGEST_EFFECT, read_effect
from woundbook.rulesets.wrath_and_glory.abilities.held import (
    Aura,
    Bodyguard,
    Held,
    Power,
    Trigger,
    held,
)
from woundbook.rulesets.wrath_and_glory.abilities.phrases import PHRASES
from woundbook.rulesets.wrath_and_glory.abilities.slots import MULTIPLES, SLOTS
from woundbook.rulesets.wrath_and_glory.modifiers import Modifier
from woundbook.rulesets.wrath_and_glory.traits import Traits


def hold(text):
    return held("X", text, 2, 3)[0]


def modifier(number, amount, *limits):
    return Modifier("X", number, amount, "W53", limits)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("+2 damage, melee, when charge", {
            "to_attacks": (modifier("damage", 2, "melee", "charge"),), "limits": ("melee",
            "charge"),
        }),
        ("+rank dice, -tier DN, +double rank ED", {
            "to_attacks": (modifier("pool", 2), modifier("attack_dn", -3), modifier("ed", 4)),
        }),
        ("-1 defence, +2 resilience, against ork", {
            "to_holder": (modifier("defence", -1), modifier("resilience", 2)), "against": ("ORK",),
        }),
        ("+1 AP, with Long Lance, costs 1 ruin, costs 2 ruin", {
            "to_attacks": (modifier("ap", 1),), "weapon": "long lance", "switch": True,
            "costs": (("ruin", 3),),
        }),
        ("trait Rending (1), trait Rending (3), reroll failures, once a fight", {
            "traits": Traits(rending=3), "rerolls_failures": True, "switch": True,
            "once_a_fight": True,
        }),
        ("trait Inflict (Bleeding, Poisoned 4)", {
            "traits": Traits(inflict=(("bleeding", 0), ("poisoned", 4))),
        }),
        ("inflict poisoned 4 on a critical, inflict on fire on a critical", {
            "critical_inflicts": (("poisoned", 4), ("on_fire", 0)),
        }),
        ("at most 3 wounds, at most rank wounds", {"most_wounds": 2}),
        ("immune on fire, immune fear, ignores wounded", {
            "immune": {"on_fire", "fear"}, "ignores_wounded": True,
        }),
        ("each turn: regain 1 wound", {"trigger": Trigger("regain_wounds", 1)}),
        ("each turn: +tier ruin", {"trigger": Trigger("gain_ruin", 3)}),
        ("on death: revive 5+", {"trigger": Trigger("revive", 5)}),
        ("on death: blast 9 / Blast (4), Brutal", {
            "trigger": Trigger("death_blast", 0, "9 / Blast (4), Brutal"),
        }),
        ("on death: roll 1 to blast 9", {"trigger": Trigger("death_blast", 1, "9")}),
        ("+1 dice, aura allies ork", {
            "to_attacks": (modifier("pool", 1),), "aura": Aura("allies", "ORK"),
        }),
        ("bodyguard, ranged, costs 1 ruin", {
            "bodyguard": Bodyguard(), "limits": ("ranged",), "costs": (("ruin", 1),),
        }),
        ("+2 defence, power DN 5, ranged, pool 8", {"power": Power(5, 8, "+2 defence, ranged")}),
    ],
)  # fmt: skip
def test_an_effect_is_held_as_data(text, fields):
    assert hold(text) == Held("X", **fields)
    assert hold(text) in {hold(text)}


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("+2ED,MELEE", "+2 ED, melee"),
        ("\u22121 die, when All Out,", "-1 dice, when all-out"),
        ("+ 1 Defense, against [Legion]", "+1 defence, against LEGION"),
        ("On Death:Revive 6+", "on death: revive 6+"),
        ("immune on_fire", "immune on fire"),
    ],
)
def test_an_effect_is_read_as_people_type_it(typed, clean):
    assert str(read_effect(typed)) == clean


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("+2 dise", "unknown word 'dise'; did you mean dice?"),
        ("+1 ED, rnaged", "unknown word 'rnaged'; did you mean ranged?"),
        ("2 dice", "the nearest is `+N dice`"),
        ("-1 damage", "the nearest is `+N damage`"),
        ("+2 dice melee", "commas part the items"),
        ("+1 ED, against ORK melee", "is a comma missing?"),
        ("+1 ED, against ORK or", "lacks a keyword"),
        ("+1 ED, when chrage", "unknown option 'chrage'; did you mean charge?"),
        ("trait Rendng (1)", "did you mean Rending?"),
        ("trait Range 12", "unknown trait"),
        ("immune bleding", "did you mean bleeding?"),
        ("immune prone", "nobody can be immune to being prone"),
        ("inflict bleeding 2 on a critical", "bleeding has no rating"),
        ("+101 dice", "over the limit of 100"),
        ("on death: revive 7+", "a die cannot roll 7"),
        ("on death: blast loudly", "does not start with damage"),
        (" , ", "is empty"),
        ("melee", "changes nothing"),
        ("+1 dice, melee, ranged", "`melee` cannot go with `ranged`"),
        ("+1 dice, with axe, with gun", "cannot go with"),
        ("+1 defence, when charge", "`when charge` cannot go with `+1 defence`"),
        ("+1 resilience, switch", "cannot go with"),
        ("immune fear, melee", "cannot go with"),
        ("+1 dice, after a shift", "cannot go with"),
        ("battlecry: fear 3, melee", "must be the whole effect"),
        ("immune bleeding, aura allies", "cannot go with"),
        ("+1 dice, aura foes, power DN 3", "cannot go with"),
        ("bodyguard, +1 dice", "cannot go with"),
        ("-1 determination", "only for an aura"),
        ("+1 dice, pool 6", "only for a power"),
        ("+1 dice, " * 60, f"over the limit of {LONGEST_EFFECT} characters"),
    ],
)
def test_what_is_not_understood_is_named(text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        read_effect(text)


def test_an_effect_reads_as_a_sentence():
    assert read_effect("costs 1 wrath, +1 ED, +2 damage, melee").in_words() == (
        "+1 extra damage die and +2 damage, for 1 Wrath each time, in melee."
    )


def test_keywords_may_be_joined():
    def fits(keywords, *has):
        return hold(f"+1 dice, against {keywords}").fits("", has.__contains__)

    assert fits("ork or death guard", "DEATH GUARD")
    assert not fits("ork and psyker", "ORK")
    assert fits("ork and not psyker", "ORK")
    assert not fits("not ork", "ORK")
    assert not hold("+1 defence, against not ORK").fits("", None)


FILLINGS = {
    "KEYWORD": ("ORK", "death guard", "T'AU or not PSYKER"),
    "WEAPON": ("axe", "Big Gun (long)"),
    "TRAIT": ("Brutal", "Rending (2)", "Inflict (Bleeding, On Fire)"),
    "LINE": ("9", "11 +4ED / Blast (8), Brutal"),
    "FACE": ("1", "6", "rank"),
}


def some_item(rng, phrase):
    def fill(blank):
        if choices := FILLINGS.get(blank[0]) or SLOTS[blank[0]].choices:
            return rng.choice(choices)
        return blank[0].removesuffix("N") + rng.choice(("0", "1", "17", *MULTIPLES))

    return items.BLANK.sub(fill, phrase.form)


def test_an_effect_written_out_reads_back_the_same():
    rng, used = random.Random(1), set()
    for _ in range(4000):
        text = ", ".join(some_item(rng, each) for each in rng.sample(PHRASES, rng.randint(1, 3)))
        try:
            effect = read_effect(rng.choice((text, text.upper(), text.lower())))
        except ValueError:
            continue
        assert read_effect(str(effect)) == effect
        assert effect.in_words()
        assert hold(str(effect)) != Held("X"), "an effect that is read must do something"
        used |= {item.phrase for item in effect.items}
    # These need a partner that chance seldom gives them, and have tests of their own.
    assert {each.form for each in PHRASES if each not in used} <= {
        "pool N", "-N determination", "shares resolve", "also",
    }  # fmt: skip


def test_no_text_crashes_the_parser_or_completion():
    rng = random.Random(2)
    words = [
        *" ".join(each.form for each in PHRASES).split(),
        *"()[]{},:+-\\\0\n\u0130\u0663\u017f",
    ]
    words += ["9" * 400, "\u00b2", "1", "double", "ran\u212a"]
    for _ in range(1500):
        item = some_item(rng, rng.choice(PHRASES)).split()
        for _ in range(rng.randint(1, 3)):
            item.insert(rng.randint(0, len(item)), rng.choice(words))
        text = rng.choice((" ", " ", "")).join(item)
        assert isinstance(complete_effect(text), list)
        try:
            assert hold(text).name == "X"
        except ValueError as error:
            assert "invalid literal" not in str(error)


def test_the_parser_looks_at_each_character_once_for_each_phrase(monkeypatch):
    looked_at = []

    class Counted:
        def __init__(self, pattern):
            self.pattern = pattern

        def fullmatch(self, text):
            looked_at.append(len(text))
            return self.pattern.fullmatch(text)

    for _, pattern in items.patterns():
        assert pattern.pattern.count(".+") <= 1
        assert not re.search(r"(?<!\\)\)[*+{]", pattern.pattern), "no group is repeated"
    counted = [(phrase, Counted(pattern)) for phrase, pattern in items.patterns()]
    monkeypatch.setattr(items, "patterns", lambda: counted)
    for copies in (1, 10, 40):
        looked_at.clear()
        text = "+1 dice" + ", switch" * copies
        read_effect.__wrapped__(text)
        assert 0 < sum(looked_at) <= len(PHRASES) * len(text)
    looked_at.clear()
    with pytest.raises(ValueError, match="over the limit"):
        read_effect("+1 dice, " * 1_000_000)
    assert not looked_at


def labels(typed, **names):
    return [each.label for each in complete_effect(typed, **names)]


def test_completion_keeps_what_was_typed():
    [suggestion] = complete_effect("melee,+double rank dam")
    assert suggestion.text == "melee, +double rank damage"
    assert suggestion.meaning == "+double rank damage"
    assert labels("resil") == ["+1 resilience", "-1 resilience"]


def test_completion_offers_a_blank_and_then_its_choices():
    assert [each.text for each in complete_effect("+1 ED, wit")] == ["+1 ED, with "]
    assert labels("+1 ED, with ", weapons=["Axe", "Gun"]) == ["with Axe", "with Gun"]
    assert labels("+1 ED, when ch") == ["when charge"]


def test_completion_offers_nothing_that_would_be_refused():
    assert labels("+1 dice, melee, ran") == []
    assert labels("+1 defence, swi") == []
    assert not any(":" in each for each in labels("+1 dice, "))


class Holder(Model):
    abilities: Abilities = {}


def test_abilities_may_be_typed_on_one_line():
    typed = Holder.parse({"abilities": "Grudge: +1 ED, melee; Tough: each turn: regain 1 wound"})
    assert typed.given()["abilities"] == {
        "Grudge": {"effect": "+1 ED, melee"},
        "Tough": {"effect": "each turn: regain 1 wound"},
    }


def test_an_ability_may_be_named_as_a_trigger_is():
    abilities = Holder.parse({"abilities": "Battlecry: battlecry: fear 2"}).abilities
    assert abilities["Battlecry"].effect == "battlecry: fear 2"


@pytest.mark.parametrize(
    ("abilities", "message"),
    [
        ("+1 ED", "needs a name"),
        ("on death: attack", "needs a name"),
        ({"Luck": "+1 dice", "luck": "+2 dice"}, "given twice"),
        ({"Luck": {}}, "give an effect, a text, or both"),
        ({"Luck": {"text": "x" * 5001}}, "5,?000"),
        ({f"Luck {number}": "+1 dice" for number in range(101)}, "100"),
    ],
)
def test_abilities_that_make_no_sense_are_bad_input(abilities, message):
    with pytest.raises(InvalidInput, match=message):
        Holder.parse({"abilities": abilities})


def test_with_names_a_weapon_on_the_sheet():
    abilities = Holder.parse({"abilities": {"Keen": "+1 AP, with LANCE"}}).abilities
    check_weapons(abilities, ["Lance"])
    with pytest.raises(ValueError, match="did you mean lanse"):
        check_weapons(abilities, ["lanse"])
