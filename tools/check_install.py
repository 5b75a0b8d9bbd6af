"""Installs Woundbook into clean environments outside the checkout, and uses it as a stranger would.

One comes from a wheel, with the example ruleset beside it. The other comes from a git URL.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

ROOT = Path(__file__).parent.parent
GAMES = ("wrath-and-glory", "foresight", "mannerism")


class Installation:
    def __init__(self, folder, *requirements):
        venv.create(folder / "env")
        self.folder, self._bin = folder, folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        python = shutil.which("python", path=self._bin)
        pip = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet"]
        subprocess.run([*pip, *requirements], check=True)

    def run(self, line, program="woundbook"):
        command = [self._bin / program, *line.split()]
        return subprocess.check_output(command, cwd=self.folder, encoding="utf-8")

    @contextmanager
    def demo(self, game):
        """A browser that has followed the GM's link."""
        command = [self._bin / "woundbook", "demo", game, "--port", "0", "--no-browser"]
        with subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                link = re.search(r"http\S+", server.stdout.readline())[0]
                with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as browser:
                    browser.base_url = browser.get(link).url
                    yield browser
            finally:
                server.terminate()

    def check(self, game):
        (self.folder / "fight.yaml").write_text(self.run(f"example {game}"), encoding="utf-8")
        names = json.loads(self.run("run fight.yaml --json"))["characters"]
        assert "Assumptions" in self.run("odds fight.yaml --plot fight.png")
        assert "T1" in self.run(f"rules {game}")
        with self.demo(game) as browser:
            page = browser.get("").text
            assert all(name in page for name in names)
            paths = re.findall(r'"([./]*static/[^"]+)"', page)
            assert paths, "the page names no script or style sheet"
            for path in paths:
                browser.get(browser.base_url.join(path)).raise_for_status()
        print(f"{game}: example, run, odds, rules and demo work")


def check_a_strangers_game(installed):
    installed.check("last-gasp")
    shutil.copy(ROOT / "examples" / "last-gasp" / "test_last_gasp.py", installed.folder)
    print(installed.run("-m pytest -q test_last_gasp.py", "python").splitlines()[-1])
    installed.run("new night --ruleset last-gasp")
    installed.run("add Wren --hp 9")
    assert "5 of 9 hit points left" in installed.run("hit wr 1 --answer damage=4")
    assert "Wren: well" in installed.run("undo")
    with installed.demo("last-gasp") as browser:
        assert "How many d6 of damage" in browser.get("action/hit").text
        hit = {"field.who": "Tam", "field.dice": "1", "do": "hit", "rounds": "3", "dice": "all"}
        assert "Down after round 3" in browser.post("odds", data=hit).text
        told = browser.post("action/hit", data=hit).text
        assert re.search(r"Tam: Damage ([1-6]) of 12 \(\+\1\)", told), told
    print("last-gasp: commands, undo, forms and the odds page work")


def main():
    with TemporaryDirectory() as folder:
        subprocess.run(
            [sys.executable, "-m", "build", "--outdir", folder, ROOT],
            check=True,
            capture_output=True,
        )
        (wheel,) = Path(folder).glob("*.whl")
        installed = Installation(Path(folder), wheel, "pytest", ROOT / "examples" / "last-gasp")
        for game in GAMES:
            installed.check(game)
        check_a_strangers_game(installed)
    with TemporaryDirectory() as folder:
        Installation(Path(folder), f"git+{ROOT.resolve().as_uri()}").check(GAMES[0])


if __name__ == "__main__":
    main()
