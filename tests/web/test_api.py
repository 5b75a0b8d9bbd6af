import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.helpers import do

HIT = do("hit", "Vex", {"determination": "6 4 2 1"}, damage=11, ap=2)


@pytest.fixture
def server(serve, campaign):
    return serve(campaign)


@pytest.fixture
def gm(server):
    return server.client("gm")


def test_an_action_replies_with_its_log_entry_and_changes_the_table(gm, campaign):
    entry = gm.post("/api/actions", json=HIT).json()
    assert gm.get("/api/log").json() == [entry] == [campaign.log()[0].model_dump(mode="json")]
    assert gm.get("/api/table").json() == campaign.status().model_dump(mode="json")
    assert gm.get("/api/table").json()["characters"]["Vex"]["wounds"] == 2


def test_the_log_is_paged(gm, campaign):
    for _ in range(4):
        campaign.play(do("glory", change=1))
    assert [entry["id"] for entry in gm.get("/api/log?after=1&limit=2").json()] == [2, 3]
    assert gm.get("/api/log?limit=-1").status_code == 422


@pytest.mark.parametrize(
    ("seat", "body", "status", "words"),
    [
        ("gm", json.dumps(do("glory", change=-1)), 409, "W5"),
        ("gm", json.dumps(do("hit", "Vex", damge=1)), 422, "did you mean damage"),
        ("gm", "{", 422, "not JSON"),
        ("gm", "", 422, "must be a mapping"),
        ("gm", "[" * 5000 + "]" * 5000, 422, "nested"),
        ("gm", b"\xff\xfe\xfd", 422, "cannot be read"),
        ("gm", '{"do": "note", "who": "Vex", "add": "\\ud800"}', 422, "add"),
        ("gm", " " * 300_000, 413, "Too Large"),
        ("Vex", json.dumps(do("set", "Vex", wounds=0)), 403, "only the GM"),
        ("Vex", json.dumps(do("hit", "Doc", damage=1)), 403, "your own"),
        ("screen", json.dumps(do("turn", "Vex")), 403, "only shows"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_action_that_cannot_be_played_has_its_status(
    seat, body, status, words, server, campaign
):
    reply = server.client(seat).post("/api/actions", content=body)
    assert (reply.status_code, campaign.log()) == (status, [])
    assert words in reply.text


def test_with_ask_a_question_waits_for_its_own_seat(gm, server):
    reply = gm.post("/api/actions?ask=true", json=do("hit", "Vex", damage=13))
    assert (reply.status_code, gm.get("/api/log").json()) == (202, [])
    vex, place = server.client("Vex"), f"/api/questions/{reply.json()['question']['id']}"
    assert server.client("Doc").post(place, json={"answer": "no"}).status_code == 403
    assert vex.post(place, json={"answer": "yes"}).status_code == 202
    assert vex.post(place, json={"answer": "yes"}).status_code == 409
    (pending,) = vex.get("/api/waiting").json()
    assert vex.post(f"/api/questions/{pending['question']['id']}").json()["do"] == "hit"


def test_a_waiting_action_can_be_cancelled(gm):
    pending = gm.post("/api/actions?ask=true", json=do("hit", "Vex", damage=13)).json()
    assert gm.delete(f"/api/waiting/{pending['id']}").status_code == 204
    assert gm.get("/api/waiting").json() == []


def test_a_repeated_key_returns_the_first_reply_even_at_once_or_after_a_restart(
    server, serve, campaign
):
    def post(client):
        return client.post(
            "/api/actions", json=do("hit", "Vex", damage=1, ed=3), headers={"Idempotency-Key": "a"}
        ).text

    with ThreadPoolExecutor() as pool:
        replies = set(pool.map(post, [server.client("gm") for _ in range(4)]))
    assert replies == {post(serve(campaign).client("gm"))}
    assert len(campaign.log()) == 1
    assert post(server.client("Vex")) not in replies


@pytest.mark.parametrize(
    ("method", "path", "how"),
    [
        ("POST", "/api/actions", {"json": do("glory", change=2)}),
        ("POST", "/api/actions?ask=true", {"json": do("glory", change=1)}),
        ("POST", "/api/undo", {}),
        ("PUT", "/api/encounters/Ambush", {}),
    ],
)
def test_a_key_that_is_reused_for_another_request_is_refused(method, path, how, gm, campaign):
    key = {"Idempotency-Key": "a"}
    first = gm.post("/api/actions", json=do("glory", change=1), headers=key)
    other = gm.request(method, path, headers=key, **how)
    assert (other.status_code, len(campaign.log(edits=True))) == (422, 5)
    assert "a different request" in other.json()["detail"]
    reordered = json.dumps(do("glory", change=1), sort_keys=True, indent=2)
    assert gm.post("/api/actions", content=reordered, headers=key).text == first.text


def test_a_pages_key_is_for_one_form_too(gm, campaign):
    def post(line):
        return gm.post("/at/any/line", data={"line": line}, headers={"Idempotency-Key": "a"})

    assert [post(line).status_code for line in ("glory 1", "glory 1", "glory 2")] == [200, 200, 422]
    assert len(campaign.log()) == 1


def test_an_action_that_needs_consent_is_forbidden_unless_it_may_wait(server, campaign):
    vex, award = server.client("Vex"), do("wrath", "Vex", change=50)
    assert vex.post("/api/actions", json=award).status_code == 403
    assert vex.post("/api/actions?ask=true", json=award).json()["waits_for"] == "GM"
    assert campaign.log() == []


def test_undo_and_redo_name_what_they_act_on(gm, server):
    gm.post("/api/actions", json=HIT)
    mark = gm.get("/api/history").json()["undo"]
    assert server.client("Vex").post("/api/undo").status_code == 403
    assert gm.post("/api/undo", json={"id": mark["id"]}).json() == mark
    assert gm.post("/api/undo", json={"id": mark["id"]}).status_code == 409
    assert server.client("Vex").post("/api/redo").status_code == 403
    assert gm.post("/api/redo").json() == mark


def test_odds_are_for_the_table_as_it_stands(gm):
    gm.post("/api/actions", json=do("hit", "Vex", mortal=8))
    reply = gm.post("/api/odds", json={"rounds": 1, "repeat": [do("hit", "Vex", mortal=1)]})
    assert reply.json()["characters"]["Vex"]["rounds"][0]["dying"] == 1
    assert gm.post("/api/odds", json=[]).status_code == 422


def test_the_stream_tells_of_another_processs_change_and_ends_with_its_token(server, campaign):
    with server.client("Vex").stream("GET", "/api/events") as stream:
        events = (line for line in stream.iter_lines() if line.startswith("data"))
        assert next(events) == "data: changed"
        campaign.play(HIT)
        assert next(events) == "data: changed"
        campaign.revoke(server.token("Vex"))
        assert len(list(events)) <= 1


def test_openapi_has_every_route_and_a_schema_for_each_action(server, campaign):
    document = server.client().get("/openapi.json").json()
    assert {path.removeprefix("/api/") for path in document["paths"]} == {
        "table", "log", "news", "actions", "waiting", "waiting/{id}", "questions/{id}", "history",
        "undo",
        "redo", "odds", "events", "due", "chances", "questions/{id}/back",
        "fight", "fight/next", "fight/end",
        "bestiary", "bestiary/{name}", "spawn", "encounters", "encounters/{name}",
        "encounters/{name}/fit", "encounters/{name}/odds", "encounters/{name}/start",
        "encounters/{name}/build", "tactics/{name}", "evening",
    }  # fmt: skip
    schemas = document["components"]["schemas"]
    assert (
        schemas["Action"]["discriminator"]["mapping"].keys() == campaign.ruleset.action_types.keys()
    )
    assert "damage" in schemas["HitAction"]["properties"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odds hit nobody 3", "unknown character 'nobody'"),
        ("odds hit vex 3 --plot a.png", "unknown flag '--plot'"),
        ("odds --rounds 3", "need an action"),
        ("log vex --first 3", "unknown flag '--first'"),
        ("rules W99", "unknown rule 'W99'"),
    ],
)
def test_a_typed_line_that_looks_something_up_ignores_none_of_its_words(
    line, message, campaign, serve
):
    reply = serve(campaign).client("gm").post("/at/any/line", data={"line": line})
    assert reply.status_code == 422
    assert message in reply.json()["detail"]
