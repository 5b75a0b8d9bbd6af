"""The sentences here were written for these tests, in the manner of the books."""

import random
import re
from pathlib import Path

import pytest

from woundbook.rulesets.wrath_and_glory.abilities.effect import read_effect
from woundbook.rulesets.wrath_and_glory.abilities.published import (
    Published,
    PublishedPower,
    fill_in_texts,
    is_pointer,
    read_power,
    read_published,
)

MIRE_HOUND = {
    "holder": "MIRE HOUNDS",
    "weapons": ["Rusted Fangs", "Bog Harpoon"],
    "keywords": ["FEN PACK", "[CLAN]", "BEAST"],
}


def read(text, kind="", **more):
    [ability] = read_published("Knack", text, kind, **(MIRE_HOUND | more))
    return ability.effect + " (in part)" * (bool(ability.effect) and not ability.whole)


UNDERSTOOD = [
    ("", "Whenever a Mire Hound Charges, it gains +3ED.", "+3 ED, when charge"),
    ("", "The hound is all teeth. Mire Hounds add +1d to melee attacks against ORKS or PSYKERS.",
     "+1 dice, against ORK or PSYKER, melee"),
    ("", "While Wounded, this Threat\u2019s Resilience is increased by 2.",
     "+2 resilience, while wounded"),
    ("", "This Threat gets +1 Defense against ranged attacks.", "+1 defence, ranged"),
    ("", "This Threat reduces its Multi-Attack penalty by twice the game's Tier.",
     "-double tier multi-attack"),
    ("", "When attacking with its Harpoon, improve the AP by 2 if it shifts an Exalted Icon.",
     "+2 AP, after a shift, with Bog Harpoon"),
    ("", "Every Exalted Icon shifted adds +2 ED instead of +1.", "+1 ED a shift"),
    ("", "It may re-roll all failures on melee attacks and ED.",
     "reroll failures, trait Tearing, melee"),
    ("", "This Threat is immune to Fear and Bleeding.", "immune fear, immune bleeding"),
    ("", "This Threat is immune to Poisoned and Prone, and can swim.", "immune poisoned (in part)"),
    ("", "It ignores all penalties for being Wounded. It can never be tamed.",
     "ignores wounded (in part)"),
    ("", "It cannot take more than 4 Wounds from any one hit.", "at most 4 wounds"),
    ("", "Friendly FEN PACK Threats within 9 metres add +1 ED to ranged attacks.",
     "+1 ED, aura allies FEN PACK, ranged"),
    ("", "All enemies within 4m reduce their Defence by 1.", "-1 defence, aura foes"),
    ("", "At the end of every round, the Hound regenerates two Wounds.",
     "each turn: regain 2 wounds"),
    ("", "At the start of its turn, add 2 to Ruin.", "each turn: +2 ruin"),
    ("", "While friendly BEAST Troops are within 3m, they can re-roll 1s on ED.",
     "reroll 1s on ED, aura allies BEAST and TROOP"),
    ("", "It may re-roll any 1s on attacks with its Fangs or Harpoon.",
     "reroll 1s, with Rusted Fangs or Bog Harpoon"),
    ("", "It ignores the Heavy trait of its weapons.", "ignores heavy"),
    ("battlecry", "ORKS and PSYKERS who hear it must pass a DN 2 Fear Test.",
     "battlecry: fear 2 for ORK or PSYKER"),
    ("ruin", "When it makes a ranged attack, add bonus dice equal to the game's Tier.",
     "+tier dice, costs 1 ruin, ranged"),
    ("ruin", "Spend 2 Ruin. The Threat gains +2 damage to all attacks this turn.",
     "+2 damage, costs 2 ruin"),
    ("wrath", "If it scores a Critical Hit with a melee weapon, the target is knocked Prone.",
     "inflict prone on a critical, melee"),
    ("wrath", "On a Wrath Critical, the GM gains 2 Ruin.", "+2 ruin on a critical"),
    ("battlecry", "The fen bubbles. Everyone who hears it must take a DN2 Terror test.",
     "battlecry: terror 2"),
    ("battlecry", "All foes within 20m must pass a Fear Test (DN 4). It then may howl.",
     "battlecry: fear 4 (in part)"),
    ("annihilation", "If killed, it makes a final attack.", "on death: attack"),
    ("annihilation", "When it dies, roll a d6; on a 1, the carcass explodes: 8+2ED / Blast (3).",
     "on death: roll 1 to blast 8+2 ED / Blast (3)"),
    ("reaction", "If an allied FEN PACK PSYKER within 2m is the target of a melee attack, the "
     "Hound "
     "can spend 1 Ruin to become the target instead.",
     "bodyguard FEN PACK and PSYKER, costs 1 ruin, melee"),
    ("", "It gains +1 ED when it Charges and +1 damage against Mobs.",
     "+1 ED, when charge, also, +1 damage, against mobs"),
    ("", "It adds +1 ED when attacking, and +1 damage against Mobs.",
     "+1 damage, against mobs (in part)"),
    ("", "It gains +1 ED when it Charges. It also gains +1 AP.", "+1 ED, when charge (in part)"),
    ("", "The Hound is immune to Poison. Whenever the Hound Charges, it gains +2 Speed and +1 AP.",
     "immune poisoned, also, +1 AP, when charge (in part)"),
    ("", "Beasts within 4m may reroll up to 2 dice on melee attacks.",
     "reroll 2 dice, aura allies BEAST, melee"),
    ("", "Allies within 4m can use the Hound's Resolve in place of their own.",
     "shares resolve, aura allies (in part)"),
    ("", "The Hound and all allies within 3m always pass Fear Tests.",
     "immune fear, aura allies, also, immune fear"),
    ("", "It reduces the AP of ranged attacks against it by 2.", "-2 incoming AP, ranged"),
    ("", "Against Vehicles or Monsters, it may reroll failed ED.",
     "trait Tearing, against VEHICLE or MONSTER"),
    ("", "It regains 1d6 Wounds and 2 Shock each round.",
     "each turn: regain 1d6 wounds, also, each turn: regain 2 shock"),
    ("", "It may reroll failed Resolve Tests.", "reroll failed resolve (in part)"),
    ("", "Targets cannot roll Determination against Wounds inflicted by its Harpoon.",
     "denies determination, with Bog Harpoon"),
    ("", "[CLAN] allies within 4m add +1 ED to all attacks.", "+1 ED, aura allies CLAN"),
    ("ruin", "When attacking a Monstrous Creature, it gains +1 AP.",
     "+1 AP, against MONSTER, costs 1 ruin"),
    ("wrath", "If it rolls a 6 on its Wrath Die on a melee attack, it deals 2 Mortal Wounds.",
     "+2 mortal on a critical, melee"),
    ("wrath", "On a Critical Hit, it deals 1d6 Mortal Wounds.", "+1d6 mortal on a critical"),
    ("annihilation", "If it is killed, add 1 to Ruin.", "on death: +1 ruin"),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "text", "effect"), UNDERSTOOD)
def test_a_sentence_that_is_understood_is_applied(kind, text, effect):
    assert read(text, kind) == effect


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("", "When it Charges out of water, it gains +3 ED."),
        ("", "It gains +3 ED when it Charges, unless it is On Fire."),
        ("", "It gains +3 ED when it Charges. This works only at night."),
        ("", "It gains +3 ED when it Charges. Once per scene."),
        ("", "It gains +3 ED when it Charges this round."),
        ("", "It gains +3 ED when it Charges. However, it falls Prone."),
        ("", "Choose a quarry. This Threat gains +3 ED when it Charges."),
        ("", "This Threat may howl as an Action. This Threat is immune to Fear."),
        ("", "Its pups follow it. They gain +3 ED when they Charge."),
        ("", "A Fen Warden gains +3 ED when it Charges."),
        ("", "It gains +2 bonus dice against ORKS."),
        ("", "It gains +2 bonus dice to Stealth Tests when it Charges."),
        ("", "It gains +1 Defence and +2 bonus dice on melee attacks."),
        ("", "While allied BEAST Threats are within 5m, this Threat gains +1 ED on attacks."),
        ("", "DAEMONS within 5m add +1 ED to melee attacks."),
        ("", "Allied BEASTS within 5m suffer +1 DN on attacks."),
        ("", "It gains +3 ED when it Charges, and is then Staggered."),
        ("", "It gains +3 ED when it Charges. It suffers 2 Shock."),
        ("", "It gains +3 ED when it Charges. It takes +1 DN on attacks."),
        ("", "It may reroll up to 2 dice on the attack's damage."),
        ("", "It adds +2 dice to its damage when it Charges."),
        ("", "When it Charges, it gains +2 ED and has -1 Defence."),
        ("", "When it Charges, it gains +2 ED and gains the Vulnerable Condition."),
        ("", "It is unaffected by cover, and may attack twice."),
        ("", "When it is slain by fire, the GM gains 2 Ruin."),
        ("", "At the start of its turn, it heals 1d3 Wounds if it is in water."),
        ("", "It gains +1 Defence against ranged attacks and +2 Speed in fog."),
        ("", "It is immune to Fear while its master lives."),
        ("", "It is immune to Fear caused by BEASTS."),
        ("", "It is not immune to Fear."),
        ("", "It gains +1 ED with its Tail when it Charges."),
        ("", "Allied DEEP MARSH Threats within 9m add +1 ED to ranged attacks."),
        ("", "When it scores a Wrath Critical, it gains +2 bonus dice on attacks."),
        ("", "When it Charges, it deals +1 Mortal Wound."),
        ("action", "It gains +3 ED when it Charges."),
        ("mob", "It gains +3 ED when it Charges."),
        ("options", "This Threat is immune to Fear."),
        ("ruin", "This Threat is immune to Fear."),
        ("battlecry", "If it has fed, it rises. Anyone who sees it must take a DN 2 Fear Test."),
        ("annihilation", "Anyone who sees it must take a DN 2 Fear Test."),
        ("", ""),
    ],
)
def test_what_may_be_limited_is_left_to_the_gm(kind, text):
    assert read(text, kind) == ""


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("You gain +Rank Defence.", "+rank defence"),
        ("You add + Double Rank ED to your melee attacks.", "+double rank ED, melee"),
    ],
)
def test_a_bonus_that_always_holds_is_in_printed_totals_already(text, effect):
    assert read(text) == ""
    assert read(text, "talent", totals_printed=False) == effect


def test_a_bonus_that_is_said_to_be_included_is_on_the_sheet():
    text = "Its hide is thick. It has +2 Resilience (included above)."
    assert read_published("Hide", text.replace("Its", "This Threat's"))[0][2:] == ("", True, True)


def test_a_weapons_own_text_is_for_that_weapon():
    text = "You gain +1 ED when you Charge."
    [read] = read_published("Pike", text, "wargear", weapons=["Axe", "Pike"])
    assert read.effect == "+1 ED, when charge, with Pike"


def test_a_text_may_run_on_into_other_abilities():
    text = "It gains +1 ED when it Charges. COLD HEART: It is immune to Fear. BOG BORN:"
    assert read_published("Lunge", text) == [
        Published("Lunge", "It gains +1 ED when it Charges.", "+1 ED, when charge", True),
        Published("COLD HEART", "It is immune to Fear.", "immune fear", True),
        Published("BOG BORN", ""),
    ]
    choice = "Pick a gift: FANG: It bites. HEART: It is immune to Fear."
    assert read_published("Gifts", choice) == [Published("Gifts", choice)]


def test_a_pointer_takes_the_text_that_others_agree_on():
    assert all(map(is_pointer, ("", " - ", "See page 12.", "[Draft] See the Fen Warden.", "p. 4")))
    assert not is_pointer("Seeing it is enough to turn milk.")
    assert not is_pointer("See in the dark. It gains +1 Defence.")
    abilities = [("HOWL", ""), ("Howl", "You test at DN 3."), ("Dig", ""), ("Dig", "Old Mo digs.")]
    abilities += [("Hide", "You gain +1."), ("Hide", "You gain +2.")]
    assert fill_in_texts(abilities) == {"howl": "You test at DN 3."}


@pytest.mark.parametrize(
    ("power", "expected"),
    [
        (("Frost forms. The target takes 1d3+1 Mortal Wounds.", "Target\u2019s Defence", "Instant",
          "[2] +1 Mortal Wound."),
         PublishedPower("1d3+1 Mortal / Psychic, Potency (2), pool 7", "", True)),
        (("It affects all enemies in a Blast (4). Each target takes Willpower +6 +2ED damage, "
         "AP -1, "
          "with the Brutal trait.", 5, "Instant", "[1] +5m range."),
         PublishedPower("10 +2ED / AP -1 / Blast (4), Brutal, Psychic, DN 5, pool 7")),
        (("While this power is sustained, the target gains +2 Defence.", 6, "Sustained"),
         PublishedPower("", "power DN 6, pool 7, +2 defence", True)),
        (("The target takes 2 Shock.", "Target's Willpower", "Instant"), PublishedPower()),
        (("Pick a vehicle. The target takes 2 Mortal Wounds.", 4, "Instant"), PublishedPower()),
        (("The target takes 2 Shock if it is asleep.", 4, "Instant"), PublishedPower()),
        (("You gain +2 Defence.", 4, "1 Round"), PublishedPower()),
        (("The target gains +Rank Defence.", 4, "Sustained"), PublishedPower()),
    ],
)  # fmt: skip
def test_a_power_is_a_weapon_or_lasts(power, expected):
    assert read_power(*power, pool=7, willpower=4) == expected


def test_the_manuals_examples_are_read_as_it_says():
    page = (Path(__file__).parents[4] / "docs" / "abilities.md").read_text(encoding="utf-8")
    rows = page.partition("| Is read as |\n|---|---|\n")[2].partition("\n\n")[0]
    for text, effect in re.findall(r"\| (.*) \| (.*) \|", rows) or [("", "no examples")]:
        shown = effect.replace("`", "").replace(", in part", " (in part)").replace("nothing", "")
        assert read(text) == shown


def test_no_text_crashes_the_reader_and_every_reading_is_an_effect():
    rng = random.Random(3)
    words = [*" ".join(text for _, text, _ in UNDERSTOOD).split(), *"{}<>@\\(;", "{9}", "9" * 300]
    for _ in range(1000):
        kind, text, _ = rng.choice(UNDERSTOOD)
        changed = text.split()
        changed[rng.randrange(len(changed))] = rng.choice(words)
        for ability in read_published("Knack", " ".join(changed), kind, **MIRE_HOUND):
            assert not ability.effect or str(read_effect(ability.effect)) == ability.effect
        assert read_power(" ".join(changed), 4, "Sustained").line == ""
