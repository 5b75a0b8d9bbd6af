"""Plays one fight in Firefox, on each kind of seat: `python -m tools.play_in_firefox [FOLDER]`.

It stops at the first step that goes wrong. Given a folder, it leaves screenshots there.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.web.serving import Server
from tools.firefox import ENTER, ESCAPE, Window, firefox, until

HERO = "Vex Marlow"
PHONE_WIDTH = 500  # Firefox has no narrower window


def show(window, step):
    assert window.script("return errors") == [], step
    assert window.script("return document.documentElement.scrollWidth <= innerWidth"), step
    if len(sys.argv) > 1:
        window.picture(Path(sys.argv[1], f"{step}.png"))
    print(step, flush=True)


def roll_until_played(gm, campaign, entries):
    """The GM rolls whatever is asked, until the log has more than that many entries."""
    until(lambda: campaign.waiting() or len(campaign.log()) > entries, "the action")
    while waiting := campaign.waiting():
        gm.click(f"#pending-{waiting[0].question.id} [value=rest]")
        until(lambda: campaign.waiting() != waiting, "the answer")
    until(lambda: not gm.text(".pending, .aiming, [aria-busy]"), "the table")


def fight(gm, phone, campaign):
    phone.shows("#whose-turn", "Your turn")
    show(phone, "a player's turn")
    entries = len(campaign.log())
    phone.click(".weapon")
    phone.shows(".aiming .toggle")
    phone.click(".toggle input")
    show(phone, "choosing a target")
    phone.click("#enemies .target")
    phone.shows(".asked")
    show(phone, "a question")
    phone.click(".asked [value=rest]")
    until(lambda: not phone.text(".asked"), "the player's roll")
    roll_until_played(gm, campaign, entries)
    gm.shows("#log h3", f"by {HERO}")
    phone.click("#next")
    gm.shows("#enemies .now")

    entries = len(campaign.log())
    gm.press("1")
    gm.shows(".aiming .toggle")
    gm.press("p")
    until(lambda: gm.script("return !!document.querySelector('.toggle :checked')"), "the option")
    show(gm, "the GM attacks by keyboard")
    gm.press(ENTER)
    roll_until_played(gm, campaign, entries)
    gm.click("#enemies .card:last-of-type .harm [name=amount]")
    gm.press(f"90{ENTER}")
    roll_until_played(gm, campaign, entries + 1)
    phone.shows("#enemies .dead")
    gm.click("#undo")
    until(lambda: not phone.text("#enemies .dead"), "the undo")
    gm.press(f"/note vex --add winded{ENTER}")
    phone.shows("#log", "winded")
    show(gm, "mid-fight")

    gm.click("#party .opens")
    gm.shows("dialog[open]", HERO)
    show(gm, "a dialog")
    gm.press(ESCAPE)
    gm.click("#end-fight")
    gm.click("dialog [name=clear]")
    gm.shows("#whose-turn", "No fight is on")


with TemporaryDirectory() as folder, firefox() as browser:
    server = Server(Path(folder))
    try:
        gm = Window(browser, server.link("gm"), 1366, 768)
        show(gm, "the first page")
        gm.click("button[value=wrath-and-glory]")
        gm.shows("#whose-turn", HERO)
        seat = gm.script("return location.href")
        gm.go(f"{seat}encounters")
        gm.shows("#figures")
        show(gm, "encounters")
        gm.go(seat)
        television = Window(browser, server.link("screen"), 1920, 1080)
        television.shows("#whose-turn", HERO)
        show(television, "the television")
        fight(gm, Window(browser, server.link(HERO), PHONE_WIDTH, 844), server.host.campaign)
        show(gm, "the fight is over")
    finally:
        server.stop()
print(f"Firefox {browser.version} played the fight.")
