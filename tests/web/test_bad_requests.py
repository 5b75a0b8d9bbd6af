"""No body, form or query is answered with HTTP 500."""

import json
from random import Random

import pytest

from tests.helpers import GAMES
from tests.web.test_trust import routes
from woundbook.core.fields import fields_of

ODD = [
    "\ud800", "\x00", "", " ", "9" * 5000, "-1", "²", "1e999", "[", "\ue000", 10**40, -1, 1.5,
    float("inf"), float("nan"), None, True, [], [[]], ["\ud800"], {}, {"\ud800": "\ud800"},
]  # fmt: skip
RAW = [
    (b"\xff\xfe", "application/json"),
    (b"1" * 5000, "application/json"),
    (b'{"\\ud800": 1}', "application/json"),
    (b'{"id": "\\ud800", "answer": "\\ud800"}', "application/json"),
    (b"line=%ff%ed%a0%80&who=%00&token=%ed%a0%80", "application/x-www-form-urlencoded"),
    (b"--x\r\nnonsense", "multipart/form-data; boundary=x"),
    (b"", "multipart/form-data"),
    *(
        (
            b'--x\r\nContent-Disposition: form-data; name="%s"\r\n\r\n\\ud800\r\n--x--' % name,
            f"multipart/form-data; boundary=x; charset={charset}",
        )
        for name in (b"line", b"token")
        for charset in ("unicode_escape", "hex", "undefined")
    ),
]


@pytest.mark.parametrize("game", GAMES)
def test_a_spoilt_field_of_any_action_is_refused_plainly(game, party):
    server, rng = party(game), Random(1)
    gm, campaign = server.client("gm"), server.host.campaign
    who = next(iter(campaign.status().characters))
    for do, kind in campaign.ruleset.action_types.items():
        names = [field.name for field in fields_of(kind)]
        sound = {field.name: 1 for field in fields_of(kind) if field.required} | {"do": do}
        sound |= {"who": who} if "who" in names else {}
        asked = rng.choice(sorted(each.name for each in campaign.ruleset.questions))
        spoilt = [{name: rng.choice(ODD)} for name in (*names, "do", "answers")]
        for change in (*spoilt, {"answers": {asked: "\ud800"}}):
            action = sound | change
            forecast = {"rounds": 1, "repeat": [action]}
            for path, body in (
                ("actions", action),
                ("actions?ask=true", action),
                ("odds", forecast),
            ):
                assert gm.post(f"/api/{path}", content=json.dumps(body)).status_code < 500, body
    for path in ("/api/log", "/api/waiting", "/at/any/", "/at/any/files/export"):
        assert gm.get(path).status_code == 200


def test_a_malformed_request_to_any_route_is_refused_plainly(campaign, serve):
    gm = serve(campaign).client("gm")
    query = "?who=%00&pages=x&id=%ff&key=&line=%22&word=%ed%a0%80&do=%00&field.by=%00"
    for method, path in routes("any"):
        if method == "POST":
            for body, kind in RAW:
                reply = gm.post(path, content=body, headers={"Content-Type": kind})
                assert reply.status_code < 500, (path, body, kind)
        elif not path.endswith("events"):
            assert gm.request(method, path + query).status_code < 500, path
