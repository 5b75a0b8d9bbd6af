"""Short lines in a fight, their completion and help, and what a terminal shows."""

import pytest

from tests.helpers import HERO, ORK, do
from woundbook import Campaign, WoundbookError
from woundbook.cli import main
from woundbook.lines.actions import read_action
from woundbook.lines.completion import completions
from woundbook.lines.dispatch import run_line
from woundbook.lines.flags import split
from woundbook.lines.front_end import QuickEntry

WEAPONS = {
    "gun": "14 +2ED / Salvo 2 / Range 12-24-36, pool 9",
    "sword": "8 / Range melee, pool 5",
    "smite": "1d3 Mortal / Psychic, Potency (3), pool 4",
}
ABILITIES = {
    "Fury": {"effect": "+2 damage, melee, costs 1 wrath", "text": "She sees red."},
    "Keen": "+1 dice, with gun",
    "Tunneller": {"text": "She digs."},
}
VEX = HERO | {"initiative": 4, "weapons": WEAPONS, "abilities": ABILITIES}
NOB = ORK | {"abilities": {"Roar": "battlecry: fear 3"}}


@pytest.fixture
def table(tmp_path):
    cast = {"Vex": VEX, "Doc": HERO, "Nob": NOB, "Boy": ORK, "Boyz": ORK | {"mob": 10}}
    scenario = {"ruleset": "wrath-and-glory", "characters": cast}
    with Campaign.create_from(tmp_path / "x.woundbook", scenario) as campaign:
        campaign.start_fight()
        yield campaign


@pytest.fixture
def terminal(table, capsys):
    def run(line):
        assert main([*split(line), "--campaign", str(table.path)]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("attack nob", {"by": "Vex", "weapon": "gun"}),
        ("attack nob charge all-out", {"weapon": "sword", "charge": True, "all_out": True}),
        ("attack nob melee", {"weapon": "sword"}),
        ("attack nob using fury", {"weapon": "sword", "using": ["fury"]}),
        ("attack boyz full-auto", {"who": ["Boyz"], "weapon": "gun", "full_auto": True}),
        ("attack nob,boy", {"who": ["Nob", "Boy"], "weapon": "gun"}),
        ("attack nob --with smite", {"by": "Vex", "weapon": "smite"}),
        ("attack nob smite", {"weapon": "smite"}),
        ("condition vex cover 2", {"add": "cover", "rating": 2}),
        ("fear vex,doc 3", {"who": ["Vex", "Doc"], "dn": 3}),
        ("grant doc blessed +1 dice, melee", {"name": "blessed", "effect": "+1 dice, melee"}),
        ("full-defence", {"who": "Vex"}),
        ("pin nob", {"by": "Vex", "weapon": "gun"}),
        ("interact nob 6 3 hindered", {"by": "Vex"}),
        ("rally doc 6 2 --by nob", {"by": "Nob"}),
    ],
)
def test_a_short_line(table, line, fields):
    assert read_action(table.sight().named, split(line)).given().items() >= fields.items()


@pytest.mark.parametrize("line", ["attack nob sword full-auto", "attack nob glory 1", "hit"])
def test_what_cannot_be_done_is_refused_and_spends_nothing(table, line):
    before = table.status()
    with pytest.raises(WoundbookError):
        run_line(table, line)
    assert table.status() == before


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("attack nob fu", ["full-auto"]),
        ("attack nob sm", ["smite"]),
        ("attack nob sword ch", ["charge"]),
        ("attack nob sword fu", []),
        ("attack nob sword charge ch", []),
        ("attack nob sword us", ["using Fury"]),
        ("attack nob,bo", ["Boy", "Boyz"]),
        ("attack nob --with sw", ["sword"]),
        ("condition vex cov", ["cover"]),
        ("fight --ambushed e", ["enemies"]),
        ("attack nob ch", ["charge"]),
    ],
)
def test_completion(table, line, words):
    assert completions(QuickEntry(table), line)[1] == words


def test_every_option_that_help_offers_can_be_typed(table):
    sections = [s for s in run_line(table, "help attack").sections if s.title.startswith("Now")]
    assert len(sections) == len(WEAPONS)
    for section in sections:
        for word, _ in section.rows:
            run_line(table, f"attack boyz {section.title.split()[-1]} {word} --roll")
            table.undo()


def test_a_card_shows_ammo_cover_grants_and_abilities(table, terminal):
    table.play(do("attack", "Boyz", by="Vex", weapon="gun", full_auto=True))
    table.play(do("condition", "Vex", add="cover", rating=2))
    table.play(do("grant", "Vex", name="Blessed", effect="+1 dice"))
    brief = terminal("status")
    for part in ("gun empty", "Ammo 3", "Cover 2", "Blessed: +1 dice", "Attacks: gun, sword"):
        assert part in brief
    assert "Abilities applied: Fury, Keen" in brief
    assert "Abilities left to the GM: Tunneller" in brief
    assert "Tunneller (left to the GM): She digs." in terminal("status vex")


def test_a_terminal_says_what_is_due_and_plays_it(terminal):
    assert "Due: Nob: Roar. Type `due 1`." in terminal("next")
    assert "tests Resolve" in terminal("due 1")
    assert terminal("due") == "Nothing is due."


@pytest.mark.parametrize("line", ["due 2", "due 1 vex", "due --skip", "due 0", "due roar"])
def test_a_wrong_due_changes_nothing(table, line):
    table.next_turn()
    with pytest.raises(WoundbookError):
        run_line(table, line)
    assert len(table.due()) == 1


def test_an_encounters_ambush_starts_with_it_as_one_undo(table):
    for line in ("fight --end", "encounter save Trap --ambushed party", "remove --enemies"):
        run_line(table, line, confirmed=True)
    before = table.status()
    assert "the party ambushed" in run_line(table, "encounter start trap").message
    assert table.status().fight.acted == ["Vex", "Doc"]
    table.undo()
    assert table.status() == before


def test_abilities_change_one_at_a_time(table):
    run_line(table, 'edit vex --add-ability "fury: +3 damage" --drop-ability tunneller')
    run_line(table, 'edit vex --add-ability "Luck: +1 dice" --add-weapon "knife: 5, pool 4"')
    assert table.sheet("Vex").given()["abilities"] == {
        "Fury": {"effect": "+3 damage", "text": "She sees red."},
        "Keen": {"effect": "+1 dice, with gun"},
        "Luck": {"effect": "+1 dice"},
    }


@pytest.mark.parametrize(
    "line", ["run x.yaml", "example foresight", "new y --ruleset foresight", "demo"]
)
def test_a_command_that_opens_no_campaign_refuses_the_flag(table, line, capsys, monkeypatch):
    monkeypatch.chdir(table.path.parent)
    assert main([*line.split(), "--campaign", str(table.path)]) == 2
    assert "--campaign" in capsys.readouterr().err
