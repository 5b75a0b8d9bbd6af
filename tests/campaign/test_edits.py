"""What an edit kills or removes is said, and numbering never gives a name out twice."""

from dataclasses import replace

import pytest

from tests.helpers import HERO, ORK, do, recap
from woundbook import Campaign, InvalidInput, Newcomer
from woundbook.campaign.journal import GM
from woundbook.core.record import Record
from woundbook.core.table import Fight

FRAIL = {**ORK, "max_wounds": 1}
FATAL = {
    "edit": lambda campaign: campaign.edit("Ork", {"max_wounds": 1}),
    "import": lambda campaign: campaign.admit(
        [Newcomer("Ork", FRAIL), Newcomer("Grot", ORK)], update=True
    ),
}


@pytest.mark.parametrize("how", FATAL)
def test_a_change_that_kills_is_foreseen_and_logged_with_its_rule(how, campaign):
    campaign.play(do("set", "Ork", wounds=3))
    before = campaign.export()
    (death,) = campaign.deaths_from(lambda: FATAL[how](campaign))
    assert (death.name, campaign.export()) == ("Ork", before)
    assert death.rule in campaign.ruleset.rules
    FATAL[how](campaign)
    entry = campaign.log()[-1]
    assert (entry.id, entry.do) == (2, how)
    assert [(step.rule, step.text) for step in entry.steps] == [
        (death.rule, f"Ork: {death.reason}"),
        (death.rule, "Ork is dead"),
    ]
    assert f"Ork is dead. {death}." in recap("", campaign.log()).replace("\\", "")
    assert [step.text for step in campaign.screen().log()[-1].steps] == ["Ork is dead"]
    campaign.undo()
    assert campaign.status().characters["Ork"].outlook == "hurt"


def test_other_seats_learn_nothing_of_an_import_that_kills_someone_hidden(campaign):
    campaign.play(do("set", "Lurker", wounds=3))
    campaign.admit([Newcomer("Lurker", FRAIL), Newcomer("Vex", HERO)], update=True)
    assert campaign.log()[-1].title == "import Lurker: with 1 other"
    assert campaign.screen().log() == []


def test_a_harmless_edit_stays_out_of_the_log_and_says_what_it_removed(campaign):
    assert campaign.edit("Ork", {"weapons": "knife: 3"}) == ([], {"weapons": ["choppa"]})
    assert campaign.edit("Ork", {"weapons": "Knife: 4; axe: 5"}).removed == {}
    assert campaign.log() == []


def test_a_dry_run_inside_a_transaction_takes_back_only_itself(campaign):
    def work():
        campaign.play(do("set", "Ork", wounds=3))
        with pytest.raises(InvalidInput):
            campaign.deaths_from(lambda: campaign.edit("Nobody"))
        return campaign.deaths_from(lambda: FATAL["edit"](campaign))[0].name

    assert campaign.once("key", work) == "Ork"
    assert [entry.do for entry in campaign.log()] == ["set"]


def test_numbering_passes_over_the_departed_but_not_over_an_undone_arrival(campaign):
    campaign.add("Ork", ORK, copies=3)
    campaign.remove("Ork 2")
    assert campaign.add("Ork", ORK, copies=2) == ["Ork 4", "Ork 5"]
    campaign.undo()
    assert campaign.admit([Newcomer("Ork", ORK)]) == ["Ork 4"]


@pytest.mark.parametrize(
    ("given", "marks"),
    [({}, (True, True)), ({"hidden": False}, (True, False)), ({"npc": False}, (False, False))],
)
def test_an_update_takes_off_only_the_marks_that_it_names(given, marks, campaign):
    campaign.admit([Newcomer("Lurker", ORK, **given)], update=True)
    card = campaign.sight().cards()[-1]
    assert (card.npc, card.hidden) == marks


def test_a_fight_survives_undo_redo_a_restart_and_an_export(campaign, tmp_path):
    table = campaign.sight().known
    fight = Fight("enemies", 2, table.find("Vex"), "party", (table.find("Ork"),))
    with campaign._writing():
        campaign._journal.append(GM, replace(table, fight=fight), Record("fight", (), (), ""))
    campaign.undo()
    assert campaign.sight().known.fight is None
    campaign.redo()
    campaign.remove("Doc")
    with Campaign.create_from(tmp_path / "again.woundbook", campaign.export()) as again:
        assert again.sight().known.fight == fight
        assert again.sight().known.fight.turn.number == 1
