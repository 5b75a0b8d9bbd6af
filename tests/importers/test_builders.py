import textwrap

import pytest

from tests.importers.lookalikes import (
    FORESIGHT,
    WRATH,
    built,
    enhancement,
    export_string,
    forged,
    numbers,
    one,
    read,
    refusal,
    seated,
)
from woundbook import InvalidInput
from woundbook.importers.abilities import readings_in


def test_an_export_string_gives_a_hero_at_the_setting_tier():
    draft = one(export_string(maxWounds={"spend": 2}, maxShock={"spend": 1}))
    assert (draft.name, draft.sheet["rank"], draft.sheet["medicae"]) == ("Odile Brašk", 2, 6)
    assert numbers(draft)[:4] == ("Wounds 2/7", "Shock 1/7", "Resilience 4", "Defence 3")


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: text.rstrip("="),
        lambda text: f'  "{text}"\r\n',
        lambda text: f"```\n{text}\n```",
        lambda text: textwrap.fill(text, 76),
        lambda text: text.replace("+", "-").replace("/", "_"),
    ],
)
def test_an_export_string_survives_being_pasted(mangle):
    assert one(mangle(export_string(name="Ödön ???>>>"))) == one(forged(name="Ödön ???>>>"))


def test_several_strings_may_be_pasted_at_once():
    text = f"{export_string(name='A')}\n{export_string(name='Bee')}"
    assert [draft.name for draft in read(text)] == ["A", "Bee"]


def test_a_string_that_is_cut_short_is_named_as_such():
    assert "cut short" in refusal(export_string()[:-40])


def test_enhancements_add_to_attributes_and_totals_unless_conditional():
    enhancements = [
        enhancement("attributes", "toughness", 1),
        enhancement("traits", "maxWounds", 1, rank=1),
        enhancement("traits", "defence", 2, condition="in cover"),
    ]
    draft = one(export_string(enhancements=enhancements))
    assert numbers(draft)[:4] == ("Wounds 0/11", "Shock 0/7", "Resilience 5", "Defence 3")
    assert "Enhancements: defence" in draft.not_applied


@pytest.mark.parametrize("bonus", [0, 1])
def test_armour_is_wanted_and_adds_to_resilience_once_given(bonus):
    draft = one(export_string(enhancements=[enhancement("traits", "resilience", bonus)]))
    assert (draft.wanted, draft.missing) == (("armour",), ())
    assert any(line.startswith("Armour:") for line in draft.not_applied)
    assert draft.filled(WRATH, {"armour": " "}) == draft
    filled = draft.filled(WRATH, {"armour": "3"})
    assert WRATH.sheet.parse(filled.sheet).total_resilience == 7
    assert [each.effect for each in readings_in(filled.sheet)] == ["+1 resilience"] * bonus
    assert not filled.wanted
    assert not any(line.startswith("Armour:") for line in filled.not_applied)


def test_a_bad_answer_names_its_field():
    with pytest.raises(InvalidInput, match=r"^armour: must be a whole number"):
        one(export_string()).filled(WRATH, {"armour": "thick"})


def test_a_builder_attribute_is_base_and_bought_and_background():
    assert one(built(), FORESIGHT).sheet == {"endurance": 11, "willpower": 9}


def test_a_builder_wound_comes_in_with_its_pain_and_exhaustion():
    hurt = built(wound=3, exh={"Fatigue": 2, "Mana": 0}, shaken=True, stunned=True)
    table = seated(hurt, FORESIGHT)
    person = table.states[table.find("Inés")]
    assert (person.level, person.penalty, person.pain) == (3, 3, "stunned")
    assert person.exhaustion == (("fatigue", 2),)
    assert "worst level is not stored" in one(hurt, FORESIGHT).remarks[-1]


def test_a_builder_file_without_endurance_asks_for_it():
    assert one(built(base={"WP": 8}), FORESIGHT).missing == ("endurance",)


def test_a_wound_off_the_ladder_is_refused():
    assert "level: must be at most 8" in refusal(built(wound=9), FORESIGHT)


def test_each_builder_is_named_at_the_wrong_table():
    assert "a ForeSight character" in refusal(built(), WRATH)
    assert "Doctors of Doom, but this table plays ForeSight" in refusal(export_string(), FORESIGHT)


def test_an_export_brings_its_keywords_and_names_its_mutations():
    keywords = [{"name": "Psyker"}, {"name": "[Any]"}, {"name": "[Guild]", "replacement": "Tin"}]
    draft = one(export_string(keywords=keywords, mutations=[{"name": "Third Eye"}]))
    assert draft.sheet["keywords"] == ["PSYKER", "TIN"]
    assert draft.newcomer.gear == ("Quilted Coat", "Third Eye")
