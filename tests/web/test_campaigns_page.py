"""Opening, making and restoring campaigns without a terminal, and the automatic backups."""

import re
from datetime import date
from pathlib import Path
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.helpers import do
from tests.web.driving import card, press
from woundbook import Campaign
from woundbook.web.pages import campaigns

NEW = {"name": "Other", "ruleset": "mannerism"}


@pytest.fixture
def server(serve, campaign):
    return serve(campaign, folder=campaign.path.parent)


def files(folder):
    lasting = (path for path in folder.glob("[!.]*") if not path.name.endswith("-journal"))
    return {path.name: path.read_bytes() for path in lasting if path.is_file()}


def statuses(client):
    return {
        client.request(method, f"/at/any{route.path}", data=NEW).status_code
        for route in campaigns.router.routes
        for method in route.methods
    }


def test_only_the_gm_may_though_everyone_comes_from_loopback(server, serve, tmp_path):
    assert statuses(server.client()) == statuses(serve(tmp_path).client()) == {401}
    assert statuses(server.client("Vex")) == statuses(server.client("screen")) == {403}
    assert not (tmp_path / "Other.woundbook").exists()


def test_a_server_for_one_campaign_offers_no_other(serve, campaign, tmp_path):
    assert statuses(serve(campaign).client("gm")) == {303, 403, 409}
    gm = serve(tmp_path / "Named.woundbook").client("gm")
    assert campaign.path.stem not in re.findall(r"<b>(.*?)</b>", gm.get("/at/any/campaigns").text)
    assert gm.post("/at/any/campaigns/new", data=NEW).is_success
    assert (tmp_path / "Named.woundbook").exists()
    assert not (tmp_path / "Other.woundbook").exists()


def test_a_gm_opens_one_tries_the_demo_and_comes_back_and_so_does_a_phone(campaign, serve, visit):
    folder, name = campaign.path.parent, campaign.path.stem
    Campaign.create(folder / "Other.woundbook", "mannerism").close()
    server = serve(folder)
    printed = server.link("gm")
    gm = visit(printed)
    expect(gm.get_by_role("button", name="Open Other")).to_be_visible()
    press(gm, f"Open {name}")
    expect(card(gm, "Vex")).to_be_visible()
    phone = visit(server.link("Vex"), phone=True)
    gm.get_by_role("link", name="Campaigns").click()
    press(gm, "ForeSight")
    expect(card(gm, "Amy Okafor")).to_be_visible()
    expect(phone.get_by_text("This table needs your own link")).to_be_visible()
    demo = server.host.campaign.path
    gm.goto(printed)
    gm.get_by_role("link", name="Campaigns").click()
    press(gm, f"Open {name}")
    for page in (gm, phone):
        expect(card(page, "Vex")).to_be_visible()
    assert not demo.parent.exists()


def test_a_second_press_while_the_table_loads_restores_no_second_copy(server, campaign, visit):
    gm = visit(server.link("gm"))
    gm.get_by_role("link", name="Campaigns").click()
    upload = {"name": "old.woundbook", "mimeType": "text/plain", "buffer": campaign.backup()}
    gm.get_by_label("A backup or an export").set_input_files(upload)
    gm.route("**/at/*/", lambda route: route.fulfill(status=204))  # which leaves the page as it is
    with gm.expect_request("**/at/*/"):
        press(gm, "Restore this file")
    posts = gm.evaluate(
        """() => {
            let posts = 0;
            window.fetch = () => new Promise(() => (posts += 1));
            document.querySelector("[type=file]").form.requestSubmit();
            return posts;
        }"""
    )
    assert posts == 0


@pytest.mark.parametrize("kind", ["backup", "export"])
def test_a_download_has_its_date_and_is_restored_beside_the_original(kind, server, campaign):
    gm, folder = server.client("gm"), campaign.path.parent
    campaign.play(do("set", "Vex", wounds=3))
    day, download, then = date.today(), gm.get(f"/at/any/files/{kind}"), campaign.status()
    # Midnight may have passed.
    assert re.search(f"{day}|{date.today()}", unquote(download.headers["content-disposition"]))
    campaign.play(do("set", "Vex", wounds=5))
    before, upload = files(folder), {"upload": (f"../{campaign.path.name}", download.content)}
    for key in ("a", "a", "b"):
        assert gm.post(
            "/at/any/campaigns/restore", files=upload, headers={"Idempotency-Key": key}
        ).is_success
        assert server.host.campaign.status() == then
    after, name = files(folder), campaign.path.stem
    assert before.items() <= after.items()
    assert after.keys() - before == {f"{name} restored.woundbook", f"{name} restored 2.woundbook"}


def test_a_key_that_made_one_campaign_is_refused_for_another(server, tmp_path):
    gm, key = server.client("gm"), {"Idempotency-Key": "a"}
    forms = NEW, NEW, NEW | {"name": "Third"}
    replies = [gm.post("/at/any/campaigns/new", data=form, headers=key) for form in forms]
    assert [reply.status_code for reply in replies] == [200, 200, 422]
    assert not (tmp_path / "Third.woundbook").exists()


def test_a_file_that_cannot_be_restored_or_opened_changes_nothing(server, campaign):
    gm, folder = server.client("gm"), campaign.path.parent
    (folder / "cut.woundbook").write_bytes(campaign.backup()[:5000])
    before, export = files(folder), b"".join(campaign.iter_export())
    for data in (b"", b"\x89PNG\0\xff", b"{}", campaign.backup()[:5000], export[:-40]):
        reply = gm.post("/at/any/campaigns/restore", files={"upload": ("my.file", data)})
        assert reply.status_code == 422
        assert re.fullmatch("my.file: [^/]+", reply.json()["detail"])
    for key in (b"cut.woundbook".hex(), "../other.woundbook", ""):
        assert gm.post("/at/any/campaigns/open", data={"file": key}).status_code == 422
    assert (
        gm.post("/at/any/campaigns/new", data=NEW | {"name": campaign.path.stem}).status_code == 409
    )
    assert files(folder) == before
    assert gm.get("/api/table").is_success


def test_a_revoked_gm_token_opens_nothing_even_after_switching_back(server, campaign):
    token, gm = server.token("gm"), server.client("gm")
    gm.post("/at/any/campaigns/new", data=NEW)
    assert gm.post(
        "/at/any/campaigns/open", data={"file": campaign.path.name.encode().hex()}
    ).is_success
    campaign.revoke(token)
    assert statuses(gm) == {401}


def test_an_automatic_backup_is_offered_and_restored(campaign, serve):
    campaign.backups.save_now()
    server = serve(campaign.path.parent)
    gm = server.client("gm")
    offered = gm.get("/at/any/campaigns").text
    key = re.search(f'value="(\\w+)" aria-label="Restore {campaign.path.stem}-', offered)
    assert gm.post("/at/any/campaigns/restore", data={"file": key[1]}).is_success
    assert server.host.campaign.log(edits=True) == campaign.log(edits=True)


def test_the_gm_is_told_of_a_backup_that_failed(server, campaign):
    (campaign.path.parent / "backups").write_text("a file, where the folder would be")
    server.host.campaign.backups.save_now()
    assert "automatic backup failed" in server.client("gm").get("/at/any/files").text


def test_a_phones_manifest_has_its_name_and_icons_and_no_token(server):
    vex = server.client("Vex")
    reply = vex.get("/at/any/manifest")
    assert reply.json()["short_name"] == "Vex"
    assert server.token("Vex") not in reply.text
    for icon in reply.json()["icons"]:
        width = int.from_bytes(vex.get(reply.url.join(icon["src"])).content[16:20])
        assert icon["sizes"] == f"{width}x{width}"


def test_serve_opens_a_lone_campaign_or_the_last_and_otherwise_offers_the_folder(
    campaign, cli, monkeypatch
):
    started = []

    def serve(host, *_how):
        started.append((host.campaign is not None, host.folder))
        host.close()

    monkeypatch.setattr("woundbook.web.server.serve", serve)
    cli("serve")
    Path("cut.woundbook").write_bytes(campaign.backup()[:5000])
    cli("serve")
    campaign.path.rename(renamed := Path("renamed.woundbook"))
    cli("serve")
    cli(f"serve --campaign {renamed}")
    renamed.unlink()
    cli("serve --browser")
    assert started == [
        (True, Path()),
        (True, Path()),
        (False, Path()),
        (True, None),
        (False, Path()),
    ]
