import json
import os

import plyvel
import pytest
from playwright.sync_api import expect

from tests.importers.lookalikes import FILES, actor, item
from tests.importers.test_stat_blocks import entry
from tests.web.driving import press
from woundbook import Campaign

HEADER = "Name,Kind,Res,Max Wounds,Max Shock,Weapons\n"


@pytest.fixture
def campaign(tmp_path):
    with Campaign.create(tmp_path / "a.woundbook", "wrath-and-glory") as campaign:
        sheet = {"kind": "threat", "resilience": 5, "max_wounds": 9, "max_shock": 3}
        campaign.add("Target", sheet | {"weapons": "claw: 6"})
        yield campaign


@pytest.fixture
def gm(campaign, serve, visit):
    page = visit(serve(campaign).link("gm"))
    press(page, "Import")
    return page


def preview(page, rows, *ticks):
    page.get_by_label("Or paste").fill(HEADER + rows)
    for tick in ticks:
        page.get_by_label(tick).check()
    press(page, "Preview")
    expect(page.get_by_role("button", name="Bring in")).to_be_visible()


def test_leaving_out_the_first_of_a_name_does_not_make_the_second_overwrite(campaign, gm):
    preview(gm, "Target,threat,6,9,3,fang: 7\nTarget,threat,7,9,3,\n", "Update sheets")
    expect(gm.locator("#draft-0")).to_contain_text("fang: 7")
    expect(gm.locator("#draft-0")).to_contain_text("RemovesWeapons: claw")
    gm.get_by_label("Leave out Target", exact=True).check()
    press(gm, "Bring in")
    expect(
        gm.locator("#toast").get_by_text("Brought in 1 of 2 characters. Left out: Target (as")
    ).to_be_visible()
    assert [campaign.sheet(name).resilience for name in ("Target", "Target 2")] == [5, 7]


def test_enter_and_another_preview_keep_what_was_typed_and_ticked(campaign, gm):
    preview(gm, "Eel,threat,6,,3,\nRat,threat,2,1,1,\nBat,threat,lots,1,1,\n")
    expect(gm.locator("#draft-2")).to_contain_text("row 4, column C (Res)")
    gm.get_by_label("Leave out Rat").check()
    gm.get_by_role("textbox", name="Max wounds").fill("4")
    gm.get_by_role("textbox", name="Max wounds").press("Enter")
    press(gm, "Preview")
    expect(gm.locator("#draft-0")).to_contain_text("Wounds 0/4")
    expect(gm.get_by_role("textbox", name="Max wounds")).to_have_value("4")
    expect(gm.get_by_label("Leave out Rat")).to_be_checked()
    press(gm, "Bring in")
    expect(gm.locator("#toast").get_by_text("Brought in 1 of 3 characters")).to_be_visible()
    assert list(campaign.status().characters) == ["Target", "Eel"]


def test_an_update_that_kills_asks_first(campaign, gm):
    campaign.play({"do": "set", "who": "Target", "wounds": 3})
    preview(gm, "Target,threat,5,1,3,claw: 6\n", "Update sheets")
    expect(gm.locator("#draft-0")).to_contain_text("Kills")
    with gm.expect_event("dialog") as asked:
        gm.once("dialog", lambda dialog: dialog.dismiss())
        press(gm, "Bring in")
    assert asked.value.message.startswith("That kills Target")
    assert campaign.sheet("Target").max_wounds == 9
    gm.once("dialog", lambda dialog: dialog.accept())
    press(gm, "Bring in")
    expect(
        gm.locator("#toast").get_by_text("Brought in 1 character. Target is dead")
    ).to_be_visible()


def test_a_preview_that_the_table_has_outdated_is_shown_again(campaign, gm):
    preview(gm, "Eel,threat,6,4,3,\n", "Update sheets")
    campaign.add("Eel", {"kind": "threat", "resilience": 2, "max_wounds": 2, "max_shock": 2})
    press(gm, "Bring in")
    expect(gm.get_by_text("The table has changed since the preview")).to_be_visible()
    assert campaign.sheet("Eel").resilience == 2


def test_a_file_that_was_corrected_is_asked_for_again(gm, tmp_path):
    (path := tmp_path / "pack.csv").write_text(HEADER + "Eel,threat,lots,4,3,")
    gm.get_by_label("Files").set_input_files(path)
    expect(gm.locator("dialog .problem")).to_contain_text("column C")
    path.write_text(HEADER + "Eel,threat,6,4,3,")
    os.utime(path, (1e9, 1e9))
    press(gm, "Preview")
    expect(gm.locator("dialog .problem")).to_contain_text("Choose it again")
    gm.get_by_label("Files").set_input_files(path)
    expect(gm.locator("#draft-0")).to_contain_text("Resilience 6")


def test_the_preview_shows_what_was_not_understood_or_cannot_be_used_and_points_to_update(gm):
    text = (FILES / "pdf-smallcaps.txt").read_text().replace("Default 5, Ballistic Skill 6, ", "")
    gm.get_by_label("Or paste").fill(text.replace("SUMP WARDEN", "TARGET") + "Page <i>214</i> & on")
    press(gm, "Preview")
    draft = gm.locator("#draft-0")
    expect(draft).to_contain_text("Not understoodPage 214 & on")
    expect(draft.locator(".warning", has_text="Warning")).to_contain_text("Rivet Gun")
    expect(draft).to_contain_text("TARGET is already at the table. To replace that sheet, tick")


def test_a_folder_comes_in_without_its_vehicle(campaign, gm, tmp_path):
    (pack := tmp_path / "pack").mkdir()
    for name, kind in (("Eel", "threat"), ("Cart", "vehicle")):
        (pack / f"{name}.json").write_text(json.dumps(actor(kind, name=name)))
    (pack / "art.png").write_bytes(b"\x89PNG")
    gm.get_by_label("Or a folder").set_input_files(pack)
    expect(gm.get_by_text("Cart is a Foundry vehicle")).to_be_visible()
    press(gm, "Bring in")
    expect(gm.locator("#toast").get_by_text("Brought in 1 of 2 characters")).to_be_visible()
    assert list(campaign.status().characters) == ["Target", "Eel"]


def test_a_long_pack_goes_to_the_bestiary_with_its_problems_on_top(campaign, gm):
    rows = "".join(f"Eel {number},threat,6,4,3,\n" for number in range(40))
    preview(gm, rows + "Bat,threat,lots,1,1,", "To the bestiary")
    expect(gm.locator(".draft").first).to_contain_text("Bat")
    expect(gm.get_by_text("40 to add, 1 left out")).to_be_in_viewport()
    press(gm, "Bring in")
    expect(
        gm.locator("#toast").get_by_text("Brought in 40 of 41 characters to the bestiary")
    ).to_be_visible()
    assert (len(campaign.bestiary()), list(campaign.status().characters)) == (40, ["Target"])


def test_a_reading_is_corrected_in_the_preview_and_later_for_all_who_share_it(campaign, gm):
    def effects():
        return [campaign.sheet(name).abilities["Submerge"].effect for name in ("Eel", "Pike")]

    gm.get_by_label("Or paste").fill(json.dumps([entry(name="Eel"), entry(name="Pike")]))
    press(gm, "Preview")
    expect(gm.locator("#draft-1")).to_contain_text("Submerge, left to the GMSpend 1 Ruin to vanish")
    gm.locator("#readings summary").click()
    gm.get_by_label("Effect of Submerge").fill("+1 defiance")
    press(gm, "Bring in")
    expect(gm.locator("dialog")).to_contain_text("Submerge: effect:")
    gm.get_by_label("Effect of Submerge").fill("+2 defence")
    press(gm, "Preview")
    expect(gm.locator("#draft-1")).to_contain_text("Submerge, applied: +2 defence")
    press(gm, "Bring in")
    expect(gm.locator("#toast").get_by_text("Brought in 2 characters")).to_be_visible()
    assert effects() == ["+2 defence"] * 2

    gm.get_by_role("button", name="Import", exact=True).click()
    press(gm, "Correct abilities")
    gm.get_by_label("Ability or threat").fill("sub")
    press(gm, "Find")
    expect(gm.get_by_label("Effect of Champion")).to_have_count(0)
    gm.get_by_label("Effect of Submerge").fill("")
    press(gm, "Save")
    expect(gm.locator("#toast").get_by_text("Corrected Submerge for Eel and Pike")).to_be_visible()
    assert effects() == [None, None]


def test_the_folder_of_a_pack_brings_its_actors_and_its_gear(campaign, gm, tmp_path):
    with plyvel.DB(str(tmp_path / "fen"), create_if_missing=True) as pack:
        pack.put(b"!actors!a", json.dumps(actor()).encode())
        pack.put(b"!items!i", json.dumps(item("armour", "Vest", rating=2)).encode())
    gm.get_by_label("Or a folder").set_input_files(tmp_path / "fen")
    expect(gm.locator("#list-armour")).to_contain_text("Vest: armour 2")
    press(gm, "Bring in")
    expect(gm.locator("#toast").get_by_text("1 character and 1 item to the lists")).to_be_visible()
    assert ([each.name for each in campaign.items()], campaign.sheet("Slag Hound").toughness) == (
        ["Vest"],
        4,
    )


def test_a_chosen_file_is_previewed_in_view_and_again_when_an_option_changes(gm, tmp_path):
    (path := tmp_path / "pack.csv").write_text(HEADER + "Target,threat,6,4,3,")
    gm.get_by_label("Files").set_input_files(path)
    gm.get_by_label("Update sheets").check()
    expect(gm.locator("#draft-0").get_by_text("Changes")).to_be_in_viewport()
