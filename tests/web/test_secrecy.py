"""Two campaigns that differ only in secrets give a player and the screen the same replies."""

import re
from collections import Counter
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from fastapi.routing import iter_route_contexts

from tests.helpers import GAMES, HERO, do
from woundbook import Campaign, WoundbookError
from woundbook.lines.actions import read_action
from woundbook.lines.flags import split
from woundbook.web.app import make_app

_IN_EXAMPLES = {"vex|amy|ila": "Vex", "doc|cleo|oren": "Doc", "ork|lookout|horror": "Ork"}


def wrath_and_glory(n):
    hero = HERO | {"medicae": 5, "weapons": {"boltgun": "10 +1ED, pool 5"}}
    npc = {"kind": "threat", "resilience": n, "max_wounds": 30 + n, "max_shock": n, "defence": n}
    npc |= {"determination": n, "weapons": {"choppa": f"{n} +2ED, pool {n}", f"gun {n}": "9"}}
    npc |= {"speed": n, "resolve": n}
    npc["abilities"] = {
        f"Grudge {n}": {"effect": f"+{n} damage, melee", "text": f"It has {n} scars."},
        f"Hide {n}": f"+{n} resilience",
        f"Roar {n}": f"battlecry: fear {n}",
        f"Reek {n}": f"+{n} dice, aura allies",
    }
    secrets = [do("set", "Ork", wounds=n, shock=n - 1), do("ruin", change=1 if n % 2 else -1)]
    secrets += [do("grant", "Ork", name=f"Boon {n}", effect=f"+{n} ED")]
    return hero, npc, secrets, do("hit", "Vex", damage=11, ap=1)


def foresight(n):
    hero = {"endurance": 10, "willpower": 12, "weapons": "pistol: 8 I, score 10"}
    npc = {"endurance": 5 + n, "willpower": n, "defence": n, "weapons": f"pistol: {n} I, score {n}"}
    secrets = [do("set", "Ork", level=1 + n % 2)]
    return hero, npc, secrets, do("wound", "Vex", levels=1)


def mannerism(n):
    secrets = [do("set", "Ork", tracks=[[1, 2][: 1 + n % 2]])]
    secrets += [do("wear", "Ork", piece=f"coat {n}", quality=1 + n % 3, track=1)]
    return (
        {},
        {"manners": {"force": 1 + n % 2, "speed": n // 3}},
        secrets,
        do("wound", "Vex", level=2),
    )


SETTINGS = dict(zip(GAMES, (wrath_and_glory, foresight, mannerism), strict=True))


def campaign_with_secrets(folder, game, n, in_fight):
    """All that depends on `n` is the GM's secret. What players see is the same for any."""
    hero, npc, secrets, blow = SETTINGS[game](n)
    folder.mkdir()
    with Campaign.create(folder / "night.woundbook", game) as campaign:
        campaign.add("Vex", hero)
        campaign.add("Doc", hero)
        campaign.add("Ork", npc, npc=True)
        campaign.add("Lurker" if n % 2 else "Spy", npc, hidden=True, copies=1 if n % 2 else 3)
        for secret in (*secrets, *(do("note", "Ork", add=f"has {i} keys") for i in range(n))):
            campaign.play(secret)
        campaign.play(blow | {"who": "Lurker" if n % 2 else "Spy 2"})
        campaign.save_encounter(f"Ambush {n}")
        campaign.set_dice_setting("none")
    with Campaign(campaign.path) as campaign:  # with dice that no secret has used
        campaign.play(blow)
        if in_fight:
            campaign.start_fight()
        campaign.begin(blow | {"who": "Doc"})
        campaign.begin(blow)
    return campaign


def example_actions(campaign):
    """Each action's examples, as a line and as in a scenario, and the same with other names."""
    table, lines = campaign.sight().named, []
    for kind in campaign.ruleset.action_types.values():
        for line in kind.example.splitlines():
            for pattern, name in _IN_EXAMPLES.items():
                line = re.sub(rf"\b({pattern})\b", name, line)  # noqa: PLW2901
            with suppress(WoundbookError):
                lines.append((line, read_action(table, split(line)).as_json()))
    assert {action["do"] for _, action in lines} == set(campaign.ruleset.action_types)
    aimed = [
        (line.replace("Vex", name, 1), action | {"who": name})
        for (line, action), name in product(lines, ("Ork", "Lurker", "Nobody"))
        if "who" in action
    ]
    by_others = [(line, action | {"by": "Ork"}) for line, action in lines if "by" in action]
    by_vex = [(line, action | {"by": "Vex"}) for line, action in aimed if "by" in action]
    too_much = [(line, action | {"change": -99}) for line, action in lines if "change" in action]
    return [*lines, *too_much], [*aimed, *by_others, *by_vex]


def target_of(action):
    who = action.get("who") or "Vex"
    return who if isinstance(who, str) else who[0]


class Visitor:
    """One seat of one server."""

    def __init__(self, server, seat):
        self.campaign, self.client = server.host.campaign, server.client(seat)
        self.seat = self.campaign.seat(server.token(seat))
        self.port, self.token = str(server.port), server.token(seat)

    def ask(self, method, path, line, action, variant):
        """The reply to a request that gives every way of naming this action, whatever the route."""
        fields = {name: each for name, each in action.items() if name != "do"}
        waiting = self.seat.waiting() if "{id}" in path else []
        ids = [each.question.id for each in waiting if each.question] + [
            each.id for each in waiting
        ]
        path = path.format(handle="any", do=action["do"], id=ids[0] if ids else "none",
                           name="Ambush 5", kind="recap")  # fmt: skip
        who = target_of(action)
        form = {
            f"field.{name}": each for name, each in fields.items() if not isinstance(each, dict)
        }
        form |= {"do": action["do"], "who": who, "by": "Vex", "attacker": who, "word": split(line)}
        form |= {"line": line, "turn": self.seat.turn_id(), "rounds": 1, "key": "none"}
        form |= {"weapon": next(iter(self.seat.sight().known.attacks(self.vex)), ""), "after": 0}
        how = {"params": form} if method == "GET" else {"data": form}
        if path.startswith("/api/") and method != "GET":
            odds = [{"action": action}, {"advice": action}, {"rounds": 2, "repeat": [action]}]
            odds += [{"recovery": who}, {"fight": {}}]
            body = {"/api/odds": odds[variant % len(odds)], "/api/actions": action}.get(path)
            body = action | {"by": "Vex"} if path == "/api/chances" else body
            # What comes of a blow on an NPC rightly depends on its numbers, so that one must wait.
            how = {"json": body, "params": {"ask": who == "Ork" or variant % 2 == 0}}
        with self.client.stream(method, path, **how) as reply:
            text = next(reply.iter_text()) if path.endswith("events") else reply.read().decode()
        if method != "GET" and reply.is_success and "odds" not in path:
            text += self.client.get("/api/waiting").text
        return reply.status_code, self.without_random_ids(text)

    @property
    def vex(self):
        return self.seat.sight().known.find("Vex")

    def without_random_ids(self, text):
        text = text.replace(self.token, "TOKEN").replace(self.port, "PORT")
        return re.sub(r"\b([0-9a-f]{8}|[0-9a-f]{12}|[0-9a-f]{16,})\b", "ID", text)

    def clear_waiting(self):
        for pending in self.campaign.waiting()[::-1]:
            self.campaign.cancel(pending.id)


@pytest.fixture(autouse=True)
def _figures_for_charts(monkeypatch):
    """A chart is slow to draw and has random ids, so compare all that it is drawn from."""
    monkeypatch.setattr(
        "woundbook.odds.charts.draw_for_page", lambda reply, *_: reply.model_dump_json().encode()
    )


def routes_of(server):
    found = iter_route_contexts(make_app(server.host).routes)
    routes = {(method, each.path_format) for each in found for method in each.methods or ()}
    # Those that only look go first, while actions still wait.
    return sorted(routes, key=lambda route: (route[0] != "GET" and "odds" not in route[1], route))


@pytest.mark.parametrize(
    ("game", "in_fight"), [(GAMES[0], False), (GAMES[0], True), (GAMES[1], True), (GAMES[2], False)]
)
def test_no_route_tells_two_campaigns_apart_by_their_secrets(game, in_fight, tmp_path, serve):
    rng = Random(f"{game} {in_fight}")
    numbers = rng.randrange(3, 9, 2), rng.randrange(2, 9, 2)
    servers = [serve(campaign_with_secrets(tmp_path / f"{n}", game, n, in_fight)) for n in numbers]
    gm_sees = [each.client("gm").get("/api/table").text for each in servers]
    assert gm_sees[0] != gm_sees[1]
    (examples, renamed), answered = example_actions(servers[0].host.campaign), Counter()
    routes = routes_of(servers[0])
    for seat in ("screen", "new_player", "Vex") if game == GAMES[1] else ("screen", "Vex"):
        pair = [Visitor(server, seat) for server in servers]
        for method, path in routes:
            takes_action = re.search(r"odds$|forecast|action|attack|menu", path)
            how_many = 10 if takes_action and seat == "Vex" else 1
            tries = list(enumerate(rng.sample([*examples, *renamed], how_many)))
            if seat == "Vex" and path.endswith("forecast"):
                tries += product(
                    [0], [each for each in examples if target_of(each[1]) == "Vex"][:3]
                )
            if (seat, path) == ("Vex", "/api/odds"):
                tries += product(range(2), examples)
            if (seat, path) == ("Vex", "/api/actions"):
                tries += product([0], examples)
            for variant, (line, action) in tries:
                if method != "GET" and re.search("action|attack", path):
                    if target_of(action) == "Ork" and action["do"] in ("regroup", "medicae"):
                        continue
                    for visitor in pair if seat == "Vex" else ():
                        visitor.clear_waiting()
                first, second = (each.ask(method, path, line, action, variant) for each in pair)
                assert first == second, (seat, method, path, action)
                assert first[0] < 500, (seat, method, path, action)
                answered[method, path] += first[0] < 300
    needed = ["GET /at/{handle}/", "GET /at/{handle}/forecast", "POST /api/odds", "GET /api/log"]
    needed += ["POST /at/{handle}/odds", "POST /api/actions", "GET /at/{handle}/action/{do}"]
    assert [route for route in needed if not answered[tuple(route.split())]] == []


def test_a_hidden_npcs_aura_and_an_npcs_abilities_are_never_named_to_a_player(tmp_path):
    hero, npc, _, _ = wrath_and_glory(3)
    with Campaign.create(tmp_path / "night.woundbook", GAMES[0]) as campaign:
        campaign.add("Vex", hero)
        campaign.add("Ork", npc)
        aura = {"Miasma": "-1 dice, aura foes", "Rot": "-1 resilience, aura foes"}
        campaign.add("Lurker", npc | {"abilities": aura}, hidden=True)
        vex = campaign.seat(campaign.seats().players["Vex"])
        campaign.start_fight("Ork")
        campaign.play(campaign.due()[0].action)
        campaign.play(do("hit", "Vex", by="Ork", weapon="choppa", range="melee"))
        vex.play(do("attack", "Ork", by="Vex", weapon="boltgun"))
        secrets = "Grudge|Reek|Roar|Miasma|Rot|Lurker|scars"
        assert len({*re.findall(secrets, str(campaign.log()))}) >= 5
        assert re.findall(secrets, str((vex.log(), vex.status(), vex.sight().cards()))) == []
