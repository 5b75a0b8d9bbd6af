"""The table itself, for tests of what an action says about it before it is played."""

from woundbook.scenario.game import play_script
from woundbook.scenario.script import read_script


def table_after(scene, *actions, **parts):
    return play_script(read_script(scene.scenario(*actions) | parts), seed=1)[0]
