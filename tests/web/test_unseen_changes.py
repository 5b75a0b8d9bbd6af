"""A seat's revision and event stream move only for what that seat sees."""

import time

from tests.helpers import ORK, do


def revision_after(server, seat, old):
    deadline = time.monotonic() + 10
    while (new := revision(server, seat)) == old and time.monotonic() < deadline:
        time.sleep(0.02)
    return new


def revision(server, seat):
    return server.client(seat).get("/at/any/revision").json()["revision"]


def secrets_of(campaign):
    yield campaign.play(do("hit", "Lurker", damage=9))
    yield campaign.play({"do": "ruin", "change": 1})
    yield campaign.add("Spy", ORK, hidden=True)
    yield campaign.begin(do("hit", "Lurker", damage=9, ed=1))
    yield campaign.save_encounter("Trap")


def test_a_secret_moves_only_the_gms_revision(campaign, serve):
    server = serve(campaign)
    campaign = server.host.campaign
    before = {seat: revision(server, seat) for seat in ("Vex", "screen")}
    gms = revision(server, "gm")
    for _ in secrets_of(campaign):
        assert (gms := revision_after(server, "gm", old := gms)) != old
        assert {seat: revision(server, seat) for seat in before} == before
    campaign.play(do("hit", "Ork", damage=1))
    assert all(revision_after(server, seat, old) != old for seat, old in before.items())


def test_a_secret_sends_a_player_no_event(campaign, serve):
    server = serve(campaign)
    campaign, gms = server.host.campaign, revision(server, "gm")
    with server.client("Vex").stream("GET", "/api/events") as stream:
        lines = stream.iter_lines()
        assert "data: changed" in lines
        for _ in secrets_of(campaign):
            gms = revision_after(server, "gm", gms)
        campaign.revoke(server.token("Vex"))
        assert "data: changed" not in lines
