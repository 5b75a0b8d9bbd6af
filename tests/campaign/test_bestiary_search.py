import json

import pytest

from woundbook import InvalidInput, Newcomer

THREAT = {"kind": "threat", "resilience": 6, "max_wounds": 3, "max_shock": 3, "defence": 2}
CREATURES = [
    Newcomer("Biter", THREAT | {"keywords": ["<ORK>"], "class_by_tier": {1: "elite", 2: "troop"}}),
    Newcomer("Boss", THREAT | {"keywords": ["ORK"], "threat_class": "adversary", "tier": 3}),
    Newcomer("Clerk", THREAT | {"abilities": {"Paperwork": {"text": "Files."}}}, source="Annals"),
    Newcomer("Mites", THREAT | {"mob": 8, "abilities": {"Swarm": {"text": "Many."}}}),
]


@pytest.fixture
def stocked(campaign):
    campaign.add_to_bestiary(CREATURES)
    return campaign


@pytest.mark.parametrize(
    ("words", "filters", "names"),
    [
        ("ork", {}, ["Biter", "Boss"]),
        ("swa", {}, ["Mites"]),
        ("ork bo", {}, ["Boss"]),
        ("", {"keyword": "ork", "rank": "troop"}, ["Biter"]),
        ("", {"rank": "el"}, ["Clerk"]),
        ("", {"tier": 1, "rank": "elite"}, ["Biter"]),
        ("", {"tier": 3}, ["Boss"]),
        ("", {"source": "annals"}, ["Clerk"]),
        ("", {"keyword": "or"}, []),
    ],
)
def test_searching_and_filtering_for_a_party_of_tier_2(words, filters, names, stocked):
    assert [each.name for each in stocked.bestiary(words, **filters)] == names


def test_the_class_that_is_listed_is_the_one_that_comes_to_the_table(stocked):
    for found in stocked.search_bestiary():
        stocked.spawn(found.name)
        assert stocked.sheet(found.name).class_of_threat == found.listing.rank


def test_a_wrong_class_is_named(stocked):
    with pytest.raises(InvalidInput, match="did you mean troop"):
        stocked.bestiary(rank="trop")


def test_the_command_filters(stocked, cli):
    found = json.loads(cli("bestiary --keyword ork --class troop --json"))
    assert [each["name"] for each in found] == ["Biter"]
