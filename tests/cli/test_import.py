import json

from tests.importers.lookalikes import FILES, actor
from tests.importers.test_stat_blocks import entry

ROWS = "Name,Tier,T,Wil\nKit,1,3,3\nBo,1,lots,3\n"


def test_a_bad_row_stops_a_roster_unless_it_is_to_be_skipped(cli, campaign, tmp_path):
    (tmp_path / "party.csv").write_text(ROWS)
    code, *printed = cli.attempt("import party.csv --yes")
    assert (code, "--skip-bad-rows" in "".join(printed)) == (2, True)
    assert "Kit" not in campaign.status().characters
    out = " ".join(cli("import party.csv --yes --skip-bad-rows").split())
    assert "Brought in 1 of 2 characters. Left out: Bo (party.csv: row 3, column C (T)" in out
    assert campaign.sheet("Kit").toughness == 3


def test_a_pack_goes_to_the_bestiary_as_one_undo(cli, campaign, tmp_path):
    pack = [actor(name=f"Hound {number}") for number in range(60)]
    pack += [actor(name="Hound 0"), actor(name="Eel", combat__wounds__max="lots")]
    (tmp_path / "pack.json").write_text(json.dumps(pack))
    before = campaign.status()
    out = " ".join(cli("import pack.json --bestiary --yes").split())
    assert "And 41 more, whom --all shows. In all: 61 to add, 1 left out." in out
    assert "Left out: Eel" in out
    assert (len(campaign.bestiary()), campaign.status()) == (61, before)
    assert "nothing has changed" in cli("import pack.json --bestiary --yes")
    cli("undo")
    assert campaign.bestiary() == []


def test_the_preview_shows_what_was_not_understood_or_cannot_be_used(cli, campaign, tmp_path):
    text = (FILES / "pdf-smallcaps.txt").read_text().replace("Default 5, Ballistic Skill 6, ", "")
    (tmp_path / "warden.txt").write_text(text + "Chapter nine, page 214")
    out = " ".join(cli("import *.txt --yes").split())
    assert "Not understood: Chapter nine, page 214" in out
    assert "Rivet Gun" in out.partition("Warning:")[2]
    assert "give --update" in " ".join(cli("import warden.txt --yes").split())


def test_a_bestiary_that_comes_before_the_party_keeps_each_tiers_class(cli, campaign, tmp_path):
    for name in campaign.status().characters:
        campaign.remove(name)
    (tmp_path / "warden.txt").write_bytes((FILES / "qk-copy.txt").read_bytes())
    cli("import warden.txt --bestiary --yes")
    campaign.add("Kit", {"tier": 3, "toughness": 3, "willpower": 3})
    again = " ".join(cli("import warden.txt --bestiary --update --yes").split())
    assert "· Troop" in again and "Changes" not in again and "nothing has changed" in again
    campaign.admit(campaign.bestiary())
    assert campaign.sheet("SUMP WARDEN").class_of_threat == "troop"


def test_replacing_an_entry_of_the_bestiary_shows_what_goes(cli, campaign, tmp_path):
    (tmp_path / "a.csv").write_text("Name,Tier,T,Wil,Weapons\nKit,1,3,3,knife: S+2")
    (tmp_path / "b.csv").write_text("Name,Tier,T,Wil\nKit,1,4,3")
    cli("import a.csv --bestiary --yes")
    assert "Removes" not in cli("import b.csv --bestiary --update --yes")
    assert campaign.bestiary()[0].sheet["weapons"] == {"knife": "S+2"}
    assert "Removes: Weapons: knife" in cli("import b.csv --bestiary --yes")
    assert "weapons" not in campaign.bestiary()[0].sheet


def threats_with(*texts):
    bonuses = ([{"name": "Lunge", "description": text}] for text in texts)
    return json.dumps([entry(name=f"Eel {n}", bonuses=each) for n, each in enumerate(bonuses)])


def lunges(campaign):
    return [each.sheet["abilities"]["Lunge"].get("effect") for each in campaign.bestiary()]


def test_a_correction_reaches_all_who_share_it_is_one_undo_and_lasts(cli, campaign, tmp_path):
    (tmp_path / "eels.json").write_text(threats_with("It darts.", "It darts.", "It coils."))
    assert "Lunge, left to the GM It darts." in " ".join(
        cli("import eels.json --bestiary --yes").split()
    )
    campaign.spawn("Eel 0")
    campaign.save_encounter("Fen")
    assert "2. Lunge, of Eel 2" in cli("correct lunge")
    assert cli.attempt('correct lunge "+1 dice"')[0] == 2
    assert "dise" in "".join(cli.attempt('correct lunge "+1 dise" --text 1')[1:])
    cli('correct lunge "+1 dice" --text 1')
    assert lunges(campaign) == ["+1 dice", "+1 dice", None]
    assert campaign.sheet("Eel 0").abilities["Lunge"].effect == "+1 dice"
    assert campaign.encounter("Fen").members[-1].sheet["abilities"]["Lunge"]["effect"] == "+1 dice"
    cli("undo")
    assert (lunges(campaign), campaign.sheet("Eel 0").abilities["Lunge"].effect) == (
        [None] * 3,
        None,
    )
    cli("redo")
    campaign.drop_from_bestiary("Eel 1")
    assert "As you corrected: Lunge" in cli("import eels.json --bestiary --yes")
    assert lunges(campaign) == ["+1 dice", "+1 dice", None]
    cli("correct lunge none --all")
    assert lunges(campaign) == [None] * 3


def test_a_list_is_previewed_and_goes_to_the_lists(cli, campaign, tmp_path):
    (tmp_path / "guns.csv").write_text("Weapon,Damage,AP\nPike,S+4,-1\nSmoke,-,")
    out = " ".join(cli("import guns.csv --yes").split())
    assert "Weapons: 1 to add, 1 left out Pike: S+4 AP-1 Left out Smoke" in out
    assert "Brought in 1 of 2 items to the lists." in out
    assert [each.name for each in campaign.items()] == ["Pike"]
