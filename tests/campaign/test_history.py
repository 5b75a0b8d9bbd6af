import json

import pytest

from tests.helpers import GAMES, HERO, do
from woundbook import Campaign, Conflict, InvalidInput, Refused, run
from woundbook.core.registry import load_ruleset

HIT = do("hit", "Vex", {"determination": "6 4 2 1"}, damage=11, ap=2)


def standing(campaign):
    return campaign.status().model_dump(mode="json")


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_reports_what_the_same_scenario_does(game, tmp_path):
    example = load_ruleset(game).example
    with Campaign.create_from(tmp_path / "a.woundbook", example) as campaign:
        log = [entry.model_dump(mode="json") for entry in campaign.log()]
        report = run(example).model_dump(mode="json")
        assert standing(campaign) | {"log": log} == report | {"fight": None}


@pytest.mark.parametrize("game", GAMES)
def test_undo_and_redo_retrace_every_state_to_any_depth(game, tmp_path):
    with Campaign.create_from(tmp_path / "a.woundbook", load_ruleset(game).example) as campaign:
        first, second, *_ = campaign.status().characters
        campaign.play(do("note", first, add="pinned"))
        campaign.edit(first, rename="Zed", npc=True)
        campaign.remove(second)
        path = []
        while campaign.undoable():
            path.append((standing(campaign), campaign.log(edits=True)))
            campaign.undo()
        assert {each.outlook for each in campaign.status().characters.values()} == {"well"}
        for expected in reversed(path):
            campaign.redo()
            assert (standing(campaign), campaign.log(edits=True)) == expected


def test_a_blast_on_three_targets_is_one_undo(campaign):
    before = standing(campaign)
    campaign.play(do("hit", ["Vex", "Doc", "Ork"], mortal=2))
    assert campaign.undo().title == "hit Vex, Doc and Ork: mortal 2"
    assert standing(campaign) == before


def test_a_new_action_ends_what_could_be_redone(campaign):
    campaign.play(HIT)
    campaign.undo()
    campaign.play(do("glory", change=1))
    with pytest.raises(Conflict, match="nothing to redo"):
        campaign.redo()
    assert [entry.do for entry in campaign.log()] == ["glory"]


def test_two_taps_that_name_one_entry_undo_one_thing(campaign):
    campaign.play(HIT)
    campaign.play(HIT)
    mark = campaign.undoable()
    campaign.undo(mark.id)
    with pytest.raises(Conflict, match="moved on"):
        campaign.undo(mark.id)
    assert len(campaign.log()) == 1


def test_a_refusal_or_bad_input_leaves_the_file_as_it_was(campaign):
    before = campaign.path.read_bytes()
    with pytest.raises(Refused):
        campaign.play(do("glory", change=-1))
    with pytest.raises(InvalidInput):
        campaign.play(do("hit", ["Doc", "Vex"], {"determination": ["1 1 1 1", "6"]}, damage=11))
    with pytest.raises(InvalidInput, match="already a character"):
        campaign.add("vex", HERO)
    assert campaign.path.read_bytes() == before


def test_the_log_follows_a_new_name_and_outlives_a_removal(campaign):
    campaign.play(HIT)
    campaign.edit("Vex", rename="Vesna")
    campaign.remove("Vesna")
    campaign.add("Vex", HERO)
    (entry,) = campaign.log()
    assert entry.title == "hit Vesna: damage 11, ap 2"
    assert campaign.status().characters["Vex"].wounds == 0


def test_the_log_pages_and_filters(campaign):
    for name in ("Vex", "Doc", "Vex", "Ork"):
        campaign.play(do("hit", name, mortal=1))
    assert [entry.id for entry in campaign.log(after=1, limit=2)] == [2, 3]
    assert [entry.id for entry in campaign.log(last=2)] == [3, 4]
    assert [entry.id for entry in campaign.log(who="vex")] == [1, 3]
    assert [entry.do for entry in campaign.log(edits=True)] == ["add"] * 4 + ["hit"] * 4


def test_editing_a_sheet_keeps_the_wounds_and_moves_the_maximum(campaign):
    campaign.play(HIT)
    campaign.edit("Vex", {"toughness": 6, "armour": None})
    status = campaign.status().characters["Vex"]
    assert (status.wounds, status.max_wounds, status.resilience) == (2, 10, 7)


def test_copies_are_numbered_past_those_already_there(campaign):
    assert campaign.add("Grot", HERO, copies=2) == ["Grot 1", "Grot 2"]
    assert campaign.add("Grot", HERO, copies=2) == ["Grot 3", "Grot 4"]


def test_house_rules_apply_and_can_be_undone(campaign):
    campaign.set_options({"minimum-resilience": 7})
    assert "Resilience 7 = 4 Wounds" in campaign.play(HIT).steps[1].text
    campaign.undo()
    campaign.undo()
    assert campaign.options().minimum_resilience == 0


def test_nothing_is_locked_or_stored_while_someone_is_asked(campaign):
    asked = []

    def ask(pending):
        asked.append(pending.question.name)
        with Campaign(campaign.path) as other:
            other.play(do("glory", change=1))
        return {"use_determination": "", "determination": "3 icons"}[asked[-1]]

    campaign.play(do("hit", "Vex", damage=13), ask)
    assert asked == ["use_determination", "determination"]
    assert [entry.do for entry in campaign.log()] == ["glory", "glory", "hit"]
    assert campaign.status().characters["Vex"].shock == 3


def test_a_key_that_is_used_again_repeats_the_reply_and_acts_once(campaign):
    replies = [campaign.once("k", lambda: campaign.play(HIT).model_dump_json()) for _ in range(2)]
    assert replies[0] == replies[1]
    assert len(campaign.log()) == 1


def test_an_export_rebuilds_the_history_and_the_waiting_actions(campaign, tmp_path):
    campaign.play(HIT)
    campaign.play(do("glory", change=2))
    campaign.undo()
    campaign.begin(do("hit", "Doc", damage=12, ed=2), roll="own")
    (tmp_path / "all.json").write_text(json.dumps(campaign.export()))
    with Campaign.create_from(tmp_path / "again.woundbook", tmp_path / "all.json") as again:
        assert again.export() == campaign.export()
        assert again.waiting()[0].model_dump() == campaign.waiting()[0].model_dump()
        again.redo()
        assert standing(again)["table"]["glory"] == 2


@pytest.mark.parametrize(
    "spoil",
    [
        lambda export: export["entries"].pop(0),
        lambda export: export["entries"].clear(),
        lambda export: export["entries"][1]["changes"].pop(),
        lambda export: export["entries"][1]["changes"][1]["value"].update(wounds="many"),
        lambda export: export["entries"][1].update(body={}),
        lambda export: export["entries"][1]["body"].update(who=["\x0299\x03"]),
        lambda export: export["waiting"].append({"key": 1}),
        lambda export: export.update(woundbook_format=99),
        lambda export: export.update(entries=None),
    ],
)
def test_a_spoilt_export_is_refused_and_makes_no_file(spoil, campaign, tmp_path):
    spoil(export := campaign.export())
    with pytest.raises(InvalidInput):
        Campaign.create_from(tmp_path / "again.woundbook", export)
    assert not (tmp_path / "again.woundbook").exists()
