"""A fight's newer actions and routes over HTTP: who may use each, and who must consent."""

import pytest

from tests.helpers import HERO, ORK, do
from woundbook import Campaign

GUN = "10 +1ED / Salvo 2 / Range 12-24-36, pool 7"
FIGHTER = HERO | {"initiative": 4, "weapons": {"gun": GUN, "sword": "8 / Range melee, pool 7"}}
FIGHTER["abilities"] = {
    "Fury": "+2 damage, costs 1 wrath",
    "Pact": "+2 damage, costs 1 ruin",
    "Hex": "power DN 1, pool 9, -2 dice",
    "Keen": "power DN 1, pool 9, +1 ED, with gun",
}
BOSS = ORK | {"abilities": {"Roar": "battlecry: fear 9", "Burst": "on death: blast 2 Mortal"}}


@pytest.fixture
def server(tmp_path, serve):
    cast = {"Vex": FIGHTER, "Doc": FIGHTER, "Ork": BOSS, "Grot": ORK}
    scenario = {"ruleset": "wrath-and-glory", "characters": cast}
    scenario["actions"] = [{"do": "glory", "change": 3}, do("condition", "Doc", add="fear")]
    return serve(Campaign.create_from(tmp_path / "x.woundbook", scenario))


def shot(who="Ork", **fields):
    return do("attack", who, by="Vex", **{"weapon": "gun", **fields})


@pytest.mark.parametrize(
    ("action", "needs"),
    [
        (shot(full_auto=True), None),
        (shot(["Ork", "Grot"], spray=True), None),
        (shot(weapon="sword", charge=True, all_out=True, using=["Fury"]), None),
        (shot(called_shot=2, glory_dice=1), None),
        (shot("Doc"), "Doc"),
        (shot(using=["Pact"]), "GM"),
        (do("hit", "Vex", by="Ork", damage=9), "GM"),
        (do("hit", "Vex", by="Grot", damage=9), "GM"),
        (do("invoke", "Vex", by="Vex"), None),
        (do("invoke", "Doc", by="Vex"), "Doc"),
        (do("invoke", "Ork", by="Vex"), "GM"),
        (do("full_defence", "Vex"), None),
        (do("full_defence", "Vex", pool=20), "GM"),
        (do("pin", "Ork", by="Vex", weapon="gun"), None),
        (do("pin", "Doc", by="Vex", weapon="gun"), "Doc"),
        (do("interact", "Ork", by="Vex", pool=20, dn=1, condition="hindered"), "GM"),
        (do("rally", "Doc", by="Vex", pool=20, dn=1), "GM"),
        (do("grant", "Vex", name="Boon", effect="+9 dice"), "GM"),
        (do("resupply", ["Vex"]), "GM"),
        (do("condition", "Vex", add="cover", rating=2), "GM"),
        (do("test", "Vex", pool=30, dn=0), "GM"),
    ],
    ids=str,
)
def test_a_players_action_has_the_right_consent(server, action, needs):
    vex = server.client("Vex")
    assert vex.post("/api/actions", json=action).status_code == (403 if needs else 200)
    if needs:
        waiting = vex.post("/api/actions?ask=true", json=action)
        assert (waiting.status_code, waiting.json()["waits_for"]) == (202, needs)
    assert server.client("Doc").post("/api/actions?ask=true", json=action).status_code == 403


@pytest.mark.parametrize(
    ("before", "action"),
    [
        (do("full_defence", "Vex"), do("turn", "Vex")),
        (do("grant", "Vex", name="Curse", effect="-2 dice", turns=1), do("end_turn", "Vex")),
    ],
    ids=str,
)
def test_a_player_gains_nothing_by_taking_turns_outside_a_fight(server, before, action):
    vex = server.client("Vex")
    assert vex.post("/api/actions", json=action).status_code == 200
    server.host.campaign.play(before)
    assert vex.post("/api/actions", json=action).status_code == 403


def test_a_power_that_cannot_be_put_on_an_npc_does_not_list_its_weapons(server):
    campaign, vex = server.host.campaign, server.client("Vex")
    campaign.add("Guide", ORK | {"weapons": {"zapper": "9, pool 4"}}, side="party")
    reply = vex.post("/api/actions?ask=true", json=do("invoke", "Guide", by="Vex", name="Keen"))
    assert reply.json()["detail"] == "that cannot be done to an NPC as things stand; ask the GM"


def test_a_refusal_cites_its_rule_once(server):
    reply = server.client("Vex").post("/api/actions", json=shot(glory_dice=9))
    assert reply.json() == {
        "detail": "the table has 3 Glory, and cannot spend 9 (W47)",
        "rule": "W47",
    }


def test_some_are_the_gms_alone(server):
    server.client("gm").post("/api/fight", json={})
    for seat in ("Vex", "screen"):
        client = server.client(seat)
        assert client.get("/api/due").status_code == 403
        assert client.post("/api/chances", json=shot()).status_code == 403
        assert client.post("/api/fight/next", json={"seize": True}).status_code == 403
        assert client.get("/api/fight").json()["may_seize"] == []
        for action in (do("fear", ["Vex"], dn=0), {"do": "battlecry", "by": "Ork", "skip": True}):
            assert client.post("/api/actions?ask=true", json=action).status_code == 403


def test_an_ambush_and_a_seizure(server):
    gm = server.client("gm")
    assert gm.post("/api/fight", json={"ambushed": "party"}).status_code == 200
    for _ in range(2):
        gm.post("/api/fight/next", json={})
    now = gm.get("/api/fight").json()
    assert (now["fight"]["round"], now["fight"]["turn"], now["may_seize"]) == (2, "Vex", ["Doc"])
    assert gm.post("/api/fight/next", json={"who": "Doc", "seize": True}).status_code == 200
    assert gm.get("/api/table").json()["table"]["glory"] == 2
    assert gm.post("/api/fight/next", json={"seize": True}).status_code == 409


def test_what_is_due_happens_once_and_is_one_undo(server):
    gm = server.client("gm")
    gm.post("/api/fight", json={"who": "Ork"})
    [cry], before = gm.get("/api/due").json(), gm.get("/api/table").json()
    waiting = gm.post("/api/actions?ask=true", json=cry["action"]).json()
    assert gm.get("/api/due").json() == []
    gm.post(f"/api/questions/{waiting['question']['id']}", json={"rest": "all"})
    assert "fear" in gm.get("/api/table").json()["characters"]["Vex"]["conditions"]
    assert gm.get("/api/due").json() == []
    assert gm.post("/api/actions", json=cry["action"]).status_code == 409
    gm.post("/api/undo", json={})
    assert (gm.get("/api/due").json(), gm.get("/api/table").json()) == ([cry], before)
    assert gm.post("/api/actions", json=cry["skip"]).status_code == 200
    gm.post("/api/actions", json=do("set", "Ork", dead=True))
    [burst] = gm.get("/api/due").json()
    assert burst["needs_target"]
    for status in (200, 409):
        assert gm.post("/api/actions", json=burst["action"] | {"who": "Vex"}).status_code == status


def test_the_chances_of_each_target(server):
    gm, attack = server.client("gm"), {"do": "attack", "by": "Vex", "weapon": "gun"}
    targets = gm.post("/api/chances", json=attack).json()["targets"]
    assert list(targets) == ["Ork", "Grot"]
    assert set(targets["Ork"]) == {"hit", "down", "harm", "unit", "text"}
    assert gm.post("/api/chances", json=[1]).status_code == 422
