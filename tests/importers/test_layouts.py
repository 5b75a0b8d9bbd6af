"""One invented threat, in each layout that it may be pasted in."""

import re

import pytest

from tests.importers.lookalikes import FILES, WRATH, is_npc, one, read
from woundbook.importers.abilities import readings_in


def text_of(name):
    return (FILES / name).read_text(encoding="utf-8")


BOOK, COPY, WIKI = map(text_of, ("pdf-smallcaps.txt", "qk-copy.txt", "wiki-markdown.md"))
ATTRIBUTES = "S T A I WIl InT Fel\n4 5 3 4 3 2 2"
TOTALS = "Resilience\n9 (Plate Vest: 3 AR)\nDefence Wounds Shock\n3 8 5"
NUMBERS = {
    "kind": "threat", "strength": 4, "toughness": 5, "initiative": 4, "willpower": 3,
    "resilience": 9, "defence": 3, "max_wounds": 8, "max_shock": 5, "medicae": 5,
    "keywords": ["HUMAN", "SCUM"],
    "class_by_tier": {"1": "adversary", "2": "elite", "3": "troop", "4": "troop"},
}  # fmt: skip
GUN = "9 +2 ed / ap -1 / range 6-12-18 / salvo 2 / "
LAYOUTS = {
    "small capitals": BOOK,
    "bullets": text_of("pdf-bullets.txt"),
    "four labels": text_of("pdf-four-labels.txt"),
    "mob options": text_of("pdf-mob-options.txt"),
    "QK": COPY,
    "QK without a comma": COPY.replace("Gun, ", "Gun ").replace("/ Brutal", "[Brutal]"),
    "Markdown": WIKI,
    "old Mac line ends": WIKI.replace("\n", "\r"),
    "from a terminal": COPY.replace("Tier 1", "\x1b[32mTier 1\x1b[0m"),
    "lower case": BOOK.lower(),
    "capitals": BOOK.upper(),
    "QK in lower case": COPY.lower(),
    "tabs": BOOK.replace(ATTRIBUTES, ATTRIBUTES.replace(" ", "\t")),
    "a cell on each line": BOOK.replace(ATTRIBUTES, ATTRIBUTES.replace(" ", "\n")),
    "blank lines": BOOK.replace("\n", "\n\n"),
    "indented": "    " + BOOK.replace("\n", "\n    "),
    "a quotation": "> " + BOOK.replace("\n", "\n> "),
    "no-break spaces": BOOK.replace(" ", "\xa0"),
    "a form": "Name: " + BOOK.replace(
        ATTRIBUTES,
        "Strength: 4\nToughness: 5\nAgility: 3\nInitiative: 4\nWillpower: 3\nIntellect: 2",
    ).replace(TOTALS, "Defense: 3\nResilience: 9\nMax Wounds: 8\nMax Shock: 5"),
    "totals first": BOOK.replace(f"{ATTRIBUTES}\n{TOTALS}", f"{TOTALS}\n{ATTRIBUTES}"),
    "one row of totals": BOOK.replace(TOTALS, "Defence Wounds Shock Resilience\n3 8 5 9 (3 AR)"),
    "Resilience above its row": BOOK.replace(
        TOTALS, "Defence Wounds Shock Resilience\n9 (Plate Vest: 3 AR)\n3 8 5"
    ),
    "a bare Resilience above its row": BOOK.replace(
        TOTALS, "Defence Wounds Shock Resilience\n9\n3 8 5"
    ),
    "no headings": BOOK.replace("ABILITIES\nACTION: ", "").replace("SKILLS: ", ""),
    "a dash after the weapon": BOOK.replace("Gun:", "Gun \u2013"),
    "names on lines of their own": BOOK.replace("ACTION: Rivet Gun: ", "ACTION\nRivet Gun\n"),
    "a numbered list": BOOK.replace("ACTION: Rivet Gun: ", "1. Rivet Gun (").replace(
        "Brutal", "Brutal)"
    ),
    "skills with attributes": BOOK.replace("Ballistic Skill", "Ballistic Skill (A)"),
    "keywords beside the name": BOOK.replace("KEYWORDS: HUMAN, SCUM\n", "").replace(
        "WARDEN", "WARDEN KEYWORDS: HUMAN, SCUM"
    ),
    "classes in words": BOOK.replace("A E T T", "Adversary Elite Troop Troop"),
}  # fmt: skip


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_printed_values_and_leaves_nothing_unread(layout):
    for draft in (one(LAYOUTS[layout]), *read(f"{LAYOUTS[layout]}\n" * 2)):
        assert (draft.name.upper(), draft.unread) == ("SUMP WARDEN", ())
        assert {field: draft.sheet.get(field) for field in NUMBERS} == NUMBERS
        name, line = next(iter(draft.sheet["weapons"].items()))
        assert name.lower() == "rivet gun"
        assert re.fullmatch(rf"{re.escape(GUN)}(rapid fire \(1\), )?brutal, pool 6", line.lower())


@pytest.mark.parametrize("layout", ["small capitals", "QK", "Markdown", "mob options"])
@pytest.mark.parametrize("stray", ["Zorble: 7", "the zorble is damp here", "Zorble 214"])
def test_a_stray_line_is_shown_wherever_it_stands_and_changes_no_number(layout, stray):
    lines, clean = LAYOUTS[layout].splitlines(), one(LAYOUTS[layout])
    # Between a row of labels and its numbers, it rightly spoils the row.
    starts = (n for n, line in enumerate(lines) if n > 1 and not re.match(r"[\d|]|Default", line))
    for at in (*starts, len(lines)):
        draft = one("\n".join([*lines[:at], stray, *lines[at:]]))
        kept = (f"{each.name}: {each.text}" for each in readings_in(draft.sheet))
        assert stray in " ".join((*draft.unread, *draft.not_applied, *kept)), at
        no_texts = {"abilities": None}
        assert (draft.name, draft.sheet | no_texts) == (clean.name, clean.sheet | no_texts), at


def test_flavour_text_is_no_name_and_is_shown():
    prose = "The wardens keep the sluices, and drown whoever asks why."
    draft = one(f"Chapter 9\n\n{BOOK}".replace("WARDEN\n", f"WARDEN\n{prose}\n"))
    assert (draft.name, draft.unread) == ("SUMP WARDEN", ("Chapter 9", prose))


def test_weapons_may_stand_in_a_table():
    table = "| Weapon | Damage | ED | AP | Range | Traits |\n|---|---|\n"
    table += "| Pike | 9 | +2 | -1 | 2 | Parry |"
    draft = one(f"{WIKI.rstrip()}\n\n{table}")
    assert draft.sheet["weapons"]["Pike"] == "9 / ED +2 / AP -1 / Range melee / Parry, pool 7"
    assert (draft.unread, draft.not_applied) == ((), ())


def test_a_misspelt_skill_is_shown():
    assert one(BOOK.replace("Ballistic", "Balistic")).unread == ("Balistic Skill 6",)


def test_a_footer_after_the_last_numbers_is_no_ability():
    assert one(LAYOUTS["mob options"] + "Chapter nine").unread == ("Chapter nine",)


def test_a_mobs_option_is_kept_but_arms_nobody_by_itself():
    sheet = one(LAYOUTS["mob options"]).sheet
    assert sheet["weapons"]["Slag Cannon"].endswith("/ Salvo 1 / optional, pool 6")
    assert list(WRATH.attacks(WRATH.sheet.parse(sheet)))[2:] == ["Slag Cannon"]


def test_an_ability_from_the_copy_button_keeps_its_name_apart_from_its_text():
    more = "RUIN: Dive, Dive\n  It sinks: nobody sees it.\nACTION: Fist\n  5 +1 ED / Range 1\n"
    draft = one(COPY.replace("ABILITIES\n", f"ABILITIES\n{more}"))
    assert draft.sheet["abilities"] == {"Dive, Dive": {"text": "It sinks: nobody sees it."}}
    assert draft.sheet["weapons"]["Fist"] == "5 +1 ED / Range melee, pool 7"


def test_a_heros_summary_is_a_players_hero_whose_skills_are_ratings():
    more = "  Medicae: 1\n\nTALENTS\n  Dead Eye\n\nWARGEAR\n  Rivet Gun\n  Plate Vest\n"
    draft = one(text_of("qk-hero-summary.txt").rstrip() + "\n" + more)
    assert (draft.name, is_npc(draft), draft.unread) == ("Kessa Vale", False, ())
    assert draft.sheet == {
        "kind": "hero", "tier": 2, "rank": 1, "strength": 3, "toughness": 4, "initiative": 4,
        "willpower": 3, "defence": 3, "armour": 3, "determination": 4, "max_wounds": 8,
        "max_shock": 5, "medicae": 3, "keywords": ["IMPERIUM"], "agility": 4, "intellect": 2,
        "fellowship": 2, "weapon_skill": 0, "ballistic_skill": 3, "psychic_mastery": 0,
        "resolve": 2,
    }  # fmt: skip
    assert draft.newcomer.gear == tuple(
        f"{name} (counted)" for name in ("Dead Eye", "Rivet Gun", "Plate Vest")
    )
