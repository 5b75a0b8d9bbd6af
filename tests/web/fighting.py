"""A table that is ready for a fight, and what its page shows of one."""

from playwright.sync_api import expect

WEAPONS = {
    "boltgun": "9 +1ED / Rapid Fire (2), pool 7",
    "cannon": "90 +1ED, pool 40",
    "plasma": "15 +1ED / Supercharge, pool 6",
    "grenade": "8 +2ED / Blast (6), pool 6",
}


def armed(campaign):
    """Vex and Doc face Ork and the hidden Lurker, and every die is rolled for them."""
    campaign.edit("Vex", {"weapons": WEAPONS})
    campaign.edit("Ork", {"weapons": {"twig": "1, pool 3"}, "max_wounds": 30})
    campaign.edit("Lurker", {"max_wounds": 30})
    campaign.set_dice_setting("all")
    return campaign


def without_odds(gm):
    """The odds line has its own tests, and its fights would slow others down."""
    gm.locator("#fight-odds input").evaluate("(box) => box.click()")
    return gm


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def turn_is(page, words):
    expect(page.locator("#whose-turn")).to_have_text(words.replace("'", "\u2019"))
    expect(page.locator("[aria-busy]")).to_have_count(0)


def played(page, title):
    expect(page.locator("#log h3").first).to_have_text(title)
    expect(page.locator("[aria-busy], .aiming")).to_have_count(0)
