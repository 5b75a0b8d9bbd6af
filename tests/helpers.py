"""What several test modules share."""

from pathlib import Path

import pytest

import woundbook
from woundbook.campaign.recap import recap_parts
from woundbook.scenario.documents import read_document

ROOT = Path(__file__).parent.parent
GAMES = ("wrath-and-glory", "foresight", "mannerism")
# Resilience 8, Max Wounds 8, Max Shock 5, Defence 3.
HERO = {"tier": 2, "toughness": 4, "willpower": 3, "armour": 3, "initiative": 4}
# Its numbers occur nowhere else, so a test can search a reply for them.
ORK = {
    "kind": "threat", "resilience": 17, "max_wounds": 777, "max_shock": 555, "defence": 2,
    "determination": 3, "weapons": {"choppa": "10 +2ED, pool 6"},
}  # fmt: skip


def cases(name):
    found = read_document(ROOT / "tests" / "cases" / f"{name}.yaml")
    return [pytest.param(case, id=f"{name}: {case['name']}") for case in found]


def assert_holds(actual, expected, path="reply"):
    """Every field of `expected` is in `actual`. Day percentiles hold to a day, the rest to 1e-9."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(actual[key], value, f"{path}.{key}")
    elif isinstance(expected, list):
        assert len(actual) == len(expected), f"{path}: {actual} is not {expected}"
        for index, value in enumerate(expected):
            assert_holds(actual[index], value, f"{path}[{index}]")
    elif isinstance(expected, float):
        slack = 1 if path.endswith(("median_days", "p90_days")) else 1e-9
        assert actual == pytest.approx(expected, rel=1e-9, abs=slack), path
    else:
        assert actual == expected, f"{path}: {actual} is not {expected}"


class Scene:
    """Plays actions on a fresh copy of one table."""

    def __init__(self, ruleset, **characters):
        self.ruleset, self.characters = ruleset, characters

    def scenario(self, *actions, **options):
        return {
            "ruleset": self.ruleset,
            "options": options,
            "characters": self.characters,
            "actions": list(actions),
        }

    def __call__(self, *actions, **options):
        return woundbook.run(self.scenario(*actions, **options), seed=1)

    def status(self, name, *actions, **options):
        return self(*actions, **options).characters[name]

    def result(self, *actions, **options):
        return self(*actions, **options).log[-1].result

    def told(self, *actions, **options):
        return "\n".join(step.text for step in self(*actions, **options).log[-1].steps)

    def refuses(self, rule, *actions, **options):
        with pytest.raises(woundbook.Refused) as refusal:
            self(*actions, **options)
        assert refusal.value.rule == rule
        assert f"action {len(actions)} " in str(refusal.value)

    def rejects(self, words, *actions, **options):
        with pytest.raises(woundbook.InvalidInput, match=words):
            self(*actions, **options)


def do(action, who=None, answers=None, **fields):
    return {"do": action, **({"who": who} if who else {}), "answers": answers or {}, **fields}


def recap(title, log):
    return "".join(recap_parts(title, log))
