import pytest

from woundbook.web.app import make_app

THUG = {"kind": "threat", "resilience": 6, "max_wounds": 4, "max_shock": 2, "defence": 2}
THUG |= {"weapons": {"axe": "8 +1ED, pool 5", "spoon": "1, pool 1"}}


@pytest.fixture
def server(party):
    return party("wrath-and-glory")


@pytest.fixture
def gm(server):
    gm = server.client("gm")
    gm.put("/api/bestiary/Zzyx thug", json={"sheet": THUG}).raise_for_status()
    members = [{"name": "zzyx THUG", "copies": 2, "weapon": "SPOON", "hidden": True}]
    gm.put("/api/encounters/Zzyx 1/2", json={"members": members}).raise_for_status()
    return gm


def names(gm):
    return list(gm.get("/api/table").json()["characters"])


def test_the_bestiary_is_searched_spawned_from_and_dropped_from(gm):
    assert gm.get("/api/bestiary?search=THUG+zz").json() == [
        {"name": "Zzyx thug", "sheet": THUG, "source": ""}
    ]
    assert gm.get("/api/bestiary?search=ogre").json() == []
    reply = gm.post("/api/spawn", json={"name": "zzyx thug", "copies": 2, "mob": 4})
    assert reply.json() == {"names": ["Zzyx thug 1", "Zzyx thug 2"]}
    assert gm.get("/api/table").json()["characters"]["Zzyx thug 2"]["mob"] == 4
    assert gm.delete("/api/bestiary/zzyx thug").json() == {"names": ["Zzyx thug"]}
    assert gm.get("/api/bestiary").json() == []
    gm.post("/api/undo")
    assert len(gm.get("/api/bestiary").json()) == 1


def test_an_encounter_is_kept_weighed_started_and_dropped(gm):
    member = {"name": "Zzyx thug", "sheet": THUG, "copies": 2, "hidden": True, "weapon": "spoon"}
    member |= {"side": "enemies", "target": None, "move": None, "cover": False, "locked": False}
    saved = {"name": "Zzyx 1/2", "members": [member], "first": "party"}
    saved |= {"distance": 20, "ambushed": None}
    assert gm.get("/api/encounters").json() == [saved]
    assert gm.get("/api/encounters/zzyx 1/2").json() == saved
    odds = gm.post("/api/encounters/Zzyx 1/2/odds", json={"runs": 50}).json()
    assert (odds["runs"], odds["fight"]["party_wins"]) == (50, 1)
    assert "Ork Wrecker" not in odds["fight"]["characters"]
    assert gm.post("/api/encounters/Zzyx 1/2/start").json()["names"] == names(gm)[-2:]
    assert gm.delete("/api/encounters/Zzyx 1/2").json() == {"names": ["Zzyx 1/2"]}
    assert gm.get("/api/encounters").json() == []


def test_a_search_for_a_number_says_when_none_fits(gm):
    ogre = THUG | {"resilience": 90, "max_wounds": 90, "weapons": {"tree": "90, pool 20"}}
    gm.put("/api/encounters/Doom", json={"members": [{"name": "Ogre", "sheet": ogre}]})
    found = gm.post("/api/encounters/Doom/fit", json={"difficulty": "fair"}).json()
    assert (found["number"], found["nearest"]["1"]["party_wins"]) == (None, 0)


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("POST", "spawn", {"name": "Zzyx thug"}),
        ("POST", "encounters/Zzyx 1/2/start", None),
        ("DELETE", "encounters/Zzyx 1/2", None),
        ("DELETE", "bestiary/Zzyx thug", None),
    ],
)
def test_a_request_with_a_key_acts_once(gm, method, path, body):
    def send():
        reply = gm.request(method, f"/api/{path}", json=body, headers={"Idempotency-Key": "k"})
        return reply.status_code, reply.json(), gm.get("/api/history").json()

    first = send()
    assert first[0] == 200
    assert send() == first


def test_bad_input_is_named_and_changes_nothing(gm):
    before = gm.get("/api/history").json()
    for method, path, body, words in [
        ("POST", "spawn", {"name": "Zzyx thugg"}, "Zzyx thug"),
        ("POST", "spawn", {"name": "Zzyx thug", "copies": 0}, "copies"),
        ("POST", "spawn", [], "mapping"),
        ("PUT", "bestiary/X", {"sheet": {"tuffness": 3}}, "tuffness"),
        ("PUT", "bestiary/", {"sheet": THUG}, "name"),
        ("PUT", "encounters/X", {"members": [{"name": "Zzyx thug", "weapon": "bow"}]}, "bow"),
        ("POST", "encounters/Nowhere/start", None, "Nowhere"),
        ("POST", "encounters/Zzyx 1/2/odds", {"runs": 10**9}, "runs"),
        ("POST", "encounters/Zzyx 1/2/fit", {"difficulty": "fair", "line": 4}, "line"),
    ]:
        reply = gm.request(method, f"/api/{path}", json=body)
        assert (reply.status_code, words in reply.json()["detail"]) == (422, True), reply.text
    assert gm.get("/api/history").json() == before


@pytest.mark.parametrize("seat", ["Vex Marlow", "screen"])
def test_other_seats_learn_nothing(server, gm, seat):
    other = server.client(seat)
    gm.post("/api/encounters/Zzyx 1/2/start")
    gm.post("/api/actions", json={"do": "start_fight"}).raise_for_status()
    gm.put("/api/encounters/Zzyx later", json={"members": []})
    paths = make_app(server.host).openapi()["paths"]
    ours = [
        path
        for path in paths
        if path.split("/")[2] in ("bestiary", "spawn", "encounters", "tactics", "evening")
    ]
    asked = [(method, path) for path in ours for method in paths[path]]
    assert len(asked) == 15
    pages = "encounters encounters/live encounters/odds bestiary creature fight-odds"
    pages += " watch evening evening/odds"
    forms = "add change remove rename drop start fit build hero opening"
    asked += [("get", f"/at/x/{page}") for page in pages.split()]
    asked += [("post", f"/at/x/encounters/{form}") for form in forms.split()]
    asked += [("post", f"/at/x/{form}") for form in ("creature", "creature/drop", "bestiary/npcs")]
    for method, path in asked:
        reply = other.request(method, path.format(name="Zzyx thug"))
        assert (reply.status_code, reply.json()) == (403, {"detail": "only the GM may do that"})
    for path in ("/api/log", "/api/history", "/api/table", "/at/x/", "/at/x/log", "/at/x/live"):
        seen = other.get(path).text.lower()
        assert [
            word for word in ("zzyx", "encounter", "bestiary", "fight-odds") if word in seen
        ] == []
    assert "zzyx" not in other.post("/api/undo").text.lower()
