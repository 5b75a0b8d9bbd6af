"""Help, listings and rules, as text."""

from collections.abc import Iterable

from woundbook.cli.console import Console
from woundbook.core.rulebook import SOURCES, Rule
from woundbook.lines.replies import Page

_WIDEST_COLUMN = 34


def draw_page(console: Console, page: Page) -> None:
    console.say(page.title, "strong")
    if page.about:
        console.say(page.about)
    for title, rows, note in page.sections:
        console.say()
        if title:
            console.say(title, "strong")
        width = min(max((len(left) for left, _ in rows), default=0), _WIDEST_COLUMN)
        for left, right in rows:
            if len(left) > width:
                console.line(f"  {left}")
            if right or len(left) <= width:
                console.say(right, indent=f"  {left if len(left) <= width else '':<{width}}  ")
        if note:
            console.say(note)


def draw_rules(console: Console, rules: Iterable[Rule], listed: bool) -> None:
    for rule in rules:
        if listed:
            sources = ", ".join(source for source, _ in rule.parts)
            console.say(f"{rule.title} ({sources})", indent=f"{rule.id:<5}")
            continue
        console.say(f"{rule.id} {rule.title}", "strong")
        for source, text in rule.parts:
            console.say(f"{source.capitalize()} ({SOURCES[source]}):", "faint", "  ")
            console.say(text, indent="    ")
