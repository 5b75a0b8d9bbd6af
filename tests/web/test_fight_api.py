"""A fight's turns over HTTP."""

import re


def test_a_fight_is_started_passed_on_and_ended(campaign, serve):
    server = serve(campaign)
    gm, vex, doc = (server.client(seat) for seat in ("gm", "Vex", "Doc"))
    assert gm.get("/api/fight").json() == {
        "fight": None,
        "turn_id": "",
        "actions": "",
        "may_seize": [],
    }
    assert gm.post("/api/fight/next").json()["rule"] == "T5"
    assert gm.post("/api/fight", json={"first": "nobody"}).status_code == 422
    assert vex.post("/api/fight").status_code == 403
    assert gm.post("/api/fight").json()["do"] == "start_fight"

    assert doc.get("/api/fight").json()["turn_id"] == ""
    assert doc.post("/api/fight/next").status_code == 403
    turn = {"expected": vex.get("/api/fight").json()["turn_id"]}
    assert vex.post("/api/fight/next", json=turn).status_code == 200
    assert gm.post("/api/fight/next", json=turn).status_code == 409
    gm.post("/api/fight/next", json={"who": "Lurker"})
    seen = {"round": 1, "turn": None, "acted": ["Vex", "Ork"]}
    assert vex.get("/api/fight").json()["fight"] == seen

    assert vex.post("/api/fight/end").status_code == 403
    assert gm.post("/api/fight/end", json={"clear": True}).status_code == 200
    assert list(campaign.status().characters) == ["Vex", "Doc"]


def test_a_repeated_key_passes_one_turn(campaign, serve):
    campaign.start_fight()
    gm = serve(campaign).client("gm")
    first, again = (gm.post("/api/fight/next", headers={"Idempotency-Key": "a"}) for _ in "12")
    assert first.json() == again.json()
    assert campaign.status().fight.turn == "Ork"


def test_the_openapi_document_describes_each_body(campaign, serve):
    reply = serve(campaign).client("gm").get("/openapi.json")
    for path, field in (("", "first"), ("/next", "expected"), ("/end", "clear")):
        body = reply.json()["paths"][f"/api/fight{path}"]["post"]["requestBody"]
        assert field in body["content"]["application/json"]["schema"]["properties"]
    assert not re.search(r"#/\$defs", reply.text)
